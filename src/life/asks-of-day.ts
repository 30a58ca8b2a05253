import { guessLanguage } from "../../classifier/language.js";
import type { Verdict } from "../../classifier/model.js";
import { trainTodayClassifier } from "../../classifier/today.js";
import { bestFor, type Embedder, piecesOfSpeech, read } from "../models/encoder/reading.js";
import { THRESHOLDS } from "../models/encoder/thresholds.js";

/** Puts the encoder's score on the scale of naive Bayes' odds. */
const BITS_A_POINT = 30;

// Trained on first use, from files that ship with the package, so every service in a process can share it.
let bayes: ReturnType<typeof trainTodayClassifier> | undefined;

export function asksOfDayInEnglish(text: string): Verdict<"today"> {
  bayes ??= trainTodayClassifier();
  return bayes(text);
}

/** Naive Bayes judges first. It has evidence on English alone, so on any other language the encoder speaks. */
export async function classifyToday(encoder: Embedder, text: string): Promise<Verdict<"today">> {
  const first = asksOfDayInEnglish(text);
  if (first.label === "today" || guessLanguage(text).likeliest === "en") return first;
  const reading = await read(encoder, piecesOfSpeech(text.slice(-1000)).join("\n"));
  const best = bestFor("today", reading);
  if (!best) return first;
  const lead = best.today - THRESHOLDS.today.alone;
  return { ...first, label: lead >= 0 ? "today" : "other", odds: first.threshold + BITS_A_POINT * lead };
}
