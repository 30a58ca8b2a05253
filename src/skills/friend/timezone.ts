import { z } from "zod";
import { localTime } from "../../clock.js";
import { defineSkill } from "../api/skill.js";
import { showZone, zoneNamed } from "../when/zones.js";

export const timezone = defineSkill({
  key: "timezone",
  about: "They say which time zone their reminders should use.",
  examples: ["use New York time for me", "my time zone is CET"],
  variables: z.object({
    zone: z
      .string()
      .transform(zoneNamed)
      .pipe(z.string())
      .meta({ description: "an IANA zone such as America/New_York", question: "Which big city shares your time?" }),
  }),
  slash: {
    usage: "/timezone London",
    pattern: /^\/(?:time[- ]?zone|tz)(?: (?:is |to )?(?<zone>.*?)(?:,? please)?)?$/i,
  },
  handle:
    ({ zone }, { now }) =>
    async (sender) => {
      await sender.setTimezone(zone);
      const clock = localTime(now, zone).toFormat("HH:mm");
      const hasReminders = (await sender.reminders()).length > 0;
      const earlier = hasReminders ? " Reminders that you've set have not moved, so check /reminders." : "";
      return `I'll use ${showZone(zone)} time for you, where it's ${clock} now.${earlier}`;
    },
});
