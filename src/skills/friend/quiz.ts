import { defineSkill } from "../api/skill.js";

export const quiz = defineSkill({
  key: "quiz",
  about:
    "They want to play the game of telling the real person's old replies from the stand-in's. Not talk of any other quiz.",
  examples: ["let's play real or stand-in", "give me the quiz"],
  slash: { usage: "/quiz", pattern: /^\/quiz\b/i },
  confirm: "Want to play Real or stand-in? It's ten rounds from our old messages. Reply YES to start.",
  handle: () => (sender) => sender.startQuiz(),
});
