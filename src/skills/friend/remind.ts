import { z } from "zod";
import { DAY, MINUTE } from "../../clock.js";
import { ownWords } from "../../conversation/history.js";
import { oneLine, sharingWords } from "../../persona/words.js";
import { folded } from "../../safety/phrases.js";
import { type CommandContext, command } from "../api/skill.js";
import { mayEcho, NOT_TEXTABLE } from "../echo.js";
import { readWhen, showWhen } from "../when/moment.js";
import { splitWhen } from "../when/split.js";
import { zoneOf } from "../when/zones.js";
import { LIST_OR_CANCEL } from "./reminders.js";

const MOST_REMINDERS = 10;
const FURTHEST = 400 * DAY;
const LONGEST = 300;
/** WhatsApp's 24 hours, less some time to send in. */
const WHATSAPP_WINDOW = DAY - 5 * MINUTE;
/** The words may have come a question or two before the time. */
const TEXTS_TO_QUOTE_FROM = 8;

const OF_WHAT = "What should I remind you of?";

export const remind = command({
  key: "remind",
  about: "They ask to be reminded of something.",
  examples: ["remind me in 20 minutes to call mum", "ping me tomorrow at 9 about the bins"],
  variables: z.object({
    when: z.string().meta({
      description:
        'when, put into English and not worked out, such as "in 20 minutes", "friday at 5pm" or "every day at 8am"',
      question: "When should I remind you?",
    }),
    what: z.string().meta({
      description: "what to remind them of, copied word for word from their text",
      question: OF_WHAT,
    }),
  }),
  slash: {
    usage: "/remind in 20 minutes to call mum",
    pattern: new RegExp(`^(?!${LIST_OR_CANCEL})/remind(?:ers?|me)?(?: (?<rest>.*))?$`, "i"),
    read: ({ rest = "" }) => splitWhen(rest),
  },
  async handle({ when, what }, context) {
    const { app, tx, friend, address } = context;
    const now = app.clock();
    const zone = zoneOf(app, friend);
    const reading = readWhen(when, now, zone);
    if ("doubt" in reading) return reading.doubt;
    const dueAt = reading.at;
    if (dueAt > now + FURTHEST) return "I can only remind you of things within about a year.";
    if (address.medium === "whatsapp" && dueAt > address.lastTextAt + WHATSAPP_WINDOW) {
      return "WhatsApp only lets me write within 24 hours of your last message, so I can't set that one here.";
    }
    const text = await inTheirWords(what, context);
    if (!text) return OF_WHAT;
    if (text.length > LONGEST) return `That's too long for a reminder. Keep it under ${LONGEST} characters.`;
    if (!mayEcho(text)) return NOT_TEXTABLE;
    if ((await tx.reminders.of(friend.id)).length >= MOST_REMINDERS) {
      return `You have ${MOST_REMINDERS} reminders already. /reminders lists them.`;
    }
    await tx.reminders.add({ friendId: friend.id, addressId: address.id, text, dueAt });
    await tx.jobs.schedule("remind", friend.id, dueAt);
    const mayBeElsewhere = reading.dependsOnZone && !friend.timezone && app.skills.get("timezone");
    return `I'll remind you ${showWhen(dueAt, now, zone)}: "${text}"${mayBeElsewhere ? "\nElsewhere? Use /timezone." : ""}`;
  },
});

/** A reminder is sent as a quotation, so where the matcher has reworded them, their whole text is used instead. */
async function inTheirWords(what: string, { tx, friend, words }: CommandContext): Promise<string | undefined> {
  const texts = [words, ...ownWords(await tx.inbox.latest(friend.id, TEXTS_TO_QUOTE_FROM)).reverse()].map(oneLine);
  if (texts.some((text) => isIn(what, text))) return what;
  const [closest = oneLine(words)] = sharingWords(what, texts, (text) => text);
  // A text that is only a time has nothing to quote.
  return splitWhen(closest).what && closest;
}

/** In order, but with gaps allowed, since a time may have stood in mid-sentence. Not all scripts have spaces. */
function isIn(words: string, text: string): boolean {
  let rest = folded(text);
  return (folded(words).match(/[\p{L}\p{N}]+|\p{Extended_Pictographic}/gu) ?? [words]).every((word) => {
    const at = rest.indexOf(word);
    rest = rest.slice(at + word.length);
    return at >= 0;
  });
}
