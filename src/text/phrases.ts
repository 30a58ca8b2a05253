// The phrase language: one spelling for a text however it was typed, and a short way to write phrases over it.
import { bare, wordsOf } from "./normalise.js";
import { respell, tableOf } from "./spellings.js";

const CONTRACTIONS = tableOf(
  `i_am=im i_will=ill i_would=id you_are=youre he_is=hes she_is=shes it_is=its that_is=thats there_is=theres
  they_are=theyre do_not=dont does_not=doesnt did_not=didnt can_not=cant will_not=wont is_not=isnt would_not=wouldnt
  my_self=myself any_more=anymore no_one=nobody want_2=want_to`,
);
const CONTRACTIBLE = new RegExp(`(?<= )(?:${[...CONTRACTIONS.keys()].join("|")})(?= )`, "g");

/** Folded words with slang spelled out, one space apart. The only marks left are `.` `,` and `?`, each as a word. */
export function plain(text: string): string {
  const marked = bare(text)
    .replace(/[$€£]/g, " dollars ")
    .replace(/[😂🤣😆😹]/gu, " . lol . ")
    .replace(/\ba[.]i\b[.]?/g, "ai")
    .replace(/\ba ?& ?e\b/g, "hospital")
    .replace(/(\d)[.,:](?=\d)/g, "$1")
    .replace(/[!;:\n\r…—()]| - |\p{Extended_Pictographic}/gu, ".")
    .replace(/ß/g, "ss");
  const words = (marked.match(/[a-z0-9]+|[.,?]/g) ?? []).map(respell);
  return ` . ${words.join(" ")} . `.replace(CONTRACTIBLE, (pair) => CONTRACTIONS.get(pair) ?? pair);
}

/**
 * For rules that must miss nothing: the respelled words of any script, and emoji, with no marks to break a phrase and
 * no contractions made. A last "z" is read as a plural, as in "medz".
 */
export function unpunctuated(text: string): string {
  return ` ${wordsOf(text).map(respell).join(" ")} `.replaceAll("z ", "s ");
}

/** Stands for the owner's name in a phrase. */
export const OWNER = "_owner";

/** `plain` text with the owner's whole name, or their first, marked. */
export function markOwner(plainText: string, name: string): string {
  const words = plain(name).match(/\w+/g);
  return words
    ? plainText.replace(new RegExp(` (?:${words.join(" ")}|${words[0]})(?= )`, "g"), ` ${OWNER}`)
    : plainText;
}

/** Alternatives for use inside a phrase: `anyOf("mum, best friend")`. */
export function anyOf(list: string): string {
  return `(?:${list.trim().split(/,\s+/).join("|")})`;
}

/**
 * A test of `plain` or `unpunctuated` text for any of these phrases: one regular expression a line, matching whole words.
 * ` ~ ` skips up to three words, and `^` and `$` are a clause's edges. Every repeat is bounded, so time is linear.
 */
export function phrases(template: TemplateStringsArray, ...parts: string[]): RegExp {
  const source = String.raw(template, ...parts)
    .trim()
    .split(/\s*\n\s*/)
    .join("|")
    .replaceAll(" ~ ", "(?: \\w+){0,3} ")
    .replace(/(?<!\[)\^/g, "(?<=[.,?] )")
    .replaceAll("$", "(?= [.,?])");
  return new RegExp(` (?:${source})(?= )`);
}

/**
 * The same phrases, grouped by first letter. V8 tries alternatives one by one, so a list of hundreds runs several times
 * faster. Where two phrases start at one word, the other may now be the match, so this is not for `remover`.
 */
export function indexed(list: RegExp): RegExp {
  let depth = 0;
  const lines = list.source.slice(" (?:".length, -")(?= )".length).replace(/\\.|\[.*?\]|[()|]/g, (mark) => {
    depth += Number(mark === "(") - Number(mark === ")");
    return mark === "|" && depth === 0 ? "\n" : mark;
  });
  const byLetter = new Map<string, string[]>();
  for (const line of lines.split("\n")) {
    // "(?:a|b) c" is filed as "a c" and as "b c".
    const [, openings, rest] = /^\(\?:([\w |?]+)\)( .*)$/.exec(line) ?? [];
    for (const phrase of openings?.split("|").map((opening) => opening + rest) ?? [line]) {
      const letter = /^[a-z](?![?*+{])/.exec(phrase)?.[0] ?? "";
      byLetter.set(letter, [...(byLetter.get(letter) ?? []), phrase.slice(letter.length)]);
    }
  }
  const groups = [...byLetter].map(([letter, rests]) => `${letter}(?:${rests.join("|")})`);
  return new RegExp(` (?:${groups.join("|")})(?= )`);
}

/** Takes harmless phrases out of `plain` text, so that they neither count nor hide what stands beside them. */
export function remover(harmless: RegExp): (text: string) => string {
  const everywhere = new RegExp(harmless, "g");
  return (text) => text.replace(everywhere, " _");
}

/** Family and partners, with or without the "s" of "dad's". */
export const KIN = `${anyOf(`
  (?:step ?)?(?:mum|dad|mother|father|brother|sister|son|daughter|parent), husband, wife, partner, boyfriend, girlfriend,
  fiancee?, ex, uncle, aunt, auntie, aunty, cousin, niece, nephew, gran, granny, grandma, grandpa, grandd?ad,
  grand(?:mother|father), nan, nana, papa, mama, sis, baby, kid, child, toddler, roommate, flatmate, housemate
`)}s?`;
