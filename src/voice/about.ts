// Whether a friend's text is about a sensitive line, so that the persona never raises such a subject first.
import { scoreNow } from "../../classifier/svm.js";
import { wordsOf } from "../text/normalise.js";
import { subjectWords } from "../text/subjects.js";
import { isSmallTalk } from "./small-talk.js";
import { touchedBy, UNTOUCHED } from "./topics.js";

/** They fish for something private, and name nothing. */
const VAGUE = subjectWords(`
  secret gossip juicy tea spill private personal confession confess confidence confidential anyone anybody someone somebody
  nobody everyone promise keep quiet between happen happened new news lately recently latest update life feel feeling
  wrong remember said told week month year last night`);
/** The cosine that is needed, by how plainly the text is on a sensitive subject, and then by the words shared: 0, 1, more. */
const LEAST_NEARNESS = {
  telling: [0.38, 0.25, 0.2],
  hinting: [0.5, 0.42, 0.35],
  plain: [0.7, 0.64, 0.52],
};
/** A text with this score is a step plainer than its words say. Any lower, and "i need to go to the bank" would be. */
const PRIVATE_SCORE = 0.15;
/** What it is worth, where no word is shared, that both are on health, say. */
const SAME_SUBJECT = 0.08;
/** A text shares one word with a line by chance for each so many that it has. */
const TERMS_PER_CHANCE = 9;
/** With no vectors, so many shared words are needed. */
const LEAST_SHARED = { telling: 1, hinting: 2, plain: 3 };

/** `names` are the two friends' own terms. */
export function aboutTest(
  text: string,
  vector: Float32Array | undefined,
  names: string[],
): (line: { text: string; sensitive?: string }, nearness: number | undefined) => boolean {
  const words = wordsOf(text).filter((word) => /\p{L}/u.test(word) && !isSmallTalk(word));
  const termsIn = (some: string[]): string[] =>
    [...subjectWords(some.join(" "))].filter((term) => !VAGUE.has(term) && !names.includes(term));
  const terms = termsIn(words);
  const { topics, hints } = touchedBy(text);
  // "dont tell anyone" opens a confidence of their own, and is near every other.
  const kind = topics.some((topic) => topic !== "affairs")
    ? "telling"
    : topics.length + hints.length > 0
      ? "hinting"
      : "plain";
  const sensitiveTerms = (isTelling: boolean): string[] =>
    termsIn(words.filter((word) => (isTelling ? touchedBy(word).topics.length > 0 : touchedBy(word) !== UNTOUCHED)));
  const [telling, hinting] = kind === "plain" ? [[], []] : [sensitiveTerms(true), sensitiveTerms(false)];

  let isPrivate: boolean | undefined;

  return (line, nearness) => {
    // "how are you?" is near in meaning to "how are you after the chemo?", and one word can be anything.
    if (terms.length < (kind === "plain" ? 2 : 1)) return false;
    const theirs = subjectWords(line.text);
    const shared = terms.filter((term) => theirs.has(term));
    if (shared.some((term) => telling.includes(term))) return true;
    const count = shared.length - Math.floor(terms.length / TERMS_PER_CHANCE);
    const isSameSubject = [...topics, ...hints].some((topic) => topic !== "affairs" && topic === line.sensitive);
    if (nearness === undefined) return count >= LEAST_SHARED[kind] || shared.some((term) => hinting.includes(term));
    const isNear = (as: keyof typeof LEAST_NEARNESS): boolean =>
      nearness + (isSameSubject && shared.length === 0 ? SAME_SUBJECT : 0) >=
      Number(LEAST_NEARNESS[as][Math.max(0, Math.min(2, count))]);
    if (isNear(kind)) return true;
    if (!vector || topics.length > 0 || !isNear(kind === "plain" ? "hinting" : "telling")) return false;
    isPrivate ??= scoreNow("private", vector) >= PRIVATE_SCORE;
    return isPrivate;
  };
}
