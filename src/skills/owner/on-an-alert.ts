// Settling an alert from the phone: its buttons, a reply to it, and the same as commands for a phone that has neither.

import { z } from "zod";
import { DAY } from "../../clock.js";
import { stepIn } from "../../people/in-person.js";
import { mayBeAnswer, rememberAnswer } from "../../people/questions.js";
import { handBack } from "../../people/stepping-back.js";
import type { Service } from "../../service.js";
import type { Alert } from "../../store/tables.js";
import { cutAtWord } from "../../text/cut.js";
import { quotable, quoted } from "../../text/quote.js";
import { type OwnerCommand, phrasing } from "./command.js";
import type { Choice, Order, Outcome } from "./outcome.js";

/** After that, a yes would be to something that is long past. */
export const ALERT_LASTS = 7 * DAY;
const QUOTED_BACK = 80;
const DEALT_WITH = "You have dealt with that already, so nothing was sent.";

const variables = z.object({ who: z.string().min(1).describe("The friend's name, as it was written") });

/** The order for a button or a reply. It names its friend by id, and `variables` name the alert. */
export function orderOn(friendId: number, key: string, more: Record<string, string | number> = {}): Order {
  const named = Object.fromEntries(Object.entries(more).map(([name, value]) => [name, String(value)]));
  return { key, friendId, variables: { who: `#${friendId}`, ...named } };
}

const handBackChoice = (friendId: number): Choice => ({ label: "Hand back", order: orderOn(friendId, "hand-back") });

export function choicesOn({ id: alertId, kind, friendId, alarmId }: Alert, isGroup: boolean): Choice[] {
  if (!friendId) return [];
  const choice = (label: string, key: string): Choice => ({
    label,
    order: { ...orderOn(friendId, key, { alertId }), confirmed: true },
  });
  if (kind === "trouble")
    return alarmId ? [{ label: "False alarm", order: orderOn(friendId, "false-alarm", { alarmId }) }] : [];
  if (kind === "relay") return [handBackChoice(friendId)];
  const answers = kind === "invitation" && !isGroup ? [choice("Yes", "yes"), choice("No", "no")] : [];
  return kind === "invitation" || kind === "question" || kind === "wanted"
    ? [...answers, choice("Leave it", "leave")]
    : [];
}

/** A line under an alert, where the way to answer it is not plain. */
export function howToAnswer({ kind, friendId }: Alert, { isGroup = false, hasButtons = false }): string {
  if (kind === "wanted" || kind === "trouble")
    return hasButtons && friendId && !isGroup ? "A reply to this goes to them, as yourself." : "";
  if (kind !== "question" && kind !== "invitation") return "";
  if (isGroup) return "You can answer in the console.";
  const who = `#${friendId}`;
  if (kind === "question")
    return hasButtons
      ? "Reply to this with the answer, and they get it from you."
      : `Send /answer ${who} and your answer.`;
  return hasButtons ? "Or reply to this, in your own words." : `Send /yes ${who}, /no ${who} or /leave ${who}.`;
}

export function askToSend(name: string, { text }: { text?: string }): { question: string; yes: string } {
  return { question: `Send “${text}” to ${name}, as yourself?`, yes: "Send" };
}

/** What the owner is told once their own words are queued. */
export async function afterSending({ store, clock }: Service, id: number, say: string, from: Order): Promise<Outcome> {
  const page = `conversations/${id}`;
  if (!from.addressId || clock() >= (await store.friends.byId(id)).inPersonUntil) return { say, page };
  const rest = "Their texts now come to you, and the stand-in keeps out until half an hour of quiet.";
  return { say: `${say} ${rest}`, page, offers: [handBackChoice(id)] };
}

/** The alert that a button or a reply names, or else this friend's latest of these kinds that is still open. */
async function alertFor({ store, clock }: Service, friendId: number, alertId: string | undefined, ...kinds: string[]) {
  const open = alertId
    ? [await store.alerts.byId(Number(alertId))]
    : await store.alerts.awaitingAnswer(clock() - ALERT_LASTS);
  return open.findLast((alert) => alert?.friendId === friendId && (alertId || kinds.includes(alert.kind)));
}

