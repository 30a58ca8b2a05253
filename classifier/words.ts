import { bare } from "../src/text/normalise.js";
import { SPELLINGS } from "../src/text/spellings.js";
import { readTable } from "./data-files.js";

/** A WhatsApp text holds at most 4,096 characters. Of a longer burst, the start and the end are read. */
const MOST_CHARACTERS = 8192;

// Links and @names, emoticons made with a letter, words, and the marks that end a clause.
const PIECE =
  /https?:\/\/\S+|@[\w-]+|[:;=]-?[dpos](?!\p{L})|([\p{L}\p{N}]+|\?)|([.!\n])|[,;:()]| - |[–—]|\p{Extended_Pictographic}/gu;

/** Folded words without apostrophes, and three marks: "?", "." for a sentence's end, and "," for a pause. */
function splitWords(text: string): string[] {
  const half = MOST_CHARACTERS / 2;
  const bounded = text.length > MOST_CHARACTERS ? `${text.slice(0, half)}\n${text.slice(-half)}` : text;
  return Array.from(bare(bounded).matchAll(PIECE), ([, word, stop]) => word ?? (stop ? "." : ","));
}

/** Gives a function that replaces each phrase found in the table, longest first. */
function replacer(table: Map<string, string[]>): (words: string[]) => string[] {
  const unfinished = new Set<string>();
  for (const phrase of table.keys()) {
    for (let at = phrase.indexOf(" "); at > 0; at = phrase.indexOf(" ", at + 1)) unfinished.add(phrase.slice(0, at));
  }
  return (words) => {
    const replaced: string[] = [];
    for (let at = 0; at < words.length; ) {
      let phrase = words[at] as string;
      let meaning = table.get(phrase) ?? [phrase];
      let next = at + 1;
      for (let end = next; end < words.length && unfinished.has(phrase); ) {
        phrase += ` ${words[end++]}`;
        const longer = table.get(phrase);
        if (longer) [meaning, next] = [longer, end];
      }
      for (const word of meaning) replaced.push(word);
      at = next;
    }
    return replaced;
  };
}

/**
 * Gives a function that turns a text into the words that a model sees. Slang is spelled out, and words that play one
 * part (today, tonight, lately) become one upper-case class, so that a sentence teaches all its siblings.
 */
export function createWordReader(model: string): (text: string) => string[] {
  const shared = [...SPELLINGS].map(([written, meant]): [string, string[]] => [written, meant.split(" ")]);
  const spelling = new Map([...shared, ...readTable("spelling.txt")]);
  const classes = readTable(model, "word-classes.txt");
  const respell = replacer(spelling);
  const classify = replacer(classes);
  const listed = new Set([...spelling, ...classes].flat(2));

  // "heyyy" is "hey", but "goood" is "good".
  function unstretch(word: string): string {
    if (listed.has(word) || !/(.)\1\1|(.)\2$/.test(word)) return word;
    const doubled = word.replace(/(.)\1{2,}/g, "$1$1");
    const single = word.replace(/(.)\1{2,}/g, "$1");
    const trimmed = word.length > 3 ? doubled.replace(/(.)\1$/, "$1") : doubled;
    return [doubled, single, trimmed].find((form) => listed.has(form)) ?? doubled;
  }

  return (text) => classify(respell(splitWords(text).map(unstretch))).filter((word) => word !== "SKIP");
}
