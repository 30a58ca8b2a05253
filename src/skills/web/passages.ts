import MiniSearch from "minisearch";
import { estimateTokenCount } from "tokenx";
import { wordsOf as foldedWords } from "../../text/normalise.js";
import { printable } from "./text.js";

/** Up to 700 characters, ending with a line or a sentence if one ends late enough, or else with a word. */
const PASSAGE = /.{1,700}$|.{300,699}(?:\n|[.!?](?= )|。)|.{300,699}\s|.{1,700}/gsu;
/** A fuzzy search is slow over very long words. */
const LONGEST_WORD = 30;

/** Words to search by, so "l'église" holds "eglise". */
export function wordsOf(text: string): string[] {
  return foldedWords(text.replace(/['’]/g, " ")).map((word) => word.slice(0, LONGEST_WORD));
}

/** The parts of a text that bear most on `wanted`, in their own order, within `tokens`. A gap is marked with "…". */
export function passagesAbout(text: string, wanted: string, tokens: number): string {
  const passages = printable(text).match(PASSAGE) ?? [];
  // Only words that begin like a wanted one are indexed, which keeps a long page quick.
  const beginnings = new Set(wordsOf(wanted).map((word) => word.slice(0, 3)));
  const index = new MiniSearch({
    fields: ["text"],
    tokenize: wordsOf,
    processTerm: (word) => beginnings.has(word.slice(0, 3)) && word,
  });
  index.addAll(passages.map((text, id) => ({ id, text })));
  const matches = index.search(wanted, { prefix: (word) => word.length > 3, fuzzy: (word) => word.length > 5 && 1 });

  // The opening says what the text is. With room to spare, what follows it is the best guess.
  const chosen = new Set<number>();
  let room = tokens;
  for (const id of new Set<number>([0, ...matches.map(({ id }) => id), ...passages.keys()])) {
    room -= estimateTokenCount(passages[id] ?? "");
    if (room < 0) break;
    chosen.add(id);
  }
  const inOrder = [...chosen].sort((a, b) => a - b);
  return inOrder
    .map((id) => (id === 0 || chosen.has(id - 1) ? "" : "\n…\n") + (passages[id] ?? ""))
    .join("")
    .trim();
}
