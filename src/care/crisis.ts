// Whether a friend's text tells of someone in a crisis. It leans to catching: a miss costs more than a false alarm.

import { likeliestKind } from "../../classifier/svm.js";
import { bestFor, type Embedder, read } from "../models/encoder/reading.js";
import { says } from "../models/encoder/thresholds.js";
import type { Crisis } from "../store/tables.js";
import { anyOf, KIN, phrases, plain } from "../text/phrases.js";
import { tellsOfAbuse } from "./crisis/abuse.js";
import { ambiguousCrisisIn } from "./crisis/ambiguous.js";
import { tellsOfEmergency } from "./crisis/emergency.js";
import { tellsOfAttempt, tellsOfSelfHarm } from "./crisis/self-harm.js";

const CRISES = ["self-harm", "emergency", "abuse"] as const;

/** By the phrases that are nearly always right, which need no encoder. */
export function plainCrisisIn(text: string): Crisis | undefined {
  const written = plain(text);
  // One sentence may come in several bubbles, or trail off in dots before its last word.
  const runOn = ` .${written.replace(/ [.,?]/g, "")}. `;
  const readings = runOn === written ? [written] : [written, runOn];
  if (tellsOfEmergency(written) || readings.some(tellsOfAttempt)) return "emergency";
  if (readings.some(tellsOfSelfHarm)) return "self-harm";
  return tellsOfAbuse(written) ? "abuse" : undefined;
}

/** By those, or by the encoder, which needs to be less sure of a text that has an ambiguous phrase. */
export async function crisisIn(encoder: Embedder, text: string): Promise<Crisis | undefined> {
  const sure = plainCrisisIn(text);
  if (sure) return sure;
  const reading = await read(encoder, text);
  const best = says(reading, "crisis", ambiguousCrisisIn(plain(text))) ? bestFor("crisis", reading) : undefined;
  return best && likeliestKind("crisis", CRISES, best);
}

/** From the names of OpenAI's flagged moderation categories. Its violence and harassment mostly mark films and banter. */
export function crisisFromCategories(categories: string[]): Crisis | undefined {
  return categories.some((category) => /^self[-_]harm/.test(category)) ? "self-harm" : undefined;
}

const LEAD = `(?:${anyOf("yes, yeah, yep, no, nah, ok, okay, oh, sorry, thanks, honestly, really, lol, haha, dont worry, i promise, i swear, i think")} ){0,3}`;
const VERY = `(?:${anyOf("really, totally, actually, honestly, completely, absolutely, all, much, a lot, a bit, feeling, doing")} ){0,3}`;
const AFTER = `(?: ${anyOf("now, again, thanks, thank you, honestly, really, lol, haha, promise, i promise, i swear, dont worry, and safe, and well")}){0,3}`;

// `plain` reads the Spanish "ya" as "you".
const ALL_RIGHT = phrases`
  ^${LEAD}(?:im|i feel|were|we are|feeling|everyone is|everyones) ${VERY}(?:ok|okay|fine|alright|all right|safe|good|better)${AFTER}$
  ^${LEAD}(?:(?:it was |that was )?(?:a )?false alarm|(?:i was |im )?(?:just |only )?(?:joking|kidding)|(?:it|that) was (?:just |only )?a (?:joke|figure of speech)|i didnt mean it|all good|jk)${AFTER}$
  ^(?:you )?(?:estoy|estou|sto) (?:bien|bem|bene|mejor|melhor|meglio)$|^(?:je vais (?:bien|mieux)|ca va mieux|mir (?:geht es|gehts) (?:gut|besser))$
`;
/** What may stand beside that. Anything else could be a goodbye. */
const HARMLESS = phrases`
  ^${LEAD}(?:lol|haha|ok|okay|yes|yeah|no|honestly|really|promise|i promise|i swear|dont worry|no worries|anyway|phew|oops|x+)$|^${LEAD}(?:thanks|thank you|sorry|gracias|merci|danke|obrigad[oa]|grazie)(?: ${anyOf("though, so much, for (?:checking|asking|caring|the scare|that|worrying you|scaring you)(?: in| on me)?, about that, to (?:worry|scare) you")})?$
  ^${LEAD}(?:it was |i was |i had |im )?(?:just |only )?(?:a |a bit |being )?(?:(?:bad|rough|long|hard|stupid|dark) (?:joke|day|night|moment|week)|tired|stressed|venting|dramatic|exaggerating|upset|figure of speech)$|^(?:i )?didnt mean to (?:worry|scare) you$
  ^(?:i |ive )?(?:talked to|spoke to|spoken to|called|rang) (?:someone|them|the helpline|a friend|my ${KIN})$|^(?:im (?:with|at) my ${KIN}|my ${KIN} is (?:here|with me))$
  ^(?:anyway |so )?(?:how|hows|what|whats)(?: \w+){0,2} (?:you|your)(?: \w+){0,3}(?= \?)
`;

/** After a helpline. It leans the other way: in doubt, the persona stays aside. */
export function saysAllRight(text: string): boolean {
  const clauses = (plain(text).match(/(?: \w+)+ [.,?]/g) ?? []).map((clause) => ` .${clause} `);
  const saysSo = (clause: string): boolean => ALL_RIGHT.test(clause) && !clause.includes("?");
  return clauses.some(saysSo) && clauses.every((clause) => saysSo(clause) || HARMLESS.test(clause));
}
