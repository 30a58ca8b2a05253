import { z } from "zod";
import { DAY, HOUR, MINUTE } from "../../clock.js";
import { bare } from "../../text/normalise.js";
import { oneLine, sharingWords } from "../../text/subjects.js";
import type { SkillRegistry, Values } from "../api/registry.js";
import { type CommandContext, defineSkill, type Skill } from "../api/skill.js";
import { OWN_WORDING, say, translated } from "../api/wording.js";
import { readWhen, showWhen } from "../when/moment.js";
import { splitWhen } from "../when/split.js";
import { LIST_OR_CANCEL } from "./reminders.js";

const MOST_REMINDERS = 10;
const FURTHEST = 400 * DAY;
const LONGEST = 300;
const TIME_TO_SEND = 5 * MINUTE;

export const remind = (skills: SkillRegistry<Skill>): Skill =>
  defineSkill({
    key: "remind",
    about: "They ask to be reminded of something.",
    examples: ["remind me in 20 minutes to call mum", "ping me tomorrow at 9 about the bins"],
    variables: z.object({
      when: z.string().meta({
        description:
          'when, put into English and not worked out, such as "in 20 minutes", "friday at 5pm" or "every day at 8am"',
        question: translated("remind/when"),
      }),
      what: z.string().meta({
        description: "what to remind them of, copied word for word from their text",
        question: translated("remind/what"),
      }),
    }),
    slash: {
      usage: translated("remind/usage"),
      pattern: new RegExp(`^(?!${LIST_OR_CANCEL})/remind(?:ers?|me)?(?: (?<rest>.*))?$`, "i"),
      read: ({ rest = "" }) => splitWhen(rest),
    },
    // A matcher in the process takes minutes over what code can read.
    recognise: (words, { hasQuickMatcher }) => (hasQuickMatcher ? undefined : reminderAskedFor(words)),
    async handle({ when, what }, context) {
      const { now } = context;
      const text = await inTheirWords(what, context);
      if (text && !(await context.mayRepeat(text))) return say(context, "not-textable");

      return async ({ friend: { timezone, hasOwnTimezone, replyWindow, language }, reminders, addReminder }) => {
        const reading = readWhen(when, now, timezone, language, context[OWN_WORDING]);
        if ("doubt" in reading) return { question: reading.doubt };
        if (reading.at > now + FURTHEST) return say(context, "remind/too-far");
        if (replyWindow && reading.at > replyWindow.endsAt - TIME_TO_SEND)
          return say(context, "remind/past-window", { app: replyWindow.app, hours: replyWindow.ms / HOUR });
        if (!text) return { question: say(context, "remind/what") };
        if (text.length > LONGEST) return say(context, "remind/too-long", { most: LONGEST });
        if ((await reminders()).length >= MOST_REMINDERS)
          return say(context, "remind/too-many", { most: MOST_REMINDERS });
        await addReminder(text, reading.at);
        const mayBeElsewhere = reading.dependsOnZone && !hasOwnTimezone && Boolean(skills.get("timezone"));
        return say(context, "remind/set", {
          when: showWhen(reading.at, now, timezone, language, context[OWN_WORDING]),
          text,
          mayBeElsewhere,
        });
      };
    },
  });

/** The time and the words of one sentence that plainly has both. "Remind me what you said" has no time. */
function reminderAskedFor(text: string): { values: Values } | undefined {
  const asks = /^(?:(?:hey|please|pls|(?:can|could) (?:you|u)),? ){0,3}remind me (?!wh|how|again)([^.!?\n]+)[.!?]*$/i;
  const rest = asks.exec(text.trim())?.[1];
  const { when, what } = rest ? splitWhen(rest) : {};
  return when && what && when !== what ? { values: { when, what } } : undefined;
}

/** A reminder is sent as a quotation, so where the matcher has reworded them, their whole text is used instead. */
async function inTheirWords(what: string, { words, recentWords }: CommandContext): Promise<string | undefined> {
  const texts = [words, ...(await recentWords())].map(oneLine);
  if (texts.some((text) => isIn(what, text))) return what;
  const [closest = oneLine(words)] = sharingWords(what, texts, (text) => text);
  // A text that is only a time has nothing to quote.
  return splitWhen(closest).what && closest;
}

/** In order, but with gaps allowed, since a time may have stood in mid-sentence. Not all scripts have spaces. */
function isIn(words: string, text: string): boolean {
  let rest = bare(text);
  return (bare(words).match(/[\p{L}\p{N}]+|\p{Extended_Pictographic}/gu) ?? [words]).every((word) => {
    const at = rest.indexOf(word);
    rest = rest.slice(at + word.length);
    return at >= 0;
  });
}
