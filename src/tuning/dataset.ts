import { closeSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../errors.js";
import type { ChatMessage } from "../models/ports.js";
import { counted } from "../text/counted.js";
import { splitSessions } from "../voice/hold-out.js";
import type { Message } from "../voice/messages.js";
import type { Persona } from "../voice/persona.js";
import type { Session, View } from "../voice/view.js";
import { trainingRows } from "./training-rows.js";

const FEWEST_EXCHANGES = 3;
/** The least that hosted trainers accept is 3 to 10. */
const FEWEST_ROWS = 10;

export interface DatasetSummary {
  /** Rows in each file. */
  train: number;
  valid: number;
  /** The owner's turns in train.jsonl. */
  replies: number;
  /** Exchanges that are in neither, and are kept for scoring. */
  heldOut: number;
}

interface DatasetOptions {
  /** The owner's live messages, as a dataset may have them. */
  live?: Message[][];
  onProgress?(fraction: number): void;
}

/** Writes train.jsonl and valid.jsonl into a folder. The same voice and profile always give the same bytes. */
export function writeDataset(
  persona: Persona,
  folder: string,
  { live = [], onProgress }: DatasetOptions = {},
): DatasetSummary {
  const { voice, profile } = persona;
  if (!voice) throw new UserError("There is no voice to train on yet. Run `understudy import FILE` first.");
  const view = voice.seenBy({ exit: "dataset" });
  const split = splitSessions(view);
  const sizeOf = (part: Session[]): number => part.reduce((sum, { size }) => sum + size, 0);
  if (sizeOf(split.train) < FEWEST_EXCHANGES || split.valid.length === 0) {
    const all = Object.values(split).flat();
    throw new UserError(
      `The voice is too small for a dataset: it has ${sizeOf(all)} exchanges in ${counted(all.length, "session")}. ` +
        `Training needs ${FEWEST_EXCHANGES} exchanges, besides one session to validate on and one to hold out. Import more messages.`,
    );
  }

  const apart = new Set([...split.valid, ...split.heldOut]);
  const learned = voice.without([...apart]);
  // Sessions with no reply are in no part of the split, but have the owner's first texts and their silences.
  const until = split.heldOut[0]?.at ?? Number.POSITIVE_INFINITY;
  const sessions = { train: view.sessions().filter((one) => !apart.has(one) && one.at < until), valid: split.valid };
  const mostReplies = Math.max(1, Math.floor(sizeOf(split.train) / FEWEST_ROWS));
  let done = 0;
  function* rowsOf(part: "train" | "valid"): Generator<ChatMessage[]> {
    for (const { chat } of view.spans) {
      const own = sessions[part].filter((session) => session.chat === chat);
      const messages = own.flatMap((session) => view.read(session));
      const before = (at: number): View => learned.seenBy({ exit: "dataset", chats: [chat] }, { before: at });
      yield* trainingRows(profile, { messages, before }, mostReplies);
      done += own.length;
      onProgress?.(done / (sessions.train.length + sessions.valid.length));
    }
    for (const messages of part === "train" ? live : []) yield* trainingRows(profile, { messages }, mostReplies);
  }

  const summary = { train: 0, valid: 0, replies: 0, heldOut: sizeOf(split.heldOut) };
  const parts = ["train", "valid"] as const;
  const unfinished = (part: string): string => join(folder, `.${part}.jsonl.part`);
  makeFolder(folder);
  try {
    for (const part of parts) {
      const file = openSync(unfinished(part), "w");
      try {
        for (const messages of rowsOf(part)) {
          writeFileSync(file, `${JSON.stringify({ messages })}\n`);
          summary[part]++;
          if (part === "train") summary.replies += messages.filter(({ role }) => role === "assistant").length;
        }
      } finally {
        closeSync(file);
      }
    }
    for (const part of parts) renameSync(unfinished(part), join(folder, `${part}.jsonl`));
  } finally {
    for (const part of parts) rmSync(unfinished(part), { force: true });
  }
  return summary;
}

function makeFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(`${folder} cannot be used as a folder (${code}). Choose another.`);
  }
}
