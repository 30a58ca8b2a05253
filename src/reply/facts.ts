// Which of the owner's facts a prompt gets.
import { estimateTokenCount } from "tokenx";
import type { PersonaStyle } from "../models/ports.js";
import { sharingWords } from "../text/subjects.js";

/** A tuned model was trained on a few short notes. */
const TOKENS = { prompted: 600, tuned: 60 };

export function allFit(facts: string[], style: PersonaStyle): boolean {
  return estimateTokenCount(facts.join("\n")) <= TOKENS[style];
}

/** All of them while they fit. After that, those that are `related` in meaning, then in words, then the first. */
export function chooseFacts(facts: string[], style: PersonaStyle, text: string, related: string[] = []): string[] {
  if (allFit(facts, style)) return facts;
  const ranked = new Set([
    ...related.slice(0, 1),
    ...sharingWords(text, facts, (fact) => fact).slice(0, 3),
    ...related,
    ...facts,
  ]);
  let left = TOKENS[style];
  return [...ranked].filter((fact) => {
    const tokens = estimateTokenCount(fact) + 3;
    if (tokens > left) return false;
    left -= tokens;
    return true;
  });
}
