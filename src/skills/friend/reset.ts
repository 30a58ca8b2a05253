import { defineSkill } from "../api/skill.js";
import { say } from "../api/wording.js";

export const reset = defineSkill({
  key: "reset",
  about: "They want to start the conversation afresh.",
  examples: ["let's start over", "reset this chat"],
  slash: { usage: "/reset", pattern: /^\/reset\b/i },
  handle: (_, context) => async (sender) => {
    await sender.startAfresh();
    return say(context, "reset/done");
  },
});
