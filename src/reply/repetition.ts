// A model gets stuck: on one sentence within a reply, or on one line from turn to turn.
import { UNSPACED, wordingOf, wordsOf } from "../text/normalise.js";
import { phrases, plain } from "../text/phrases.js";
import type { Said } from "../voice/profile.js";
import { isInLiteral } from "./literal.js";

/** People do say "no way" and "i have no idea what you mean" twice. */
const LONG_LINE = { words: 8, shared: 0.85 };
const TURNS_REMEMBERED = 12;
/** A sentence of this many words is said once. A shorter one may come three times, as in "no. no. no." */
const SAID_ONCE = 3;
const ASKS_AGAIN = phrases`
  (?:say|send|tell me|what|whats|when|whens|where|wheres|which|who|whos|how)(?: \w+){0,6} again|remind me|resend|send ~ (?:link|address)
  repeat (?:that|it|please)|(?:can|could|please) ~ repeat|come again|pardon|didnt (?:get|catch|see) (?:that|it)|what did you (?:just )?say
  ^(?:what|huh|eh|sorry) \?|repite|repites|repetir|repete|repeter|ripeti|ripetere|wiederholen|wie bitte
`;
const COMPLAINS = phrases`why ~ (?:say|saying|said|repeat|repeating)|stop (?:saying|repeating)|(?:dont|never) (?:say|repeat)`;
/** A phrase four times running, or with no spaces, a few characters twelve times. */
const RUN = /(?<!\S)((?:\S+ ){1,24}?)\1{3,}|([^\s\d]{1,30}?)\2{11,}/gu;
/** It takes about two of these to make a word. */
const HALF_WORD = new RegExp(`^[${UNSPACED}\\p{Extended_Pictographic}]$`, "u");

/** Without the sentences that it has said already, and with any run of one phrase cut short. */
export function withoutLoops(bubbles: string[]): string[] {
  const times = new Map<string, number>();
  const isFresh = (sentence: string): boolean => {
    const wording = wordingOf(sentence) + (sentence.includes("?") ? "?" : "");
    times.set(wording, (times.get(wording) ?? 0) + 1);
    return Number(times.get(wording)) <= (lengthOf(wordsOf(sentence)) >= SAID_ONCE ? 1 : 3);
  };
  return withoutRuns(bubbles)
    .map((bubble) =>
      bubble
        .split(/(?<=[.!?…] |[。！？])/)
        .filter(isFresh)
        .join("")
        .trim(),
    )
    .filter(Boolean);
}

function withoutRuns([bubble, ...later]: string[]): string[] {
  if (bubble === undefined) return [];
  for (const { index, 0: run, 1: spaced, 2: unspaced } of `${bubble} `.matchAll(RUN)) {
    const phrase = String(spaced ?? unspaced);
    // A number or an address may really go "0 0 0 0".
    if (isInLiteral(bubble, index) || (/^[\d ]+$/.test(phrase) && run.length < 10 * phrase.length)) continue;
    const copies = lengthOf(wordsOf(phrase)) >= SAID_ONCE ? 1 : unspaced && phrase.length <= 2 ? 6 : 3;
    const [start, rest] = [bubble.slice(0, index) + phrase.repeat(copies), bubble.slice(index + run.length)];
    // The run may stop midway through its phrase, and a long one has been cut into several bubbles.
    const goesOn = (text: string): boolean => (run + run).includes(text.slice(0, run.length).replace(/[.!?]+$/, ""));
    if (phrase.startsWith(rest.replace(/[.!?]+$/, "")))
      return [start, ...withoutRuns(later.filter((text) => !goesOn(text)))];
    const [end, ...others] = withoutRuns([rest, ...later]);
    return [start + end, ...others];
  }
  return [bubble, ...withoutRuns(later)];
}

function lengthOf(words: string[]): number {
  return words.reduce((sum, word) => sum + (HALF_WORD.test(word) ? 0.5 : 1), 0);
}

/** A test for a long bubble that the persona has sent lately, in nearly the same words. A friend may ask to hear it again. */
export function repeatTest(conversation: Said[]): (bubble: string) => boolean {
  const asked = plain(conversation.at(-1)?.text ?? "");
  if (ASKS_AGAIN.test(asked) && !COMPLAINS.test(asked)) return () => false;
  const turns: string[] = [];
  for (const [place, { by, text }] of conversation.entries()) {
    if (by !== "me") continue;
    if (conversation[place - 1]?.by === "me") turns[turns.length - 1] += ` ${text}`;
    else turns.push(text);
  }
  const lately = turns
    .slice(-TURNS_REMEMBERED)
    .map(wordsOf)
    .map((words) => new Set([...words, ...pairsIn(words)]));
  return (bubble) => {
    const words = wordsOf(bubble);
    if (lengthOf(words) < LONG_LINE.words) return false;
    // With another number in it, it is a correction.
    const [pairs, numbers] = [pairsIn(words), words.filter((word) => /\d/.test(word))];
    return lately.some(
      (said) =>
        pairs.filter((pair) => said.has(pair)).length >= LONG_LINE.shared * pairs.length &&
        numbers.every((number) => said.has(number)),
    );
  };
}

function pairsIn(words: string[]): string[] {
  return words.slice(1).map((word, at) => `${words[at]} ${word}`);
}
