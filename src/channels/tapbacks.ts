// A tapback in any language: a few words from the phone, around the whole of an earlier message in quotation marks.

import { isInDictionary, wordSet } from "../text/dictionary.js";
import { fold } from "../text/normalise.js";

const QUOTE_MARK = /["“”„«»‘’‚'‹›「」『』״]/g;
/** The most that a phone writes on either side of the quotation. */
const LONGEST_FRAME = 50;
const MOST_WORDS = 8;
/** A long message is cut short, but not to less than this. */
const SHORTEST_CUT = 10;

/** Words of somebody who quotes a message to talk about it. A phone speaks of nobody, and asks nothing. */
const OWN_WORDS = wordSet(`
  i im me my we you u your ur he she they it its is was are were not no yes yeah ok okay so but and or if the this that
  what whats wdym why who how when which say says said saying mean means meant wrote told define just still only like love
  sure well oh ah aw wow hmm lol lmao omg ugh huh right really as about for with re ooh nice thanks sorry indeed then
  yo tú tu dijiste dices dije dice dijo qué que cómo como pero pues sí você vc eu disse falou mas
  je dit dis quoi pourquoi comment mais oui ich du sagst sagtest gesagt meinst heißt wieso warum aber ja
  detto dici cosa perché ma ik jij zei zegt bedoel wat maar jeg jag sa sagde sier mener menar hva hvad vad men
  ty mówisz czemu ale sen dedin demek ama я ты сказал сказала что почему но
`);
const OWN_MARKS = /[?!,;¿¡？！，、؟…]|\.\.|\b(?:ha|ja|he){2,}|[你我说說吗嗎]|って|言っ|라고|라니/iu;

/** What a text would be quoting, if it is a tapback. A phone's own words may be in quotation marks too, so there can be several. */
export function tapbackQuotes(given: string): string[] {
  if (given.search(QUOTE_MARK) === -1) return [];
  const text = given.replace(/[\p{Cf}\uFFFC]/gu, "").trim();
  const marksFrom = (start: number): number[] =>
    [...text.slice(start, start + LONGEST_FRAME).matchAll(QUOTE_MARK)].map(({ index }) => start + index);
  const ends = marksFrom(Math.max(text.length - LONGEST_FRAME, 0));
  return marksFrom(0).flatMap((open) =>
    ends
      .filter((close) => close > open + 1 && isFrame(text.slice(0, open + 1), text.slice(close)))
      .map((close) => text.slice(open + 1, close)),
  );
}

/** `before` ends with the opening mark, and `after` starts with the closing one. */
function isFrame(before: string, after: string): boolean {
  // A mark that touches a word on the outside is an apostrophe.
  if (/[\p{Ll}\p{Lu}].$/u.test(before) || /^['’]\p{Ll}/u.test(after)) return false;
  if (/^[\p{Ll}"']|\n/u.test(before + after) || /\. /.test(before)) return false;
  if (/^(?:No m|M)e (?:gusta|encanta) .$/.test(before) && after.length === 1) return true;
  // The name of the reaction, as in `Ha aggiunto “Mi piace” a`, may be any words.
  const frame = [before.slice(0, -1), after.slice(1)].map((side) => side.replace(/[“„«「].*[”“»」]/, "")).join(" ");
  const words = frame.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];
  if (words.length === 0 || words.length > MOST_WORDS) return false;
  if (OWN_MARKS.test(frame) || words.some((word) => OWN_WORDS.has(word))) return false;
  // In English a phone says what was done, as in "Liked". "Adore" is French.
  return /ed$|^adore$/.test(String(words[0])) || !words.every(isInDictionary);
}

/** Whether one of `quotes` is this message, or its start with an ellipsis. */
export function isQuoted(message: string, quotes: string[]): boolean {
  const whole = quoteKey(message);
  return quotes.some((quote) => {
    const quoted = quoteKey(quote);
    const isCut = quoted.length >= SHORTEST_CUT && /(?:…|\.\.\.)\s*$/.test(quote);
    return quoted !== "" && (isCut ? whole.startsWith(quoted) : whole === quoted);
  });
}

/** Accents, punctuation and spaces are respelled on the way through SMS. */
function quoteKey(text: string): string {
  return fold(text).replace(/[\p{P}\s\uFFFC]/gu, "");
}
