// The rows of the Messages database, as imsg gives them.

import type { CountryCode } from "libphonenumber-js";
import { z } from "zod";
import { Fault } from "../../errors.js";
import { toHandle } from "../../text/phone-numbers.js";
import type { IncomingAttachment, IncomingMessage } from "../channel.js";
import { withChoices } from "../channels.js";
import { withoutEffect } from "../reactions.js";
import type { Imsg } from "./child.js";
import { TOO_OLD } from "./faults.js";

const orEmpty = z
  .string()
  .nullish()
  .transform((text) => text ?? "");
/** Messages adds its filter's category to an address, as in "+12025550123(filtered)" or "(smsft)". */
const address = orEmpty.transform((written) => written.replace(/(?: ?\([a-z_]+\)){1,3}$/i, ""));
const flag = z.boolean().nullish();

const attachment = z.object({ original_path: orEmpty, transfer_name: orEmpty, mime_type: orEmpty, is_sticker: flag });

const poll = z.object({ kind: orEmpty, question: orEmpty, options: z.array(z.object({ text: orEmpty })).nullish() });

export const row = z.object({
  id: z.number(),
  guid: z.string().min(1),
  created_at: z.string().transform(Date.parse).pipe(z.number()),
  ...{
    chat_guid: orEmpty,
    chat_identifier: address,
    chat_name: orEmpty,
    sender: address,
    sender_name: orEmpty,
    text: orEmpty,
  },
  ...{
    destination_caller_id: orEmpty,
    thread_originator_guid: orEmpty,
    reply_to_text: orEmpty,
    reply_to_sender: address,
  },
  balloon_bundle_id: orEmpty,
  poll: poll.nullish().catch(undefined),
  ...{ is_group: flag, is_reaction: flag },
  is_from_me: z.boolean(),
  participants: z.array(address).nullish(),
  attachments: z.array(attachment).nullish(),
});
export type Row = z.infer<typeof row>;

export const PAGE = 500;

const page = z.object({ messages: z.array(z.unknown()), next_rowid: z.number(), has_more: z.boolean() });

/** The rows after this one, a page at a time. A row that cannot be read is left out, and `onUnreadable` is told. */
export async function* pagesAfter(
  imsg: Imsg,
  rowId: number,
  limit = PAGE,
  onUnreadable = (): void => {},
): AsyncGenerator<Row[]> {
  for (let since = Math.max(0, rowId); ; ) {
    const { data } = page.safeParse(
      await imsg.request("messages.after", { since_rowid: since, limit, attachments: true }),
    );
    if (!data) throw new Fault(TOO_OLD, { retryable: false });
    const rows = data.messages.flatMap((each) => row.safeParse(each).data ?? []);
    if (rows.length < data.messages.length) onUnreadable();
    yield rows;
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

/**
 * Undefined for a tapback, or a sender with no number or email address, such as a bank. A notice of the app's, an effect,
 * a vote and what was unsent come out with no text and no attachments.
 */
export function readRow(given: Row, country: CountryCode): IncomingMessage | undefined {
  const sender = toHandle(given.sender, country);
  if (!sender || given.is_reaction) return undefined;

  const to = ourAddress(given, country);
  // Not `reply_to_guid`, which often names whatever came before. imsg gives that one's text too.
  const repliesTo = given.thread_originator_guid || undefined;
  const quoted = repliesTo && (visible(given.reply_to_text) || (given.reply_to_text && "(attachment)"));
  // On our own rows the sender can be the friend's, so only our own address says anything.
  const quote = quoted
    ? { text: quoted, by: toHandle(given.reply_to_sender, country) === to ? "us" : undefined }
    : undefined;
  const common = { externalId: given.guid, from: given.chat_guid, to, quote, ...contentsOf(given) };
  const sentAt = given.created_at;
  // Some threads of several people are not marked as groups.
  const people = new Set(given.participants?.map((one) => toHandle(one, country) ?? one));
  if (!given.is_group && !given.chat_guid.includes(";+;") && people.size < 2) {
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
      repliesTo,
    },
  };
}

/** U+FFFC marks where an attachment sits, and U+FFFD an app's card. */
function visible(text: string): string {
  return text.replace(/[\uFFFC\uFFFD]/g, "");
}

function contentsOf(given: Row): { text: string; attachments: IncomingAttachment[] } {
  const { poll, balloon_bundle_id: app } = given;
  const text = withoutEffect(visible(given.text));
  const attachments = attachmentsOf(given, text.trim() !== "");
  if (poll) {
    const description = withChoices(poll.question, poll.options?.map((option) => option.text) ?? []);
    return { text: "", attachments: poll.kind === "created" ? [{ kind: "poll", description }] : [] };
  }
  const isCard = app ? !app.endsWith("URLBalloonProvider") : given.text.includes("\uFFFD") && !text.trim();
  if (!isCard || attachments.length > 0) return { text, attachments };
  // Its words are the app's, and not the friend's.
  const name = app ? app.split(":").at(-1) : "an iMessage app";
  return {
    text: "",
    attachments: [{ kind: "unknown", description: `a card from ${name}${text.trim() && `: ${text}`}` }],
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
