// The owner saying that a helpline was not needed. It undoes that alarm, and no other.

import { wordsForOwner } from "../delivery/inbox/contents.js";
import { withdraw } from "../delivery/outbox/call-off.js";
import { UserError } from "../errors.js";
import type { Uses } from "../service.js";
import { bothEnds } from "../text/cut.js";
import { quoted } from "../text/quote.js";
import { nameForOwner } from "./naming.js";

type Parts = Uses<"store" | "clock" | "settings" | "alerts" | "channels">;

const FALSE_ALARM = "It was a false alarm.";

/** Gives what to tell the owner. A second press changes nothing. */
export async function markFalseAlarm(service: Parts, alarmId: number): Promise<string> {
  const { store, clock, settings } = service;
  const alarm = await store.alarms.byId(alarmId);
  if (!alarm) throw new UserError("That alarm is no longer stored, and holds nothing back.");
  return store.transaction(async (tx) => {
    const [friend, now] = [await tx.friends.lock(alarm.friendId), clock()];
    for (const row of (await tx.outbox.unfinished(friend.id)).filter((one) => one.alarmId === alarmId)) {
      if (row.state === "queued") await withdraw(tx, row, { state: "cancelled", problem: FALSE_ALARM }, now);
      else await tx.outbox.update(row.id, { expiresAt: now, resendsLeft: 0 });
    }
    const alarms = (await tx.alarms.of(friend.id)).filter(({ isFalse }) => !isFalse);
    await tx.alarms.markFalse(alarm, now);
    const other = alarms.find(({ id }) => id !== alarmId);
    const isLatest = alarms[0]?.id === alarmId && alarms[0].at >= friend.troubleAt;
    const asideUntil = isLatest ? Math.min(friend.asideUntil, other?.asideUntil ?? 0) : friend.asideUntil;
    if (isLatest) await tx.friends.update(friend.id, { troubleAt: other?.at ?? 0, asideUntil });
    if (settings.checkIns && friend.wantsCheckIns) await tx.jobs.schedule("check-in", friend.id, now);
    if (now >= asideUntil) return "Marked as a false alarm.";

    const texts = other ? await tx.inbox.withAttachments(await tx.alarms.texts(other)) : [];
    const words = bothEnds(wordsForOwner(texts), 200);
    // It may have come within the hour of the false one's alert, and so had none of its own.
    if (other && words && !(await tx.alerts.about(friend.id, 0)).some((alert) => alert.alarmId === other.id)) {
      const summary = `${nameForOwner(service, friend)} may still be in trouble, by another text.`;
      const about = { friendId: friend.id, alarmId: other.id, crisis: other.crisis, member: texts.at(-1)?.speakerName };
      await service.alerts.raise(tx, { kind: "trouble", summary, quote: words, isQuiet: true, ...about });
    }
    return `Marked as a false alarm. The persona stays aside for another text of theirs${words ? `: ${quoted(words)}` : "."}`;
  });
}

/** A person's latest alarm. Once that is false, an earlier one counts only while the persona is still aside for it. */
export async function latestAlarm({ store, clock }: Parts, friendId: number): Promise<number | undefined> {
  for (const [index, alarm] of (await store.alarms.of(friendId, { joined: true })).entries()) {
    if (alarm.isFalse) continue;
    const { asideUntil } = await store.friends.byId(alarm.friendId);
    return index === 0 || clock() < Math.min(asideUntil, alarm.asideUntil) ? alarm.id : undefined;
  }
  return undefined;
}
