import { expect, test } from "vitest";
import { describeGain, gainOver } from "../../src/tuning/gain.js";

// Replies differ a hundredfold in length, which would drown any comparison that was not made pair by pair.
const scored = (change) =>
  Array.from({ length: 60 }, (_, at) => ({ real: ["x".repeat(1 + at * 2)], bits: (1 + at * 2) * change(at) }));
const untuned = scored(() => 1.2);

test.for([
  ["Tuning helped", (at) => 1.2 * (0.96 + 0.04 * Math.sin(at))],
  ["Tuning did harm", (at) => 1.2 * (1.04 + 0.04 * Math.sin(at))],
  ["Tuning made no clear difference", (at) => 1.2 * (0.995 + 0.2 * Math.sin(at))],
])("%s", ([verdict, change]) => {
  const gain = gainOver(untuned, scored(change));
  expect(describeGain(gain)).toMatch(new RegExp(`^${verdict}: on 60 held-out replies, .* from 1.2 untuned`));
  expect(gain.high - gain.low).toBeLessThan(0.1);
});

test("a reply that either model could not score counts for neither", () => {
  const tuned = scored(() => 1).map((one, at) => (at < 30 ? { real: one.real } : one));
  expect(gainOver(untuned, tuned)).toMatchObject({ replies: 30, before: 1.2, after: 1 });
  expect(() => gainOver(untuned, [])).toThrow("No reply could be scored");
});
