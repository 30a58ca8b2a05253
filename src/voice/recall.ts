// Finds the older passages that bear on a text, by words and meaning together. It serves the archive and the live thread.

import { estimateTokenCount } from "tokenx";
import { DAY } from "../clock.js";
import { RELATED } from "../models/encoder/closest.js";
import { cutAtWord } from "../text/cut.js";
import { wordsOf } from "../text/normalise.js";
import { subjectWords } from "../text/subjects.js";
import { aboutTest } from "./about.js";
import type { Said } from "./profile.js";
import { isSmallTalk } from "./small-talk.js";

export interface Query {
  text: string;
  /** While there is an encoder. */
  vector?: Float32Array;
  /** The two friends' own names, which say nothing of what a text is about. */
  names?: string[];
}

export interface Line extends Said {
  at: number;
  /** It is recalled only for a text that is about it. */
  sensitive?: string;
}

/** Lines that are numbered in order. */
export interface Source<Found extends Line = Line> {
  size: number;
  /** Undefined if there is none, or it may not be shown. */
  line(id: number): Found | undefined;
  using(term: string): number[];
  /** Those that may be nearest. */
  shortlist(vector: Float32Array, count: number): number[];
  /** Undefined for a line that has no vector. */
  nearness(vector: Float32Array, ids: number[]): (number | undefined)[];
}

export interface Hit<Found extends Line = Line> {
  source: Source<Found>;
  id: number;
  line: Found;
  score: number;
}

/** A few lines in a row, oldest first. */
export type Passage = Line[];

const CANDIDATES = 50;
/** A reply answers the end of a long turn. */
const MOST_TERMS = 16;
/** Beside the cosine: the weight of the best match by words, and of a neighbour's score. Set on real chats. */
const WEIGHT = { words: 0.7, neighbour: 0.35 };
/** The summed inverse document frequency of two rare words. A weaker best match does not get the full weight. */
const GOOD_MATCH = 10;
const USUAL_TERMS = 7;
/** In characters. */
const LONGEST = { hit: 1200, neighbour: 80 };
const TOKENS_AROUND = { line: 3, passage: 10 };

/** What a message is indexed under. */
export function termsOf(text: string): string[] {
  return [...subjectWords(text)];
}

/** False for "lol" or "how are you", for which there is nothing to recall. */
export function hasSubject(text: string): boolean {
  return wordsOf(text.slice(-2000)).some((word) => /[\p{L}\p{N}]/u.test(word) && !isSmallTalk(word));
}

/** Best first. */
export function search<Found extends Line>(source: Source<Found>, query: Query): Hit<Found>[] {
  const { text, vector, names = [] } = query;
  const unwanted = termsOf(names.join(" "));
  const terms = termsOf(text.slice(-2000)).filter((term) => !unwanted.includes(term));
  const byWords = new Map<number, number>();
  for (const term of terms.slice(-MOST_TERMS)) {
    const ids = source.using(term);
    const weight = Math.log(1 + (source.size - ids.length + 0.5) / (ids.length + 0.5));
    for (const id of ids) byWords.set(id, (byWords.get(id) ?? 0) + weight);
  }

  const likeliest = [...byWords].sort((a, b) => b[1] - a[1] || b[0] - a[0]).slice(0, CANDIDATES);
  const ids = [...new Set([...likeliest.map(([id]) => id), ...(vector ? source.shortlist(vector, CANDIDATES) : [])])];
  const lines = new Map(ids.map((id) => [id, source.line(id)]));
  const shown = ids.filter((id) => lines.get(id));
  const cosines = vector ? source.nearness(vector, shown) : [];
  const isAbout = aboutTest(text.slice(-2000), vector, unwanted);
  const found = shown.flatMap((id, at) => {
    const [line, nearness] = [lines.get(id) as Found, cosines[at]];
    const length = Math.sqrt(line.text.length / 9 / USUAL_TERMS);
    const words = (byWords.get(id) ?? 0) / (0.6 + 0.4 * length);
    const isRelated = line.sensitive ? isAbout(line, nearness) : words > 0 || Number(nearness) >= RELATED;
    return isRelated ? { id, line, words, nearness: Math.max(0, nearness ?? 0) } : [];
  });

  const best = Math.max(GOOD_MATCH, ...found.map(({ words }) => words));
  const own = new Map(found.map(({ id, words, nearness }) => [id, nearness + (WEIGHT.words * words) / best]));
  // An answer often has none of its question's words, and lies beside a line that has.
  const beside = (id: number): number => Math.max(...[-2, -1, 1, 2].map((step) => own.get(id + step) ?? 0));
  return found
    .map(({ id, line }) => ({ source, id, line, score: Number(own.get(id)) + WEIGHT.neighbour * beside(id) }))
    .sort((a, b) => b.score - a.score || b.id - a.id);
}

/** The best hits with their neighbours, as far as the tokens go, oldest first. `used` are those hits, best first. */
export function passagesOf(hits: Hit[], tokens: number): { passages: Passage[]; used: Hit[] } {
  const used: Hit[] = [];
  const chosen = new Map<Source, Map<number, { line: Line; tokens: number }>>();
  for (const hit of hits.toSorted((a, b) => b.score - a.score)) {
    if (tokens < 2 * TOKENS_AROUND.passage) break;
    const held = chosen.get(hit.source) ?? new Map<number, { line: Line; tokens: number }>();
    chosen.set(hit.source, held);
    const added = withNeighbours(hit).flatMap(([id, line]) => {
      const text = cutAtWord(line.text, LONGEST[id === hit.id ? "hit" : "neighbour"]);
      if (text.length <= (held.get(id)?.line.text.length ?? 0)) return [];
      const shown = { ...line, text: text.length < line.text.length ? `${text} ...` : text };
      return { id, line: shown, tokens: estimateTokenCount(text) + TOKENS_AROUND.line };
    });
    const heading = [-2, -1, 0, 1, 2].some((step) => held.has(hit.id + step)) ? 0 : TOKENS_AROUND.passage;
    const price = added.reduce((sum, one) => sum + one.tokens - (held.get(one.id)?.tokens ?? 0), heading);
    if (price > tokens) continue;
    tokens -= price;
    used.push(hit);
    for (const { id, ...one } of added) held.set(id, one);
  }

  const passages: Passage[] = [];
  for (const held of chosen.values()) {
    for (const [id, { line }] of [...held].sort((a, b) => a[0] - b[0])) {
      const before = held.get(id - 1)?.line;
      if (before && Math.abs(line.at - before.at) < DAY) passages.at(-1)?.push(line);
      else passages.push([line]);
    }
  }
  return { passages: passages.sort(([a], [b]) => Number(a?.at) - Number(b?.at)), used };
}

/** A sensitive line comes only beside one that the text is about, and not beside one that was merely near such talk. */
function withNeighbours({ source, id, line }: Hit): [number, Line][] {
  const isOnSubject = Boolean(line.sensitive) && line.sensitive !== "reply";
  const isAllowed = (near: Line): boolean => !near.sensitive || isOnSubject || near.sensitive === line.sensitive;
  // "the biopsy came back", "and?", "its clear".
  const ahead = isOnSubject && source.line(id + 2)?.sensitive ? [id + 1, id + 2] : [id + 1];
  return [id - 1, id, ...ahead].flatMap((other): [number, Line][] => {
    const near = other === id ? line : source.line(other);
    return near && Math.abs(near.at - line.at) < DAY && isAllowed(near) ? [[other, near]] : [];
  });
}
