// Which of the owner's facts a prompt gets.
import { estimateTokenCount } from "tokenx";
import { sharingWords } from "../text/subjects.js";

/** All of them while they fit. After that, those that are `related` in meaning, then in words, then the first. */
export function chooseFacts(facts: string[], room: number, text: string, related: string[] = []): string[] {
  if (estimateTokenCount(facts.join("\n")) <= room) return facts;
  const ranked = new Set([
    ...related.slice(0, 1),
    ...sharingWords(text, facts, (fact) => fact).slice(0, 3),
    ...related,
    ...facts,
  ]);
  let left = room;
  return [...ranked].filter((fact) => {
    const tokens = estimateTokenCount(fact) + 3;
    if (tokens > left) return false;
    left -= tokens;
    return true;
  });
}
