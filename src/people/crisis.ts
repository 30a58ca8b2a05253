// Someone in a crisis: the helpline, the owner's alert, and the persona staying aside afterwards.

import { Duration } from "luxon";
import { helplineFor } from "../care/helplines.js";
import { DAY, HOUR, MINUTE } from "../clock.js";
import { markCrisis, takeOver } from "../delivery/inbox/turns.js";
import { callOff } from "../delivery/outbox/call-off.js";
import { isInCharacter, type Recipient } from "../delivery/outbox/outbox.js";
import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import type { Crisis, Text } from "../store/tables.js";
import { countryOf } from "../text/phone-numbers.js";
import { nameForOwner } from "./naming.js";

const STAYS_ASIDE = 12 * HOUR;
/** No budget holds these messages back, so this is what stops a loop with another program. It counts each kind of crisis apart. */
const HELPLINES = { anHour: 20, aDay: 40 };
const BETWEEN_EMERGENCY_ALERTS = 10 * MINUTE;
const ASIDE_LINES = { every: 10 * MINUTE, aDay: 8 };
/** A text that was fetched this long after it was sent is answered with an apology. */
const LATE = 15 * MINUTE;

export type CrisisParts = Uses<"outbox" | "alerts" | "channels" | "clock" | "settings">;

/** True if one of these texts has had no helpline yet, or if the crisis has become an emergency. */
export function isNewCrisis(crisis: Crisis, texts: Pick<Text, "crisis">[]): boolean {
  return (
    texts.some((text) => !text.crisis) || (crisis === "emergency" && texts.every((text) => text.crisis !== crisis))
  );
}

/** For a crisis that was found after its texts were stored. Whoever finds it may call this, and it is answered once. */
export async function reportCrisis(
  service: CrisisParts & Uses<"store">,
  crisis: Crisis,
  seenIn: Text[],
): Promise<void> {
  const last = seenIn.at(-1);
  if (!last) return;
  await service.store.transaction(async (tx) => {
    const friend = await tx.friends.lock(last.friendId);
    const texts = await tx.inbox.byIds(seenIn.map(({ id }) => id));
    if (!isNewCrisis(crisis, texts)) return;
    await answerCrisis(
      service,
      tx,
      { friend, address: await tx.friends.address(last.addressId) },
      crisis,
      last.sentAt ?? last.receivedAt,
    );
    await markCrisis(tx, texts, crisis);
  });
}

/** Cancels whatever the persona had on its way, gives a helpline, and alerts the owner. */
export async function answerCrisis(
  service: CrisisParts,
  tx: Queries,
  to: Recipient,
  crisis: Crisis,
  sentAt?: number,
): Promise<void> {
  const { outbox, alerts, channels } = service;
  const { friend } = to;
  if (friend.optedOut || !channels.isWelcome(friend)) return;
  const now = service.clock();
  const turn = await takeOver(tx, friend.id, now, crisis);
  await tx.friends.update(friend.id, { troubleAt: now, asideUntil: now + STAYS_ASIDE });
  await callOff(tx, friend.id, "They may be in trouble.", now, isInCharacter);

  const kind = `helpline ${crisis}` as const;
  const inHour = await tx.friends.usedSince(friend.id, kind, now - HOUR);
  const inDay = await tx.friends.usedSince(friend.id, kind, now - DAY);
  if (inHour >= HELPLINES.anHour || (inHour > 0 && inDay >= HELPLINES.aDay)) return;
  await tx.friends.addUse({ friendId: friend.id, kind, count: 1, at: now });

  const delay = sentAt && now - sentAt >= LATE ? Duration.fromMillis(now - sentAt, { locale: "en" }) : undefined;
  const text = outbox.notice(to.friend, `crisis/${crisis}`, {
    ...helplineFor(countryOf(friend.handle), friend.language),
    texted: await alerts.reachOwner(tx),
    late: Boolean(delay),
  });
  await outbox.enqueue(tx, to, { kind: "helpline", text, turnId: turn?.id, tier: "uncapped" });

  // The owner hears once an hour, and again whenever it has got worse or has come back.
  const member = friend.isGroup && turn ? (await tx.inbox.ofTurns([turn.id])).at(-1)?.speakerName : null;
  const who = `${member ? `${member} in ` : ""}${nameForOwner(service, friend)}`;
  const told = (await tx.alerts.about(friend.id, now - HOUR)).findLast(
    (alert) => alert.kind === "trouble" && (!member || (alert.member === member && !alert.isOverheard)),
  );
  const isWorse =
    crisis === "emergency" && !(told?.crisis === crisis && told.createdAt > now - BETWEEN_EMERGENCY_ALERTS);
  if (told && !isWorse && now < friend.asideUntil) return;
  const ago = delay?.shiftTo(delay.as("hours") < 2 ? "minutes" : "hours").toHuman({ maximumFractionDigits: 0 });
  await alerts.raise(tx, {
    kind: "trouble",
    crisis,
    member,
    friendId: friend.id,
    summary: `${who} may be in trouble (${crisis}) and was given a helpline. ${ago ? `They wrote ${ago} ago. ` : ""}Please contact them yourself.`,
  });
}

/** Tells a friend who writes on after a helpline how to go on. Gives false if they have only just been told. */
export async function tellAside(
  { outbox, clock }: Uses<"outbox" | "clock">,
  tx: Queries,
  to: Recipient,
  turnId: number,
): Promise<boolean> {
  const { id: friendId, troubleAt } = to.friend;
  const now = clock();
  const since = Math.max(troubleAt, now - ASIDE_LINES.every);
  if (!(await tx.friends.tryUse(friendId, "aside", now, [1, since], [ASIDE_LINES.aDay, now - DAY]))) return false;
  await outbox.enqueue(tx, to, { kind: "notice", text: outbox.notice(to.friend, "aside"), turnId, tier: "uncapped" });
  return true;
}
