import { z } from "zod";
import { defineSkill } from "../api/skill.js";
import { say, translated } from "../api/wording.js";
import { isOff, onOrOff, SWITCH } from "../on-or-off.js";

export const photos = defineSkill({
  key: "photos",
  about: "They want the stand-in to stop, or start again, sending photos.",
  examples: ["stop the photos", "you can send pictures again"],
  variables: z.object({ wanted: onOrOff }),
  slash: {
    usage: translated("photos/usage"),
    pattern: new RegExp(`^/(?:(?:photo|pic|picture)s? ${SWITCH}|(?:photo|pic|picture)(?:s| off| stop)(?: .*)?)$`, "i"),
  },
  alwaysOn: isOff,
  handle:
    ({ wanted }, context) =>
    async (sender) => {
      await sender.setPhotos(wanted);
      return say(context, wanted ? "photos/on" : "photos/off");
    },
});
