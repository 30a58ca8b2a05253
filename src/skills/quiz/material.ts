// Which of a friend's exchanges can be a round, and how a reply is shown.

import { createReadStream, existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { toBubbles } from "../../reply/bubbles.js";
import type { Settings } from "../../settings/settings.js";
import type { Round } from "../../store/tables.js";
import { wordingOf } from "../../text/normalise.js";
import { exchangesIn, splitSessions } from "../../voice/hold-out.js";
import { hasPlaceholder } from "../../voice/placeholders.js";
import type { Voice } from "../../voice/voice.js";

export const ROUNDS = 10;
export const LONGEST = 240;
/** The latest so many are looked at, since style changes over time and a chat can be huge. */
const POOL = 400;
/** Mid-conversation, a text under this length means nothing without the ones before it. */
const BARE = 12;

export interface Candidate extends Pick<Round, "chatKey" | "saidAt" | "said" | "real"> {
  /** The ids of its messages. */
  first: number;
  last: number;
  /** As it is stored, one bubble a line. */
  reply: string;
}

/** One line with plain punctuation, so that nothing but its words tells a phone's reply from a model's. */
export function asShown(bubbles: string[]): string {
  return bubbles
    .join(" ")
    .replace(/[‘’‛]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/\s*[—–]\s*/g, " - ")
    .replaceAll("…", "...")
    .replace(/[\s\u200b\u200e\u200f\ufffc]+/g, " ")
    .trim();
}

function keysOf(voice: Voice, chats: number[]): string[] {
  return chats.map((chat) => String(voice.manifest.chats[chat]?.key));
}

/**
 * The best first: those that open a conversation and so need no context, then one from each conversation in turn,
 * and last a bare "yeah". A tuned model gets only what training leaves out. None is one that they have had, or has its words.
 */
export function candidatesIn(voice: Voice, chats: number[], had: Round[], isTuned: boolean): Candidate[] {
  const heldOut = new Set(splitSessions(voice.seenBy({ exit: "review" })).heldOut.map(({ id }) => id));
  const view = voice.seenBy({ exit: "friend", chats });
  const keys = keysOf(voice, chats);
  const asked = new Set(had.map(({ said }) => wordingOf(said)));
  const answered = new Set(had.map(({ real }) => wordingOf(real)));
  const found: (Candidate & { rank: number })[] = [];
  for (const one of view.sessions().toReversed()) {
    const { id: session, chat } = one;
    if (found.length >= POOL) break;
    if (isTuned && !heldOut.has(session)) continue;
    const chatKey = String(keys[chats.indexOf(chat)]);
    const before = found.length;
    for (const { at, said: friend, reply, first, last } of [...exchangesIn(view.read(one), session)].slice(-POOL)) {
      const [me, follows] = [reply.join("\n"), first !== one.first];
      // The stand-in's reply loses its *asterisks*, so the real one must too.
      const [said, real] = [asShown(friend.split("\n")), asShown(toBubbles(me, "me"))];
      const isFit = [said, real].every((text) => text && text.length <= LONGEST && !hasPlaceholder(text));
      const isNew = !asked.has(wordingOf(said)) && !answered.has(wordingOf(real));
      if (!isFit || !isNew || had.some((round) => round.chatKey === chatKey && round.saidAt === at)) continue;
      asked.add(wordingOf(said));
      answered.add(wordingOf(real));
      found.push({
        chatKey,
        saidAt: at,
        said,
        real,
        first,
        last,
        reply: me,
        rank: follows ? 1 + found.length - before + (said.length < BARE ? POOL : 0) : 0,
      });
    }
  }
  return found.sort((a, b) => a.rank - b.rank);
}

/** What is held out moves when the voice changes, so the dataset that the model was made from has the last word. */
export async function withoutTrained(settings: Settings, candidates: Candidate[]): Promise<Candidate[]> {
  const model = settings.localRoles.persona?.path;
  const folders = [model ? join(dirname(model), "..") : [], join(settings.dataDir, "training")].flat();
  const dataset = folders.map((folder) => join(folder, "dataset", "train.jsonl")).find(existsSync);
  if (!dataset) return candidates;
  const unseen = new Map(candidates.map((one) => [wordingOf(one.reply), one]));
  for await (const row of createInterface({ input: createReadStream(dataset) }))
    for (const [turn] of row.matchAll(/(?<="role":"assistant","content":)"(?:[^"\\]|\\.)*"/g)) {
      // A turn may go on past the reply, with an afterthought.
      const bubbles: string[] = JSON.parse(turn).split("\n");
      for (const last of bubbles.keys()) unseen.delete(wordingOf(bubbles.slice(0, last + 1).join("\n")));
    }
  return [...unseen.values()];
}
