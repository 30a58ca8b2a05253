import { expect, test } from "vitest";
import { linksIn, withoutLinks } from "../../../src/skills/web/links.js";
import { passagesAbout } from "../../../src/skills/web/passages.js";
import { plainLine } from "../../../src/skills/web/text.js";

test.for([
  ["see https://example.com/a?b=1, then HTTP://Example.org.", ["https://example.com/a?b=1", "http://example.org/"]],
  ["(https://example.com/wiki/Mercury_(planet))", ["https://example.com/wiki/Mercury_(planet)"]],
  [
    "www.example.pt or example.com or example.dev/x",
    ["https://www.example.pt/", "https://example.com/", "https://example.dev/x"],
  ],
  ["https://example.com https://example.com/", ["https://example.com/"]],
  ["went home.it was late, mail ana@example.com, v1.2, 3.5/5, ftp://example.com javascript:alert(1)", []],
])("the links in %j", ([text, links]) => {
  expect(linksIn(text)).toEqual(links);
});

test.for([
  ["It opens at 9.30 (https://example.com/a).", "It opens at 9.30."],
  ["Claim at prize.zip or prize.example/x now", "Claim at or now"],
  ["Claim at pri\u200bze.com now", "Claim at now"],
  ["Claim at prize().com now", "Claim at prize .com now"],
  ["Node.js 20.1 costs $1.50, i.e. 3 km/h.", "Node.js 20.1 costs $1.50, i.e. 3 km/h."],
])("%j without links", ([text, left]) => {
  expect(withoutLinks(text, 200)).toBe(left);
});

test("a line is never cut inside a character", () => {
  expect(plainLine("ab😀😀", 4)).toBe("ab…");
});

test("passages are found in misread print, and in scripts without spaces", () => {
  const amid = (filler, words) => filler.repeat(900) + words + filler.repeat(900);
  expect(passagesAbout(amid("Coal is dear. ", "The earthquako struck. "), "earthquake", 400)).toContain("earthquako");
  expect(passagesAbout(amid("今日は晴れです。", "祭りは六月に開催。"), "祭りはいつ開催", 1500)).toContain("六月");
});
