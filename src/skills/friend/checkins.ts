import { z } from "zod";
import { command } from "../api/skill.js";
import { isOff, onOrOff, SWITCH } from "../on-or-off.js";

export const checkins = command({
  key: "checkins",
  about: "They want the stand-in to text them first now and then, or to stop doing that.",
  examples: ["check in on me sometimes", "don't text me unless I text you"],
  variables: z.object({ wanted: onOrOff }),
  slash: { usage: "/checkins on (or off)", pattern: new RegExp(`^/check[- ]?ins?(?: ${SWITCH}| .*)?$`, "i") },
  alwaysOn: isOff,
  async handle({ wanted }, { app, tx, friend }) {
    await tx.friends.update(friend.id, { wantsCheckIns: wanted ? 1 : 0 });
    if (!wanted) return "Check-ins are off: I'll only text when you do.";
    if (friend.minor) return "Noted, but I won't text first for now.";
    if (!app.settings.checkIns || !app.models.persona) {
      return `Noted, but ${app.persona().profile.name} hasn't turned check-ins on, so I won't text first for now.`;
    }
    await tx.jobs.schedule("check-in", friend.id, app.clock());
    return "Check-ins are on: I may text first, every few days at most. /checkins off stops it.";
  },
});
