import { wordSet } from "../../../text/dictionary.js";
import { fold, unstretched, wordsOf } from "../../../text/normalise.js";
import { kindOf } from "./ordinary-words.js";

const TITLED = /\b(?:(?:[Mm]rs?|Ms|[Dd]r|Prof|Miss|Aunti?e?|Uncle)\.? \p{Lu}\p{Ll}|mrs?\.? [a-z]{3})/u;
const RELATIONS =
  "friend|mate|boss|manager|colleague|coworker|neighbou?r|flatmate|roommate|sister|brother|cousin|niece|nephew|son|daughter";
/** Places in a sentence that only a person fills. */
const PERSON_SLOT = new RegExp(
  [
    String.raw`\b(?:[Mm]y|[Hh]is|[Hh]er|[Oo]ur|[Yy]our|ur) (?:${RELATIONS}),? (\p{L}{3,20})`,
    String.raw`\b(\p{Lu}\p{Ll}{2,20}) (?:said|told|texted|asked|got|and (?:I|me))\b`,
    String.raw`\b(\p{L}{3,20}) (?:has work|texted|from work)\b`,
  ].join("|"),
  "gu",
);
const GIVES_NAME = /\b(?:(?:his|her) name(?:['’]?s| is| was)|named (?:him|her))\b/i;
const ASKS_NAME = /\bwhat(?:['’]?s| is| was) (?:his|her) name\b/i;
const ASKS_WHO = /^(?:(?:and|so|but|wait) )?who(?:['’]?s|se)?\b/im;
/** Not in the dictionary, and nobody's name. */
const TEXTING = wordSet(`
  urs obv obvs tmrw tmr rly ppl abt atm dw ofc smth sth thru til wat wot sry soz tbf bday ive hes shes theyre theres whos
  doesnt wasnt werent arent hasnt couldnt wouldnt shouldnt youve youll theyll weve itll thatll aint
`);

/** True if a bubble names somebody who is in no list: a word that the dictionary lacks, standing where a person would. */
export function namesStranger(text: string, asked: string): boolean {
  const isUnknown = (word: string): boolean =>
    /^[a-z]{3,}$/.test(word) && !TEXTING.has(word) && [word, unstretched(word)].every((one) => kindOf(one) === "name");
  if (TITLED.test(text) || GIVES_NAME.test(text) || ASKS_NAME.test(asked)) return true;
  if (ASKS_WHO.test(asked) && wordsOf(text).some(isUnknown)) return true;
  return [...text.matchAll(PERSON_SLOT)].some(([, ...slots]) => isUnknown(fold(slots.join(""))));
}
