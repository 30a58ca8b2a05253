// The scores at which the classifiers count. They are set by false alarms on real messages: see docs/measurements.md.
import type { Question } from "../../../classifier/questions.js";
import type { Reading } from "./reading.js";

/** `alone` needs nothing else. `withPhrase` is what an ambiguous phrase needs. */
export const THRESHOLDS = {
  grave: { alone: -0.15, withPhrase: -0.6 },
  "asks-if-bot": { alone: -0.1 },
  plans: { alone: 0.2 },
  money: { alone: 0 },
  denial: { alone: 0.1 },
  invites: { alone: 0, toTellOwner: 0.2 },
  "asks-money": { alone: -0.1 },
  agrees: { alone: 0 },
  "all-right": { alone: -0.25 },
  today: { alone: 0 },
  private: { alone: -0.25, withPhrase: -0.4 },
  /** Low, since all that a hit costs is a call to the matcher. */
  request: { alone: -0.82 },
} satisfies Partial<Record<Question, { alone: number; withPhrase?: number; toTellOwner?: number }>>;

export function says(reading: Reading, question: keyof typeof THRESHOLDS, hasPhrase = false): boolean {
  const { alone, withPhrase = alone }: { alone: number; withPhrase?: number } = THRESHOLDS[question];
  return reading.some((scores) => scores[question] >= (hasPhrase ? withPhrase : alone));
}
