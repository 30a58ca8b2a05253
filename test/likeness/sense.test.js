import { expect, test } from "vitest";
import { Encoder } from "../../src/models/encoder/encoder.js";
import { readSettings } from "../../src/settings/settings.js";
import { marksOf, nextSteps } from "../../src/tuning/likeness/advice.js";
import { senseOfEach, summariseSense } from "../../src/tuning/likeness/sense.js";
import { importChats } from "../knowing/archive.js";
import { runCommand } from "../support/command.js";
import { needEncoder } from "../support/encoder.js";
import { setUp } from "../support/setup.js";

const PAIRS = [
  ["my train is delayed", "the railway is running late"],
  ["i made soup", "cooked some broth"],
  ["the dog ran off", "our puppy escaped"],
  ["it is pouring", "so much rain"],
  ["great film", "loved that movie"],
  ["i am exhausted", "so sleepy"],
  ["we won the match", "our team took the game"],
  ["my laptop broke", "the computer has died"],
  ["happy birthday", "many happy returns on your birthday"],
  ["planted some tulips", "put flowers in the garden"],
  ["learning the piano", "taking keyboard music lessons"],
  ["booked a flight", "got a plane ticket"],
];

test("the same things in other words score high, and one stock reply or silence no better than chance", async (context) => {
  const encoder = new Encoder(readSettings({ ENCODER_MODEL: needEncoder(context) }));
  context.onTestFinished(() => encoder.close());
  const real = PAIRS.map(([said]) => ({ bubbles: [said] }));
  const share = async (answer) => summariseSense(await senseOfEach(encoder, real, PAIRS.map(answer), real)).share;
  expect(await share(([, same]) => [same])).toBeGreaterThan(0.9);
  expect(await share(() => ["haha yeah"])).toBeCloseTo(0.1, 1);
  expect(await share(() => [])).toBe(0);
});

test("the interval is Wilson's", () => {
  const each = [...Array(20).fill(1), ...Array(80).fill(0)];
  expect(summariseSense(each)).toEqual({ share: 0.2, interval: { low: 0.133, high: 0.289 }, chance: 0.1 });
});

test("what to do next follows from the figures", () => {
  const sense = (low) => ({ interval: { low }, chance: 0.1 });
  const good = {
    model: "m",
    style: "prompted",
    score: 80,
    floor: 20,
    ceiling: 90,
    interval: { low: 70, high: 90 },
    sense: sense(0.2),
    verbatim: { longer: 0 },
    replies: 100,
    empty: 0,
    stopped: 0,
  };
  const next = (changes) => nextSteps({ ...good, ...changes }, marksOf({ ...good, ...changes })).join(" ");
  expect(next({})).toContain("Both figures are good");
  expect(next({ score: 30 })).toContain("understudy train");
  expect(next({ sense: sense(0.05) })).toContain("larger model");
  expect(next({ style: "tuned", stopped: 40 })).toContain("fewer --epochs");
});

test("the command gives both figures for each large chat, marks them, and ends with what to do", async (context) => {
  const setup = await setUp(context, { twilio: false, env: { ENCODER_MODEL: needEncoder(context) } });
  await importChats(setup);
  const { stdout, stderr } = await runCommand(["likeness", "--no-baseline"], { env: setup.env });
  expect(stdout, stderr).toMatch(
    /Style: bad.*Sense: \d+% \(.*Chance is 10%.*By chat:\n {2}Chat \d.*style.*sense.*What to do next:\n[^:]+$/s,
  );
});
