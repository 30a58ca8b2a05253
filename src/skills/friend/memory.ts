import { z } from "zod";
import { cutAtWord } from "../../persona/bubbles.js";
import { command } from "../api/skill.js";
import { mayEcho } from "../echo.js";

const LENGTH = 1200;

export const memory = command({
  key: "memory",
  about: "They ask to see everything that is stored about them. Not a question about one thing that they once said.",
  examples: ["what do you know about me?", "show me what you've saved"],
  variables: z.object({}),
  slash: { usage: "/memory", pattern: /^\/memor(y|ies)\b/i },
  async handle(_, { app, tx, friend }) {
    const memories = (await tx.memories.of(friend.id)).reverse().map(({ text }) => text);
    const notes = [...(friend.nickname ? [`You like to be called ${friend.nickname}.`] : []), ...memories];
    if (notes.length === 0) return "I have our thread, and no notes on you. /forget erases it.";
    const textable = notes.filter(mayEcho);
    const list = textable.map((note) => `- ${note}`).join("\n");
    const shown = cutAtWord(list, LENGTH);
    const isWhole = shown === list && textable.length === notes.length;
    const rest = isWhole ? "" : `There is more, which ${app.persona().profile.name} can export for you. `;
    return ["Besides our thread, my notes on you:", shown, `${rest}/forget erases it all.`].filter(Boolean).join("\n");
  },
});
