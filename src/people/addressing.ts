// What a message in a group asks of the stand-in, if anything.

import { LANGUAGES } from "../../classifier/language.js";
import { asksToForget } from "../delivery/inbox/keywords.js";
import { fillNotice } from "../text/prompts.js";

/** The others hold or change what is one person's own. */
export const GROUP_SKILLS = ["human", "pic", "lookup", "source"];

const OUR_COMMAND = new RegExp(
  `^/(?:${[...GROUP_SKILLS, "forget", "help", "stop", "start"].join("|")})(?:[\\s.!?]|$)`,
  "i",
);
/** These count as a name only where somebody is plainly being spoken to. */
const ALSO_A_WORD =
  /^(?:me|will|may|mark|bill|art|rose|grace|hope|joy|pat|sue|rob|jack|frank|chase|max|dawn|june|april|summer|faith|guy|ray|drew|sky|an|so)$/i;
const FORGET_ME =
  /^(?:please |pls )?(?:forget|delete|erase) (?:me|my (?:words|messages|texts|data)|(?:what|everything|all) i(?:['’]ve| have)? (?:said|wrote|written|sent))(?: here)?(?:,? please)?\W*$/i;

function namePattern(ownerName: string): string {
  const [first = ""] = ownerName.split(" ");
  const spelled = [ownerName, first].map((name) => name.replace(/[^\p{L}\p{N} ]/gu, "."));
  // Chinese and Japanese put no space around a name.
  const edge = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(first) ? "[a-z]" : "[\\p{L}\\p{N}_]";
  return `(?<!${edge})(?:${spelled.join("|")})(?!${edge})`;
}

export function namesUs(text: string, ownerName: string): boolean {
  const name = namePattern(ownerName);
  const isAWord = ALSO_A_WORD.test(ownerName.split(" ")[0] ?? "");
  const spokenTo = `(?:@|\\b(?:hey|hi|yo|oi|ok) )${name}|^${name}\\s*(?:[,:!?]|$)|, ${name}\\W*$`;
  return OUR_COMMAND.test(text.trim()) || new RegExp(isAWord ? spokenTo : name, "iu").test(text.trim());
}

/** "@robin_bot stop" and "stop, Robin!" as "stop". */
export function withoutOurName(text: string, ownerName: string): string {
  const name = `(?:@\\w+|@?${namePattern(ownerName)})`;
  return text.trim().replace(new RegExp(`^(?:hey |ok )?${name}[\\s,:]*|[\\s,]+${name}[.!?]{0,9}$`, "giu"), "");
}

/** Only the plain words count. Among friends, "cancel", "end" and "yes" are talk. */
export function groupKeyword(words: string): "stop" | "start" | "help" | undefined {
  return /^\/?(stop|start|help)[.!]*$/i.exec(words)?.[1]?.toLowerCase() as "stop" | "start" | "help" | undefined;
}

export function asksToForgetOwnWords(words: string): boolean {
  return asksToForget(words) || FORGET_ME.test(words.replace(/^\//, ""));
}

let openings: RegExp | undefined;

/** Whether this is another stand-in saying what it is. */
export function isADisclosure(text: string): boolean {
  openings ??= new RegExp(
    `^(?:${LANGUAGES.map((language) => fillNotice("disclosure", language, { name: "NAME" }).split(". ")[0])
      .join("|")
      .replaceAll("NAME", ".{1,60}")
      .replaceAll("'", "['’]")})\\. `,
  );
  return openings.test(text);
}
