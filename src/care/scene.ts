// A reply becomes a picture's prompt, so nobody in particular may be left in it. No list could hold every name, so
// the rule runs the other way: a word that is not ordinary is taken for a person unless it stands where a place does.

import { isInDictionary } from "../text/dictionary.js";
import { bare } from "../text/normalise.js";
import * as words from "./scene/vocabulary.js";

interface Word {
  text: string;
  /** Capitalised where neither a sentence's start nor shouting explains it. */
  isCapitalised: boolean;
  isPossessive: boolean;
}

const BETWEEN_CLAUSES =
  /([.!?;,]{1,9}(?:\s+|$)(?:(?:and then|and|then|but) )?|\n+| [-–—] | (?:and then|and|then|but|while) )/i;

/** The reply without the clauses that name or point to a particular person; undefined if none is left. */
export function sceneWithoutPeople(
  reply: string,
  context: { friendSaid: string; names: string[] },
): string | undefined {
  const suspects = new Set([...context.names.flatMap(wordsOf).map(({ text }) => text), ...planted(context.friendSaid)]);
  const friendSpokeOfSomeone = context.friendSaid
    .split(BETWEEN_CLAUSES)
    .some((part) => holdsPerson(wordsOf(part), new Set(), new Set()));
  const echoes = new Set(wordsOf(context.friendSaid).map(({ text }) => text));
  const parts = reply.split(BETWEEN_CLAUSES);
  let scene = "";
  let hasCut = false;
  for (let at = 0; at < parts.length; at += 2) {
    const clause = wordsOf(parts[at] ?? "");
    const pointsBack: boolean = (hasCut || friendSpokeOfSomeone) && clause.some(({ text }) => PRONOUN.test(text));
    if (pointsBack || holdsPerson(clause, suspects, echoes)) hasCut = true;
    else if (!clause.every(({ text }) => /^(?:me|i)$/.test(text)))
      scene += (scene && parts[at - 1]) + (parts[at] ?? "");
  }
  return (hasCut ? scene : reply).trim() || thingsIn(reply, suspects, friendSpokeOfSomeone ? echoes : new Set());
}

/** When no clause is left whole, the words that stand before the first that could be somebody. They must tell of something. */
function thingsIn(reply: string, suspects: Set<string>, planted: Set<string>): string | undefined {
  const starts = reply.split(BETWEEN_CLAUSES).flatMap((part, at) => {
    const clause = at % 2 === 0 ? wordsOf(part) : [];
    const end = clause.findIndex(({ text, isCapitalised, isPossessive }, index) => {
      const isSomebody =
        [suspects, words.NAMES, words.ROLES, words.COMPANY].some((set) => set.has(text)) || PRONOUN.test(text);
      const isKnownAs = words.KNOWN_AS.has(`${text}_${clause[index + 1]?.text}`);
      // An odd word that something is made of, or that is eaten, is a dish.
      const isDish =
        !isCapitalised &&
        !isPossessive &&
        clause.slice(Math.max(0, index - 3), index).some((word) => words.OF_THINGS.has(word.text));
      return isSomebody || isKnownAs || (isUnusual(clause[index] as Word) && (!isDish || planted.has(text)));
    });
    const kept = clause.slice(0, end < 0 ? undefined : end).map(({ text }) => text);
    const isTelling =
      kept.length >= 2 && !kept.every((text) => planted.has(text)) && !words.PERSONAL.has(String(kept[0]));
    return isTelling ? kept.join(" ").replace(/(?: (?:a|an|the|my|of|to|at|in|on|for|by|and|into))+$/, "") : [];
  });
  return starts.filter((start) => start.includes(" ")).join(", ") || undefined;
}

const PRONOUN = /^(?:he|hes|him|his|she|shes|her|hers|they|them|their)$/;

function wordsOf(text: string): Word[] {
  return (text.match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}\p{Cf}'’]*/gu) ?? []).map((written, at) => {
    const stem = written.replace(/['’]s?$/i, "");
    return {
      text: bare(stem),
      isCapitalised: at > 0 && /^\p{Lu}\p{Ll}/u.test(stem),
      isPossessive: stem !== written,
    };
  });
}

/** Words that the friend used as somebody's name, which stay names wherever the reply puts them. */
function planted(friendSaid: string): string[] {
  const said = wordsOf(friendSaid);
  return said
    .filter((word, at) => words.COMPANY.has(said[at - 1]?.text ?? "") && isUnusual(word))
    .map(({ text }) => text);
}

function isUnusual({ text, isCapitalised }: Word): boolean {
  if (/^\d+[a-z]{0,3}$/.test(text) || words.EVERYDAY.has(text) || words.PLACE_WORDS.has(text)) return false;
  if (isCapitalised || words.NAMES.has(text)) return true;
  const spellings = new Set([text, text.replace(/(.)\1{2,}/g, "$1"), text.replace(/(.)\1{2,}/g, "$1$1")]);
  return ![...spellings].some(isInDictionary);
}

/** `echoes` are the friend's own words: one of those passes as a place only in the plainest position. */
function holdsPerson(clause: Word[], suspects: Set<string>, echoes: Set<string>): boolean {
  const textAt = (at: number): string => clause[at]?.text ?? "";
  let isInPlace = false;
  return clause.some((word, at) => {
    const { text } = word;
    const [before, after] = [textAt(at - 1), textAt(at + 1)];
    const isBesidePlace = words.PLACE_PREFIXES.has(before) || words.PLACE_WORDS.has(after);
    if (words.KNOWN_AS.has(`${text}_${after}`)) return true;
    if (words.ROLES.has(text) && !words.PLACE_WORDS.has(after)) return true;
    if (words.AMBIGUOUS_NAMES.has(text) && words.COMPANY.has(before)) return true;
    if (words.TOWARDS.has(text)) {
      isInPlace = !words.PERSONAL.has(before);
      return false;
    }
    if (words.JOINERS.has(text) || words.PLACE_PREFIXES.has(text)) return false;
    if (suspects.has(text)) return true;
    if (!isUnusual(word)) {
      isInPlace = false;
      return false;
    }
    if (echoes.has(text) && !words.TOWARDS.has(before) && !words.PLACE_PREFIXES.has(before)) return true;
    return word.isPossessive || !(isBesidePlace || (isInPlace && !words.NAMES.has(text)));
  });
}
