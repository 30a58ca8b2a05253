import { z } from "zod";
import { defineSkill, type Skill } from "../api/skill.js";
import { isOff, onOrOff, SWITCH } from "../on-or-off.js";

export const checkins = (areOn: boolean): Skill =>
  defineSkill({
    key: "checkins",
    about: "They want the stand-in to text them first now and then, or to stop doing that.",
    examples: ["check in on me sometimes", "don't text me unless I text you"],
    variables: z.object({ wanted: onOrOff }),
    slash: { usage: "/checkins on (or off)", pattern: new RegExp(`^/check[- ]?ins?(?: ${SWITCH}| .*)?$`, "i") },
    alwaysOn: isOff,
    handle:
      ({ wanted }, { friend, ownerName }) =>
      async (sender) => {
        await sender.setCheckIns(wanted);
        if (!wanted) return "Check-ins are off: I'll only text when you do.";
        if (friend.isMinor) return "Noted, but I won't text first for now.";
        if (!areOn) return `Noted, but ${ownerName} hasn't turned check-ins on, so I won't text first for now.`;
        return "Check-ins are on: I may text first, every few days at most. /checkins off stops it.";
      },
  });
