import { addOne } from "../src/text/tally.js";
import type { Message } from "../src/voice/messages.js";
import type { Exchange } from "../src/voice/profile.js";
import { isAnswered, roundsOf, toExchange } from "../src/voice/rounds.js";
import type { Sensitivity } from "../src/voice/sensitive.js";
import type { Voice } from "../src/voice/voice.js";

const SAMPLE_SIZE = 5;

export const SENSITIVE: Record<Sensitivity, string> = {
  health: "about health",
  sex: "about sex",
  dating: "about somebody's love life",
  money: "about money",
  affairs: "about other people's private affairs",
  reply: "answering one of those, or close beside it",
  unscreened: "not yet screened",
};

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

export function messageText({ by, text, sensitive }: Pick<Message, "by" | "text"> & { sensitive?: string }): string {
  return printable(
    `${by === "me" ? "     you" : "  friend"}: ${text}${sensitive ? `  (sensitive: ${sensitive})` : ""}`,
  );
}

function exchangeText({ friend, me }: Exchange): string {
  const lines = [
    ...friend.split("\n").map((text) => messageText({ by: "friend", text })),
    ...me.map((text) => messageText({ by: "me", text })),
  ];
  return lines.join("\n");
}

export function chatName({ manifest }: Voice, chat: number): string {
  return manifest.chats[chat]?.name ?? `Chat ${chat + 1}`;
}

/** A few short exchanges from across the voice, no two with the same reply, and none that is sensitive. */
export function sampleText(voice: Voice): string {
  const view = voice.seenBy({ exit: "review" });
  const sessions = view.sessions().filter(({ size }) => size > 0);
  const all = sessions
    .filter((_session, index) => index % Math.ceil(sessions.length / (4 * SAMPLE_SIZE)) === 0)
    .flatMap((session) => roundsOf(view.read(session)).filter(isAnswered).map(toExchange));
  const short = all.filter(({ friend, me }) => friend.length + me.join().length <= 200);
  const pool = [...new Map((short.length > 0 ? short : all).map((one) => [one.me.join(), one])).values()];
  return pool
    .filter((_one, index) => index % Math.ceil(pool.length / SAMPLE_SIZE) === 0)
    .map(exchangeText)
    .join("\n\n");
}

/** How many messages have each mark. */
export function tallyMarks(voice: Voice): Map<Sensitivity, number> {
  const marks = new Map<Sensitivity, number>();
  for (const { sensitive } of voice.seenBy({ exit: "owner" }).all()) if (sensitive) addOne(marks, sensitive);
  return marks;
}

export function section(title: string, lines: string[]): string[] {
  return lines.some(Boolean) ? [[title, ...lines].join("\n")] : [];
}
