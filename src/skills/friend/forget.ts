import type { Skill } from "../api/skill.js";
import { defineSkill } from "../api/skill.js";

export const forget = (carriers: string[]): Skill =>
  defineSkill({
    key: "forget",
    about: 'They want everything that is stored about them erased. Not "forget it" meaning "never mind".',
    examples: ["forget everything about me", "delete my data"],
    // "/forget?" and "/forget the bins" may not mean it.
    slash: {
      usage: "/forget",
      pattern: /^\/forget\b/i,
      sure: /^\/forget( me| all| everything( about me)?)?[ .!]*$/i,
    },
    confirm:
      "That erases our whole thread, your photos, your reminders and my notes on you, for good. Reply YES to go ahead.",
    alwaysOn: true,
    handle:
      (_, { ownerName }) =>
      async (sender) => {
        await sender.erase();
        return (
          "Done: our thread, photos, reminders and my notes on you are erased. I keep your number, any opt-out and " +
          `today's usage counts. Copies may remain on your phone, with ${[...carriers, "the AI provider"].join(" and ")}, and in ${ownerName}'s backups.`
        );
      },
  });
