import { fillNotice } from "../../prompts.js";
import { defineSkill } from "../api/skill.js";
import { SWITCH } from "../on-or-off.js";

/** It takes no subject, so that nobody can point the camera. */
export const pic = defineSkill({
  key: "pic",
  about: "They ask to be sent a photo. Not a question about the stand-in's day, and not a remark on a photo.",
  examples: ["send me a pic", "show me a photo"],
  // "/pic off" belongs to the photos skill.
  slash: { usage: "/pic", pattern: new RegExp(`^/(?:pic|picture|photo)\\b(?! ${SWITCH}$| off\\b| stop\\b)`, "i") },
  handle: () => async (sender) => {
    if (sender.friend.photosOff) return "You have photos off. /photos on brings them back.";
    return (await sender.sendPhoto()) ? undefined : fillNotice("no-photo", sender.friend.language);
  },
});
