// Has the encoder read a voice's messages, to find the sensitive ones that no phrase gives away, in any language.
import { likeliestKind } from "../../../../classifier/svm.js";
import { joined } from "../../../../classifier/vectors.js";
import { type Embedder, windowsOf } from "../../../models/encoder/reading.js";
import type { Stretch } from "../../backlog.js";
import type { ChatLine } from "../../file.js";
import { addEncoded } from "../../meaning-file.js";
import { SESSION_GAP } from "../../rounds.js";
import type { Verdict } from "../../sensitive.js";
import { TOPICS } from "../../topics.js";
import type { Voice } from "../../voice.js";

/** A message that is longer is also read in windows. */
const ONE_THOUGHT = 300;
/**
 * A penalty on the score, for each further chance of a false alarm: a pair, a window, and a message's length, by its
 * logarithm past `plainLength` characters.
 */
const HANDICAP = { pair: 0.2, window: 0.45, length: 0.2, plainLength: 50 };
/** Penalties for guesses, jokes and questions, which reveal less than statements do. */
const UNSTATED = [
  {
    handicap: 0.25,
    pattern: /\b(?:maybe|probably|i think|i guess|if|would|should|could|might|lol|haha|lmao|people)\b/i,
  },
  { handicap: 0.15, pattern: /\?$|^(?:do|did|are|is|have|what|how|why) /i },
];
/** Messages screened between saves, so that Ctrl-C loses little. */
const BATCH_SIZE = 500;

type Screened = Verdict & { vector: Float32Array };

/** A verdict and a vector for each of some messages in a row. Undefined if the encoder has gone. */
export async function screenByMeaning(
  encoder: Embedder,
  lines: Omit<ChatLine, "follows">[],
): Promise<Screened[] | undefined> {
  const texts = lines.map(({ text }) => text);
  const vectors = await encoder.embed(texts, { canWait: true });
  if (!vectors) return undefined;
  const screened: Screened[] = [];
  // One at a time, since the classifiers go ahead of a friend's text.
  for (const [at, line] of lines.entries()) {
    const before = lines[at - 1];
    const vector = vectors[at] as Float32Array;
    // "which one?", "the left" is on a subject only with what comes before it.
    const isPair = before && line.at - before.at <= SESSION_GAP;
    const pair = isPair ? joined(texts.slice(at - 1, at + 1), vectors.slice(at - 1, at + 1)) : undefined;
    const verdict = await verdictOn(encoder, line.text, vector, pair);
    if (!verdict) return undefined;
    screened.push({ vector, ...verdict });
  }
  return screened;
}

/** From its own vector, its windows if it is long, and the vector of it and the one before. Undefined if the encoder has gone. */
export async function verdictOn(
  encoder: Embedder,
  text: string,
  vector: Float32Array,
  pair?: Float32Array,
): Promise<Verdict | undefined> {
  const windows = text.length > ONE_THOUGHT ? await encoder.embed(windowsOf(text), { canWait: true }) : [];
  if (!windows) return undefined;
  const forLength = HANDICAP.length * Math.log(Math.max(1, Math.min(text.length, ONE_THOUGHT) / HANDICAP.plainLength));
  let best: Verdict | undefined;
  for (const one of [vector, ...(pair ? [pair] : []), ...windows]) {
    const scores = await encoder.classify(one);
    if (!scores) return undefined;
    const score =
      scores.private - (one === vector ? forLength : one === pair ? forLength + HANDICAP.pair : HANDICAP.window);
    if (!best || score > best.score) best = { score, topic: likeliestKind("private", TOPICS, scores) };
  }
  const unstated = UNSTATED.reduce((sum, { handicap, pattern }) => sum + (pattern.test(text) ? handicap : 0), 0);
  return best && { ...best, score: best.score - unstated };
}

interface Stored {
  voice: Voice;
  folder: string;
}

/** Screens up to `count` messages, from the `first` chats while they have any, and says how many. The voice's own file is not touched. */
export async function screenNext(
  encoder: Embedder,
  { voice, folder }: Stored,
  { first = [], count }: { first?: readonly number[]; count: number },
): Promise<number | "finished" | "no-encoder"> {
  const stretch = voice.backlog.next(first, count);
  return stretch ? screenStretch(encoder, folder, stretch) : "finished";
}

export async function screenStretch(
  encoder: Embedder,
  folder: string,
  stretch: Stretch,
): Promise<number | "no-encoder"> {
  const { chatKey, messages, wanted } = stretch;
  if (wanted.size === 0) return 0;
  const screened = await screenByMeaning(encoder, messages);
  if (!screened) return "no-encoder";
  addEncoded(
    folder,
    messages.flatMap(({ id, key }, at) => (wanted.has(id) ? { key, chatKey, ...(screened[at] as Screened) } : [])),
  );
  return wanted.size;
}

/** Says whether the encoder lasted. `onProgress` hears how many are done. */
export async function screenAll(
  encoder: Embedder,
  stored: Stored,
  onProgress?: (done: number) => void,
): Promise<boolean> {
  for (let done = 0; ; onProgress?.(done)) {
    const step = await screenNext(encoder, stored, { count: BATCH_SIZE });
    if (typeof step === "string") return step === "finished";
    done += step;
  }
}
