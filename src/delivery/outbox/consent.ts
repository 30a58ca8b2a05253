import type { IncomingMessage } from "../../channels/channel.js";
import type { Queries } from "../../store/store.js";
import type { Friend, Outgoing } from "../../store/tables.js";
import { asksToForget, keywordOf } from "../inbox/keywords.js";
import { closeTurn, putBack } from "../inbox/turns.js";
import { callOff } from "./call-off.js";

export const OPTED_OUT = "They opted out.";

/** Even a "yes" from a friend who seems opted in counts here: it undoes an earlier STOP that we have yet to hear of. */
export function consentAsked(message: Pick<IncomingMessage, "text" | "keyword">): "stop" | "start" | undefined {
  const keyword = keywordOf(message, true);
  return keyword === "stop" || keyword === "start" ? keyword : undefined;
}

/** Twilio's times are whole seconds. A STOP is put at the end of its second, so that it wins when the order is in doubt. */
export function latestMoment(asked: "stop" | "start", sentAt: number): number {
  return asked === "stop" ? sentAt + 999 : sentAt;
}

/** Acts on a STOP or START, unless it was fetched late and the friend has sent another since. */
export async function applyConsent(tx: Queries, friend: Friend, message: IncomingMessage, now: number): Promise<void> {
  const asked = consentAsked(message);
  if (!asked) return;
  const keywordAt = message.sentAt === undefined ? now : latestMoment(asked, message.sentAt);
  if (message.sentAt !== undefined && keywordAt < friend.keywordAt) return;
  await tx.friends.update(friend.id, { keywordAt, keywordId: message.externalId });
  if (asked === "start") return optIn(tx, friend, now);
  await optOut(tx, friend, now);
  // On their other apps it writes nothing more unasked. A forged STOP must not end the owner's alerts there.
  for (const { id, isPaired } of friend.personId ? await tx.friends.joined(friend.id) : [])
    if (id !== friend.id && !isPaired) await optOut(tx, await tx.friends.lock(id), now, { untilTheyWrite: true });
}

/** Silences the stand-in for this friend on every address, and calls off all that was on its way to them. */
export async function optOut(tx: Queries, friend: Friend, now: number, { untilTheyWrite = false } = {}): Promise<void> {
  if (friend.optedOut) return;
  await tx.friends.update(friend.id, { optedOut: 1, consentAt: now, returnsByWriting: untilTheyWrite ? 1 : 0 });
  const unanswered = (await tx.inbox.waiting(friend.id)).filter(({ text }) => !asksToForget(text));
  await tx.inbox.update(unanswered, { state: "skipped", reason: "opted-out" });
  const turn = await tx.turns.open(friend.id);
  if (turn) {
    const erasures = (await tx.inbox.ofTurns([turn.id])).filter(({ text }) => asksToForget(text));
    await putBack(tx, erasures, now);
    await closeTurn(tx, turn, { state: "skipped", problem: OPTED_OUT }, now);
  }

  await callOff(tx, friend.id, OPTED_OUT, now);
}

export async function optIn(tx: Queries, friend: Friend, now: number): Promise<void> {
  if (!friend.optedOut) return;
  await tx.friends.update(friend.id, { optedOut: 0, consentAt: now, returnsByWriting: 0 });
  await tx.jobs.hurry("remind", friend.id, now);
}

/** A START does not bring back what was written before the STOP. The one thing that follows a STOP is its confirmation. */
export function mayBeSent(row: Outgoing, friend: Friend): boolean {
  return Boolean(friend.optedOut) === (row.kind === "opt-out") && friend.consentAt <= row.createdAt;
}
