// The figures in words, alike on the terminal and on the page.
import { localDay } from "../../../clock.js";
import { counted } from "../../../text/counted.js";
import { markSense, markStyle } from "../advice.js";
import { percent } from "../differences.js";
import type { Result } from "../result.js";
import type { Sense } from "../sense.js";

function senseText(sense: Sense): string {
  return `${percent(sense.share)} (${percent(sense.interval.low)} to ${percent(sense.interval.high)}), ${markSense(sense)}`;
}

export function describeSense({ sense }: Result): string {
  if (!sense) return "Sense: not measured.";
  return `Sense: ${senseText(sense)}. That is how often its reply is nearer in meaning to yours than to nine others. Chance is ${percent(sense.chance)}.`;
}

export function describeChats(result: Result): string[] {
  return result.chats.map(({ chat, from, until, replies, score, interval, sense }) => {
    const style = `style ${score.toFixed(1)} (${interval.low.toFixed(0)} to ${interval.high.toFixed(0)}), ${markStyle(score, result)}`;
    return `Chat ${chat + 1}, ${localDay(from, "local")} to ${localDay(until, "local")}, ${replies} replies: ${style}${sense ? `; sense ${senseText(sense)}` : ""}.`;
  });
}

export function describeQuiz({ quiz }: Result): string[] {
  return [...(quiz?.friends ?? []), ...(quiz?.models ?? [])].map(
    ({ name, rounds, share, interval: { low, high } }) =>
      `${name}: the stand-in was picked in ${percent(share)} of ${counted(rounds, "round")} (${percent(low)} to ${percent(high)}).`,
  );
}
