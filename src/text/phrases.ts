// What every rule shares: one spelling for a text however it was typed, and a short way to write phrases over it.
import { bare } from "./normalise.js";

/** `written=meant`, with `_` for a space. */
const SPELLINGS = new Map(
  `u=you ya=you yu=you r=are ru=are_you ur=your urself=yourself wanna=want_to wana=want_to gonna=going_to gunna=going_to
  gona=going_to imma=im_going_to ima=im_going_to gotta=got_to tryna=trying_to lemme=let_me gimme=give_me cannot=cant
  pls=please plz=please plss=please rn=right_now tmrw=tomorrow tmr=tomorrow tomoz=tomorrow tonite=tonight 2nite=tonight
  bf=boyfriend gf=girlfriend hubby=husband mom=mum moms=mums mommy=mum mummy=mum mam=mum daddy=dad w=with ppl=people
  sum1=someone some1=someone somebody=someone somebodys=someones everybody=everyone noone=nobody abt=about bc=because
  cuz=because coz=because rly=really realy=really wud=would wouldve=would_have myslef=myself mysef=myself meself=myself
  myselff=myself kil=kill k1ll=kill kiling=killing d1e=die anymor=anymore wya=where_are_you wheres=where_is
  hosptial=hospital hospitol=hospital ambulence=ambulance emergancy=emergency siezure=seizure dieing=dying`
    .split(/\s+/)
    .map((pair) => pair.replaceAll("_", " ").split("=") as [string, string]),
);

const CONTRACTIONS = new Map(
  `i_am=im i_will=ill i_would=id you_are=youre he_is=hes she_is=shes it_is=its that_is=thats there_is=theres
  they_are=theyre do_not=dont does_not=doesnt did_not=didnt can_not=cant will_not=wont is_not=isnt would_not=wouldnt
  my_self=myself any_more=anymore no_one=nobody want_2=want_to`
    .split(/\s+/)
    .map((pair) => pair.replaceAll("_", " ").split("=") as [string, string]),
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
    .replace(/ß/g, "ss")
    .replace(/([a-z])\1{2,}/g, "$1");
  const words = (marked.match(/[a-z0-9]+|[.,?]/g) ?? []).map((word) => SPELLINGS.get(word) ?? word);
  return ` . ${words.join(" ")} . `.replace(CONTRACTIBLE, (pair) => CONTRACTIONS.get(pair) ?? pair);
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
 * A test of `plain` text for any of these phrases: one regular expression a line, matching whole words.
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
