// A model that was trained on every chat can repeat one friend's words to another.
import { isCommonWord, isInDictionary, wordSet } from "../text/dictionary.js";
import { unstretched } from "../text/normalise.js";
import type { VoiceFile } from "./file.js";
import { isSmallTalk } from "./small-talk.js";
import { hashOfWords, proseOf } from "./stretches.js";

/** Past this length a bubble holds a whole stretch, and is caught as one. */
const LONGEST_BUBBLE = 12;

/** The hash under which a bubble is recorded with its chat, if it is short and tells of something. */
export function bubbleHash(prose: string[]): number | undefined {
  return prose.length <= LONGEST_BUBBLE && !prose.every(isSmallTalk) ? hashOfWords(prose) : undefined;
}

export interface Hearer {
  /** Their own chats. */
  audience: readonly number[];
  /** The prompt. What the model could take from there, such as "happy birthday" to "it's my birthday", gives nothing away. */
  shown: string;
  language?: string | null;
}

/** Whether a reply repeats a bubble that tells of something, and was said only in other people's chats. */
export function bubbleGuard(file: VoiceFile): (reply: string, hearer: Hearer) => boolean {
  const chatsOf = file.prepare<[number], number>("SELECT chat FROM bubbles WHERE hash = ?").pluck();
  return (reply, { audience, shown, language }) => {
    let known: string | undefined;
    const wasShown = (words: string[]): boolean => {
      known ??= ` ${proseOf(shown).join(" ")} `;
      const telling = words.filter((word) => !isSmallTalk(word));
      return known.includes(` ${(telling.length === 1 ? telling : words).join(" ")} `);
    };
    // A short bubble can turn up inside a longer line by chance, so it counts only as a clause of its own.
    return [...reply.split("\n"), ...reply.split(/[\n.,!?;:]/), reply]
      .flatMap((part) => runsIn(proseOf(part)))
      .some((words) => {
        const chats = chatsOf.all(hashOfWords(words));
        const isOthers = chats.length > 0 && !chats.some((chat) => audience.includes(chat));
        return isOthers && tellsOfSomething(words, language) && !wasShown(words);
      });
  };
}

/** The runs of words that tell of something, and either hold all that the clause tells or are long enough to be no accident. */
function runsIn(words: string[]): string[][] {
  const tells = words.map((word) => !isSmallTalk(word));
  const total = tells.filter(Boolean).length;
  const runs: string[][] = [];
  for (let start = 0; start < words.length; start++) {
    for (let [end, telling] = [start + 1, 0]; end <= Math.min(words.length, start + LONGEST_BUBBLE); end++) {
      if (tells[end - 1]) telling++;
      if (telling > 0 && (telling === total || (telling >= 2 && end - start >= 3))) runs.push(words.slice(start, end));
    }
  }
  return runs;
}

/** Words that say whom a line is about, and how much each gives away. */
const ABOUT = [
  { weight: 3, words: wordSet("he hes his him she shes her mum mom dad sister brother wife husband boss") },
  { weight: 2, words: wordSet("my our") },
  { weight: 1, words: wordSet("i im ive we weve") },
];
const FEELINGS = wordSet(`
  congrats crossed excited agreed appreciated pleased bored worried interested amazed impressed shocked gutted chuffed
  confused surprised exhausted knackered blessed noted sorted deserved need indeed
`);
const WEIGHT = { common: 1, uncommon: 2, pastTense: 3, unknown: 4, tooMuch: 4 };

/**
 * False for everyday words, which anybody might say: "safe travels", "legend". True for "lost my passport", "he quit",
 * a name or a number. The dictionary is English, so in another language only the length counts.
 */
export function tellsOfSomething(words: string[], language?: string | null): boolean {
  const telling = words
    .map(unstretched)
    .filter((word) => !isSmallTalk(word) && !FEELINGS.has(word) && !ABOUT.some((kind) => kind.words.has(word)));
  if ((language ?? "en") !== "en") return telling.length > WEIGHT.tooMuch || telling.some((word) => /\d/.test(word));
  const about = ABOUT.find((kind) => words.some((word) => kind.words.has(word)))?.weight ?? 0;
  return telling.reduce((sum, word) => sum + weightOf(word), about) >= WEIGHT.tooMuch;
}

function weightOf(word: string): number {
  if (!isInDictionary(word)) return WEIGHT.unknown;
  return /^.{3,}ed$/.test(word) ? WEIGHT.pastTense : isCommonWord(word) ? WEIGHT.common : WEIGHT.uncommon;
}
