// The messages that the encoder has yet to read. Each chat is gone through from its newest.
import type { ChatSpan, NumberedMessage } from "./file.js";
import type { Messages } from "./messages.js";
import { REACH } from "./sensitive.js";

/** Messages in a row from one chat. Those that are not `wanted` have been screened, and are there to be read beside. */
export interface Stretch {
  chatKey: string;
  messages: NumberedMessage[];
  wanted: Set<number>;
}

/** The most that one call looks through, so that the service is never held up for long. */
const LOOKED_AT = 4000;
const PAGE = 200;

export class Backlog {
  /** By chat: every message after this one has been screened. */
  private readonly cursors = new Map<number, number>();
  private identity = "";

  constructor(
    private readonly messages: Messages,
    private readonly chatKeys: string[],
  ) {}

  /**
   * Up to `count` to screen, from the `first` chats while they have any. Those take turns, so that each friend's latest
   * messages are soon ready. Undefined once there are none; one that wants nothing means that there is more to look through.
   */
  next(first: readonly number[], count: number): Stretch | undefined {
    const { index, spans } = this.messages;
    index.refresh();
    if (index.identity !== this.identity) this.cursors.clear();
    this.identity = index.identity;

    const done = ({ chat, last }: ChatSpan): number => last - (this.cursors.get(chat) ?? last);
    const waiting = [...spans.values()].filter((span) => done(span) <= span.last - span.first);
    const linked = waiting.filter(({ chat }) => first.includes(chat)).sort((a, b) => done(a) - done(b));
    const span = linked[0] ?? waiting.sort((a, b) => b.until - a.until)[0];
    return span && this.nextIn(span, count);
  }

  /** How many there are. It reads them all. */
  count(): number {
    this.messages.index.refresh();
    let total = 0;
    for (const { first, last } of this.messages.spans.values())
      for (let from = first; from <= last; from += LOOKED_AT)
        total += this.unscreened(from, Math.min(last, from + LOOKED_AT - 1)).length;
    return total;
  }

  /** What must be screened before these messages can be shown, since each one's mark depends on its neighbours. */
  around({ chat, first, last }: Pick<ChatSpan, "chat" | "first" | "last">): Stretch {
    this.messages.index.refresh();
    const span = this.messages.spans.get(chat) as ChatSpan;
    const wanted = this.unscreened(Math.max(span.first, first - REACH), Math.min(span.last, last + REACH));
    const [from, to] = [Math.max(span.first, Number(wanted[0]) - 1), Math.min(span.last, Number(wanted.at(-1)) + 1)];
    const messages = wanted.length > 0 ? this.messages.stored(from, to) : [];
    return { chatKey: this.chatKeys[chat] as string, messages, wanted: new Set(wanted) };
  }

  private nextIn({ chat, first, last }: ChatSpan, count: number): Stretch {
    const chatKey = this.chatKeys[chat] as string;
    const start = this.cursors.get(chat) ?? last;
    for (let cursor = start; cursor >= first && cursor > start - LOOKED_AT; cursor -= PAGE) {
      const newest = this.unscreened(Math.max(first, cursor - PAGE + 1), cursor).at(-1);
      this.cursors.set(chat, newest ?? cursor - PAGE);
      if (newest === undefined) continue;
      const from = Math.max(first, newest - count + 1);
      const messages = this.messages.stored(Math.max(first, from - 1), Math.min(last, newest + 1));
      return { chatKey, messages, wanted: new Set(this.unscreened(from, newest)) };
    }
    return { chatKey, messages: [], wanted: new Set() };
  }

  private unscreened(first: number, last: number): number[] {
    const verdicts = this.messages.index.verdicts(this.messages.keys(first, last));
    return verdicts.flatMap((verdict, at) => (verdict ? [] : first + at));
  }
}
