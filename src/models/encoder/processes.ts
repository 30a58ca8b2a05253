// The encoder as the service sees it: texts go to its processes one at a time, the most pressing first.
import PQueue from "p-queue";
import { QUESTIONS } from "../../../classifier/questions.js";
import type { Scores } from "../../../classifier/svm.js";
import { MINUTE } from "../../clock.js";
import { Child } from "../local/child.js";
import type { Embedding } from "../ports.js";
import type { Order } from "./child.js";

export interface EncoderFiles {
  model: string;
  tokenizer: string;
}

const LONGEST_ORDER = 5 * MINUTE;
/** The vectors of so many requests are cached. A long text's request has dozens of windows, and most have one. */
const REMEMBERED = 500;
/** In characters. Requests are ranked in steps of this. */
const SHORT = 150;
/** The priority of a text of some 250 characters, with its windows. */
const LONG = -3;
/** Well below the number of jobs that run at once, so that long texts cannot hold them all. */
const MOST_LONG = 8;

type EncoderChild = Child<Order, Float32Array>;

export function startChild(unwanted: AbortSignal): EncoderChild {
  return new Child("encoder/child.js", unwanted);
}

export interface RunningEncoder extends Embedding {
  /** What the classifiers make of a vector. They run beside the encoder, off the service's own thread. */
  classify(vector: Float32Array): Promise<Scores>;
  /** Whether these are long, and several other long ones are waiting. */
  isBacklogged(texts: string[]): boolean;
}

/** Shortest job first, so that somebody's essay goes behind everybody's short texts. */
function priorityOf(texts: string[]): number {
  return -Math.floor(texts.join("").length / SHORT);
}

/** `signal` ends the processes. */
export async function startEncoder(
  files: EncoderFiles,
  processes: number,
  signal: AbortSignal,
): Promise<RunningEncoder> {
  const idle = Array.from({ length: processes }, () => startChild(signal));
  await Promise.all(idle.map((child) => child.ask({ load: files })));
  const queue = new PQueue({ concurrency: processes });
  const recent = new Map<string, Promise<Float32Array>>();
  const addedBy: string[][] = [];
  const waiting = new Set<string[]>();

  async function run(order: Order): Promise<Float32Array> {
    const child = idle.pop() as EncoderChild;
    const timer = setTimeout(() => child.stop(), LONGEST_ORDER);
    return child.ask(order).finally(() => {
      clearTimeout(timer);
      idle.push(child);
    });
  }

  return {
    id: files.model,
    async classify(vector) {
      const scores = await queue.add(() => run({ classify: vector }), { priority: 1 });
      return Object.fromEntries(Object.keys(QUESTIONS).map((question, at) => [question, scores[at]])) as Scores;
    },
    isBacklogged(texts) {
      const isNew = priorityOf(texts) <= LONG && !texts.every((text) => recent.has(text));
      return isNew && [...waiting].filter((other) => priorityOf(other) <= LONG).length >= MOST_LONG;
    },
    embed(texts, { canWait } = {}) {
      const priority = canWait ? Number.NEGATIVE_INFINITY : priorityOf(texts);
      const added = canWait ? [] : texts.filter((text) => !recent.has(text));
      const vectors = texts.map((text) => {
        if (canWait) return queue.add(() => run({ embed: text }), { priority });
        // Several checks read each text.
        const vector = recent.get(text) ?? queue.add(() => run({ embed: text }), { priority });
        recent.set(text, vector);
        return vector;
      });
      if (added.length > 0 && addedBy.push(added) > REMEMBERED)
        for (const text of addedBy.shift() ?? []) recent.delete(text);
      if (!canWait) waiting.add(texts);
      return Promise.all(vectors).finally(() => waiting.delete(texts));
    },
  };
}
