import { z } from "zod";
import { command } from "../api/skill.js";

export const reset = command({
  key: "reset",
  about: "They want to start the conversation afresh.",
  examples: ["let's start over", "reset this chat"],
  variables: z.object({}),
  slash: { usage: "/reset", pattern: /^\/reset\b/i },
  async handle(_, { tx, friend, turnId }) {
    await tx.friends.update(friend.id, { historyAfterTurnId: turnId });
    return "Fresh start. The old thread and my notes on you are still stored; /forget erases those.";
  },
});
