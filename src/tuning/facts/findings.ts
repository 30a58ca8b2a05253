// What the owner's own texts give away with no model: where they speak of themselves, and what got a laugh.

import { wordingOf, wordsOf } from "../../text/normalise.js";
import { oneLine } from "../../text/subjects.js";
import type { Message } from "../../voice/messages.js";
import type { Proposal } from "../../voice/proposals.js";
import { roundsOf, textOf } from "../../voice/rounds.js";
import { isLaughter, isSmallTalk } from "../../voice/small-talk.js";
import type { Voice } from "../../voice/voice.js";

export type Quote = Proposal["evidence"][number];

/** Of the latest, since a life changes. */
const MOST_SESSIONS = 3000;
const FIRST_PERSON =
  /(?<!\p{L})(?:i|i['’]?m|i['’]?ve|my|yo|soy|mi|tengo|eu|sou|meu|minha|ich|meine?|je|mon|ma|io|sono|mio|mia)(?!\p{L})|我/iu;
const LASTING =
  /\b(?:i (?:work|live|teach|study|studied|grew up|was born|play|own|drive|speak|always|never|usually|used to|hate|love (?!it|that|this|you|u\b))|i(?:['’]?m| am) (?:an? (?!bit|little)|from)|i(?:['’]?ve got| have) (?:an?|two|three|\d) (?!question|idea|feeling|look)|my (?:dog|cat|job|sister|brother|flat|car|bike|band|favou?rite)|every (?:\w+day|morning|week))/i;

export interface Candidates {
  /** The owner speaking of themselves: those that sound lasting first, and then the newest. */
  aboutSelf: (Quote & { isLasting: boolean })[];
  /** Best first. */
  laughs: Quote[];
}

export function findCandidates(voice: Voice): Candidates {
  const aboutSelf = new Map<string, Candidates["aboutSelf"][number]>();
  const laughs = new Map<string, Quote & { score: number }>();
  const view = voice.seenBy({ exit: "review" });
  const said = ({ key, at, text }: Message): Quote => ({ key, at, text: oneLine(text) });
  for (const session of view.sessions().slice(-MOST_SESSIONS).reverse()) {
    const rounds = roundsOf(view.read(session));
    for (const [index, { me }] of rounds.entries()) {
      for (const bubble of me.filter(
        ({ text }) => FIRST_PERSON.test(text) && isWorthReading(text) && !text.includes("?"),
      ))
        if (!aboutSelf.has(wordingOf(bubble.text)))
          aboutSelf.set(wordingOf(bubble.text), { ...said(bubble), isLasting: LASTING.test(bubble.text) });

      const [next, line] = [rounds[index + 1], me.findLast(({ text }) => isWorthReading(text))];
      const score = next?.friend[0]?.follows ? laughterIn(textOf(next.friend)) : 0;
      if (line && score > 0)
        laughs.set(wordingOf(line.text), {
          ...said(line),
          score: score + (laughs.get(wordingOf(line.text))?.score ?? 0),
        });
    }
  }
  return {
    aboutSelf: [...aboutSelf.values()].sort((a, b) => Number(b.isLasting) - Number(a.isLasting)),
    laughs: [...laughs.values()].sort((a, b) => b.score - a.score).map(({ score: _, ...said }) => said),
  };
}

function isWorthReading(text: string): boolean {
  return text.length >= 12 && text.length <= 200 && wordsOf(text).filter((word) => !isSmallTalk(word)).length >= 2;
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
