import { wordsOf } from "../text/normalise.js";
import { fillPrompt } from "../text/prompts.js";
import { tally } from "../text/tally.js";
import { isFamiliar, isSwearing } from "./familiar.js";
import { type Round, toExchange } from "./rounds.js";
import { isLaughter, isSmallTalk, SLANG } from "./small-talk.js";

/** How the owner writes. Shares are whole percentages: of replies for `severalBubbles`, otherwise of bubbles. */
export interface Habits {
  usualWords: number;
  longWords: number;
  severalBubbles: number;
  /** 99 replies in 100 have no more. */
  mostBubbles: number;
  lowerCase: number;
  fullStop: number;
  noEnding: number;
  exclamation: number;
  question: number;
  ellipsis: number;
  dropsApostrophes: boolean;
  emoji: number;
  favouriteEmoji: string[];
  laughs: number;
  laughter: string[];
  petWords: string[];
  /** Measured for one chat alone. */
  swearing?: string[];
}

/** Below this, a share says more about chance than about the owner. */
const LEAST_MEASURED = 5;
const EMOJI =
  /\p{Extended_Pictographic}(?:\p{Emoji_Modifier}|\uFE0F)?(?:\u200D\p{Extended_Pictographic}\uFE0F?)*|(?<=^|\s)(?:[:;=]['-]?[()DPpOo/|3]|<3|\^_?\^)(?=\s|$)/gu;

export function habitsOf(rounds: Round[], least = LEAST_MEASURED): Habits | null {
  const rows = rounds.map(toExchange);
  if (rows.length < least) return null;

  const bubbles = rows.flatMap(({ me }) => me);
  const words = bubbles.map(wordsOf);
  const lengths = bubbles.map((bubble) => bubble.split(" ").length);
  const replySizes = rows.map(({ me }) => me.length);
  const count = (pattern: RegExp): number => bubbles.filter((bubble) => bubble.search(pattern) >= 0).length;
  const share = (pattern: RegExp): number => percent(count(pattern), bubbles.length);
  return {
    usualWords: quantile(lengths, 0.5),
    longWords: quantile(lengths, 0.9),
    severalBubbles: percent(replySizes.filter((size) => size > 1).length, rows.length),
    mostBubbles: quantile(replySizes, 0.99),
    lowerCase: percent(count(/^\p{Ll}/u), count(/^[\p{Ll}\p{Lu}]/u)),
    fullStop: share(/(?<!\.)[.。]$/),
    noEnding: share(/[^.!?…。！？]$/),
    exclamation: share(/[!！]/),
    question: share(/[?？]/),
    ellipsis: share(/\.\.|\. \.|…/),
    dropsApostrophes:
      count(/\b(?:im|dont|cant|thats|didnt)\b/i) > count(/\b(?:i['’]m|(?:don|can|didn)['’]t|that['’]s)\b/i),
    emoji: share(EMOJI),
    favouriteEmoji: commonest(
      bubbles.flatMap((bubble) => bubble.match(EMOJI) ?? []),
      5,
    ),
    laughs: percent(words.filter((all) => all.some(isLaughter)).length, bubbles.length),
    laughter: commonest(
      bubbles.flatMap((bubble) => bubble.match(/[a-z]+/gi) ?? []).filter((word) => isLaughter(word.toLowerCase())),
      3,
    ),
    petWords: petWords(
      words,
      rows.flatMap(({ friend }) => friend.split("\n").map(wordsOf)),
    ),
  };
}

/** Slang, and in any language the words that the owner opens or signs off with far more than their friends do. */
function petWords(mine: string[][], theirs: string[][]): string[] {
  const edges = (bubbles: string[][]): string[] =>
    bubbles.flatMap((words) => [...new Set([words[0] ?? "", words.at(-1) ?? ""])]);
  const [myEdges, theirEdges, everywhere] = [tally(edges(mine)), tally(edges(theirs)), tally(mine.flat())];
  const isSignature = (word: string): boolean => {
    const uses = myEdges.get(word) ?? 0;
    // "the" and "not" open many bubbles without being anybody's mark.
    if (isSmallTalk(word) && word.length < 4) return false;
    // Words that are not small talk might be a subject or a name, so they need to be a plain habit.
    const least = isSmallTalk(word) ? Math.max(3, mine.length / 200) : Math.max(8, mine.length / 30);
    return (
      uses >= least &&
      uses > (everywhere.get(word) ?? 0) * 0.7 &&
      uses / mine.length > (3 * (theirEdges.get(word) ?? 0)) / theirs.length
    );
  };
  const isPet = (word: string): boolean =>
    SLANG.has(word) ||
    (isFamiliar(word) && word !== "love" && /^\p{L}/u.test(word)) ||
    (/^\p{L}{2,}$/u.test(word) && isSignature(word));
  const pets = new Set([...everywhere.keys()].filter((word) => isPet(word) && !isLaughter(word) && !isSwearing(word)));
  return commonest(
    mine.flat().filter((word) => pets.has(word)),
    8,
  );
}

export function commonest(items: string[], most: number): string[] {
  const repeated = [...tally(items)].filter(([, count]) => count > 1);
  return repeated
    .sort((a, b) => b[1] - a[1])
    .slice(0, most)
    .map(([item]) => item);
}

function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] as number;
}

function percent(part: number, whole: number): number {
  return whole === 0 ? 0 : Math.round((100 * part) / whole);
}

/** The habits as the prompt words them. */
export function describeHabits(habits: Habits): string {
  return fillPrompt("habits", {
    ...habits,
    mostlyLowerCase: habits.lowerCase >= 80,
    mostlyCapitals: habits.lowerCase <= 20,
    favouriteEmoji: habits.favouriteEmoji.join(" "),
    laughter: habits.laughter.join(", "),
    petWords: habits.petWords.join(", "),
    swearing: habits.swearing?.join(", "),
  });
}
