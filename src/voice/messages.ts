// All of a voice's messages, each with its mark. Only access.ts decides who may have them.
import { MINUTE } from "../clock.js";
import { type ChatSpan, messageReader, type NumberedMessage, readSpans, type VoiceFile } from "./file.js";
import type { MeaningIndex } from "./meaning-index.js";
import { marksOf, REACH, type Sensitivity } from "./sensitive.js";
import type { Topic } from "./topics.js";

export interface Message extends NumberedMessage {
  chat: number;
  sensitive?: Sensitivity;
}

/** Names a message in every version of the voice. */
export type MessageRef = Pick<Message, "at" | "key">;

/** A prompt reads dozens of small stretches, and the next prompt many of the same. */
const CACHE = { blockSize: 32, blocks: 1000 };
/** How many of a word's latest uses are found. A commoner word says little of what a text is about. */
const MOST_USES = 1000;

export class Messages {
  readonly spans: Map<number, ChatSpan>;
  readonly stored: ReturnType<typeof messageReader>;
  readonly keys: (first: number, last: number) => number[];
  private readonly ordered: ChatSpan[];
  /** `version` is set for a block that waits to be screened. */
  private readonly blocks = new Map<number, { messages: Message[]; version?: string }>();
  private readonly search;
  private readonly located = new Map<number, number>();

  constructor(
    file: VoiceFile,
    readonly index: MeaningIndex,
    /** By chat. */
    private readonly keptTopics: Topic[][],
    private readonly mustBeScreened: boolean,
  ) {
    this.spans = readSpans(file);
    this.ordered = [...this.spans.values()].sort((a, b) => a.first - b.first);
    this.stored = messageReader(file);
    const keys = file.prepare<[number, number], number>("SELECT key FROM messages WHERE id BETWEEN ? AND ?").pluck();
    this.keys = (first, last) => keys.all(first, last);
    this.search = file
      .prepare<[string, bigint, bigint], string>(`
        SELECT json_group_array(rowid) FROM (
          SELECT rowid FROM search WHERE search MATCH ? AND rowid BETWEEN ? AND ? ORDER BY rowid DESC LIMIT ${MOST_USES})`)
      .pluck();
  }

  /** A stretch of one chat. */
  between(span: ChatSpan, first: number, last: number): Message[] {
    return this.marked(span, first, last).messages;
  }

  byId(id: number): Message | undefined {
    const span = this.spanOf(id);
    if (!span) return undefined;
    const first = id - ((id - span.first) % CACHE.blockSize);
    let block = this.blocks.get(first);
    if (!block || (block.version !== undefined && block.version !== this.index.version)) {
      const { messages, isScreened } = this.marked(span, first, first + CACHE.blockSize - 1);
      block = { messages, version: isScreened ? undefined : this.index.version };
      if (this.blocks.size >= CACHE.blocks) this.blocks.delete(this.blocks.keys().next().value as number);
      this.blocks.set(first, block);
    }
    return block.messages[id - first];
  }

  /** Keys have no index, so it is looked for among the messages of its minute. */
  locate(span: ChatSpan, { at, key }: MessageRef): number | undefined {
    if (!this.located.has(key)) {
      const minute = at - (at % MINUTE);
      const first = this.firstFrom(span, minute);
      const place = this.keys(first, this.firstFrom(span, minute + MINUTE) - 1).indexOf(key);
      if (place < 0) return undefined;
      this.located.set(key, first + place);
    }
    return this.located.get(key);
  }

  /** The id of a chat's first message at this time or later, which is one past its last if it has none. */
  firstFrom({ first, last }: ChatSpan, time: number): number {
    let [low, high] = [first, last + 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (Number(this.stored(middle, middle)[0]?.at) < time) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The ids of the latest messages in a range that have this term. */
  using(term: string, first: number, last: number): number[] {
    // Terms hold only letters, digits and emoji, so quoting them leaves nothing that FTS5 reads as syntax.
    return JSON.parse(this.search.get(`"${term}"`, BigInt(first), BigInt(last)) as string);
  }

  private marked(span: ChatSpan, first: number, last: number): { messages: Message[]; isScreened: boolean } {
    const { chat } = span;
    const around = this.stored(Math.max(span.first, first - REACH), Math.min(span.last, last + REACH));
    const verdicts = this.index.verdicts(around.map(({ key }) => key));
    const marks = marksOf(around, { verdicts, kept: this.keptTopics[chat] ?? [], mustBeScreened: this.mustBeScreened });
    const messages = around.map((message, at) => Object.assign(message, { chat, sensitive: marks[at] }));
    return { messages: messages.filter(({ id }) => id >= first && id <= last), isScreened: verdicts.every(Boolean) };
  }

  private spanOf(id: number): ChatSpan | undefined {
    let [low, high] = [0, this.ordered.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      const span = this.ordered[middle] as ChatSpan;
      if (id < span.first) high = middle;
      else if (id > span.last) low = middle + 1;
      else return span;
    }
    return undefined;
  }
}
