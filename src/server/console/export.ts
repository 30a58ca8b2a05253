// All that Erase would delete of one person, under all their handles. It is written as it is read, since it may be long.

import { stringify } from "csv-stringify/sync";
import { isGuest } from "../../channels/browser/channel.js";
import { notesFromChats } from "../../people/chat-notes.js";
import { labelOf } from "../../people/naming.js";
import type { Service } from "../../service.js";
import type { Friend, StepLabel, Trace } from "../../store/tables.js";
import { speakerOf } from "../thread.js";
import { deliveryOf } from "./conversation.js";

interface Message {
  at: string;
  from: string;
  text: string;
  /** The words that it is a reply to. */
  quote?: string;
  attachments: { kind: string | null; sentAs?: string; description: string | null; pictureId: number | null }[];
  /** What became of one of ours, or why one of theirs was skipped. */
  status: string;
  turnId: number | null;
  /** The handle or the group in which it was said. */
  thread: string;
}

/** Every cell is quoted, so that no other separator can split one, and none starts a formula. */
const AS_TEXT = { quoted: true, escape_formulas: true, record_delimiter: "windows" } as const;

/** The steps of a turn that are about this friend alone. Examples, and drafts that may copy them, quote other people's chats. */
const THEIR_STEPS: StepLabel[] = ["Saw", "Heard", "Safeguard", "Skills", "Friend", "Remembered"];

export const EXPORTS = { csv: asCsv, json: asJson };

async function* asCsv(service: Service, friend: Friend): AsyncGenerator<string> {
  // With the mark by which Excel knows UTF-8.
  yield stringify([["time", "from", "text", "attachments", "status", "thread", "quote"]], { ...AS_TEXT, bom: true });
  for await (const { at, from, text, attachments, status, thread, quote = "" } of messagesOf(service, friend.id)) {
    const attached = attachments.map(({ kind, description }) => description || kind || "file").join("\n");
    yield stringify([[at, from, text, attached, status, thread, quote]], AS_TEXT);
  }
}

function about(friend: Friend): object {
  const { name, nickname, relationship, tone, timezone, country, standing, ownDetails } = friend;
  const flags = ["minor", "paused", "optedOut", "photosOff", "wantsCheckIns"] as const;
  return {
    ...{ handle: handleOf(friend), name, nickname, relationship, tone, timezone, country, standing },
    ...Object.fromEntries(flags.map((flag) => [flag, Boolean(friend[flag])])),
    ...(ownDetails && { beforeJoining: JSON.parse(ownDetails) }),
  };
}

function handleOf(friend: Friend): string {
  return isGuest(friend) ? "guest" : friend.handle;
}

async function* asJson(service: Service, friend: Friend): AsyncGenerator<string> {
  const { store } = service;
  const { id } = friend;
  const handles = await store.friends.joined(id);
  const ids = handles.map((one) => one.id);
  const pictureIds = new Set<number>();
  async function* all<Table extends "turns" | "tasks" | "photos" | "alerts" | "reports">(table: Table) {
    for (const each of ids) yield* flatten(store.records.batches(table, each));
  }
  const ofAll = async <Row>(read: (id: number) => Promise<Row[]>) => (await Promise.all(ids.map(read))).flat();

  yield `{"friend":${JSON.stringify(about(friend))}`;
  const others = handles.filter((one) => one.id !== id);
  yield* list("joined", others, about);
  const addresses = await ofAll((each) => store.friends.addresses(each));
  yield* list("addresses", addresses, ({ medium, theirs }) => ({ medium, address: theirs }));
  const directory = service.persona().voice?.directory();
  yield* list("chatLinks", await store.chatLinks.of(ids), ({ chatKey, state }) => ({
    // Any other is somebody else's, or may be.
    chat: /linked|matched/.test(state) ? (directory?.nameOf(directory.numberOf(chatKey) ?? -1) ?? null) : null,
    state,
  }));
  const memories = [...(await notesFromChats(service, store, friend)), ...(await store.memories.of(id))];
  yield* list("memories", memories, ({ text, askOn, createdAt, chatKey }) => ({
    at: iso(createdAt),
    text,
    askOn,
    isFromChat: chatKey !== null,
  }));
  yield* list("corrections", await store.memories.corrections(id, 2 ** 31), ({ said, reply, turnId }) => ({
    said,
    reply,
    turnId,
  }));
  const reminders = await ofAll((each) => store.reminders.of(each));
  yield* list("reminders", reminders, ({ text, dueAt }) => ({ dueAt: iso(dueAt), text }));
  yield* list("alerts", all("alerts"), ({ kind, text, createdAt }) => ({ at: iso(createdAt), kind, text }));
  yield* list("messages", messagesOf(service, id), (message) => {
    for (const { pictureId } of message.attachments) if (pictureId) pictureIds.add(pictureId);
    return message;
  });
  yield* list("turns", all("turns"), ({ id, startedAt, state, problem, trace }) => ({
    id,
    at: iso(startedAt),
    state,
    problem,
    steps: (trace ? (JSON.parse(trace) as Trace).steps : []).filter(({ label }) => THEIR_STEPS.includes(label)),
  }));
  yield* list("ownersPhotosSent", await store.cameraRoll.sentTo(friend), (sha256) => ({
    sha256,
  }));
  yield* list("photoPrompts", all("photos"), ({ turnId, prompt, state }) => ({ turnId, prompt, state }));
  yield* list("lookUps", all("tasks"), ({ turnId, skill, variables }) => ({
    turnId,
    skill,
    variables: JSON.parse(variables),
  }));
  // Only what they have been shown, and never an answer that they have yet to guess.
  const played = (await store.quizzes.roundsOf(id)).filter(({ picked, isWithheld }) => picked !== null && !isWithheld);
  yield* list("quizRounds", played, ({ said, real, standIn, picked, realSide }) => ({
    said,
    real,
    standIn,
    wasRight: picked === realSide,
  }));
  yield* list("reports", all("reports"), ({ html }) => ({ html }));
  yield* list("pictures", pictureIds, async (id) => ({
    id,
    jpegBase64: (await store.pictures.jpeg(id))?.toString("base64") ?? null,
  }));
  yield "}\n";
}

