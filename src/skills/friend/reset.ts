import { defineSkill } from "../api/skill.js";

export const reset = defineSkill({
  key: "reset",
  about: "They want to start the conversation afresh.",
  examples: ["let's start over", "reset this chat"],
  slash: { usage: "/reset", pattern: /^\/reset\b/i },
  handle: () => async (sender) => {
    await sender.startAfresh();
    return "Fresh start. The old thread and my notes on you are still stored; /forget erases those.";
  },
});
