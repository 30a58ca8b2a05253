import MiniSearch from "minisearch";
import { isNegated, stemsOf, subjectWords } from "../text/subjects.js";

const FILLER = new Set(
  stemsOf("a an the so just really very oh ok and hey hi lol haha omg btw please pls today 🙂 😊 😀 😂 🎉"),
);

export interface Closest<Item> {
  /** Every item that shares a word with the text, best first. */
  ranked(text: string): Item[];
  /** Only those that say the same in nearly the same words, and are about as close as the best. */
  close(text: string): Item[];
}

const NEARLY_AS_CLOSE = 0.8;
const SHARED_WORDS = 0.6;

/** One word more can turn a text into bad news, and so can "he" for "i". So the text may add nothing but filler. */
function saysTheSame(text: string, known: string): boolean {
  const [words, own] = [new Set(stemsOf(text)), new Set(stemsOf(known))];
  const added = [...words].filter((word) => !own.has(word));
  const subjects = subjectWords(text);
  return (
    added.every((word) => FILLER.has(word)) &&
    words.size - added.length >= SHARED_WORDS * own.size &&
    isNegated(text) === isNegated(known) &&
    [...subjectWords(known)].filter((word) => !subjects.has(word)).length <= (subjects.size > 1 ? 1 : 0)
  );
}

/** Searches a short list by the words that each item shares with a text. */
export function closestOf<Item>(items: Item[], textOf: (item: Item) => string): Closest<Item> {
  const index = new MiniSearch({ fields: ["text"], tokenize: stemsOf });
  index.addAll(items.map((item, id) => ({ id, text: textOf(item) })));

  function search(text: string): { item: Item; score: number }[] {
    const words = [...new Set(stemsOf(text))].slice(0, 40);
    const found = index.search(words.join(" ")).map(({ id, score, terms }) => {
      const item = items[id] as Item;
      // "i lost the job" shares three words with "i got the job", so what an item says besides counts against it.
      return { item, score: (score * terms.length) / new Set(stemsOf(textOf(item))).size };
    });
    return found.sort((a, b) => b.score - a.score);
  }

  return {
    ranked: (text) => search(text).map(({ item }) => item),
    close(text) {
      const found = search(text).filter(({ item }) => saysTheSame(text, textOf(item)));
      return found.filter(({ score }) => score >= NEARLY_AS_CLOSE * Number(found[0]?.score)).map(({ item }) => item);
    },
  };
}