async function* list<Row>(
  name: string,
  rows: Iterable<Row> | AsyncIterable<Row>,
  show: (row: Row) => object,
): AsyncGenerator<string> {
  yield `,\n"${name}":[`;
  let separator = "\n";
  for await (const row of rows) {
    yield separator + JSON.stringify(await show(row));
    separator = ",\n";
  }
  yield "]";
}

/** Both sides of each of their threads, and their own words in groups, oldest first. */
async function* messagesOf(service: Service, friendId: number): AsyncGenerator<Message> {
  const { store } = service;
  const sources: AsyncGenerator<Message>[] = [];
  for (const one of await store.friends.joined(friendId)) {
    sources.push(textsFrom(service, one), outgoingTo(service, one));
    for (const group of await store.friends.byIds(await store.members.groupsOf(one.handle)))
      sources.push(textsFrom(service, group, one.handle));
  }
  const heads = await Promise.all(sources.map(async (source) => ({ source, next: await source.next() })));
  for (;;) {
    const live = heads.filter(({ next }) => !next.done);
    if (live.length === 0) return;
    const first = live.reduce((a, b) => (b.next.value.at < a.next.value.at ? b : a));
    yield first.next.value;
    first.next = await first.source.next();
  }
}

/** With `member`, only that one's texts in a group. */
async function* textsFrom(service: Service, friend: Friend, member?: string): AsyncGenerator<Message> {
  const { store } = service;
  const thread = member ? labelOf(service, friend) : handleOf(friend);
  for await (const batch of store.records.batches("inbox", friend.id)) {
    const texts = await store.inbox.withAttachments(batch.filter(({ speaker }) => !member || speaker === member));
    for (const { receivedAt, text, attachments, reason, turnId, speakerName, quote, quoteBy } of texts) {
      if (reason === "erased") continue;
      const attached = attachments.map(({ kind, sentAs, description, pictureId }) => ({
        kind,
        description,
        pictureId,
        ...(sentAs && { sentAs }),
      }));
      yield {
        at: iso(receivedAt),
        from: speakerName ?? "friend",
        text,
        // In a group, another member's words are not this friend's to take away.
        ...(quote && (!member || quoteBy) && { quote }),
        attachments: attached,
        status: reason ? `Skipped: ${reason}` : "",
        turnId,
        thread,
      };
    }
  }
}

async function* outgoingTo({ store }: Service, friend: Friend): AsyncGenerator<Message> {
  for await (const row of flatten(store.records.batches("outbox", friend.id))) {
    // Alerts to the owner's number are about other friends.
    if (row.kind === "alert") continue;
    const { createdAt, text, pictureId, turnId } = row;
    const attachments = pictureId ? [{ kind: "photo", description: null, pictureId }] : [];
    const status = row.kind === "reaction" ? `A reaction. ${deliveryOf(row)}` : deliveryOf(row);
    yield { at: iso(createdAt), from: speakerOf(row), text, attachments, status, turnId, thread: handleOf(friend) };
  }
}

async function* flatten<Row>(batches: AsyncIterable<Row[]>): AsyncGenerator<Row> {
  for await (const batch of batches) yield* batch;
}

function iso(time: number): string {
  return new Date(time).toISOString();
}
