import { defineSkill } from "../api/skill.js";
import { translated } from "../api/wording.js";

export const quiz = defineSkill({
  key: "quiz",
  about:
    "They want to play the game of telling the real person's old replies from the stand-in's. Not talk of any other quiz.",
  examples: ["let's play real or stand-in", "give me the quiz"],
  slash: { usage: "/quiz", pattern: /^\/quiz\b/i },
  confirm: translated("quiz/confirm"),
  handle: () => (sender) => sender.startQuiz(),
});
