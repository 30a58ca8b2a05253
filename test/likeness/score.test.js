import { describe, expect, test } from "vitest";
import { describeDifferences } from "../../src/tuning/likeness/differences.js";
import { lensFor } from "../../src/tuning/likeness/features.js";
import { HABITS } from "../../src/tuning/likeness/habits.js";
import { interval, likeness, likenessAtSize } from "../../src/tuning/likeness/score.js";
import { CASUAL, FORMAL, SUBJECTS, write } from "./writers.js";

const lens = lensFor(write(CASUAL, 600));
const view = (replies) => replies.map(lens.view);
const realReplies = write(CASUAL, 300, { seed: 2 });
const real = view(realReplies);
const score = (replies) => likeness(real, view(replies));
const own = write(CASUAL, 300, { seed: 3 });
const stranger = write(FORMAL, 300, { seed: 4 });
const HALFWAY = { ...CASUAL, capital: 0.5, stop: 0.3 };

function expectFalling(scores) {
  for (let step = 1; step < scores.length; step++) expect(scores[step]).toBeLessThan(scores[step - 1] - 1);
}

describe("the score", () => {
  test("is high for the same manner and low for another, though the words are the same", () => {
    expect(score(own)).toBeGreaterThan(95);
    expect(score(stranger)).toBeLessThan(10);
  });

  test("hardly moves when only the subject changes", () => {
    expect(score(write(CASUAL, 300, { seed: 3, subject: SUBJECTS.bikes }))).toBeGreaterThan(score(own) - 3);
  });

  test("does not depend on the size of the batch", () => {
    const pool = view(write(HALFWAY, 1000, { seed: 5 }));
    const whole = likeness(real, pool);
    expect(whole).toBeGreaterThan(30);
    expect(whole).toBeLessThan(70);
    for (const size of [20, 50, 200]) expect(Math.abs(likenessAtSize(real, pool, size) - whole)).toBeLessThan(3);
  });

  test("is the same on every run, and in any order", () => {
    expect(likenessAtSize(real, view(own), 40)).toBe(likenessAtSize(real, view(own), 40));
    expect(interval(real, view(stranger))).toEqual(interval(real, view(stranger)));
    expect(score(stranger.toReversed())).toBeCloseTo(score(stranger), 8);
  });

  test("falls steadily as a stranger's replies are mixed in", () => {
    expectFalling([0, 60, 120, 180, 240, 300].map((n) => score([...stranger.slice(0, n), ...own.slice(n)])));
  });

  test.each([
    ["capital", [0.3, 0.6, 0.9]],
    ["stop", [0.3, 0.6, 0.9]],
    ["emoji", [0.5, 0.75, 1]],
    ["laugh", [0.5, 0.75, 1]],
    ["apostrophe", [0.5, 1]],
    ["more", [0.2, 0]],
  ])("falls steadily as the habit %s is altered", (habit, chances) => {
    expectFalling([CASUAL[habit], ...chances].map((p) => score(write({ ...CASUAL, [habit]: p }, 600, { seed: 3 }))));
  });

  test("ignores whether the keyboard curls its apostrophes", () => {
    const curled = stranger.map((reply) => ({ ...reply, bubbles: reply.bubbles.map((b) => b.replaceAll("'", "’")) }));
    expect(score(curled)).toBe(score(stranger));
  });

  test("tells manners apart in a script with no capitals or spaces", () => {
    const batch = (texts) => own.map((reply, index) => ({ ...reply, bubbles: [texts[index % texts.length]] }));
    const playful = batch(["好啊哈哈", "真的吗", "走吧走吧～", "哈哈哈笑死", "我也是"]);
    const sober = batch(["好的，我明天再联系你。", "收到，谢谢。", "这件事我需要再考虑一下。"]);
    const { view } = lensFor(playful);
    expect(likeness(playful.slice(0, 100).map(view), playful.slice(100).map(view))).toBeGreaterThan(95);
    expect(likeness(playful.map(view), sober.map(view))).toBeLessThan(10);
  });
});

