// The figures in words, alike on the terminal and on the page.
import { localDay } from "../../../clock.js";
import { counted } from "../../../text/counted.js";
import { quotable } from "../../../text/quote.js";
import { percent } from "../differences.js";
import type { Rates } from "../rates.js";
import type { Result } from "../result.js";
import type { ToldApart } from "../told-apart.js";

const RATES: Record<string, (rates: Rates) => string> = {
  "Ask a question": ({ questions }) => percent(questions),
  Laugh: ({ laughs }) => percent(laughs),
  "Have an emoji": ({ emoji }) => percent(emoji),
  "Several bubbles": ({ severalBubbles }) => percent(severalBubbles),
  "Mean length": ({ length }) => length.mean.toFixed(0),
  "Spread of lengths": ({ length }) => length.spread.toFixed(0),
};

export function aucText({ auc, low, high }: ToldApart): string {
  return `${auc.toFixed(2)} (${low.toFixed(2)} to ${high.toFixed(2)})`;
}

export function describeToldApart({ toldApart }: Result): string {
  return `Told apart: ${aucText(toldApart)}. At 0.50 a classifier can only guess which reply is yours, and at 1.00 it always knows.`;
}

export function describeBits({ bitsPerCharacter: bits }: Result): string[] {
  return bits === null
    ? []
    : [`Bits a character: ${bits.toFixed(3)}. The lower, the better this model predicts your real replies.`];
}

export function rateRows({ rates }: Result): { label: string; owner: string; persona: string }[] {
  return Object.entries(RATES).map(([label, show]) => ({
    label,
    owner: show(rates.owner),
    persona: show(rates.persona),
  }));
}

export function describeChats({ chats }: Result): string[] {
  return chats.map(({ chat, name, from, until, replies, score, interval, toldApart }) => {
    // The name is whatever an export held, and must not steer a terminal.
    const called = quotable((name ?? "").replace(/\p{Cc}/gu, " ")) || `Chat ${chat + 1}`;
    const style = `style ${score.toFixed(1)} (${interval.low.toFixed(0)} to ${interval.high.toFixed(0)})`;
    return `${called}, ${localDay(from, "local")} to ${localDay(until, "local")}, ${replies} replies: told apart ${aucText(toldApart)}, ${style}.`;
  });
}

export function describeQuiz({ quiz }: Result): string[] {
  return [...(quiz?.friends ?? []), ...(quiz?.models ?? [])].map(
    ({ name, rounds, share, interval: { low, high } }) =>
      `${name}: the stand-in was picked in ${percent(share)} of ${counted(rounds, "round")} (${percent(low)} to ${percent(high)}).`,
  );
}
