import { fold, UNSPACED, wordsOf } from "../../../text/normalise.js";
import { memoised, sealWith } from "../../seal.js";
import { loadGivenNames } from "./given-names.js";
import { isCapitalised, readsAsName, withoutVocative } from "./name-in-sentence.js";
import { kindOf } from "./ordinary-words.js";
import { namesStranger } from "./strangers.js";

/** The words of a text, with "Ana's" as "ana" and "s", and "ana92" as "ana" and "92". */
export function piecesOf(text: string): string[] {
  return wordsOf(text.replace(/['’]|(\d+)/g, " $1 "));
}

/** What to remember of a contact's name or a chat's title in order to know it in a text. To be sealed before storing. */
export function nameEntries(label: string): string[] {
  // Of an email address, only what comes before the @ can be a name.
  const words = piecesOf(label.slice(0, 200).replace(/(?<=\S)@\S+/g, "")).filter((word) => /^\p{L}/u.test(word));
  const isPerson = words.some((word) => ["name", "either"].includes(kindOf(word)) || isUnspaced(word));
  const entries = words.map((word) => `part ${word}`);
  for (const [index, word] of words.entries()) {
    if (kindOf(word) !== "role" && (isPerson || words.length === 1)) entries.push(`name ${word}`);
    const next = words[index + 1];
    if (!next) continue;
    const hasRole = [word, next].some((one) => kindOf(one) === "role" && !isUnspaced(one));
    // "will baker" is a name however it is typed, but "pizza place" only with its capitals.
    if (!hasRole) entries.push(`${isPerson && kindOf(word) !== "word" ? "pair" : "title"} ${word} ${next}`);
  }
  return entries;
}

const GREETED =
  /\b(?:[Hh](?:ey+|i|iya|ello)|[Tt]hank(?:s| you)|[Bb]irthday|[Dd]ear),? (\p{Lu}\p{Ll}{2,15})(?= ?(?:$|[,.!?:]|\p{Extended_Pictographic}))/u;

/** The name in "thanks Priya!". Some archives have only numbers for senders, and this is all there is to go on. */
export function greetedName(bubble: string): string | undefined {
  const name = GREETED.exec(bubble)?.[1];
  return name && [fold(name), trimRepeat(fold(name))].every((word) => kindOf(word) === "name") ? name : undefined;
}

const trimRepeat = (word: string): string => word.replace(/(.)\1+$/, "$1");
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");
const isUnspaced = (word: string): boolean => STARTS_UNSPACED.test(word);
/** A word as it was typed, with its capitals and accents. */
const TOKEN = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{Cf}])+`, "gu");

/** Gives a bubble without other people's names, or undefined if one is part of what it says. `asked` is what it answers. */
export function nameRemover({ names, salt }: { names: string[]; salt: string }) {
  const [sealed, seal] = [new Set(names), sealWith(salt)];
  const { mayName, scrub } = nameFinder((entry) => sealed.has(seal(entry)), loadGivenNames());
  return (bubble: string, asked = ""): string | undefined => {
    if (namesStranger(bubble, asked)) return undefined;
    return mayName(piecesOf(bubble)) ? scrub(bubble) : bubble;
  };
}

/**
 * Finds the names that `has` knows, by their `nameEntries`, and these given names. `scrub` cuts out a name that only
 * addresses somebody ("thanks Ana!"), which can leave nothing. Any other has no clean cut, and the result is undefined.
 */
export function nameFinder(has: (entry: string) => boolean, givenNames: ReadonlySet<string> = new Set()) {
  const isGivenName = (word: string): boolean => givenNames.has(word) && kindOf(word) === "name";
  const isKnown = (word: string): boolean => isGivenName(word) || has(`part ${word}`);
  /** The known word that this one spells: "annaaa" and "annas" spell "anna". */
  const knownAs = memoised((word): string => {
    const forms =
      kindOf(word) === "name"
        ? [word, trimRepeat(word), word.replace(/(.)\1{2,}/g, "$1"), word.replace(/(?<=...)s$/, "")]
        : [word];
    return [...new Set(forms)].find((form, index) => (index === 0 || kindOf(form) === "name") && isKnown(form)) ?? "";
  });
  const kindAsName = memoised((word) => (isGivenName(word) || has(`name ${word}`) ? kindOf(word) : "role"));
  const pairing = memoised((pair) => (has(`pair ${pair}`) ? "pair" : has(`title ${pair}`) ? "title" : ""));

  const mayName = (pieces: string[]): boolean =>
    pieces.some((piece, index) => {
      const word = knownAs(piece);
      if (!word) return false;
      const next = knownAs(pieces[index + 1] ?? "");
      return kindAsName(word) !== "role" || (next !== "" && pairing(`${word} ${next}`) !== "");
    });

  /** Where the first name starts and ends. */
  function findName(bubble: string): [number, number] | undefined {
    const tokens = [...bubble.matchAll(TOKEN)];
    for (const [index, token] of tokens.entries()) {
      const word = knownAs(fold(token[0]));
      if (!word) continue;
      const end = token.index + token[0].length;
      const next = tokens[index + 1];
      if (next && next.index - end <= 1) {
        const pair = pairing(`${word} ${knownAs(fold(next[0]))}`);
        if (pair === "pair" || (pair === "title" && isCapitalised(token[0]) && isCapitalised(next[0]))) {
          return [token.index, next.index + next[0].length];
        }
      }
      const [before, after] = [bubble.slice(Math.max(0, token.index - 40), token.index), bubble.slice(end, end + 40)];
      if (readsAsName(kindAsName(word), token[0], before, after)) return [token.index, end];
    }
    return undefined;
  }

  function scrub(bubble: string): string | undefined {
    const found = findName(bubble);
    if (!found) return bubble;
    const rest = withoutVocative(bubble.slice(0, found[0]), bubble.slice(found[1]));
    // "hi Ana, Ben is here" has a second name, and "hi Ana, Ben" a list of them.
    return rest === undefined || findName(rest) ? undefined : rest;
  }
  return { mayName, findName, scrub };
}
