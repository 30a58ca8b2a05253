import { z } from "zod";
import { notice } from "../../conversation/outbox.js";
import { requestPhoto } from "../../conversation/photo-request.js";
import { command } from "../api/skill.js";
import { SWITCH } from "../on-or-off.js";

/** It takes no subject, so that nobody can point the camera. */
export const pic = command({
  key: "pic",
  about: "They ask to be sent a photo. Not a question about the stand-in's day, and not a remark on a photo.",
  examples: ["send me a pic", "show me a photo"],
  variables: z.object({}),
  // "/pic off" belongs to the photos skill.
  slash: { usage: "/pic", pattern: new RegExp(`^/(?:pic|picture|photo)\\b(?! ${SWITCH}$| off\\b| stop\\b)`, "i") },
  async handle(_, context) {
    const { app, tx, friend, turnId } = context;
    if (friend.photosOff) return "You have photos off. /photos on brings them back.";
    return (await requestPhoto(app, tx, context, { turnId, scene: "" })) ? notice(app, "no-photo") : undefined;
  },
});
