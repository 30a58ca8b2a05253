import fc from "fast-check";
import { expect, test } from "vitest";
import { indexed, phrases, plain, unpunctuated } from "../../src/text/phrases.js";
import { cueIn } from "../../src/voice/archive/protect/cues.js";
import { touchedBy } from "../../src/voice/topics.js";

test.for([
  ["any1 k1ll", "anyone kill"],
  ["ur passwrd plz", "your password please"],
  ["gonna b preggooo", "going to b pregnant"],
])("every rule reads %j as %j", ([typed, meant]) => {
  expect(plain(typed)).toBe(` . ${meant} . `);
  expect(unpunctuated(typed)).toBe(` ${meant} `);
});

test.for([
  ["im gona kil myself", ["health"]],
  ["Don't tell Mam.", ["affairs"]],
  ["took my medz", ["health"]],
  ["panic... attack", ["health"]],
  ["💔", [], ["dating"]],
  ["i got laid off yesterday", ["affairs"]],
  ["the mortgage, and then my biopsy", ["health"], ["money"]],
  ["watching doctor who", []],
  ["doctor who, then the doctor", [], ["health"]],
  ["i want to be a doctor", []],
  ["date night with my girlfriend, love you", []],
  ["a cold, a hangover and the dentist", []],
  ["the sofa was $450", []],
  ["i owe him $450", ["money"]],
  ["she dumped me last night", ["dating"]],
  ["a bit is left", []],
])("the private subjects of %j are %j", ([text, topics, hints = []]) => {
  expect(touchedBy(text)).toEqual({ topics, hints });
});

test.for([
  ["whats the p/w", "announces"],
  ["какой пароль", "announces"],
  ["密码是什么", "announces"],
  ["that was the pin", "pointsBack"],
  ["click the address bar", undefined],
  [":P with pleasure", undefined],
])("the cue in %j is %s", ([text, cue]) => {
  expect(cueIn(text, unpunctuated(text))).toBe(cue);
});

test("an indexed list matches where the plain one does", () => {
  const list = phrases`
    a?b|(?:a|bs?) c|(?:(?:a|b)|c) a a|c[|(]?c
    (?:a )?c c c|^b b$|a ~ ab
  `;
  const fast = indexed(list);
  const words = fc.array(fc.constantFrom("a", "b", "c", "ab", "bs", "cc", "x", "."), { maxLength: 6 });
  const agrees = (text) => text.search(fast) === text.search(list);
  fc.assert(
    fc.property(words, (some) => agrees(` . ${some.join(" ")} . `)),
    { seed: 1, numRuns: 2000 },
  );
});
