import { isSmallTalk } from "../../small-talk.js";
import { loadWords } from "./ordinary-words.js";

/** A long word that is handed over rather than used: it starts a bubble, or follows "its", "try" or the like. */
const OFFERED =
  /(?:^|\b(?:it['’]?s|is|try|it to|ya|yeah|pass|user) |[:=] ?)["“']?([a-z]{9,40})(?=["”']?(?:$|[,.!]| (?:now|then|lol|same|i think)\b))/gim;
const SHORTEST_PART = 3;
/** Compounds that are newer than the dictionary. */
const EVERYDAY = /^(?:every|any|some|never|what|thank|good|face|snap|you|java|play|over|under|super)/;

/** Gives a test for a password or a handle that is made of words run together, such as "otterspaghetti". */
export function madeUpWordFinder(): (text: string) => boolean {
  const common = loadWords([10, 20, 35]);
  let rare: Set<string> | undefined;

  function isRunTogether(word: string): boolean {
    if (common.has(word) || isSmallTalk(word) || EVERYDAY.test(word)) return false;
    rare ??= loadWords([40, 50, 55, 60]);
    if (rare.has(word)) return false;
    const starts = [0];
    for (let end = SHORTEST_PART; end <= word.length; end++) {
      const parts = starts.map((start) => word.slice(start, end)).filter((part) => part.length >= SHORTEST_PART);
      if (parts.some((part) => common.has(part))) starts.push(end);
    }
    return starts.at(-1) === word.length;
  }
  return (text) => [...text.matchAll(OFFERED)].some(([, word = ""]) => isRunTogether(word.toLowerCase()));
}
