// Which stretches of the archive are looked through: all of a small one, and an even sample of a large one.
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { UserError } from "../../errors.js";
import type { Embedder } from "../../models/encoder/reading.js";
import { screenStretch } from "../../voice/archive/protect/by-meaning.js";
import type { ChatSpan } from "../../voice/file.js";
import type { Message } from "../../voice/messages.js";
import type { Persona } from "../../voice/persona.js";
import type { View } from "../../voice/view.js";
import type { Voice } from "../../voice/voice.js";

export type Range = Pick<ChatSpan, "chat" | "first" | "last">;

const RANGE_SIZE = 50;

export function voiceOf({ voice }: Persona): Voice {
  if (!voice) throw new UserError("There are no messages to draft from. Run `npx understudy import FILE` first.");
  return voice;
}

/** About `most` messages, evenly over these chats and their years. */
export function sampleOf(spans: Range[], most: number): Range[] {
  const all: Range[] = [];
  for (const { chat, first, last } of spans)
    for (let from = first; from <= last; from += RANGE_SIZE)
      all.push({ chat, first: from, last: Math.min(last, from + RANGE_SIZE - 1) });
  const step = Math.max(1, sizeOf(spans) / most);
  return Array.from({ length: Math.ceil(all.length / step) }, (_, at) => all[Math.floor(at * step)] ?? []).flat();
}

export function sizeOf(ranges: Range[]): number {
  return ranges.reduce((sum, { first, last }) => sum + last - first + 1, 0);
}

/** Runs of messages in a row. A run ends wherever a message is withheld or not in the sample. */
export async function runsIn(view: View, ranges: Range[]): Promise<Message[][]> {
  const runs: Message[][] = [];
  for (const range of ranges) {
    for (const message of view.read(range)) {
      const before = runs.at(-1)?.at(-1);
      if (message.follows && before?.chat === message.chat && before.id === message.id - 1) runs.at(-1)?.push(message);
      else runs.push([message]);
    }
    await yieldToEventLoop();
  }
  return runs;
}

export function unscreenedAmong(voice: Voice, ranges: Range[]): Range[] {
  return ranges.filter((range) => voice.backlog.around(range).wanted.size > 0);
}

/** Says whether the encoder lasted. */
export async function screenRanges(
  encoder: Embedder,
  stored: { voice: Voice; folder: string },
  ranges: Range[],
  { signal, onProgress }: { signal?: AbortSignal; onProgress?(fraction: number): void } = {},
): Promise<boolean> {
  for (const [at, range] of ranges.entries()) {
    signal?.throwIfAborted();
    if ((await screenStretch(encoder, stored.folder, stored.voice.backlog.around(range))) === "no-encoder")
      return false;
    onProgress?.((at + 1) / ranges.length);
  }
  return true;
}
