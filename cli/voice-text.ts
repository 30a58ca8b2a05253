import type { Exchange } from "../src/voice/profile.js";
import { toExchange, type Voice } from "../src/voice/voice.js";

const SAMPLE_SIZE = 5;

/** Counts beside what they count, largest first. Zeros are left out. */
export function countLines(counts: Iterable<readonly [string, number]>): string[] {
  return [...counts]
    .filter(([, count]) => count > 0)
    .sort((a, b) => b[1] - a[1])
    .map(([what, count]) => `${count.toLocaleString("en").padStart(9)}  ${printable(what)}`);
}

/** Other people wrote these words, and a terminal would obey control characters in them. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, " ");
}

export function exchangeText({ friend, me }: Exchange): string {
  const lines = [
    ...friend.split("\n").map((bubble) => `  friend: ${bubble}`),
    ...me.map((bubble) => `     you: ${bubble}`),
  ];
  return lines.map(printable).join("\n");
}

/** A few short exchanges from across the voice, no two with the same reply. */
export function sampleText(voice: Voice): string {
  const sessions = voice.sessions();
  const rows = sessions
    .filter((_session, index) => index % Math.ceil(sessions.length / (4 * SAMPLE_SIZE)) === 0)
    .flatMap(({ id }) => voice.rowsOf(id));
  const short = rows.filter(({ friend, me }) => friend.length + me.length <= 200);
  const pool = [...new Map((short.length > 0 ? short : rows).map((row) => [row.me, row])).values()];
  const sample = pool.filter((_row, index) => index % Math.ceil(pool.length / SAMPLE_SIZE) === 0);
  return sample.map((row) => exchangeText(toExchange(row))).join("\n\n");
}

export function section(title: string, lines: string[]): string[] {
  return lines.some(Boolean) ? [[title, ...lines].join("\n")] : [];
}
