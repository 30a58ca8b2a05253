import type { Clause } from "./features.js";
import { trainClassifier, type Verdict } from "./model.js";

/** Words that put their whole sentence at a distance: "when I was little, we went to the zoo". */
const CUES = new Set(["LONGAGO", "FUTURE", "HABIT", "IF"]);
const CLAUSE_ENDS = new Set([",", "and", "but", "so", "then", "because"]);

function splitAt(words: string[], ends: (word: string) => boolean): string[][] {
  const parts: string[][] = [[]];
  for (const word of words) {
    parts.at(-1)?.push(word);
    if (ends(word)) parts.push([]);
  }
  return parts;
}

function findTellingClauses(words: string[]): Clause[] {
  return splitAt(words, (word) => word === "." || word === "?").flatMap((sentence) => {
    const cued = sentence.some((word) => CUES.has(word));
    // "You went to the market and bought peaches": the later verbs belong to the same person.
    let subject: string | undefined;
    return splitAt(sentence, (word) => CLAUSE_ENDS.has(word)).flatMap((part) => {
      const clause = part.filter((word) => !CLAUSE_ENDS.has(word) && word !== "." && word !== "?");
      const ownSubject = clause.slice(0, 3).find((word) => ["i", "you", "THEY", "PERSON"].includes(word));
      const inherited = !ownSubject && (subject === "you" || subject === "THEY") ? [subject] : [];
      subject = ownSubject ?? subject;
      const distant = cued || part.at(-1) === "?";
      return clause.length ? [{ words: [...inherited, ...clause], role: distant ? "distant" : "" }] : [];
    });
  });
}

/** Does the persona's reply tell of something that it lately did or saw, which a snapshot could show? */
export function trainDoingClassifier(): (reply: string) => Verdict<"doing"> {
  return trainClassifier({ label: "doing", threshold: 20, findClauses: findTellingClauses });
}
