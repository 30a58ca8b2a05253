import { isInDictionary, isOrdinaryWord, isRarerWord } from "../../../text/dictionary.js";
import { isSmallTalk } from "../../small-talk.js";

/** A long word that is handed over rather than used: it starts a bubble, or follows "its", "try" or the like. */
const OFFERED =
  /(?:^|\b(?:it['’]?s|is|try|it to|ya|yeah|pass|user) |[:=] ?)["“']?([a-z]{9,40})(?=["”']?(?:$|[,.!]| (?:now|then|lol|same|i think)\b))/gim;
const SHORTEST_PART = 3;
/** Compounds that are newer than the dictionary. */
const EVERYDAY = /^(?:every|any|some|never|what|thank|good|face|snap|you|java|play|over|under|super)/;

/** Whether a text gives a password or a handle that is made of words run together, such as "otterspaghetti". */
export function hasMadeUpWord(text: string): boolean {
  return [...text.matchAll(OFFERED)].some(([, word = ""]) => isRunTogether(word.toLowerCase()));
}

function isRunTogether(word: string): boolean {
  if (isSmallTalk(word) || EVERYDAY.test(word) || isInDictionary(word) || isRarerWord(word)) return false;
  const starts = [0];
  for (let end = SHORTEST_PART; end <= word.length; end++) {
    if (starts.some((start) => end - start >= SHORTEST_PART && isOrdinaryWord(word.slice(start, end))))
      starts.push(end);
  }
  return starts.at(-1) === word.length;
}
