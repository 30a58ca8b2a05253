import { HOUR } from "../clock.js";
import { alertTextForPhone, type NewAlert } from "../delivery/alerts.js";
import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import type { Friend } from "../store/tables.js";
import { cutAtWord } from "../text/cut.js";
import { oneLine } from "../text/subjects.js";
import { nameForOwner } from "./naming.js";

const CALLS_AN_HOUR = 3;
const MESSAGES_AN_HOUR = 5;
const MESSAGE_LENGTH = 600;
/** Enough for the owner's alert, the friend's notice and a disclosure. */
const TEXTS_TO_CALL_OWNER = 4;

type Parts = Uses<"outbox" | "alerts" | "budget" | "channels" | "clock">;

/** Alerts the owner that a friend wants them, and gives the words that tell the friend just what was done. */
export async function callOwner(service: Parts, tx: Queries, friend: Friend, _words = ""): Promise<string | undefined> {
  const { outbox } = service;
  const now = service.clock();
  if (!(await tx.friends.tryUse(friend.id, "wanted", now, [CALLS_AN_HOUR, now - HOUR]))) return undefined;
  // Timed from the last alert. Timed from their last request, a friend who kept asking would never raise another.
  const earlier = await tx.alerts.about(friend.id, now - HOUR);
  const already = earlier.some(({ kind, quote }) => kind === "wanted" && quote === null);
  if (already) return outbox.notice(friend, "owner-called", { already });

  const summary = `${nameForOwner(service, friend)} wants to hear from the real you.`;
  return outbox.notice(friend, "owner-called", {
    texted: await alertOwner(service, tx, { friendId: friend.id, summary }),
  });
}

/** The same with their words. Past the limit they are told, once, that it has not been passed on. */
export async function takeMessage(
  service: Parts,
  tx: Queries,
  friend: Friend,
  words: string,
): Promise<string | undefined> {
  const { outbox } = service;
  const now = service.clock();
  const taken = await tx.friends.usedSince(friend.id, "message", now - HOUR);
  if (taken > MESSAGES_AN_HOUR) return undefined;
  await tx.friends.addUse({ friendId: friend.id, kind: "message", count: 1, at: now });
  if (taken === MESSAGES_AN_HOUR) return outbox.notice(friend, "message-refused");

  const whole = oneLine(words);
  const quote =
    whole.length > MESSAGE_LENGTH ? `${cutAtWord(whole, MESSAGE_LENGTH)}... (the rest is in the console)` : whole;
  const alert = { friendId: friend.id, summary: `${nameForOwner(service, friend)} left you a message`, quote };
  return outbox.notice(friend, "message-taken", { texted: await alertOwner(service, tx, alert) });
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
