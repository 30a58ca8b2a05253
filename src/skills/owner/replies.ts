// Where the owner's reply to a message of ours goes. Only the stored message decides, and never the words.

import { labelOf } from "../../people/naming.js";
import type { Service } from "../../service.js";
import type { TextWithAttachments } from "../../store/inbox.js";
import type { Gesture } from "../../store/tables.js";
import { untappable } from "../../text/quote.js";
import { orderOn } from "./on-an-alert.js";
import type { Outcome } from "./outcome.js";
import { runOwnerCommand } from "./run-command.js";

const FALSE_ALARM = /^\W*(?:(?:it|that)(?:['’]?s| is| was) )?(?:a )?false alarm\W*$/i;

const toNobody = (why: string): Outcome => ({
  say: `That went to nobody: ${why}. To write to a friend, reply to an alert of theirs, or send /tell Sam: your words.`,
});

export async function runReply(
  service: Service,
  text: TextWithAttachments,
  { kind, to }: Exclude<Gesture, { kind: "press" }>,
): Promise<Outcome> {
  const { store, channels } = service;
  const row = to ? await store.outbox.byId(to) : undefined;
  if (!row) return toNobody("the message that you replied to is not stored");
  if (row.isDigest) return toNobody("a digest is from no one friend");
  const friend = row.aboutFriendId ? await store.friends.byId(row.aboutFriendId) : undefined;
  const alert = row.alertId ? await store.alerts.byId(row.alertId) : undefined;
  const from = { addressId: text.addressId };

  // A friend who was given a helpline must not be told this.
  if (friend && alert?.alarmId && FALSE_ALARM.test(text.text))
    return runOwnerCommand(service, { ...orderOn(friend.id, "false-alarm", { alarmId: alert.alarmId }), ...from });
  // It may be meant for one member, and all of them would read it.
  if (friend?.isGroup) return toNobody("that was about a group");
  if (!friend || !row.isAnswerable) return toNobody("that was no friend's message");
  if (text.attachments.length > 0 || !text.text.trim())
    return {
      say: `Only words can be passed on, so nothing was sent to ${untappable(labelOf(service, friend))}.`,
      about: friend.id,
    };

  // With no alert, it is no answer to an open question of theirs.
  const words = { text: text.text, once: text.externalId, isReply: 1 };
  const order = orderOn(friend.id, "answer", { ...words, alertId: alert?.id ?? 0 });
  const confirmed = kind === "reply" && channels.isTrusted(await store.friends.address(text.addressId));
  return runOwnerCommand(service, { ...order, ...from, confirmed });
}
