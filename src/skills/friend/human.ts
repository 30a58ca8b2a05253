import { z } from "zod";
import { callOwner } from "../../conversation/safeguards/trouble.js";
import { command } from "../api/skill.js";

export const human = command({
  key: "human",
  about:
    "They need the real person and not the stand-in: urgent or grave news, or asking for something to be passed on.",
  examples: ["I need to talk to the real you", "Dad's in hospital, call me"],
  variables: z.object({}),
  slash: { usage: "/human", pattern: /^\/human\b/i },
  alwaysOn: true,
  handle: (_, { app, tx, friend }) => callOwner(app, tx, friend),
});
