// Cuts a text into clauses. People leave out punctuation, so grammar words mark the cuts too. Nothing here decides a label.
import type { Clause } from "./model.js";

const set = (words: string) => new Set<string | undefined>(words.split(" "));

const MARKS = set("? . ,");
const ASKING = set("how what where why who");
const HELPING = set("is are was were do does did have has will can could would should");
const DETERMINERS = set("your the a my his her that this our their");
/** Before "how" or "what", these make it part of the same clause: "I know how you feel". */
const EMBEDDING = set("know see CURIOUS me us is was about on of for at to with like love and not do that idea sure");
const STARTING = set("i hope but because let please any anything");
const JOINING = set("if when while that what how why where do did can should am was have had got you there see");
const LEADING = set("and so but then also now ok well yes no or");
const TRAILING = set("and so then or ok");

function startsClause(words: string[], at: number): boolean {
  const [before, word, after] = [words[at - 1], words[at], words[at + 1]];
  if (ASKING.has(word)) {
    // In "doing what now" the question word comes last, and belongs to the verb.
    const comesLast = after === undefined || MARKS.has(after) || after === "TIME" || after === "HEY";
    return HELPING.has(after) || !(comesLast || EMBEDDING.has(before));
  }
  if (HELPING.has(word)) return after === "you" && !words.slice(Math.max(0, at - 3), at).some((w) => ASKING.has(w));
  return STARTING.has(word) && !JOINING.has(before) && !(word === "anything" && before === "doing");
}

/** "And you?" says nothing alone: it asks back whatever the clause before it told. */
function asksBack(words: string[], mark: string | undefined): boolean {
  const [first, second] = words;
  const plain = words.length === 1 || (words.length === 2 && second === "TIME");
  return plain && (first === "BACK" || (first === "you" && mark !== "," && mark !== "HEY"));
}

function trim(words: string[]): string[] {
  const start = words.findIndex((word) => !LEADING.has(word));
  // "ok" and "well" are whole answers, and end "are you ok".
  if (start < 0) return words.filter((word) => word === "ok" || word === "well");
  const end = words.findLastIndex((word, at) => !TRAILING.has(word) || (word === "ok" && at - start < 4));
  return words.slice(start, end + 1);
}

export function findQuestionClauses(words: string[]): Clause[] {
  const clauses: Clause[] = [];
  let open: string[] = [];

  function close(mark?: string) {
    const clause = trim(open);
    open = [];
    if (asksBack(clause, mark)) clauses.push({ words: clauses.at(-1)?.words ?? [], role: "back" });
    else if (clause.length) clauses.push({ words: clause });
  }

  for (const [at, word] of words.entries()) {
    const [before, after] = [words[at - 1], words[at + 1]];
    const addresses = word === "HEY" && !DETERMINERS.has(before);
    if (MARKS.has(word) || addresses) {
      close(word);
      continue;
    }
    const endsOnYou = word === "you" && (after === undefined || after === "?") && open[0] !== "how";
    const turnsBack = word === "BACK" || (endsOnYou && (before === "and" || before === "FINE" || before === "much"));
    if (turnsBack || startsClause(words, at)) close();
    open.push(word);
  }
  close();
  return clauses;
}