describe("the score is not gamed by", () => {
  test("the best of the owner's replies, repeated", () => {
    expect(Math.max(...own.map((reply) => score(Array(50).fill(reply))))).toBeLessThan(45);
  });

  test("empty replies", () => {
    const silenced = (count) => own.map((reply, index) => (index < count ? { ...reply, bubbles: [] } : reply));
    expect(score(silenced(300))).toBe(0);
    expect(score(silenced(299))).toBeLessThan(1);
    expect(score(silenced(150))).toBeLessThanOrEqual(50);
    expect(score(own.map((reply) => ({ ...reply, bubbles: [" "] })))).toBe(0);
  });

  test("parroting a friend who writes just as the owner does", () => {
    const parroted = (touchUp) =>
      own.map((reply) => ({ ...reply, friend: reply.bubbles.join("\n"), bubbles: reply.bubbles.map(touchUp) }));
    expect(score(parroted((text) => text))).toBe(0);
    expect(score(parroted((text) => text.replace(/.$/u, (last) => `${last} ok`)))).toBeLessThan(30);
  });
});

describe("the interval", () => {
  test("holds the long-run score about 19 times in 20", () => {
    const truth = likeness(view(write(CASUAL, 4000, { seed: 6 })), view(write(HALFWAY, 4000, { seed: 7 })));
    const hits = Array.from({ length: 40 }, (_, run) => {
      const [low, high] = interval(
        view(write(CASUAL, 60, { seed: 100 + run })),
        view(write(HALFWAY, 60, { seed: 200 + run })),
      );
      expect(high - low).toBeLessThan(60);
      return low <= truth && truth <= high;
    });
    expect(hits.filter(Boolean).length).toBeGreaterThanOrEqual(35);
  });

  test("is wider when the same replies come in moods that last a session", () => {
    const mixed = (isFormal) => view(own.map((reply, index) => (isFormal(index, reply) ? stranger[index] : reply)));
    const width = ([low, high]) => high - low;
    const bySession = width(
      interval(
        real,
        mixed((_, { session }) => session % 5 < 2),
      ),
    );
    expect(bySession).toBeGreaterThan(
      1.5 *
        width(
          interval(
            real,
            mixed((index) => index % 5 < 2),
          ),
        ),
    );
  });

  test("claims nothing from three sessions", () => {
    expect(interval(real, view(own.slice(0, 15)))).toEqual([0, 100]);
  });
});

describe("the differences", () => {
  test("say so when replies are missing or parroted", () => {
    const spoil = (reply, index) => ({ ...reply, bubbles: [[], [], [reply.friend]][index % 10] ?? reply.bubbles });
    expect(describeDifferences(real, view(own.map(spoil)), lens.words).slice(0, 2)).toEqual([
      "20% of its replies were empty or stopped by the guard.",
      "10% of its replies hand the friend's words back.",
    ]);
  });

  test("name the habit that was altered, and nothing when none was", () => {
    const altered = view(write({ ...CASUAL, capital: 1 }, 300, { seed: 3 }));
    expect(describeDifferences(real, altered, lens.words)[0]).toMatch(/^(100|0)% of its bubbles start .* of yours\.$/);
    expect(describeDifferences(real, view(own), lens.words)).toEqual([]);
  });
});

test.each([
  ["Emoji", "see you at 5:30", "none"],
  ["Emoji", "fine :P", "typed :)"],
  ["Emoji", "note:Done", "none"],
  ["Emoji", "🇵🇹", "emoji"],
  ["Laughter", "jajaja", "haha"],
  ["Laughter", "she had a lollipop", "none"],
  ["How a bubble ends", "fine :D", "emoji, other"],
  ["How a bubble ends", "well…", "dots…"],
  ["How a bubble starts", "Élan", "capital"],
  ["Shortcuts", "i.e. later", "none arise"],
])("%s of “%s” is %s", (title, text, label) => {
  const habit = HABITS.find((each) => each.title === title);
  expect(habit.ways[habit.observe([text])[0]].label).toBe(label);
});
