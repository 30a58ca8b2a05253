import MiniSearch from "minisearch";
import { subjectWords, tokenize } from "./words.js";

export interface Closest<Item> {
  /** Every item that shares a word with the text, best first. */
  ranked(text: string): Item[];
  /** Only those that are about the same thing, and about as close as the best. */
  close(text: string): Item[];
}

const NEARLY_AS_CLOSE = 0.8;

/** Searches a short list by the words that each item shares with a text. */
export function closestOf<Item>(items: Item[], textOf: (item: Item) => string): Closest<Item> {
  const index = new MiniSearch({ fields: ["text"], tokenize });
  index.addAll(items.map((item, id) => ({ id, text: textOf(item) })));

  function search(text: string): { item: Item; score: number }[] {
    const words = [...new Set(tokenize(text))].slice(0, 40);
    const found = index.search(words.join(" ")).map(({ id, score, terms }) => {
      const item = items[id] as Item;
      // "i lost the job" shares three words with "i got the job", so what an item says besides counts against it.
      return { item, score: (score * terms.length) / new Set(tokenize(textOf(item))).size };
    });
    return found.sort((a, b) => b.score - a.score);
  }

  return {
    ranked: (text) => search(text).map(({ item }) => item),
    close(text) {
      const subjects = subjectWords(text);
      const isAboutTheSame = (item: Item): boolean => {
        const own = [...subjectWords(textOf(item))];
        return own.length === 0 ? subjects.size <= 1 : own.some((word) => subjects.has(word));
      };
      const found = search(text).filter(({ item }) => isAboutTheSame(item));
      return found.filter(({ score }) => score >= NEARLY_AS_CLOSE * Number(found[0]?.score)).map(({ item }) => item);
    },
  };
}
