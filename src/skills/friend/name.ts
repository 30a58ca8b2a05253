import { z } from "zod";
import { defineSkill } from "../api/skill.js";
import { say, translated } from "../api/wording.js";

export const name = defineSkill({
  key: "name",
  about: "They say what they want to be called.",
  examples: ["call me Sam", "it's Alex, not Alexandra"],
  variables: z.object({
    name: z
      .string()
      .overwrite(nameAlone)
      .regex(/^[\p{L}\p{N}][\p{L}\p{M}\p{N} '’.-]{0,29}$/u)
      .meta({ description: "the name alone", question: translated("name/question") }),
  }),
  slash: { usage: translated("name/usage"), pattern: /^\/(?:name|nickname|call ?me)(?: (?<name>.*))?$/i },
  async handle({ name }, context) {
    if (!(await context.mayRepeat(name))) return say(context, "not-textable");
    return (sender) => sender.setNickname(name).then(() => say(context, "name/set", { nickname: name }));
  },
});

/** 'is "Sam" please 😊' as "Sam". */
function nameAlone(typed: string): string {
  const words = typed.replace(/^(?:my name is|call me|is|me|to|it['’]?s|i['’]?m) /i, "");
  const withoutSigns = words.replace(/["“”=\p{Extended_Pictographic}\p{Emoji_Modifier}]|\ufe0f|\u200d/gu, "").trim();
  return withoutSigns.replace(/,? (?:please|pls|thanks)$/i, "").replace(/^['‘](.*)['’]$/, "$1");
}
