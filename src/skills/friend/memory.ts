import { cutAtWord } from "../../text/cut.js";
import { defineSkill } from "../api/skill.js";
import { say } from "../api/wording.js";

const LENGTH = 1200;

export const memory = defineSkill({
  key: "memory",
  about: "They ask to see everything that is stored about them. Not a question about one thing that they once said.",
  examples: ["what do you know about me?", "show me what you've saved"],
  slash: { usage: "/memory", pattern: /^\/memor(y|ies)\b/i },
  async handle(_, context) {
    const { nickname } = context.friend;
    const notes = [...(nickname ? [say(context, "memory/nickname", { nickname })] : []), ...(await context.notes())];
    if (notes.length === 0) return say(context, "memory/none");
    const allowed = await Promise.all(notes.map(context.mayRepeat));
    const textable = notes.filter((_, index) => allowed[index]);
    const list = textable.map((note) => `- ${note}`).join("\n");
    const shown = cutAtWord(list, LENGTH);
    const hasMore = shown !== list || textable.length < notes.length;
    return [say(context, "memory/intro"), shown, say(context, "memory/end", { hasMore })].filter(Boolean).join("\n");
  },
});
