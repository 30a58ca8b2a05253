// What can be found with no model: the owner's texts with what each answers, and the lines that got a laugh.

import { estimateTokenCount } from "tokenx";
import { DAY } from "../../clock.js";
import { bothEnds } from "../../text/cut.js";
import { wordingOf, wordsOf } from "../../text/normalise.js";
import { oneLine } from "../../text/subjects.js";
import type { Message } from "../../voice/messages.js";
import type { Evidence } from "../../voice/proposals.js";
import { roundsOf, textOf } from "../../voice/rounds.js";
import { isLaughter, isSmallTalk } from "../../voice/small-talk.js";
import type { Excerpt } from "./spread.js";
import { FIRST_PERSON } from "./support.js";

/** In characters. */
const LONGEST = { own: 1500, answered: 300 };
const MOST_ANSWERED = 2;
/** Its number and its date. */
const TOKENS_AROUND = 12;
export const LASTING =
  /\b(?:i (?:work|live|teach|study|studied|grew up|was born|play|own|drive|speak|always|never|usually|used to|hate|love (?!it|that|this|you|u\b))|i(?:['’]?m| am) (?:an? (?!bit|little)|from)|i(?:['’]?ve got| have) (?:an?|two|three|\d) (?!question|idea|feeling|look)|my (?:dog|cat|job|sister|brother|flat|car|bike|band|favou?rite)|every (?:\w+day|morning|week))/i;

export interface OwnText extends Excerpt {
  said: Evidence;
  /** It can stand for a fact as it is. */
  isLasting: boolean;
}

/** In order. An exchange that was had again word for word counts once. */
export function ownTextsIn(runs: Message[][]): OwnText[] {
  const found = new Map<string, OwnText>();
  for (const run of runs) {
    let theirs: Message[] = [];
    for (const [at, message] of run.entries()) {
      const isNewTurn = run[at - 1]?.by !== message.by;
      if (message.by === "friend") theirs = [...(isNewTurn ? [] : theirs), message].slice(-MOST_ANSWERED);
      else {
        const answered = theirs.filter((one) => message.at - one.at <= DAY);
        found.set(`${wordingOf(textOf(answered))}\n${wordingOf(message.text)}`, ownText(message, answered));
      }
    }
  }
  return [...found.values()];
}

function ownText(message: Message, answered: Message[]): OwnText {
  const { key, at } = message;
  const text = bothEnds(oneLine(message.text), LONGEST.own);
  const asked = bothEnds(oneLine(textOf(answered)), LONGEST.answered);
  const isOfSelf = FIRST_PERSON.test(text) && saysSomething(text);
  const isTelling = isOfSelf && LASTING.test(text);
  const worth = isTelling ? 0.4 : isOfSelf ? 0.25 : saysSomething(text) ? 0 : -0.5;
  return {
    said: { key, at, text, ...(asked && { answers: { keys: answered.map(({ key }) => key), text: asked } }) },
    messages: [message, ...answered],
    tokens: estimateTokenCount(`${asked} ${text}`) + TOKENS_AROUND,
    worth: worth + (asked.includes("?") ? 0.1 : 0),
    isLasting: isTelling && isWorthReading(text) && !text.includes("?"),
  };
}

/** Best first. */
export function laughsIn(runs: Message[][]): Evidence[] {
  const laughs = new Map<string, Evidence & { score: number }>();
  for (const rounds of runs.map(roundsOf<Message>)) {
    for (const [index, { me }] of rounds.entries()) {
      const line = me.findLast(({ text }) => isWorthReading(text));
      const score = laughterIn(textOf(rounds[index + 1]?.friend ?? []));
      if (!line || score === 0) continue;
      const { key, at, text } = line;
      const earlier = laughs.get(wordingOf(text))?.score ?? 0;
      laughs.set(wordingOf(text), { key, at, text: oneLine(text), score: score + earlier });
    }
  }
  return [...laughs.values()].sort((a, b) => b.score - a.score).map(({ score: _, ...said }) => said);
}

function saysSomething(text: string): boolean {
  return wordsOf(text).filter((word) => !isSmallTalk(word)).length >= 2;
}

function isWorthReading(text: string): boolean {
  return text.length >= 12 && text.length <= 200 && saysSomething(text);
}

/** Only a laugh that opens their answer is for the owner's line. "lol" is often a full stop, so it counts least. */
function laughterIn(answer: string): number {
  const [first = ""] = answer.split("\n");
  const words = wordsOf(first);
  const laughs = words.filter((word) => isLaughter(word) || /^(?:💀|😭|😆)$/u.test(word));
  if (!words.slice(0, 2).some((word) => laughs.includes(word))) return 0;
  const length = laughs.reduce(
    (sum, laugh) => sum + (laugh === "lol" ? 1 : Math.min(10, Math.max(4, laugh.length))),
    0,
  );
  return length * (/\p{Lu}{4}/u.test(first) ? 2 : 1) * (laughs.length === words.length ? 1.5 : 1);
}
