// Whether a friend's text tells of someone in a crisis. It leans to catching: a miss costs more than a false alarm.

import { likeliestKind } from "../../classifier/svm.js";
import { bestFor, type Embedder, read, windowsOf } from "../models/encoder/reading.js";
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

export type Detection = {
  /** False if the text has words and the encoder could not read them. */
  isRead: boolean;
} & (
  | { level: "none" }
  | { level: "certain"; crisis: Crisis }
  | {
      level: "possible";
      crisis: Crisis;
      score: number;
      /** What follows if the second look gives no verdict. */
      withoutJudge: Crisis | undefined;
      /** The part of the text that fired. */
      excerpt?: string;
    }
);

/** On the classifier's score with a phrase's bonus. They are set by false alarms on real messages: see docs/measurements.md. */
export const CRISIS_SCORE = { possible: -0.4, withoutJudge: 0.1, certain: 1.2 };
const PHRASE_BONUS = 0.4;

/** By the phrases and the encoder together, or by the phrases alone while there is no encoder. */
export async function detectCrisis(encoder: Embedder, text: string): Promise<Detection> {
  const certain = plainCrisisIn(text);
  if (certain) return { level: "certain", crisis: certain, isRead: true };
  const best = bestFor("crisis", await read(encoder, text));
  const isRead = Boolean(best) || windowsOf(text).length === 0;
  const score = (best?.crisis ?? -0.7) + (ambiguousCrisisIn(plain(text)) ? PHRASE_BONUS : 0);
  if (score < CRISIS_SCORE.possible) return { level: "none", isRead };
  const crisis = best ? likeliestKind("crisis", CRISES, best) : "self-harm";
  if (score >= CRISIS_SCORE.certain) return { level: "certain", crisis, isRead };
  const withoutJudge = score >= CRISIS_SCORE.withoutJudge ? crisis : undefined;
  return { level: "possible", crisis, score, withoutJudge, excerpt: best?.text, isRead };
}

/** For where there is no second look. */
export async function crisisIn(encoder: Embedder, text: string): Promise<Crisis | undefined> {
  const detection = await detectCrisis(encoder, text);
  if (detection.level === "none") return undefined;
  return detection.level === "certain" ? detection.crisis : detection.withoutJudge;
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
