// The rows of the Messages database, as imsg gives them.

import type { CountryCode } from "libphonenumber-js";
import { z } from "zod";
import { Fault } from "../../errors.js";
import { toHandle } from "../../text/phone-numbers.js";
import type { IncomingAttachment, IncomingMessage } from "../channel.js";
import type { Imsg } from "./child.js";
import { TOO_OLD } from "./faults.js";

const orEmpty = z
  .string()
  .nullish()
  .transform((text) => text ?? "");
const flag = z.boolean().nullish();

const attachment = z.object({ original_path: orEmpty, transfer_name: orEmpty, mime_type: orEmpty, is_sticker: flag });

export const row = z.object({
  id: z.number(),
  guid: z.string().min(1),
  created_at: z.string().transform(Date.parse).pipe(z.number()),
  ...{
    chat_guid: orEmpty,
    chat_identifier: orEmpty,
    chat_name: orEmpty,
    sender: orEmpty,
    sender_name: orEmpty,
    text: orEmpty,
  },
  ...{ destination_caller_id: orEmpty, reply_to_guid: orEmpty, thread_originator_guid: orEmpty },
  ...{ is_group: flag, is_reaction: flag },
  is_from_me: z.boolean(),
  participants: z.array(z.string()).nullish(),
  attachments: z.array(attachment).nullish(),
});
export type Row = z.infer<typeof row>;

const page = z.object({ messages: z.array(z.unknown()), next_rowid: z.number(), has_more: z.boolean() });

/** The rows after this one, a page at a time. A row that cannot be read is left out. */
export async function* pagesAfter(imsg: Imsg, rowId: number, limit = 500): AsyncGenerator<Row[]> {
  for (let since = Math.max(0, rowId); ; ) {
    const { data } = page.safeParse(
      await imsg.request("messages.after", { since_rowid: since, limit, attachments: true }),
    );
    if (!data) throw new Fault(TOO_OLD, { retryable: false });
    yield data.messages.flatMap((each) => row.safeParse(each).data ?? []);
    if (!data.has_more || data.next_rowid <= since) return;
    since = data.next_rowid;
  }
}

const status = z.object({
  version: z.string(),
  database: z.object({ ready: z.boolean(), path: orEmpty }),
});

export async function statusOf(imsg: Imsg): Promise<z.infer<typeof status>> {
  const { data } = status.safeParse(await imsg.request("status", {}));
  if (!data || /^v?0\.(\d|1[0-3])\./.test(data.version)) throw new Fault(TOO_OLD, { retryable: false });
  return data;
}

/** Our own address, which the database writes with a prefix at times. */
export function ourAddress({ destination_caller_id: ours }: Row, country: CountryCode): string {
  return toHandle(ours.replace(/^[a-z]+:/i, ""), country) ?? "";
}

/** Undefined for a tapback, a notice of the app's, or a sender with no number or email address, such as a bank. */
export function readRow(given: Row, country: CountryCode): IncomingMessage | undefined {
  const sender = toHandle(given.sender, country);
  // U+FFFC marks where an attachment sits.
  const text = given.text.replaceAll("\uFFFC", "");
  const attachments = attachmentsOf(given, text.trim() !== "");
  if (!sender || !given.chat_guid || given.is_reaction || (!text && attachments.length === 0)) return undefined;

  const common = { externalId: given.guid, from: given.chat_guid, to: ourAddress(given, country), text, attachments };
  const sentAt = given.created_at;
  // Some threads of several people are not marked as groups.
  const people = new Set(given.participants?.map((one) => toHandle(one, country) ?? one));
  if (!given.is_group && !given.chat_guid.includes(";+;") && people.size < 2) {
    // Not `reply_to_guid`, which can name whatever came before.
    const repliesTo = given.thread_originator_guid || undefined;
    return { ...common, sentAt, handle: sender, profile: { name: given.sender_name }, repliesTo };
  }
  return {
    ...common,
    sentAt,
    handle: `imessage:${given.chat_guid}`,
    profile: { name: given.chat_name || [...people].join(", ") },
    group: {
      speaker: sender,
      // It is from the owner's contacts, where the rest may be such as "(plumber)".
      speakerName: given.sender_name.split(" ")[0],
      repliesTo: given.thread_originator_guid || given.reply_to_guid,
    },
  };
}

function attachmentsOf({ id, guid, attachments }: Row, hasText: boolean): IncomingAttachment[] {
  return (attachments ?? []).flatMap((file, index): IncomingAttachment | [] => {
    const name = file.transfer_name || file.original_path;
    // A link's preview, or a voice note whose transcript is the text.
    if (/\.pluginPayloadAttachment$/i.test(name) || (hasText && /\.caf$/i.test(name))) return [];
    const sentAs = file.is_sticker ? "sticker" : file.mime_type.startsWith("video/") ? "video" : undefined;
    return { url: JSON.stringify({ id, guid, index, path: file.original_path }), ...(sentAs && { sentAs }) };
  });
}
