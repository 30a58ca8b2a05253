import { z } from "zod";
import { findZone } from "../../clock.js";
import { command } from "../skill.js";

export const timezone = command({
  key: "timezone",
  about: "They say which time zone their reminders should use.",
  examples: ["use New York time for me", "my time zone is CET"],
  variables: z.object({
    zone: z
      .string()
      .transform(findZone)
      .pipe(z.string())
      .meta({ description: "an IANA zone such as America/New_York", question: "Which big city shares your time?" }),
  }),
  slash: { usage: "/timezone London", pattern: /^\/time ?zone(?: (?<zone>.*))?$/i },
  async handle({ zone }, { tx, friend }) {
    await tx.friends.update(friend.id, { timezone: zone });
    return `I'll use ${zone} time for you from now on.`;
  },
});
