// Someone in a crisis: the helpline, the owner's alert, and the persona staying aside afterwards.

import { Duration } from "luxon";
import type { Contact } from "../care/helplines.js";
import { DAY, HOUR, MINUTE } from "../clock.js";
import { wordsForOwner } from "../delivery/inbox/contents.js";
import { markCrisis, takeOver } from "../delivery/inbox/turns.js";
import { callOff } from "../delivery/outbox/call-off.js";
import { isInCharacter, RESEND_WAITS, type Recipient } from "../delivery/outbox/outbox.js";
import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import type { Crisis, Text } from "../store/tables.js";
import { bothEnds } from "../text/cut.js";
import { quotable } from "../text/quote.js";
import { helplinesOf } from "./country.js";
import { nameForOwner } from "./naming.js";

const STAYS_ASIDE = 12 * HOUR;
/** No budget holds these messages back, so this is what stops a loop with another program. It counts each kind of crisis apart. */
const HELPLINES = { anHour: 20, aDay: 40 };
const BETWEEN_EMERGENCY_ALERTS = 10 * MINUTE;
/** Past these it is taken for a loop, and answered only so often. Texts that read like a program's get there sooner. */
const ASIDE_LINES = { anHour: 60, aDay: 200, anHourToAProgram: 20, inALoop: 10 * MINUTE };
export const QUOTE_LENGTH = 600;
/** A text that was fetched this long after it was sent is answered with an apology. */
const LATE = 15 * MINUTE;

export type CrisisParts = Uses<"outbox" | "alerts" | "channels" | "clock" | "settings" | "persona">;

/** True if one of these texts has had no helpline yet, or if the crisis has become an emergency. */
export function isNewCrisis(crisis: Crisis, all: (Pick<Text, "crisis"> & Partial<Text>)[]): boolean {
  const texts = all.filter(({ verdict }) => verdict !== "false-alarm");
  const isWorse = crisis === "emergency" && texts.length > 0 && texts.every((text) => text.crisis !== crisis);
  return isWorse || texts.some((text) => !text.crisis);
}

/**
 * For a crisis that was found after its texts were stored. Whoever finds it may call this, and it is answered once.
 * In a group, `speaker` is the member in whose words it was found.
 */
export async function reportCrisis(
  service: CrisisParts & Uses<"store">,
  crisis: Crisis,
  seenIn: Text[],
  speaker = seenIn.at(-1)?.speaker,
): Promise<void> {
  const last = seenIn.at(-1);
  if (!last) return;
  await service.store.transaction(async (tx) => {
    const friend = await tx.friends.lock(last.friendId);
    const texts = await tx.inbox.byIds(seenIn.map(({ id }) => id));
    const theirs = texts.filter((text) => text.speaker === speaker && text.verdict !== "false-alarm");
    // A helpline for one member answers the whole burst, but the owner must hear of each.
    const member = theirs[0]?.speakerName;
    const isUntold =
      member && !(await tx.alerts.about(friend.id, last.receivedAt - HOUR)).some((alert) => alert.member === member);
    if (!isNewCrisis(crisis, texts) && !isUntold) return;
    const to = { friend, address: await tx.friends.address(last.addressId) };
    await answerCrisis(
      service,
      tx,
      to,
      crisis,
      theirs.sort((a, b) => a.id - b.id),
    );
    await markCrisis(tx, texts, crisis);
  });
}

