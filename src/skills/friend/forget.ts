import { z } from "zod";
import { forget as erase } from "../../conversation/forget.js";
import { command } from "../api/skill.js";

export const forget = command({
  key: "forget",
  about: 'They want everything that is stored about them erased. Not "forget it" meaning "never mind".',
  examples: ["forget everything about me", "delete my data"],
  variables: z.object({}),
  // "/forget?" and "/forget the bins" may not mean it.
  slash: {
    usage: "/forget",
    pattern: /^\/forget\b/i,
    sure: /^\/forget( me| all| everything( about me)?)?[ .!]*$/i,
  },
  confirm:
    "That erases our whole thread, your photos, your reminders and my notes on you, for good. Reply YES to go ahead.",
  alwaysOn: true,
  exclusive: true,
  async handle(_, { app, tx, friend, turnId }) {
    await erase(app, tx, friend.id, turnId);
    return (
      "Done: our thread, photos, reminders and my notes on you are erased. I keep your number, any opt-out and " +
      `today's usage counts. Copies may remain on your phone, with Twilio and the AI provider, and in ${app.persona().profile.name}'s backups.`
    );
  },
});
