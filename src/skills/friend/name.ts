import { z } from "zod";
import { command } from "../skill.js";

export const name = command({
  key: "name",
  about: "They say what they want to be called.",
  examples: ["call me Sam", "it's Alex, not Alexandra"],
  variables: z.object({
    name: z
      .string()
      .regex(/^[\p{L}\p{N}][\p{L}\p{M}\p{N} '’.-]{0,29}$/u)
      .meta({ description: "the name alone", question: "What should I call you?" }),
  }),
  slash: { usage: "/name Sam", pattern: /^\/name(?: (?<name>.*))?$/i },
  async handle({ name }, { tx, friend }) {
    await tx.friends.update(friend.id, { nickname: name });
    return `Got it: ${name}.`;
  },
});
