import { z } from "zod";
import { publicLink } from "../../conversation/outbox.js";
import { command } from "../api/skill.js";

export const help = command({
  key: "help",
  about: "They ask what the stand-in can do, or for its commands. Not a request for help with something in their life.",
  examples: ["what can you do?", "what are the commands"],
  variables: z.object({}),
  slash: { usage: "/help", pattern: /^\/(help|commands)\b/i },
  async handle(_, { app }) {
    const usages = app.skills.list().flatMap(({ key, slash }) => (key === "help" ? [] : (slash?.usage ?? [])));
    return [
      `I'm ${app.persona().profile.name}'s AI stand-in. Besides chatting, try:`,
      ...usages,
      `STOP opts out. Privacy: ${publicLink(app, "/privacy")}`,
    ].join("\n");
  },
});
