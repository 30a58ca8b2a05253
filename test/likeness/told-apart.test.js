import { expect, test } from "vitest";
import { exchangesIn } from "../../bench/tuning/replies.js";
import { marksOf, nextSteps, verdictOf } from "../../src/tuning/likeness/advice.js";
import { sample, seededRandom } from "../../src/tuning/likeness/random.js";
import { bitsPerCharacter, ratesOf } from "../../src/tuning/likeness/rates.js";
import { toldApart } from "../../src/tuning/likeness/told-apart.js";
import { needSample } from "../support/needs.js";
import { CASUAL, FORMAL, write } from "./writers.js";

const paired = (real, others) =>
  real.map(({ session, friend, bubbles }, at) => ({
    session,
    said: friend,
    real: bubbles,
    bubbles: others[at].bubbles,
  }));
const [OWN, MORE] = [1, 2].map((seed) => write(CASUAL, 100, { seed }));
const changed = (change) => paired(OWN, MORE).map((pair, at) => ({ ...pair, bubbles: change(pair.bubbles, at) }));
const each = (change) => (bubbles) => bubbles.map(change);

test.each([
  ["many conversations", (pair) => pair],
  ["one long one", (pair) => ({ ...pair, session: 0 })],
])("a writer against themselves, in %s, is at 0.5, and the interval holds that", (_, arrange) => {
  const runs = Array.from({ length: 20 }, (_, run) =>
    toldApart(paired(...[0, 1].map((side) => write(CASUAL, 60, { seed: 10 + 2 * run + side }))).map(arrange)),
  );
  expect(Math.abs(runs.reduce((sum, { auc }) => sum + auc, 0) / runs.length - 0.5)).toBeLessThan(0.04);
  expect(runs.filter(({ low, high }) => low <= 0.5 && high >= 0.5).length).toBeGreaterThanOrEqual(17);
  expect(Math.max(...runs.map(({ low, high }) => high - low))).toBeLessThan(0.4);
  expect(runs.flatMap(({ features }) => features).length).toBeLessThan(3);
});

test("exact copies are at 0.5 in any order, and never better than chance", () => {
  for (const copies of [OWN, sample(OWN, OWN.length, seededRandom())])
    expect(toldApart(paired(OWN, copies))).toMatchObject({ auc: 0.5, features: [] });
});

test("another manner is told apart, with a finite interval, the same every time", () => {
  const told = toldApart(paired(OWN, write(FORMAL, 100)));
  expect(told.low).toBeGreaterThan(0.9);
  expect(told.low).toBeLessThan(told.high);
  expect(toldApart(paired(OWN, write(FORMAL, 100)))).toEqual(told);
});

test.each([
  ["end a bubble with “x”", "persona", each((text) => `${text} x`)],
  ["end a bubble with a full stop", "persona", each((text) => `${text}.`)],
  ["start a bubble with a capital", "persona", each((text) => text[0].toUpperCase() + text.slice(1))],
  ["have a comma", "persona", each((text) => text.replace(" ", ", "))],
  ["have a curly apostrophe (’)", "persona", each((text) => text.replace(/\b(don|can|that|i)(t|s|m)\b/g, "$1’$2"))],
  ["ask a question", "persona", each((text) => `${text}?`)],
  ["come in several bubbles", "owner", (bubbles) => [bubbles.join(" ")]],
  ["laugh", "owner", each((text) => text.replace(" haha", ""))],
  ["have an emoji", "owner", each((text) => text.replace(/ \p{Extended_Pictographic}/u, ""))],
  ["are empty", "persona", (bubbles, at) => (at % 2 ? bubbles : [])],
  ["use “sorry”", "persona", (bubbles, at) => (at % 2 ? bubbles : ["sorry not now"])],
])("it notices and names replies that %s, as the %s's do more", (feature, more, change) => {
  const { low, features } = toldApart(changed(change));
  expect(low).toBeGreaterThan(0.5);
  expect(features).toContainEqual(expect.objectContaining({ feature, more }));
});

test("two replies give an interval that claims nothing", () => {
  const { low, high } = toldApart(paired(OWN.slice(0, 2), write(FORMAL, 2)));
  expect(low).toBeLessThanOrEqual(0.5);
  expect(verdictOf({ toldApart: { low, high } })).toContain("too few replies");
});

test("two real friends in one chat are told apart", (context) => {
  const file = needSample(context, "friendships", "nicolas-nebraas.csv");
  const [one, other] = ["Nicolas", "Nebraas"].map((name) =>
    exchangesIn(file, name)
      .slice(-100)
      .map(({ session, said, reply }) => ({ session, friend: said, bubbles: reply })),
  );
  expect(toldApart(paired(one, other)).auc).toBeGreaterThan(0.89);
});

test("rates are of whole replies, and bits are over the characters of those that were scored", () => {
  expect(ratesOf([["lol", "why?"], ["ok 😂"], [], ["nope"]])).toEqual({
    ...{ questions: 0.25, laughs: 0.25, emoji: 0.25, severalBubbles: 0.25 },
    length: { mean: 4, spread: 2.8 },
  });
  const scored = [{ real: ["a", "😂"], bits: 9 }, { real: ["hello"], bits: 3 }, { real: ["too long"] }];
  expect([scored, scored.slice(2)].map(bitsPerCharacter)).toEqual([1.5, null]);
});

test("what to do next follows from the figures", () => {
  const good = {
    ...{ model: "m", style: "prompted", score: 80, floor: 20, ceiling: 90, replies: 100, empty: 0, stopped: 0 },
    toldApart: { auc: 0.55, low: 0.45, high: 0.65 },
    verbatim: { longer: 0 },
  };
  const next = (changes) => nextSteps({ ...good, ...changes }, marksOf({ ...good, ...changes })).join(" ");
  expect(next({})).toContain("let a friend try it");
  expect(next({ score: 30, floor: 95 })).toContain("let a friend try it");
  expect(next({ score: 30 })).toContain("understudy train");
  expect(next({ toldApart: { auc: 0.95, low: 0.9, high: 0.98 } })).toContain("larger model");
  expect(next({ style: "tuned", stopped: 40 })).toContain("fewer --epochs");
});