/** Cancels whatever the persona had on its way, gives a helpline, and alerts the owner with the words of `seenIn`. */
export async function answerCrisis(
  service: CrisisParts,
  tx: Queries,
  to: Recipient,
  crisis: Crisis,
  seenIn: Text[],
): Promise<void> {
  const { outbox, alerts, channels } = service;
  const { friend } = to;
  const last = seenIn.at(-1);
  if (!last || friend.optedOut || !channels.isWelcome(friend)) return;
  const now = service.clock();
  const turn = await takeOver(tx, friend.id, now, crisis);
  const asideUntil = now + STAYS_ASIDE;
  // The same words again, while the persona is still aside, are the same alarm.
  const before = now < friend.asideUntil && last.text ? await tx.inbox.before(last) : undefined;
  const known = last.alarmId ?? (before?.text === last.text ? before.alarmId : null);
  const alarmId = await tx.alarms.raise(friend, { crisis, at: now, asideUntil }, known);
  const answered = [...seenIn, ...(turn ? await tx.inbox.ofTurns([turn.id]) : [])];
  await tx.inbox.update(
    answered.filter((text) => !text.alarmId),
    { alarmId },
  );
  await tx.friends.update(friend.id, { troubleAt: now, asideUntil });
  await callOff(tx, friend.id, "They may be in trouble.", now, isInCharacter);

  const kind = `helpline ${crisis}` as const;
  const inHour = await tx.friends.usedSince(friend.id, kind, now - HOUR);
  const inDay = await tx.friends.usedSince(friend.id, kind, now - DAY);
  if (inHour >= HELPLINES.anHour || (inHour > 0 && inDay >= HELPLINES.aDay)) return;
  await tx.friends.addUse({ friendId: friend.id, kind, count: 1, at: now });

  const sentAt = last.sentAt ?? last.receivedAt;
  const delay = now - sentAt >= LATE ? Duration.fromMillis(now - sentAt, { locale: "en" }) : undefined;
  const { contacts, ...helplines } = await helplinesOf(service, tx, friend);
  const text = outbox.notice(to.friend, `crisis/${crisis}`, {
    ...helplines,
    texted: await alerts.reachOwner(tx),
    late: Boolean(delay),
  });
  const about = { turnId: turn?.id, alarmId, contacts: namedIn(text, contacts) };
  await outbox.enqueue(tx, to, {
    kind: "helpline",
    text,
    ...about,
    resendsLeft: RESEND_WAITS.length,
    tier: "uncapped",
  });

  // The owner hears once an hour, and again whenever it has got worse or has come back.
  const member = last.speakerName;
  const who = `${member ? `${quotable(member)} in ` : ""}${nameForOwner(service, friend)}`;
  const told = (await tx.alerts.about(friend.id, now - HOUR)).findLast(
    (alert) => alert.crisis && (!member || (alert.member === member && !alert.isOverheard)),
  );
  const isWorse =
    crisis === "emergency" && !(told?.crisis === crisis && told.createdAt > now - BETWEEN_EMERGENCY_ALERTS);
  if (told && !isWorse && now < friend.asideUntil) return;
  const ago = delay?.shiftTo(delay.as("hours") < 2 ? "minutes" : "hours").toHuman({ maximumFractionDigits: 0 });
  const words = wordsForOwner(await tx.inbox.withAttachments(seenIn), { withSpeakers: false });
  await alerts.raise(tx, {
    kind: "trouble",
    crisis,
    member,
    alarmId,
    quote: bothEnds(words, QUOTE_LENGTH) || null,
    friendId: friend.id,
    summary: `${who} may be in trouble (${crisis}) and was given a helpline. ${ago ? `They wrote ${ago} ago. ` : ""}Please contact them yourself.`,
  });
}

/** Answers a friend who writes on after a helpline, with the numbers and how to go on. Gives false in a loop. */
export async function tellAside(service: CrisisParts, tx: Queries, to: Recipient, turnId: number): Promise<boolean> {
  const { outbox, settings, channels } = service;
  const { friend } = to;
  const now = service.clock();
  const sentSince = (time: number) => tx.friends.usedSince(friend.id, "aside", time);
  const isProgram = settings.botTurns > 0 && friend.machineStreak >= settings.botTurns;
  const isLoop =
    !channels.policy(to.address).isAlwaysAPerson &&
    ((await sentSince(now - HOUR)) >= (isProgram ? ASIDE_LINES.anHourToAProgram : ASIDE_LINES.anHour) ||
      (await sentSince(now - DAY)) >= ASIDE_LINES.aDay);
  if (isLoop && (await sentSince(now - ASIDE_LINES.inALoop)) > 0) return false;

  const name = (await sentSince(friend.troubleAt)) > 0 ? "aside/again" : "aside";
  await tx.friends.addUse({ friendId: friend.id, kind: "aside", count: 1, at: now });
  const alarm = (await tx.alarms.of(friend.id)).find(({ isFalse }) => !isFalse);
  const { abuse, crisis, emergency, contacts } = await helplinesOf(service, tx, friend);
  const text = outbox.notice(friend, name, { helpline: alarm?.crisis === "abuse" ? abuse : crisis, emergency });
  const about = { turnId, alarmId: alarm?.id, contacts: namedIn(text, contacts) };
  await outbox.enqueue(tx, to, { kind: "notice", text, ...about, tier: "uncapped" });
  return true;
}

function namedIn(text: string, contacts: Contact[]): string {
  return JSON.stringify(contacts.filter(({ number }) => text.includes(number)));
}
