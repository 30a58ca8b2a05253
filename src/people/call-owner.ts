import { HOUR } from "../clock.js";
import { alertTextForPhone, type NewAlert } from "../delivery/alerts.js";
import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import type { Friend } from "../store/tables.js";
import { cutAtWord } from "../text/cut.js";
import { fold } from "../text/normalise.js";
import { oneLine } from "../text/subjects.js";
import { QUOTE_LENGTH } from "./crisis.js";
import { nameForOwner } from "./naming.js";

/** Of calls with fresh words, and of messages. */
const PASSED_ON_AN_HOUR = 5;
const REPEATS_ANSWERED_AN_HOUR = 2;
/** Enough for the owner's alert, the friend's notice and a disclosure. */
const TEXTS_TO_CALL_OWNER = 4;

type Parts = Uses<"outbox" | "alerts" | "budget" | "channels" | "clock">;

/** Alerts the owner that a friend wants them, with the turn's words, and gives the line that says just what was done. */
export async function callOwner(
  service: Parts,
  tx: Queries,
  friend: Friend,
  words: string,
): Promise<string | undefined> {
  const now = service.clock();
  const summary = `${nameForOwner(service, friend)} wants to hear from the real you`;
  const quote = quoteOf(words);
  // Timed from the last alert. Timed from their last request, a friend who kept asking would never raise another.
  const earlier = (await tx.alerts.about(friend.id, now - HOUR)).filter(({ isCall }) => isCall);
  if (!earlier.some((alert) => !gist(quote) || gist(alert.quote) === gist(quote)))
    return passOn(service, tx, friend, "call", { summary: quote ? summary : `${summary}.`, quote });
  const isAnswered = await tx.friends.tryUse(friend.id, "wanted", now, [REPEATS_ANSWERED_AN_HOUR, now - HOUR]);
  return isAnswered ? service.outbox.notice(friend, "owner-called", { already: true }) : undefined;
}

/** The same for words that they have asked to have passed on. */
export function takeMessage(service: Parts, tx: Queries, friend: Friend, words: string): Promise<string | undefined> {
  const summary = `${nameForOwner(service, friend)} left you a message`;
  return passOn(service, tx, friend, "message", { summary, quote: quoteOf(words) });
}

export function quoteOf(words: string, length = QUOTE_LENGTH): string | null {
  const whole = oneLine(words);
  return whole.length > length ? `${cutAtWord(whole, length)}... (the rest is in the console)` : whole || null;
}

/** The same for two quotations that differ only in case, spacing and punctuation. */
export function gist(said: string | null): string {
  return fold(said ?? "").replace(/[\s\p{P}]/gu, "");
}

/** Past the limit they are told, once, that it has not been passed on. */
async function passOn(
  service: Parts,
  tx: Queries,
  friend: Friend,
  kind: "call" | "message",
  about: Pick<NewAlert, "summary" | "quote">,
): Promise<string | undefined> {
  const { outbox } = service;
  const now = service.clock();
  const used = await tx.friends.usedSince(friend.id, kind, now - HOUR);
  if (used > PASSED_ON_AN_HOUR) return undefined;
  await tx.friends.addUse({ friendId: friend.id, kind, count: 1, at: now });
  if (used === PASSED_ON_AN_HOUR) return outbox.notice(friend, "message-refused");
  const texted = await alertOwner(service, tx, { ...about, friendId: friend.id, isCall: kind === "call" ? 1 : 0 });
  return outbox.notice(friend, kind === "call" ? "owner-called" : "message-taken", { texted });
}

/** Gives whether the alert will reach their phone, and not only the console. */
async function alertOwner(
  { alerts, budget, channels }: Parts,
  tx: Queries,
  about: Omit<NewAlert, "kind">,
): Promise<boolean> {
  const alert = { ...about, kind: "wanted" } as const;
  await alerts.raise(tx, alert);
  const [line] = await alerts.lines(tx);
  if (!line) return false;
  const priceOf = (words: string): number => channels.policy(line).price({ text: words });
  const price = priceOf(alertTextForPhone(alert)) + (TEXTS_TO_CALL_OWNER - 1) * priceOf("ok");
  return price === 0 || (await budget.spentToday(tx)) + price <= budget.limitOf("kept-back");
}