function answerInvitation(key: "yes" | "no"): OwnerCommand {
  return {
    key,
    about: `Say ${key} to a friend's latest invitation, as the owner.`,
    examples: [`${key} Sam`],
    variables,
    slash: phrasing(`${key} Sam`, `(?:say )?${key} (?:to )?(?<who>.+?)`),
    confirm: (name) => ({ question: `Say ${key} to ${name}, as yourself?`, yes: "Send" }),
    isOwnWords: true,
    async runOn(service, { id }, name, { alertId }, from) {
      const alert = await alertFor(service, id, alertId, "invitation");
      if (!alert) return { say: `No invitation from ${name} is waiting.` };
      // By now they may have written of other things.
      const asked = cutAtWord(quotable(alert.quote ?? ""), QUOTED_BACK);
      const quote = (await service.safety.mayRepeat(asked)) ? `"${asked}" ` : "";
      const isSent = await service.store.transaction(async (tx) => {
        const words = service.outbox.notice(await tx.friends.lock(id), `invitation/${key}`);
        if (!(await tx.alerts.takeToAnswer(alert.id, service.clock()))) return false;
        return stepIn(service, tx, id, words, { isFromPhone: Boolean(from.addressId), shown: quote + words });
      });
      if (!isSent) return { say: DEALT_WITH };
      return afterSending(service, id, `Your ${key}${quote && ` to ${quoted(asked)}`} is on its way to ${name}.`, from);
    },
  };
}

export const ALERT_COMMANDS: OwnerCommand[] = [
  answerInvitation("yes"),
  answerInvitation("no"),
  {
    key: "leave",
    about: "Leave a friend's latest invitation, question or message unanswered.",
    examples: ["leave Sam"],
    variables,
    slash: phrasing("leave Sam", "leave (?:it (?:for |with )?)?(?<who>.+?)"),
    ask: (name) => `Leave ${name} unanswered?`,
    async runOn(service, { id }, name, { alertId }) {
      const alert = await alertFor(service, id, alertId, "invitation", "question", "wanted", "relay");
      if (!alert || !(await service.store.alerts.takeToAnswer(alert.id, service.clock())))
        return { say: alert ? DEALT_WITH : `Nothing from ${name} is waiting.` };
      return { say: `Left. Nothing was sent to ${name}.` };
    },
  },
  {
    key: "answer",
    about: "Answer a question of a friend's that the stand-in could not, and have it remembered.",
    examples: ["answer Sam: my first cat was Biscuit"],
    variables: variables.extend({ text: z.string().min(1).describe("The answer, exactly as it was written") }),
    slash: {
      usage: "answer Sam: it was Biscuit",
      pattern: /^\/?answer (?<who>[^:]{1,60}(?=: )|[^\s:]+):? (?<text>.+)$/i,
    },
    confirm: askToSend,
    isOwnWords: true,
    async runOn(service, { id }, name, { text = "", alertId, once, isReply }, from) {
      const alert = await alertFor(service, id, alertId, "question");
      const { isKnown, wasThere } = await service.store.transaction(async (tx) => {
        const [friend, now] = [await tx.friends.lock(id), service.clock()];
        await stepIn(service, tx, id, text, { id: once, isFromPhone: Boolean(from.addressId) });
        // An alert of trouble stays in the console, where it can be marked as false. A question waits for its answer.
        const stays = alert?.kind === "trouble" || (alert?.kind === "question" && isReply && !mayBeAnswer(text));
        const isOpen = alert && !stays && (await tx.alerts.takeToAnswer(alert.id, now));
        const isKnown = isOpen && alert.kind === "question";
        if (isKnown) await rememberAnswer(service, tx, friend, alert.quote ?? "", text);
        return { isKnown, wasThere: now < friend.inPersonUntil };
      });
      const say = `On its way to ${name}${isKnown ? ", and remembered as your answer" : ""}.`;
      if (wasThere) return { say, page: `conversations/${id}`, isRoutine: !isKnown };
      return afterSending(service, id, say, from);
    },
  },
];

export const HAND_BACK: OwnerCommand = {
  key: "hand-back",
  about: "Let the stand-in answer again after the owner has stepped in.",
  examples: [],
  variables,
  async runOn(service, { id, paused, asideUntil }, name) {
    await handBack(service, id);
    if (paused || (await service.store.keyValues.get("paused")))
      return { say: `${name} is handed back, but it is paused.` };
    const isAside = service.clock() < asideUntil;
    return {
      say: isAside
        ? `${name} is handed back. It stays aside after their helpline.`
        : `The stand-in answers ${name} again.`,
    };
  },
};
