// Chooses what a model reads when it cannot read everything: a spread of subjects, by maximal marginal relevance.
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { WIDTH } from "../../../classifier/vectors.js";
import { subjectWords } from "../../text/subjects.js";
import { signsOf } from "../../voice/meaning-file.js";
import { popcount } from "../../voice/meaning-index.js";
import type { Message } from "../../voice/messages.js";
import type { View } from "../../voice/view.js";

/** A few messages that are read together or not at all. */
export interface Excerpt {
  messages: Message[];
  tokens: number;
  /** How likely it is to tell of something lasting, on the scale of a cosine. */
  worth: number;
}

interface Subject {
  words: Set<string>;
  signs?: Int32Array;
}

const MOST_COMPARED = 4000;

/** All of them if they fit in `tokens`. Their order is kept. */
export async function spreadOf<One extends Excerpt>(view: View, excerpts: One[], tokens: number): Promise<One[]> {
  if (excerpts.reduce((sum, one) => sum + one.tokens, 0) <= tokens) return excerpts;
  // A key is a hash, so a tie favours no chat and no year.
  const keyOf = ({ messages }: One): number => Number(messages[0]?.key);
  const best = excerpts.toSorted((a, b) => b.worth - a.worth || keyOf(a) - keyOf(b)).slice(0, MOST_COMPARED);
  let left: { excerpt: One; subject: Subject; nearest: number }[] = [];
  for (const excerpt of best) {
    if (left.push({ excerpt, subject: subjectOf(view, excerpt), nearest: 0 }) % 100 === 0) await yieldToEventLoop();
  }

  const chosen = new Set<One>();
  for (let room = tokens; ; await yieldToEventLoop()) {
    left = left.filter(({ excerpt }) => excerpt.tokens <= room && !chosen.has(excerpt));
    if (left.length === 0) return excerpts.filter((one) => chosen.has(one));
    const next = left.reduce((a, b) => (b.excerpt.worth - b.nearest > a.excerpt.worth - a.nearest ? b : a));
    chosen.add(next.excerpt);
    room -= next.excerpt.tokens;
    for (const other of left) other.nearest = Math.max(other.nearest, nearness(next.subject, other.subject));
  }
}

/** In order, and each of about the same size, which is near `tokens` or under it. */
export function inBatches<One extends Excerpt>(excerpts: One[], tokens: number): One[][] {
  const total = excerpts.reduce((sum, one) => sum + one.tokens, 0);
  const size = total / Math.ceil(total / tokens);
  const batches: One[][] = [];
  let filled = 0;
  for (const excerpt of excerpts) {
    if (filled >= batches.length * size) batches.push([]);
    batches.at(-1)?.push(excerpt);
    filled += excerpt.tokens;
  }
  return batches;
}

function subjectOf(view: View, { messages }: Excerpt): Subject {
  const words = subjectWords(messages.map(({ text }) => text).join(" "));
  const vectors = view.vectorsOf(messages);
  if (!vectors.every((vector) => vector !== undefined)) return { words };
  const sum = new Float32Array(WIDTH);
  for (const [index, vector] of vectors.entries()) {
    const weight = Math.sqrt(Number(messages[index]?.text.length));
    for (let at = 0; at < WIDTH; at++) (sum[at] as number) += weight * (vector[at] as number);
  }
  return { words, signs: signsOf(sum) };
}

/** The cosine, as the vectors' signs estimate it, or else that of the words. */
function nearness(one: Subject, other: Subject): number {
  let count = 0;
  if (one.signs && other.signs) {
    for (let at = 0; at < one.signs.length; at++)
      count += popcount((one.signs[at] as number) ^ (other.signs[at] as number));
    return Math.cos((Math.PI * count) / WIDTH);
  }
  for (const word of one.words) if (other.words.has(word)) count++;
  return count / Math.sqrt(one.words.size * other.words.size || 1);
}
