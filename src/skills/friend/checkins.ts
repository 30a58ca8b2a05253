import { z } from "zod";
import { defineSkill, type Skill } from "../api/skill.js";
import { say, translated } from "../api/wording.js";
import { isOff, onOrOff, SWITCH } from "../on-or-off.js";

export const checkins = (areOn: boolean): Skill =>
  defineSkill({
    key: "checkins",
    about: "They want the stand-in to text them first now and then, or to stop doing that.",
    examples: ["check in on me sometimes", "don't text me unless I text you"],
    variables: z.object({ wanted: onOrOff }),
    slash: { usage: translated("checkins/usage"), pattern: new RegExp(`^/check[- ]?ins?(?: ${SWITCH}| .*)?$`, "i") },
    alwaysOn: isOff,
    handle:
      ({ wanted }, context) =>
      async (sender) => {
        await sender.setCheckIns(wanted);
        if (!wanted) return say(context, "checkins/off");
        if (context.friend.isMinor) return say(context, "checkins/not-now");
        return say(context, areOn ? "checkins/on" : "checkins/not-enabled");
      },
  });
