import { MINUTE } from "../../../clock.js";
import { addOne } from "../../../text/tally.js";
import {
  type ChatLine,
  type ChatSpan,
  identityOf,
  messageReader,
  readMetadata,
  readSpans,
  type VoiceFile,
} from "../../file.js";
import { SESSION_GAP } from "../../rounds.js";
import type { ScreenedMessage } from "../protect/screen.js";
import { type Chat, Manifest } from "./manifest.js";

export interface StagedMessage extends ScreenedMessage {
  /** The voice did not hold it. */
  isNew?: boolean;
  /** It is in a file that is being imported. */
  wasRead?: boolean;
  /** The voice held it without this reaction. */
  hasNewReaction?: boolean;
}

/** Two labels are one chat, renamed between exports, if they share so many exchanges, and so much of their common time. */
const SAME_CHAT = { exchanges: 3, share: 0.5 };

/** The next version of a voice: the last one's file, and in memory the chats that have been read into it since. */
export class Staging {
  readonly manifest: Manifest;
  readonly touched = new Map<number, StagedMessage[]>();
  private readonly spans: Map<number, ChatSpan>;
  private readonly stored: ReturnType<typeof messageReader> | undefined;

  constructor(file?: VoiceFile) {
    this.manifest = new Manifest(file && readMetadata(file, "manifest"));
    this.spans = file ? readSpans(file) : new Map();
    this.stored = file && messageReader(file);
  }

  /** Those that have, or had, any messages. */
  chats(): number[] {
    return [...new Set([...this.spans.keys(), ...this.touched.keys()])].sort((a, b) => a - b);
  }

  sizeOf(chat: number): number {
    const span = this.spans.get(chat);
    return this.touched.get(chat)?.length ?? (span ? span.last - span.first + 1 : 0);
  }

  messagesOf(chat: number): StagedMessage[] {
    const span = this.spans.get(chat);
    return this.touched.get(chat) ?? ((span && this.stored?.(span.first, span.last)) || []);
  }

  /** Merges an export of a chat into what is held of it, wherever the two begin and end. */
  add(chat: number, read: ScreenedMessage[]): void {
    rememberSecrets(this.manifest.chats[chat] as Chat, read);
    const before = this.messagesOf(chat);
    const held = before.some(({ isRough }) => isRough) ? withoutRoughCopies(before, read) : before;

    // "ok" can be said twice in one minute.
    const places = new Map<string, number[]>();
    for (const [place, message] of held.entries()) {
      const identity = identityOf(message);
      places.set(identity, [...(places.get(identity) ?? []), place]);
    }
    const merged: StagedMessage[] = [];
    let next = 0;
    for (const message of read) {
      const place = held.length > 0 ? places.get(identityOf(message))?.shift() : undefined;
      const known = held[place ?? -1];
      const isEarlier = (): boolean => (place === undefined ? Number(held[next]?.at) < message.at : next <= place);
      while (isEarlier()) merged.push(held[next++] as StagedMessage);
      // An export without the reaction may only be older, or of a format that has none.
      if (known && message.reaction && message.reaction !== known.reaction)
        Object.assign(known, { reaction: message.reaction, hasNewReaction: true });
      // A fuller export can show that "bluebird" was a password.
      if (known)
        Object.assign(known, {
          wasRead: true,
          leftOut: known.leftOut ?? message.leftOut,
          follows: known.follows || message !== read[0],
        });
      else merged.push(Object.assign(message, { isNew: true, wasRead: true }));
    }
    // The sort is stable, so messages of one minute keep the order of their export.
    this.touched.set(
      chat,
      merged.concat(held.slice(next)).sort((a, b) => a.at - b.at),
    );
  }

  /** Gives a function that finds which of the chats now held an export with a new label belongs to, if any. */
  chatFinder(): (read: ChatLine[]) => number | undefined {
    const chats = this.chats();
    let known: { byExchange: Map<string, number>; times: Map<number, number[]> } | undefined;
    return (read) => {
      known ??= this.exchangesIn(chats);
      const theirs = exchangesOf(read);
      const shared = new Map<number, number>();
      for (const { identity } of theirs)
        if (known.byExchange.has(identity)) addOne(shared, known.byExchange.get(identity));
      const [chat, count = 0] = [...shared].sort((a, b) => b[1] - a[1])[0] ?? [];
      const [ours, times] = [known.times.get(chat ?? -1) ?? [], theirs.map(({ at }) => at)];
      const during = (some: number[], span: number[]): number =>
        some.filter((at) => at >= Number(span[0]) - MINUTE && at <= Number(span.at(-1)) + MINUTE).length;
      // Two friends can both say "happy new year" at midnight, and their other words must not mix.
      const common = Math.min(during(ours, times), during(times, ours));
      return count >= Math.max(SAME_CHAT.exchanges, SAME_CHAT.share * common) ? chat : undefined;
    };
  }

  private exchangesIn(chats: number[]) {
    const [byExchange, times] = [new Map<string, number>(), new Map<number, number[]>()];
    for (const chat of chats) {
      const exchanges = exchangesOf(this.messagesOf(chat));
      for (const { identity } of exchanges) byExchange.set(identity, chat);
      times.set(
        chat,
        exchanges.map(({ at }) => at),
      );
    }
    return { byExchange, times };
  }
}

function rememberSecrets(chat: Chat, read: ScreenedMessage[]): void {
  const minuteOf = ({ at }: ChatLine): number => Math.floor(at / MINUTE);
  const known = new Set(chat.secretMinutes);
  const found = read.filter(({ leftOut }) => leftOut === "secret" || leftOut === "nearSecret").map(minuteOf);
  // If the export starts with the words that announce the secret, screening has seen them and needs no help.
  for (const message of read[0]?.leftOut ? [] : read) {
    if (!known.has(minuteOf(message))) break;
    message.leftOut ??= "nearSecret";
  }
  if (found.length > 0) chat.secretMinutes = [...new Set([...known, ...found])];
}

/**
 * A turn from format 1 or 2 gives way to the messages that it was made from. They take its subjects as hints, so what
 * was set aside stays sensitive until the encoder has read it again.
 */
function withoutRoughCopies(before: StagedMessage[], read: ScreenedMessage[]): StagedMessage[] {
  const turnOf = ({ at, by }: ChatLine): string => `${Math.floor(at / MINUTE)} ${by}`;
  const rough = new Map(before.filter(({ isRough }) => isRough).map((message) => [turnOf(message), message]));
  const replaced = new Set<string>();
  let copy: StagedMessage | undefined;
  for (const message of read) {
    const isSameTurn = copy?.by === message.by && message.at - copy.at <= SESSION_GAP;
    copy = rough.get(turnOf(message)) ?? (isSameTurn ? copy : undefined);
    if (!copy) continue;
    replaced.add(turnOf(copy));
    if (copy.topics.length > 0) message.hints = [...new Set([...message.hints, ...copy.topics])];
  }
  return before.filter((message) => !message.isRough || !replaced.has(turnOf(message)));
}

/** Each reply's first bubble with the one that it answers. Greetings are left out, since they go to many alike. */
function exchangesOf(messages: ChatLine[]): { at: number; identity: string }[] {
  return messages.flatMap((message, place) => {
    const before = messages[place - 1];
    const isReply = message.by === "me" && before?.by === "friend" && !GREETING.test(before.text);
    return isReply ? { at: message.at, identity: `${identityOf(message)}\n${before.text}` } : [];
  });
}

const GREETING = /^\W*(?:happy|merry|feliz|frohe|joyeux|bonne|buon|eid)/i;
