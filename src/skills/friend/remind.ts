import { z } from "zod";
import { DAY } from "../../clock.js";
import { breachIn } from "../../safety/breaches.js";
import { command } from "../skill.js";
import { readWhen, showWhen, splitWhen, zoneOf } from "../when.js";

const MOST_REMINDERS = 10;
const FURTHEST = 400 * DAY;

export const remind = command({
  key: "remind",
  about: "They ask to be reminded of something.",
  examples: ["remind me in 20 minutes to call mum", "ping me tomorrow at 9 about the bins"],
  variables: z.object({
    when: z.string().meta({
      description: 'when, put into English and not worked out, such as "in 20 minutes" or "friday at 5pm"',
      question: "When should I remind you?",
    }),
    what: z.string().max(300).meta({
      description: "what to remind them of, copied word for word from their text",
      question: "What should I remind you of?",
    }),
  }),
  slash: {
    usage: "/remind in 20 minutes to call mum",
    pattern: /^\/remind(?! (?:list|cancel(?: \d+| all)?)$)(?: (?<rest>.*))?$/i,
    read: ({ rest = "" }) => splitWhen(rest),
  },
  async handle({ when, what }, { app, tx, friend, address }) {
    const now = app.clock();
    const zone = zoneOf(app, friend);
    const dueAt = readWhen(when, now, zone);
    if (dueAt === undefined || dueAt <= now)
      return 'I need a time that is still to come, such as "in 20 minutes" or "friday at 5pm".';
    if (dueAt > now + FURTHEST) return "I can only remind you of things within about a year.";
    if (address.medium === "whatsapp" && dueAt > now + DAY) {
      return "WhatsApp only lets me write within 24 hours of your last message, so I can't set that one here.";
    }
    if (breachIn(what, { asked: "", minor: false }) === "sexual") return "That's not something I can text.";
    if ((await tx.reminders.of(friend.id)).length >= MOST_REMINDERS) {
      return `You have ${MOST_REMINDERS} reminders already. /reminders lists them.`;
    }
    await tx.reminders.add({ friendId: friend.id, addressId: address.id, text: what, dueAt });
    await tx.jobs.owe("remind", friend.id, dueAt);
    return `I'll remind you ${showWhen(dueAt, now, zone)}: "${what}"`;
  },
});
