// A picture that was overheard in a group is left where it is, until the stand-in is asked about it.

import type { ReceivedMessage } from "../channels/channels.js";
import { MINUTE } from "../clock.js";
import { isSlashCommand } from "../delivery/inbox/keywords.js";
import type { TextWithAttachments } from "../store/inbox.js";
import type { Queries } from "../store/store.js";
import type { Text } from "../store/tables.js";
import { mayAsk } from "../text/question.js";
import { withoutOurName } from "./addressing.js";

const JUST_AFTER = { ms: 3 * MINUTE, texts: 4 };
/** With no question in it, as in "Robin, look at this". */
const POINTS = /\b(?:look|see|check|rate|thoughts|this|these|pic|picture|photo|gif|video)\b/i;

/** Marks what a text that is spoken to the stand-in asks about, for its turn to look at. */
export async function noteAskedAbout(tx: Queries, message: ReceivedMessage, ourName: string): Promise<void> {
  const asking = await tx.inbox.byExternalId(message.externalId);
  if (!asking) return;
  const replied = await repliedTo(tx, asking, message);
  const words = withoutOurName(message.text, ourName);
  const asks = !isSlashCommand(words) && (mayAsk(message.text) || mayAsk(words) || POINTS.test(words) || !words);
  const mayMeanLatest = asks && message.attachments.length === 0;
  const shown = replied?.attachments.length ? [replied] : mayMeanLatest ? await justBefore(tx, asking) : [];
  await tx.inbox.markAskedAbout(shown, asking);
}

async function repliedTo(tx: Queries, { friendId }: Text, { group }: ReceivedMessage) {
  for (const id of group?.mayReplyTo ?? [group?.repliesTo]) {
    const text = id && (await tx.inbox.byExternalId(id));
    if (text && text.friendId === friendId) return (await tx.inbox.withAttachments([text]))[0];
  }
  return undefined;
}

/** The last pictures that one member sent, unless the stand-in has been spoken to since. */
async function justBefore(tx: Queries, asking: Text): Promise<TextWithAttachments[]> {
  const timeOf = ({ sentAt, receivedAt }: Text): number => sentAt ?? receivedAt;
  const before = (await tx.inbox.latest(asking.friendId, JUST_AFTER.texts + 1)).filter(({ id }) => id < asking.id);
  const shown = before
    .slice(before.findLastIndex(({ turnId }) => turnId) + 1)
    .filter((text) => text.reason === "overheard" && text.addressId === asking.addressId)
    .filter((text) => timeOf(asking) - timeOf(text) <= JUST_AFTER.ms)
    .filter(({ attachments }) => attachments.some(({ url, sentAs }) => url && sentAs !== "sticker"));
  return shown.filter(({ speaker }) => speaker === shown.at(-1)?.speaker);
}
