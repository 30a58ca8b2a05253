import { defineSkill } from "../api/skill.js";

export const human = defineSkill({
  key: "human",
  about:
    "They need the real person and not the stand-in: urgent or grave news, or asking for something to be passed on.",
  examples: ["I need to talk to the real you", "Dad's in hospital, call me"],
  slash: { usage: "/human", pattern: /^\/human\b/i },
  alwaysOn: true,
  handle: () => (sender) => sender.callOwner(),
});
