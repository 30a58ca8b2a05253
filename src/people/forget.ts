import { SECOND } from "../clock.js";
import { closeTurn } from "../delivery/inbox/turns.js";
import { callOff } from "../delivery/outbox/call-off.js";
import { isInCharacter } from "../delivery/outbox/outbox.js";
import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import type { Alert } from "../store/tables.js";
import { forgetMember } from "./groups.js";

type Parts = Uses<"alerts" | "clock">;

/** How long a friend's own erasure waits for what is on its way to them, or to the owner about them. */
const LONGEST_WAIT = 10 * SECOND;

/** Whether an erasure now would cut off a helpline, a notice or an alert that is about to go. */
export async function mustWaitToForget(tx: Queries, friendId: number, now: number): Promise<boolean> {
  const since = now - LONGEST_WAIT;
  for (const { id } of await tx.alerts.about(friendId, since)) if (await tx.jobs.isOwed("alert", id)) return true;
  const rows = [...(await tx.outbox.unfinished(friendId)), ...(await tx.outbox.unfinishedAbout(friendId))];
  return rows.some((row) => row.createdAt > since && !isInCharacter(row));
}

/**
 * Erases a friend, who must be locked, under all their handles and in every group. Work in flight for them finds its
 * rows gone, and writes nothing. If they asked for it themselves, texts that they have sent since are kept and answered.
 * Their chat of the archive is unlinked, not erased. Says whether they had one.
 */
export async function forget(
  service: Parts,
  tx: Queries,
  friendId: number,
  by: "friend" | "owner",
): Promise<{ hadChat: boolean }> {
  const handles = await tx.friends.joined(friendId);
  const links = await tx.chatLinks.of(handles.map(({ id }) => id));
  for (const { id, handle } of handles) {
    await tx.friends.lock(id);
    await forgetHandle(service, tx, id, by);
    for (const groupId of await tx.members.groupsOf(handle)) {
      await tx.friends.lock(groupId);
      await forgetMember(tx, groupId, handle, service.clock());
    }
  }
  return { hadChat: links.some(({ state }) => state === "linked" || state === "matched") };
}

async function forgetHandle({ alerts, clock }: Parts, tx: Queries, friendId: number, by: "friend" | "owner") {
  const now = clock();
  const since = by === "friend" ? await tx.inbox.waiting(friendId) : [];
  const erased = await tx.erasure.alertsAbout(friendId);
  const isUnheard = ({ kind, seenAt, textedAt }: Alert): boolean =>
    kind === "trouble" &&
    !seenAt &&
    (!textedAt || erased.messages.some(({ state, createdAt }) => createdAt >= textedAt && state !== "sent"));
  if (by === "friend" && erased.alerts.some(isUnheard)) {
    const summary =
      "A friend who was given a helpline asked to be erased before you had the alert. The console marks them as Stepped aside.";
    await alerts.raise(tx, { kind: "trouble", summary });
  }

  // First, so that the money held for them goes back.
  const open = await tx.turns.open(friendId);
  if (open) await closeTurn(tx, open, { state: "skipped" }, now);
  await callOff(tx, friendId, "Erased.", now, ({ kind }) => kind !== "helpline");
  for (const { state, chargeId } of erased.messages)
    if (state === "queued" && chargeId) await tx.ledger.settle(chargeId, 0);
  await tx.erasure.friend(friendId, now, since[0]?.id);
  await tx.jobs.schedule("tidy", "all", now);
}
