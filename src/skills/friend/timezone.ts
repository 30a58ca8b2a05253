import { z } from "zod";
import { localTime } from "../../clock.js";
import { defineSkill } from "../api/skill.js";
import { say, translated } from "../api/wording.js";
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
      .meta({ description: "an IANA zone such as America/New_York", question: translated("timezone/question") }),
  }),
  slash: {
    usage: translated("timezone/usage"),
    pattern: /^\/(?:time[- ]?zone|tz)(?: (?:is |to )?(?<zone>.*?)(?:,? please)?)?$/i,
  },
  handle:
    ({ zone }, context) =>
    async (sender) => {
      await sender.setTimezone(zone);
      const clock = localTime(context.now, zone).toFormat("HH:mm");
      const hasReminders = (await sender.reminders()).length > 0;
      return say(context, "timezone/set", { zone: showZone(zone), clock, hasReminders });
    },
});
