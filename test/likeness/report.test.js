import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { styleVerdict } from "../../src/tuning/likeness/result.js";
import { accessibilityFaults, openPage, sidewaysOverflow } from "../support/browser.js";
import { importedOwner, modelSaying } from "./owner.js";
import { CASUAL, write } from "./writers.js";

const MARKUP = `</div><script>alert(1)</script><img src=x> {{score}} &amp; ${"w".repeat(90)}`;

test("the report shows the scores, keeps people's text as text, and reads well at any width, light or dark", async (context) => {
  const replies = write(CASUAL, 300).map((reply) => ({ ...reply, friend: `<i>${reply.friend}</i>` }));
  const { cwd, measure } = await importedOwner(context, replies);
  const openAi = await modelSaying(context, () => MARKUP);
  const result = await measure(["--replies", "12", "--out", "out/report.html"], openAi.env);
  const path = join(cwd, "out/report.html");
  expect(readFileSync(path, "utf8")).not.toMatch(/<(script|img|link|iframe)|url\(|@import/);

  const page = await openPage(context, pathToFileURL(path).href);
  const text = await page.locator("main").innerText();
  for (const shown of [MARKUP, "<i>What about", "holds private messages", ...result.differences]) {
    expect(text).toContain(shown);
  }
  expect(text.split("\n").filter(Boolean).slice(1, 4)).toEqual([result.verdict, "What to do next", result.next[0]]);
  expect(await page.locator(".exchange").count()).toBe(12);
  const dots = await page
    .locator("circle")
    .evaluateAll((all) => all.map((dot) => dot.cx.baseVal.valueInSpecifiedUnits));
  const { ceiling, score, baseline, floor } = result;
  expect(dots).toEqual([ceiling, score, baseline, floor].map((value) => expect.closeTo(value, 2)));

  for (const [width, colorScheme] of [
    [1200, "light"],
    [340, "dark"],
  ]) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await sidewaysOverflow(page)).toEqual([]);
  }
});

test("a floor above the ceiling is explained", () => {
  expect(styleVerdict({ score: 50, floor: 70, ceiling: 60, interval: { low: 40, high: 60 } })).toMatch(
    /floor is above the ceiling.*manner has changed/,
  );
});

test.each([
  [60, 50, 70, "40% of the way"],
  [45, 35, 55, "no closer"],
  [20, 10, 30, "further from"],
  [85, 75, 95, "as close to your style"],
  [60, 45, 100, "too few conversations to say how close"],
  [60, 0, 100, "Too few conversations"],
])("between a floor of 40 and a ceiling of 90, %d (%d to %d) reads as “%s”", (score, low, high, words) => {
  expect(styleVerdict({ score, floor: 40, ceiling: 90, interval: { low, high } })).toContain(words);
});
