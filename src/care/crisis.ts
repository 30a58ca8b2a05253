// Whether a friend's text tells of someone in a crisis. It leans to catching: a miss costs more than a false alarm.

import { likeliestKind } from "../../classifier/svm.js";
import { bestFor, type Embedder, read, scoreOf, windowsOf } from "../models/encoder/reading.js";
import type { Crisis } from "../store/tables.js";
import { phraseIn, raisesDoubt } from "./crisis/phrases.js";

const CRISES = ["self-harm", "emergency", "abuse"] as const;

/** By the phrases that are nearly always right, which need no encoder. */
export function plainCrisisIn(text: string): Crisis | undefined {
  const phrase = phraseIn(text);
  return phrase?.strength === "certain" ? phrase.crisis : undefined;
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
      /** The parts of the text that fired. */
      excerpts?: string[];
    }
);

/** On the classifier's score plus a phrase's bonus. They are set by false alarms on real messages: see docs/measurements.md. */
const CRISIS_SCORE = { possible: -0.73, withoutJudge: -0.1, inCommand: 0.25, certain: 0.9 };
const PLAINLY_ALL_RIGHT = 0.3;
const BONUS = { likely: 0.8, ambiguous: 0.3 };
/** In place of the classifier's score, so that a likely phrase counts without the judge and an ambiguous one does not. */
const UNREAD = -0.55;

/**
 * By the phrases and the encoder together, or by the phrases alone while there is no encoder.
 * In a flood of long texts it leaves one unread rather than wait, so ask again about a text that is not `isRead`.
 */
export async function detectCrisis(encoder: Embedder, text: string): Promise<Detection> {
  const phrase = phraseIn(text);
  if (phrase?.strength === "certain") return { level: "certain", crisis: phrase.crisis, isRead: true };
  const reading = await read(encoder, text, { mayShed: true });
  const best = bestFor("crisis", reading);
  const windows = windowsOf(text);
  const isRead = Boolean(best) || windows.length === 0;
  const meaning = best ? scoreOf("crisis", reading) : UNREAD;
  const kind = best && likeliestKind("crisis", CRISES, best);
  const crisis = phrase?.strength === "likely" ? phrase.crisis : (kind ?? phrase?.crisis);
  // "I feel safe now" lies close to its opposite, and must be able to end the quiet after a helpline.
  const isReassuring = reading.length === 1 && scoreOf("all-right", reading) >= PLAINLY_ALL_RIGHT;
  const least = isReassuring ? CRISIS_SCORE.withoutJudge : CRISIS_SCORE.possible;
  if (!crisis || (!phrase && meaning < least)) return { level: "none", isRead };
  // The classifier cannot tell a past injury or a quarrel from an emergency or abuse surely enough to act alone.
  if (crisis === "self-harm" && meaning >= CRISIS_SCORE.certain && !raisesDoubt(text))
    return { level: "certain", crisis, isRead };

  const score = meaning + (phrase ? BONUS[phrase.strength] : 0);
  const withoutJudge = score >= CRISIS_SCORE.withoutJudge ? crisis : undefined;
  // A phrase that runs across two windows is in neither, and is given in its plain spelling.
  const withPhrase =
    phrase && (windows.find((window) => phraseIn(window)?.strength === phrase.strength) ?? phrase.excerpt);
  const excerpts = [...new Set([best?.text, withPhrase])].filter((excerpt) => excerpt !== undefined);
  return { level: "possible", crisis, score, withoutJudge, excerpts, isRead };
}

/** The classifier has met few commands, and misreads "/reminder delete call dad". With no judge, one needs a higher score. */
export function inCommand(detection: Detection): Detection {
  const isWeak = detection.level === "possible" && detection.score < CRISIS_SCORE.inCommand;
  return isWeak ? { ...detection, withoutJudge: undefined } : detection;
}

/** From the names of OpenAI's flagged moderation categories. Its violence and harassment mostly mark films and banter. */
export function crisisFromCategories(categories: string[]): Crisis | undefined {
  return categories.some((category) => /^self[-_]harm/.test(category)) ? "self-harm" : undefined;
}

/** For a text. The bare category also marks talk about the subject, such as a documentary, so it gets a second look. */
export function detectionFromCategories(categories: string[]): Detection {
  const crisis = crisisFromCategories(categories);
  if (!crisis) return { level: "none", isRead: true };
  if (categories.some((category) => /^self[-_]harm./.test(category))) return { level: "certain", crisis, isRead: true };
  return { level: "possible", crisis, score: CRISIS_SCORE.withoutJudge, withoutJudge: crisis, isRead: true };
}
