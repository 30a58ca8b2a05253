// Cuts a text into clauses. People leave out punctuation, so grammar words mark the cuts too. Nothing here decides a label.
import type { Clause } from "./features.js";

const set = (words: string) => new Set<string | undefined>(words.split(" "));

const MARKS = set("? . ,");
const ASKING = set("how what where why who");
const HELPING = set("is are was were do does did have has will can could would should");
const DETERMINERS = set("your the a my his her that this our their");
/** Before "how" or "what", these make it part of the same clause: "I know how you feel". */
const EMBEDDING = set(
  "know knows see saw CURIOUS asked me us THEY is was about on of for at to with like love not do that idea sure say " +
    "out clue better understand care remember forget explain show tell guess cancel stop from in by than matter",
);
/** These embed even a question that keeps its own word order: "how do you say how are you". */
const QUOTING = set("say asked THEY");
const STARTING = set("hope but because please mine");
/** These start a clause only after a question that could have ended: "how are you miss you". */
const FOLLOWING_ON = set("miss want call let we long");
const QUESTION_ENDS = set("doing going been up DAY things life");
/** Before "I", these make it part of the same clause. */
const JOINING = set("if when while that what how why where do did can could should shall am was have had will would");
/** "What about you" followed by one of these starts a suggestion: "how about you come over". */
const ASKED_ON = set("come go do call get try take bring tell just pick make");
const TAKING_YOU = set("with for to about by on of from at like than miss love see tell call how");
const LEADING = set("and so but then also ok well yes no or");
const TRAILING = set("and so then or");

function startsClause(open: string[], word: string, after: string | undefined): boolean {
  const before = open.at(-1);
  if (ASKING.has(word)) {
    // In "doing what now" the question word comes last, and belongs to the verb.
    if (after === undefined || MARKS.has(after) || after === "TIME" || after === "HEY") return false;
    if (word === "how" && HELPING.has(after)) return !QUOTING.has(before);
    return !EMBEDDING.has(before);
  }
  // A question that has reached its time word is complete: "what you doing tonight fancy a pint".
  if (before === "TIME" && open.length > 3 && ASKING.has(open[0])) return word !== "TIME" && word !== "DAY";
  if (HELPING.has(word)) return after === "you" && !open.slice(-3).some((earlier) => ASKING.has(earlier));
  if (word === "i") return !JOINING.has(before);
  if (word === "any" || word === "anything") return before === "TIME" || before === "FINE";
  const couldEnd = ASKING.has(open[0]) && (QUESTION_ENDS.has(before) || open.join(" ") === "how are you");
  return STARTING.has(word) || (couldEnd && FOLLOWING_ON.has(word));
}

/** Finds the "you" of "fine and you" and of "just got home you?". */
function turnsBack(open: string[], word: string, after: string | undefined): boolean {
  if (word !== "you" && word !== "yourself") return word === "BACK";
  if (ASKING.has(open[0]) || HELPING.has(open[0])) return false;
  const before = open.at(-1);
  if (after === "?") return !HELPING.has(before) && !TAKING_YOU.has(before);
  return after === undefined && (before === "and" || before === "FINE" || before === "much");
}

/** "And you?" says nothing alone: it asks back whatever the clause before it told. */
function asksBack(words: string[], mark: string | undefined): boolean {
  const [first, second] = words;
  const plain = words.length === 1 || (words.length === 2 && second === "TIME");
  return plain && (first === "BACK" || ((first === "you" || first === "yourself") && mark !== "," && mark !== "HEY"));
}

/** The clause just before "and you?", and the one before that unless it is a mere "great!". */
function handedBack(clauses: Clause[]): Clause[] {
  const told = clauses.slice(-4).filter((clause) => !clause.role);
  const [last, earlier] = [told.at(-1)?.words ?? [], told.at(-2)?.words ?? []];
  return (earlier.length > 1 ? [earlier, last] : [last]).map((words) => ({ words, role: "back" }));
}

function trim(words: string[]): string[] {
  const start = words.findIndex((word) => !LEADING.has(word));
  // "ok" and "well" are whole answers, and end "are you ok".
  if (start < 0) return words.filter((word) => word === "ok" || word === "well");
  const end = words.findLastIndex((word) => !TRAILING.has(word));
  return words.slice(start, end + 1);
}

export function findQuestionClauses(words: string[]): Clause[] {
  const clauses: Clause[] = [];
  let open: string[] = [];

  function close(mark?: string) {
    const clause = trim(open);
    const plainlyAsks = ASKING.has(clause[0]) || (HELPING.has(clause[0]) && clause[1] === "you");
    open = [];
    if (asksBack(clause, mark)) clauses.push(...handedBack(clauses));
    else if (clause.length) {
      clauses.push({ words: clause });
      // Only the mark tells "have a good day?" from a wish, so such a clause is read a second time, as a question.
      if (mark === "?" && !plainlyAsks) clauses.push({ words: clause, role: "asked" });
    }
  }

  for (const [at, word] of words.entries()) {
    const [before, after] = [words[at - 1], words[at + 1]];
    const addresses = word === "HEY" && !DETERMINERS.has(before);
    if (MARKS.has(word) || addresses) {
      close(word);
      continue;
    }
    if (turnsBack(open, word, after) || startsClause(open, word, after)) close();
    open.push(word);
    if (word === "BACK" && after !== "TIME" && !ASKED_ON.has(after)) close();
  }
  close();
  return clauses;
}
