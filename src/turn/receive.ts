// Receiving only records, so that a webhook is answered at once. The one thing that cannot wait for a turn is a helpline.

import type { ReceivedMessage } from "../channels/channels.js";
import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import type { SkipReason, Tables } from "../store/tables.js";
import { type Recorded, type RecordParts, record, type Seen } from "./record.js";

const SHUT_OUT: SkipReason[] = ["stranger", "blocked", "opted-out"];

export type ReceiveParts = RecordParts & Uses<"store" | "budget" | "safety" | "log">;

/** Stores a message and what it means for consent, in one transaction. A duplicate changes nothing. */
export async function receive(
  service: ReceiveParts,
  message: ReceivedMessage,
  { skip, cursor }: Pick<Seen, "skip"> & { cursor?: Tables["cursors"] } = {},
): Promise<void> {
  const { store, safety, log } = service;
  // The screen job asks the encoder and the models, so that no webhook waits for them.
  const crisis = safety.plainCrisisIn(message.text);
  let isPaid = false;
  const stored = await store.transaction(async (tx) => {
    const result = message.from === message.to ? undefined : await record(service, tx, message, { crisis, skip });
    if (result) isPaid = await charge(service, tx, message, result);
    if (cursor) await tx.keyValues.setCursor(cursor);
    return result;
  }, "grouped");
  // Any other text starts a turn, which sees to this.
  if (isPaid && stored?.skipped) await service.budget.watch();

  const { handle } = message;
  if (stored?.skipped === "stranger") {
    const how = handle.startsWith("+") ? `add ${handle} to ALLOWED_NUMBERS, or allow` : "allow";
    // A group that is not let in may well be busy.
    log[message.group && message.text ? "debug" : "warn"](
      `Not answering ${handle}. To let them in, ${how} them in the console.`,
    );
  } else if (stored?.keyword) log.info(stored, "Keyword received");
  else if (stored) log.debug(stored, "Text received");
}

/** It has been paid for whoever sent it, so no cap refuses it. */
async function charge(service: ReceiveParts, tx: Queries, message: ReceivedMessage, { friend, skipped }: Recorded) {
  const { channels, budget } = service;
  const { medium, from: theirs, to: ours, text, attachments, sentAt } = message;
  const policy = channels.policy({ medium, theirs, ours });
  const amount = policy.incomingPrice?.({ text, hasAttachment: attachments.length > 0 });
  // A restore carries the day's spending over, and then fetches again what came since the backup.
  if (!amount || (sentAt && sentAt < ((await tx.keyValues.get("restored-at")) ?? 0))) return false;
  await budget.reserve(tx, [{ kind: "incoming", amount, friendId: friend, turnId: null }], "uncapped");
  if (skipped && SHUT_OUT.includes(skipped)) await budget.watchSender(tx, friend, message.handle);
  return true;
}
