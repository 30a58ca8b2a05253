import { z } from "zod";
import { defineSkill } from "../api/skill.js";
import { isOff, onOrOff, SWITCH } from "../on-or-off.js";

export const photos = defineSkill({
  key: "photos",
  about: "They want the stand-in to stop, or start again, sending photos.",
  examples: ["stop the photos", "you can send pictures again"],
  variables: z.object({ wanted: onOrOff }),
  slash: {
    usage: "/photos off (or on)",
    pattern: new RegExp(`^/(?:(?:photo|pic|picture)s? ${SWITCH}|(?:photo|pic|picture)(?:s| off| stop)(?: .*)?)$`, "i"),
  },
  alwaysOn: isOff,
  handle:
    ({ wanted }) =>
    async (sender) => {
      await sender.setPhotos(wanted);
      return wanted ? "Photos are on." : "Photos are off. /photos on brings them back.";
    },
});
