// A model gets stuck: on one sentence within a reply, or on one line from turn to turn.
import { wordingOf, wordsOf } from "../text/normalise.js";
import { phrases, plain } from "../text/phrases.js";
import type { Said } from "../voice/profile.js";

/** People do say "no way" and "i have no idea what you mean" twice. */
const LONG_LINE = { words: 8, shared: 0.85 };
const TURNS_REMEMBERED = 12;
/** A sentence of this many words is said once. A shorter one may come three times, as in "no. no. no." */
const SAID_ONCE = 3;
const ASKS_AGAIN = phrases`(?:say|send|tell me|what was) ~ again|repeat|come again|pardon|didnt (?:get|catch|see) (?:that|it)|what did you (?:just )?say|^(?:what|huh|eh) ?\?`;

/** Without the sentences that it has said already, and with any run of one phrase cut short. */
export function withoutLoops(bubbles: string[]): string[] {
  const times = new Map<string, number>();
  const isFresh = (sentence: string): boolean => {
    const wording = wordingOf(sentence);
    times.set(wording, (times.get(wording) ?? 0) + 1);
    return Number(times.get(wording)) <= (wordsOf(sentence).length >= SAID_ONCE ? 1 : 3);
  };
  return bubbles
    .map((bubble) =>
      bubble.replace(/(?<!\S)((?:\S+ ){1,12}?)\1{3,}(?:\S+(?: \S+){0,11}$)?/gu, (run, phrase: string) =>
        shortened(run, phrase),
      ),
    )
    .map((bubble) =>
      bubble
        .split(/(?<=[.!?…] |[。！？])/)
        .filter(isFresh)
        .join("")
        .trim(),
    )
    .filter(Boolean);
}

function shortened(run: string, phrase: string): string {
  const rest = run.replaceAll(phrase, "");
  const kept = phrase.repeat(phrase.trim().split(" ").length >= SAID_ONCE ? 1 : 3);
  return phrase.startsWith(rest.replace(/[.!?]+$/, "")) ? kept : kept + rest;
}

/** A test for a long bubble that the persona has sent lately, in nearly the same words. A friend may ask to hear it again. */
export function repeatTest(conversation: Said[]): (bubble: string) => boolean {
  if (ASKS_AGAIN.test(plain(conversation.at(-1)?.text ?? ""))) return () => false;
  const turns: string[] = [];
  for (const [place, { by, text }] of conversation.entries()) {
    if (by !== "me") continue;
    if (conversation[place - 1]?.by === "me") turns[turns.length - 1] += ` ${text}`;
    else turns.push(text);
  }
  const lately = turns.slice(-TURNS_REMEMBERED).map((text) => new Set(pairsIn(wordsOf(text))));
  return (bubble) => {
    const words = wordsOf(bubble);
    const pairs = words.length >= LONG_LINE.words ? pairsIn(words) : [];
    return (
      pairs.length > 0 &&
      lately.some((said) => pairs.filter((pair) => said.has(pair)).length >= LONG_LINE.shared * pairs.length)
    );
  };
}

function pairsIn(words: string[]): string[] {
  return words.slice(1).map((word, at) => `${words[at]} ${word}`);
}
