import MiniSearch from "minisearch";

/** Ranks a short list by the words that each item shares with a text. Best first; items that share none are left out. */
export function closestOf<Item>(items: Item[], textOf: (item: Item) => string): (text: string) => Item[] {
  const index = new MiniSearch({ fields: ["text"], tokenize });
  index.addAll(items.map((item, id) => ({ id, text: textOf(item) })));
  const byWording = new Map(items.map((item) => [tokenize(textOf(item)).join(" "), item]));

  return (text) => {
    const words = [...new Set(tokenize(text))].slice(0, 40);
    const found = index.search(words.join(" ")).map(({ id }) => items[id] as Item);
    const exact = byWording.get(tokenize(text).join(" "));
    return exact ? [exact, ...found.filter((item) => item !== exact)] : found;
  };
}

/** Lower-case words and emoji, with "heyyy" as "hey", "what's" as "what" and "dogs" as "dog". */
function tokenize(text: string): string[] {
  const plain = text
    .toLowerCase()
    .replace(/['’]/g, "")
    .replace(/(\p{L})\1{2,}/gu, "$1");
  return (plain.match(/[\p{L}\p{N}]+|\p{Extended_Pictographic}/gu) ?? []).map((word) => word.replace(/(?<=...)s$/, ""));
}
