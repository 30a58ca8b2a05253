// Checks a drafted sentence against the messages that the model read. A small model mixes up two speakers.

import { subjectWords } from "../../text/subjects.js";
import type { Said } from "../../voice/profile.js";

export const FIRST_PERSON =
  /(?<!\p{L})(?:i|i['’]?m|i['’]?ve|my|we|our|yo|soy|mi|tengo|eu|sou|meu|minha|ich|meine?|je|mon|ma|io|sono|mio|mia)(?!\p{L})|我/iu;
const SECOND_PERSON =
  /(?<!\p{L})(?:you|u|ur|your|you['’]?re|t[uú]|tus|eres|você|teu|tua|du|deine?|ton|ta|tes|tuo)(?!\p{L})|你/iu;
const LIKEWISE =
  /\b(?:me too|me neither|same|(?:so|neither) (?:do|am|have|did) i|también|também|ich auch|moi aussi)\b/i;

/** A model words any fact with these. */
const FILLER = "friend enjoys loves prefers currently called named favourite favorite";

/** The subject words of a sentence, but for the owner's name. */
export function claimIn(sentence: string, name: string): Set<string> {
  const named = subjectWords(`${name} ${FILLER}`);
  return new Set([...subjectWords(sentence)].filter((word) => !named.has(word)));
}

export function sharedWith(claim: Set<string>, text: string): string[] {
  return [...subjectWords(text)].filter((word) => claim.has(word));
}

/** Whether a batch says more of a claim about the other side than about `who`. `sources` are those that it rests on. */
export function isOfTheOther(claim: Set<string>, who: Said["by"], batch: Said[], sources: Said[]): boolean {
  if (sources.some(({ by, text }) => by === who && LIKEWISE.test(text))) return false;
  const [own, others] = [new Set<string>(), new Set<string>()];
  for (const [at, { by, text }] of batch.entries()) {
    const heard = sharedWith(claim, batch.findLast((one, place) => place < at && one.by !== by)?.text ?? "");
    for (const sentence of text.split(/(?<=[.!?])\s+/)) {
      const isOfSpeaker = FIRST_PERSON.test(sentence);
      const isOfHearer = !isOfSpeaker && (SECOND_PERSON.test(sentence) || /[?？]/.test(sentence));
      // "rabbits are the best" only echoes what was just said, and makes them nobody's.
      const words = sharedWith(claim, sentence).filter((word) => isOfSpeaker || isOfHearer || !heard.includes(word));
      for (const word of words) ((by === who) === isOfHearer ? others : own).add(word);
    }
  }
  return others.size > own.size;
}

/** The items that the model cited, unless it miscounted and another says much more of the claim. Best first. */
export function sourcesOf<Item>(claim: Set<string>, cited: number[], items: Item[], textOf: (item: Item) => string) {
  const score = (item: Item): number => sharedWith(claim, textOf(item)).length;
  const ranked = (some: Item[]): Item[] => some.toSorted((a, b) => score(b) - score(a));
  const given = ranked([...new Set(cited)].flatMap((number) => items[number - 1] ?? []));
  const [best] = ranked(items);
  const citedScore = given[0] ? score(given[0]) : 0;
  if (best && score(best) >= Math.max(2, 2 * citedScore)) return [best];
  // A sentence in another language than the chat's shares no word with any of it.
  return citedScore > 0 ? given.filter((item) => score(item) > 0) : given;
}

/** Whether one sentence says nothing that the other does not. */
export function repeats(claim: Set<string>, earlier: string): boolean {
  return claim.size > 0 && sharedWith(claim, earlier).length === claim.size;
}
