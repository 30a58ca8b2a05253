// Makes a live thread's own past searchable, as the archive is. It is kept in memory, and built again after a restart.
import { nearnessOf, toBytes } from "../../classifier/vectors.js";
import type { Embedder } from "../models/encoder/reading.js";
import { verdictOn } from "./archive/protect/by-meaning.js";
import { type Line, type Source, termsOf } from "./recall.js";
import { subjectsOf, type Verdict } from "./sensitive.js";
import { isGeneric } from "./small-talk.js";
import { touchedBy } from "./topics.js";

export interface ThreadLine extends Line {
  turnId: number;
}

/** Of all threads together: about 30 MB. Those that were used least lately go first. */
const MOST_LINES = 30_000;
/** So many of a thread's latest lines are searched by meaning. Words find the rest. */
const MOST_ENCODED = 2000;

export class ThreadIndex {
  /** It has every turn up to this one. */
  lastTurnId = 0;
  /** A reply has already been held back for it to be encoded. */
  hasWaited = false;
  readonly lines: ThreadLine[] = [];
  private readonly vectors: (Int8Array | undefined)[] = [];
  private readonly uses = new Map<string, number[]>();
  private readonly waiting: number[] = [];
  private encoding: Promise<void> | undefined;

  add(lines: ThreadLine[], lastTurnId: number): void {
    for (const line of lines.filter(({ turnId }) => turnId > this.lastTurnId)) {
      const id = this.lines.push({ ...line, sensitive: markOf(line) }) - 1;
      for (const term of termsOf(line.text)) {
        if (!this.uses.has(term)) this.uses.set(term, []);
        this.uses.get(term)?.push(id);
      }
      if (!isGeneric([line.text])) this.waiting.push(id);
    }
    this.waiting.splice(0, Math.max(0, this.waiting.length - MOST_ENCODED));
    this.lastTurnId = Math.max(this.lastTurnId, lastTurnId);
  }

  /** How many lines have yet to be encoded. */
  get backlog(): number {
    return this.waiting.length;
  }

  /** Behind any friend's text, newest first. It stops if the encoder goes, and never rejects. */
  encode(encoder: Embedder): Promise<void> {
    this.encoding ??= this.encodeWaiting(encoder)
      .catch(() => {})
      .finally(() => {
        this.encoding = undefined;
      });
    return this.encoding;
  }

  source(allows: (line: ThreadLine) => boolean): Source {
    const line = (id: number): ThreadLine | undefined => {
      const found = this.lines[id];
      return found && allows(found) ? found : undefined;
    };
    const nearness = (vector: Float32Array, id: number): number | undefined => {
      const stored = this.vectors[id];
      return stored && nearnessOf(vector, stored);
    };
    return {
      size: this.lines.length,
      line,
      using: (term) => this.uses.get(term)?.filter(line) ?? [],
      shortlist: (vector, count) =>
        [...this.vectors.keys()]
          .slice(-MOST_ENCODED)
          .flatMap((id) => (this.vectors[id] && line(id) ? { id, nearness: Number(nearness(vector, id)) } : []))
          .sort((a, b) => b.nearness - a.nearness)
          .slice(0, count)
          .map(({ id }) => id),
      nearness: (vector, ids) => ids.map((id) => nearness(vector, id)),
    };
  }

  private async encodeWaiting(encoder: Embedder): Promise<void> {
    for (let id = this.waiting.at(-1); id !== undefined; id = this.waiting.at(-1)) {
      const line = this.lines[id] as ThreadLine;
      const [vector] = (await encoder.embed([line.text], { canWait: true })) ?? [];
      const verdict = vector && (await verdictOn(encoder, line.text, vector));
      if (!vector || !verdict) return;
      this.vectors[id] = toBytes(vector);
      line.sensitive = markOf(line, verdict);
      if (this.waiting.includes(id)) this.waiting.splice(this.waiting.lastIndexOf(id), 1);
    }
  }
}

function markOf({ text, isConfidential }: ThreadLine, verdict?: Verdict): string | undefined {
  return isConfidential ? "reply" : subjectsOf(touchedBy(text), verdict)[0];
}

export class ThreadIndexes {
  private readonly threads = new Map<number, { version: string; index: ThreadIndex }>();

  /** In the background. */
  encode(friendId: number, encoder: Embedder): void {
    void this.threads.get(friendId)?.index.encode(encoder);
  }

  /** `version` changes when the thread is reset or erased, and its index then starts afresh. */
  of(friendId: number, version: string): ThreadIndex {
    const known = this.threads.get(friendId);
    const thread = known?.version === version ? known : { version, index: new ThreadIndex() };
    this.threads.delete(friendId);
    let total = [...this.threads.values(), thread].reduce((sum, { index }) => sum + index.lines.length, 0);
    for (const [id, { index }] of this.threads) {
      if (total <= MOST_LINES) break;
      total -= index.lines.length;
      this.threads.delete(id);
    }
    this.threads.set(friendId, thread);
    return thread.index;
  }
}
