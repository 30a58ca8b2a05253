// What a text is about, by its words.
import { wordSet } from "./dictionary.js";
import { unstretched, wordsOf } from "./normalise.js";

const COMMON = wordSet(
  `a about after all also am an and any are as at back be been before but by can could did do doing dont down for from get
  going got had has have he her here him his how i if im in into is it ive just like me more much my no not now of off oh
  ok on one or our out over really she so some still that the their them then there they thi to today too u up ur us very
  was we went were what when where which who why will with would yeah yes yesterday you your youre`,
);

/** Words and emoji, with "heyyy" as "hey", "what's" as "what" and "dogs" as "dog". */
export function stemsOf(text: string): string[] {
  return wordsOf(text).map((word) => unstretched(word).replace(/(?<=...)s$/, ""));
}

/** The words that say what a text is about, with "walked" and "walking" as "walk". */
export function subjectWords(text: string): Set<string> {
  const words = stemsOf(text).filter((word) => !COMMON.has(word));
  return new Set(words.map((word) => word.replace(/(?<=...)(ing|ed|e)$/, "")));
}

/** "not great" has every word of "great". */
export function isNegated(text: string): boolean {
  return stemsOf(text).some((word) =>
    /^(?:not?|never|nothing|(?:do|doe|did|is|are|wa|ca|wo|ai|have|ha)s?nt)$/.test(word),
  );
}

/** The items that share at least `least` subject words with a text, those that share most first. */
export function sharingWords<Item>(text: string, items: Item[], textOf: (item: Item) => string, least = 1): Item[] {
  const wanted = subjectWords(text);
  return items
    .map((item) => ({ item, shared: [...subjectWords(textOf(item))].filter((word) => wanted.has(word)).length }))
    .filter(({ shared }) => shared >= least)
    .sort((a, b) => b.shared - a.shared)
    .map(({ item }) => item);
}

/**
 * One line with no brackets or direction controls, so that words from outside cannot pass for another line or a tag
 * of a prompt, nor reverse the text around them.
 */
export function oneLine(text: string): string {
  return text
    .replace(/\p{Bidi_Control}/gu, "")
    .replace(/[\s\p{Cc}[\]]+/gu, " ")
    .trim();
}
