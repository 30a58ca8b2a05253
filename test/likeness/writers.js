// Invented writers, whose manner and subject can be set apart from each other.
import { seededRandom } from "../../src/tuning/likeness/random.js";

export const SUBJECTS = {
  food: "soup noodles garlic bakery oven pickles lentils saffron waffles pantry skillet mango risotto brunch".split(
    " ",
  ),
  bikes: "gears pedals helmet saddle tyre brakes gravel spokes puncture climb chain panniers descent frame".split(" "),
};

const FRAMES = [
  "i don't think the _ is that good",
  "yeah that's the _",
  "ok",
  "we can get some _ and then do the _ later if you want",
  "oh no",
  "i'm not sure about _",
  "did you see the _",
  "it was so _",
  "that's what i said, the _ is fine",
  "maybe _",
  "i can't find my _ but i have the _ here",
  "nice",
];

const capitalise = (text) => text.replace(/^./, (first) => first.toUpperCase()).replace(/\bi\b/g, "I");

/** Chances of each habit. */
export const CASUAL = { more: 0.5, capital: 0.05, stop: 0.02, emoji: 0.25, laugh: 0.25, apostrophe: 0.1 };
export const FORMAL = { more: 0.1, capital: 0.95, stop: 0.85, emoji: 0.02, laugh: 0.02, apostrophe: 1 };

/** `count` replies in sessions of five. */
export function write(manner, count, { seed = 1, subject = SUBJECTS.food } = {}) {
  const random = seededRandom(seed * 7919);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const chance = (habit) => random() < manner[habit];
  // A made-up ending keeps each subject word rare, as most are in real talk.
  const noun = () => pick(subject) + pick([..."bdfgkmnprt"]) + pick([..."aeiou"]) + pick([..."lnrst"]);
  const line = () => pick(FRAMES).replaceAll("_", noun);
  const bubble = () => {
    let text = line();
    if (chance("laugh")) text += " haha";
    if (!chance("apostrophe")) text = text.replaceAll("'", "");
    if (chance("capital")) text = capitalise(text);
    if (chance("stop")) text += ".";
    return chance("emoji") ? `${text} ${pick(["😂", "🙃"])}` : text;
  };
  return Array.from({ length: count }, (_, index) => {
    const bubbles = [bubble()];
    while (bubbles.length < 4 && chance("more")) bubbles.push(bubble());
    return { bubbles, friend: `What about ${noun()}, or else ${noun()}?`, session: Math.floor(index / 5) };
  });
}

/** A plain CSV archive in which `owner` gives these replies, one session a day. */
export function archiveOf(replies) {
  const rows = replies.flatMap(({ bubbles, friend, session }, index) => {
    const name = `friend-${session % 4}`;
    const at = (step) => new Date(Date.UTC(2024, 0, 1 + session, 12, (index % 5) * 2, step * 10)).toISOString();
    return [[name, at(0), name, friend], ...bubbles.map((text, step) => [name, at(step + 1), "owner", text])];
  });
  const line = (cells) => cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(",");
  return ["conversation,timestamp,sender,text", ...rows.map(line)].join("\n");
}
