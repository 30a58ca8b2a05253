// What a Telegram message holds, as words and attachments.

import { z } from "zod";
import type { IncomingAttachment, SentAs } from "../channel.js";
import { withChoices } from "../channels.js";

/** A field that Telegram has changed must not cost the whole message. */
export const maybe = <Shape extends z.ZodType>(shape: Shape) => shape.optional().catch(undefined);

const words = maybe(z.string());
const file = z.object({ file_id: z.string() });
const clip = file.extend({ thumbnail: maybe(file) });
const tasks = z.array(z.object({ text: z.string(), completion_date: maybe(z.number()) }));
const entities = maybe(z.array(z.object({ url: words })));
const anything = z.unknown().optional();

export const contents = z.looseObject({
  ...{ text: words, caption: words, rich_message: anything, entities, caption_entities: entities },
  gift: maybe(z.object({ text: words })),
  photo: maybe(z.array(file.extend({ width: z.number(), height: z.number() }))),
  ...{ voice: maybe(file), audio: maybe(file), document: maybe(file) },
  sticker: maybe(clip.extend({ emoji: words })),
  dice: maybe(z.object({ emoji: words })),
  ...{ video: maybe(clip), video_note: maybe(clip), animation: maybe(clip) },
  poll: maybe(z.object({ question: z.string(), description: words, options: z.array(z.object({ text: z.string() })) })),
  checklist: maybe(z.object({ title: z.string(), tasks })),
  checklist_tasks_added: maybe(z.object({ tasks })),
  venue: maybe(z.object({ title: z.string(), address: words })),
});
export type Contents = z.infer<typeof contents>;

/** The fields that say how a message was sent, and not what it holds. */
const ENVELOPE =
  /^(message_(id|thread_id)|from|date|chat|edit_date|(sender|receiver|guest|business|forward|reply|is|has|show|link_preview|ephemeral)_.*|(caption_)?entities|direct_messages_topic|external_reply|origin|quote|via_bot|author_signature|effect_id|paid_star_count|media_group_id)$/;
/** The app's own notices, which nobody wrote and which want no answer. */
const NOTICE =
  /^((new|left|delete)_chat_|migrate_|pinned_message|(general_)?forum_topic_|video_chat_|chat_(background|owner)_|community_|suggested_post_|poll_option_|checklist_tasks_done|boost_added|connected_website|write_access_allowed|proximity_alert|giveaway_(created|completed))|_(chat|bot)_created$|_changed$/;

/** Its words, with a rich message's laid out as plain text, and then any links that hide behind words. */
export function wordsIn(given: Contents): string {
  const typed = given.text ?? (plain(given.rich_message).trim() || (given.caption ?? given.gift?.text ?? ""));
  const links = (given.entities ?? given.caption_entities ?? []).flatMap(({ url }) => (url ? `(${url})` : []));
  return [typed, ...new Set(links)].join(" ");
}

/** Goes by the fields and not by each block's type, so that the words of a new type are read too. */
function plain(node: unknown): string {
  if (typeof node === "string") return node;
  if (Array.isArray(node)) return node.map(plain).join("");
  if (!node || typeof node !== "object") return "";
  const { blocks, items, cells, buttons, label, url, has_checkbox, is_checked, ...rest } = node as Record<
    string,
    unknown
  >;
  const own = plain(rest.text ?? rest.alternative_text ?? rest.expression ?? rest.summary ?? rest.button);
  const rows = listed(cells).map((row) => listed(row).map(plain).join(" | "));
  const inner = [blocks, items, buttons].flatMap(listed).map(plain);
  const lines = [own, ...inner, ...rows, plain(rest.caption), plain(rest.credit)].filter(Boolean).join("\n");
  const box = has_checkbox && (is_checked ? "☑" : "☐");
  const link = typeof url === "string" && url !== lines && `(${url})`;
  return [box || plain(label), lines, link].filter(Boolean).join(" ");
}

function listed(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** A block holds its photo or clip under the same name as a message does. */
function mediaInBlocks(node: unknown): IncomingAttachment[] {
  const block = contents.safeParse(node).data;
  return block ? [...mediaIn(block), ...[block.blocks, block.items].flatMap(listed).flatMap(mediaInBlocks)] : [];
}

/** Empty for plain words, and for a notice of the app's. */
export function attachmentsIn(given: Contents): IncomingAttachment[] {
  const known = [...mediaIn(given), ...mediaInBlocks(given.rich_message)];
  const fields = Object.keys(given).filter((field) => given[field] !== undefined && !ENVELOPE.test(field));
  if (known.length > 0 || fields.some((field) => NOTICE.test(field))) return known;
  const unread = fields.find((field) => field !== "text" && field !== "caption" && field !== "rich_message");
  // Beside a text, a new field is more likely part of the envelope. A caption is always of something.
  if (wordsIn(given) && !(unread && (given.caption || given.gift))) return [];
  return [{ kind: "unknown", description: (unread ?? "message").replace(/[\W_]+/g, " ").slice(0, 40) }];
}

function mediaIn(given: Contents): IncomingAttachment[] {
  const { sticker, dice, animation, video, video_note: note, poll, venue } = given;
  // A thumbnail needs no ffmpeg, and is there even for a file that is too large to fetch.
  const still = (sent: z.infer<typeof clip>, sentAs: SentAs) => ({ url: (sent.thumbnail ?? sent).file_id, sentAs });
  if (sticker) return [{ ...still(sticker, "sticker"), description: sticker.emoji }];
  if (dice) return [{ kind: "sticker", description: dice.emoji }];
  // Before `document`, which a GIF has as well.
  if (animation) return [still(animation, "GIF")];
  if (video) return [still(video, "video")];
  if (note) return [still(note, "video note"), { url: note.file_id, sentAs: "soundtrack" }];
  if (given.contact) return [{ kind: "contact" }];
  if (venue || given.location)
    return [{ kind: "place", description: venue && [venue.title, venue.address].filter(Boolean).join(", ") }];
  if (poll) {
    const options = poll.options.map(({ text }) => text);
    return [{ kind: "poll", description: withChoices([poll.question, poll.description].join(" "), options) }];
  }
  const list = given.checklist ?? given.checklist_tasks_added;
  if (list) {
    const items = list.tasks.map(({ text, completion_date }) => (completion_date ? `${text} ✓` : text));
    return [{ kind: "checklist", description: withChoices(given.checklist?.title ?? "added", items) }];
  }
  const largest = given.photo?.toSorted((a, b) => b.width * b.height - a.width * a.height)[0];
  const kept = largest ?? given.voice ?? file.safeParse(given.voice_note).data ?? given.audio ?? given.document;
  return kept ? [{ url: kept.file_id }] : [];
}

/** A few words for a message that is replied to. */
export function gistOf(given: Contents): string {
  const [first] = attachmentsIn(given);
  const kind = "sticker animation video video_note photo voice audio document contact location"
    .split(" ")
    .find((field) => given[field]);
  const about = first && "kind" in first && first.kind === "unknown" ? `(${first.description})` : first?.description;
  return wordsIn(given) || about || (kind ? `(${kind.replace("_", " ")})` : "");
}
