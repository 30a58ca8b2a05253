import { cutAtWord } from "../../text/cut.js";
import { defineSkill } from "../api/skill.js";

const LENGTH = 1200;

export const memory = defineSkill({
  key: "memory",
  about: "They ask to see everything that is stored about them. Not a question about one thing that they once said.",
  examples: ["what do you know about me?", "show me what you've saved"],
  slash: { usage: "/memory", pattern: /^\/memor(y|ies)\b/i },
  async handle(_, { friend, ownerName, notes: remembered, mayRepeat }) {
    const memories = await remembered();
    const notes = [...(friend.nickname ? [`You like to be called ${friend.nickname}.`] : []), ...memories];
    if (notes.length === 0) return "I have our thread, and no notes on you. /forget erases it.";
    const allowed = await Promise.all(notes.map(mayRepeat));
    const textable = notes.filter((_, index) => allowed[index]);
    const list = textable.map((note) => `- ${note}`).join("\n");
    const shown = cutAtWord(list, LENGTH);
    const isWhole = shown === list && textable.length === notes.length;
    const rest = isWhole ? "" : `There is more, which ${ownerName} can export for you. `;
    return ["Besides our thread, my notes on you:", shown, `${rest}/forget erases it all.`].filter(Boolean).join("\n");
  },
});
