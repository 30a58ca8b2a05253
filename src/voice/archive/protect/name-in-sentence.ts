import { wordSet } from "../../../text/dictionary.js";
import { fold } from "../../../text/normalise.js";
import type { WordKind } from "./ordinary-words.js";

const GREETING =
  /(?:^|[^\p{L}])(?:he+y+|hi+|hiya|hello+|yo+|oi|morning|night|goodnight|bye+|thanks|thank you|thx|ty|cheers|sorry|congrats|birthday|welcome|luck|ok|okay|dear)[ ,]+$/iu;
const CLAUSE_END = /^\s*(?:$|[,.!?…:;)]|\p{Extended_Pictographic}|x+$)/u;
const BEFORE_A_PERSON = wordSet(
  "with w tell told ask asked asking call called text texted invite invited met saw seen meet meeting",
);
const TO_A_PERSON = /\b(?:g[ai]ve|[sl]en[dt]|talk(?:ed|ing)?|spoke|speak|said|say hi)(?: it| them| that)? to $/i;
const AFTER_A_PERSON =
  /^(?:['’]s\b| (?:said|says|told|tells|asked|asks|thinks|wants|texted|called|came|went|and (?:i|me))\b)/i;
const AFTER_A_SUBJECT = /^ (?:is|was|has|had|did|does|just|can|and|will|isn['’]?t|didn['’]?t|doesn['’]?t|won['’]?t)\b/i;
const DETERMINER = /\b(?:the|a|an|my|your|his|her|our|their|this|that|no|some|of|free|last|next) $/i;

export function isCapitalised(token: string): boolean {
  return /^\p{Lu}\p{Ll}/u.test(token);
}

/** Whether a word that is in somebody's name means that person here. */
export function readsAsName(kind: WordKind, token: string, before: string, after: string): boolean {
  if (kind === "role" || /^['’]t\b/i.test(after)) return false;
  if (kind === "name") return true;
  const startsSentence = /(?:^|[.!?…:"“\p{Extended_Pictographic}])\s*$/u.test(before);
  const isMonth =
    /^(?:april|may|june|august)$/i.test(token) &&
    (/(?:\b(?:in|of|since|until|till|early|late|mid|next|last|this|by)|\d(?:st|nd|rd|th)?) $/i.test(before) ||
      /^ \d/.test(after));
  if (isMonth) return false;
  if (isCapitalised(token) && !startsSentence) return true;
  if (kind === "word" || DETERMINER.test(before)) return false;
  return (
    AFTER_A_PERSON.test(after) ||
    (startsSentence && (AFTER_A_SUBJECT.test(after) || /^,/.test(after))) ||
    (GREETING.test(before) && CLAUSE_END.test(after)) ||
    BEFORE_A_PERSON.has(fold(/(\p{L}+)\/? $/u.exec(before)?.[1] ?? "")) ||
    TO_A_PERSON.test(before) ||
    (/\b(?:me and|is|was|did) $/i.test(before) && /^ (?:coming|going|there|here|say|tell|are|went)\b/i.test(after))
  );
}

/** The bubble around a name, joined up, if the name only addressed somebody. */
export function withoutVocative(before: string, after: string): string | undefined {
  const endsClause = CLAUSE_END.test(after);
  const opensQuestion = /^ (?:how|what|where|when|are you|do you|did you|can you|you|i)\b/i.test(after);
  if (
    (GREETING.test(before) && (endsClause || opensQuestion)) ||
    (/^[^,]*, $/.test(before) && /^[.!?]*$/.test(after))
  ) {
    return `${before.replace(/[ ,]+$/, "")}${after}`;
  }
  if (before !== "") return undefined;
  if (/^[!?]+$/.test(after)) return "";
  return /^[,!]+ (?!and\b)(.+)$/.exec(after)?.[1];
}
