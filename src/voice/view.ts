// The archive as one reader may see it.

import { estimateTokenCount } from "tokenx";
import { normalised } from "../../classifier/vectors.js";
import { wordingOf } from "../text/normalise.js";
import { type Access, shownOf } from "./access.js";
import type { ChatSpan } from "./file.js";
import type { Message, MessageRef, Messages } from "./messages.js";
import type { Exchange } from "./profile.js";
import { type Hit, type Query, type Source, search } from "./recall.js";
import { isAnswered, linesOf, roundsOf, toExchange } from "./rounds.js";

/** A run of talk in one chat, unbroken by a long silence. Ids rise with time, and change when the voice does. */
export interface Session {
  id: number;
  at: number;
  chat: number;
  /** The ids of its messages. */
  first: number;
  last: number;
  /** How many replies of the owner's it has. */
  size: number;
}

/** What is kept from the persona, so that it can be tested on it. */
export interface Cutoff {
  hidden?: ReadonlySet<number>;
  /** Nothing from this time on. */
  before?: number;
}

const TOKENS_AROUND_MESSAGE = 3;
/** The most that are passed over in looking for a chat's latest, as when it has yet to be screened. */
const MOST_PASSED_OVER = 200;
const PAGE = 2000;
const [MOST_EXCHANGES_TRIED, LATEST_TOKENS, AROUND_EXCHANGE] = [20, 300, 6];

export class View {
  readonly spans: ChatSpan[];

  constructor(
    private readonly messages: Messages,
    private readonly allSessions: () => Session[],
    private readonly access: Access,
    private readonly cutoff: Cutoff,
  ) {
    messages.index.refresh();
    this.spans = [...messages.spans.values()]
      .filter(({ chat }) => access.hasChat(chat))
      .map((span) => ({ ...span, last: this.lastBefore(span) }))
      .filter(({ first, last }) => last >= first);
  }

  /** Oldest first. */
  sessions(): Session[] {
    const { hidden, before = Number.POSITIVE_INFINITY } = this.cutoff;
    return this.allSessions().filter(
      ({ chat, first, at }) => this.access.hasChat(chat) && !hidden?.has(first) && at < before,
    );
  }

  /** A session's messages, or any other stretch of a chat. */
  read({ chat, first, last }: Pick<Session, "chat" | "first" | "last">): Message[] {
    const [whole, span] = [this.messages.spans.get(chat), this.spans.find((one) => one.chat === chat)];
    const all = whole && span ? this.messages.between(whole, first, Math.min(last, span.last)) : [];
    return shownOf(all, (message, before) => this.shown(message, before));
  }

  /** Undefined if it has been erased, or may not be shown. */
  find(chat: number, ref: MessageRef): Message | undefined {
    const span = this.spans.find((one) => one.chat === chat);
    const id = span && this.messages.locate(span, ref);
    if (!span || id === undefined || id < span.first || id > span.last) return undefined;
    return this.shown(this.messages.byId(id) as Message, this.messages.byId(id - 1));
  }

  /** Undefined for a message that the encoder has not read. */
  vectorsOf(messages: Message[]): (Float32Array | undefined)[] {
    const stored = this.messages.index.vectors(messages.map(({ key }) => key));
    return messages.map(({ key }) => stored.get(key)).map((bytes) => bytes && normalised(bytes));
  }

  /** Chat by chat, oldest first. */
  *all(): Generator<Message> {
    for (const { chat, first, last } of this.spans)
      for (let from = first; from <= last; from += PAGE) yield* this.read({ chat, first: from, last: from + PAGE - 1 });
  }

  /** The latest messages that fit in so many tokens, oldest first. */
  latest(tokens: number): Message[] {
    const fitting = (newestFirst: Iterable<Message>): Message[] => {
      const kept: Message[] = [];
      let left = tokens;
      for (const message of newestFirst) {
        const size = estimateTokenCount(message.text) + TOKENS_AROUND_MESSAGE;
        // One pasted page does not end the chat.
        if (size > tokens / 2) continue;
        left -= size;
        if (left < 0) break;
        kept.push(message);
      }
      return kept;
    };
    const each = this.spans.map((span) => fitting(this.backwards(span)));
    return (each.length === 1 ? each.flat() : fitting(each.flat().sort((a, b) => b.at - a.at))).reverse();
  }

  /** What bears on a text, best first. `except` are in the prompt already. */
  search(query: Query, except: Message[] = []): Hit<Message>[] {
    const { messages, spans } = this;
    const known = new Set(except.map(({ id }) => id));
    const isInView = (id: number): boolean =>
      !known.has(id) && !this.cutoff.hidden?.has(id) && spans.some(({ first, last }) => id >= first && id <= last);
    const source: Source<Message> = {
      size: spans.reduce((sum, { first, last }) => sum + last - first + 1, 0),
      line: (id) => {
        const message = isInView(id) ? messages.byId(id) : undefined;
        return message?.sensitive && this.access.mayRaise
          ? message
          : message && this.shown(message, messages.byId(id - 1));
      },
      using: (term) => spans.flatMap(({ first, last }) => messages.using(term, first, last)).filter(isInView),
      shortlist: (vector, count) => {
        const whole = spans.map(({ chat }) => messages.spans.get(chat) as ChatSpan);
        return messages.index.shortlist(vector, whole, count, isInView);
      },
      nearness(vector, ids) {
        const keys = ids.map((id) => Number(messages.byId(id)?.key));
        const found = messages.index.nearness(vector, keys);
        return keys.map((key) => found.get(key));
      },
    };
    return spans.length > 0 ? search(source, query) : [];
  }

  /** Exchanges with a line that bears on a text, best first, and then the latest. No two have the same reply. */
  exchangesNear(query: Query, count: number, accepts: (exchange: Exchange, at: number) => boolean): Exchange[] {
    const found = new Map<string, Exchange>();
    const near = this.search(query).map(({ line }) => line);
    for (const { id, chat, at } of [...near.slice(0, MOST_EXCHANGES_TRIED), ...this.latest(LATEST_TOKENS).reverse()]) {
      if (found.size >= count) break;
      const around = this.read({ chat, first: id - AROUND_EXCHANGE, last: id + AROUND_EXCHANGE });
      const round = roundsOf(around).find((one) => linesOf(one).some((line) => line.id === id));
      const exchange = round && isAnswered(round) ? toExchange(round) : undefined;
      const reply = wordingOf(exchange?.me.join(" ") ?? "");
      if (exchange && !found.has(reply) && accepts(exchange, at)) found.set(reply, exchange);
    }
    return [...found.values()];
  }

  private *backwards({ first, last }: ChatSpan): Generator<Message> {
    for (let [id, passed] = [last, 0]; id >= first && passed < MOST_PASSED_OVER; id--) {
      if (this.cutoff.hidden?.has(id)) continue;
      const message = this.shown(this.messages.byId(id) as Message, this.messages.byId(id - 1));
      passed = message ? 0 : passed + 1;
      if (message) yield message;
    }
  }

  private shown(message: Message, before: Message | undefined): Message | undefined {
    return this.cutoff.hidden?.has(message.id) ? undefined : this.access.shown(message, before);
  }

  private lastBefore(span: ChatSpan): number {
    const { before } = this.cutoff;
    return before === undefined || span.until < before ? span.last : this.messages.firstFrom(span, before) - 1;
  }
}
