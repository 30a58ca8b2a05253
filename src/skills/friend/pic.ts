import { z } from "zod";
import { subjectAskedFor, withoutChatter } from "../../life/asks-for-picture.js";
import { defineSkill } from "../api/skill.js";
import { say, translated } from "../api/wording.js";
import { SWITCH } from "../on-or-off.js";

const NO_SUBJECT = /^(?:please|pls|now|this|today|your day|anything|something|)$/i;

export const pic = defineSkill({
  key: "pic",
  about:
    "They ask to be sent a photo, or for a change to the last one. Not a question about the stand-in's day, and not a remark on a photo.",
  examples: ["send me a pic", "show me a photo of your lunch"],
  variables: z.object({
    subject: z
      .string()
      .optional()
      .meta({ description: "what it should show or what should change, copied word for word, if they say" }),
  }),
  // "/pic off" belongs to the photos skill.
  slash: {
    usage: translated("pic/usage"),
    pattern: new RegExp(`^/(?:pic|picture|photo)\\b(?! ${SWITCH}$| off\\b| stop\\b)(?: (?:of )?(?<subject>.+))?`, "i"),
  },
  async recognise(words, { pictureInView }) {
    const asked = await subjectAskedFor(words, pictureInView);
    return asked && { values: { subject: asked.subject }, words: asked.words };
  },
  handle(values, context) {
    const subject = withoutChatter(values.subject ?? "");
    // A model's own words for it have not been asked for.
    const spaced = (text: string): string => text.toLowerCase().replace(/\s+/g, " ");
    const theirs = NO_SUBJECT.test(subject) || !spaced(context.words).includes(spaced(subject)) ? undefined : subject;
    return async (sender) => {
      if (sender.friend.photosOff) return say(context, "pic/photos-off");
      return (await sender.sendPhoto(theirs)) ? undefined : say(context, "no-photo");
    };
  },
});
