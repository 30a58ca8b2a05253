import { closeSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../errors.js";
import { counted } from "../text/counted.js";
import { exchangesIn, exchangesOf, type PastExchange, splitSessions } from "../voice/hold-out.js";
import type { Message } from "../voice/messages.js";
import type { Persona } from "../voice/persona.js";
import type { Session, View } from "../voice/view.js";
import { trainingRow } from "./training-row.js";

/** The least that hosted trainers accept. */
const FEWEST_ROWS = 3;

export interface DatasetSummary {
  /** Rows in each file. */
  train: number;
  valid: number;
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
  const { voice } = persona;
  if (!voice) throw new UserError("There is no voice to train on yet. Run `understudy import FILE` first.");
  const view = voice.seenBy({ exit: "dataset" });
  const split = splitSessions(view);
  const sizeOf = (part: Session[]): number => part.reduce((sum, { size }) => sum + size, 0);
  if (sizeOf(split.train) < FEWEST_ROWS || split.valid.length === 0) {
    const all = Object.values(split).flat();
    throw new UserError(
      `The voice is too small for a dataset: it has ${sizeOf(all)} exchanges in ${counted(all.length, "session")}. ` +
        `Training needs ${FEWEST_ROWS} exchanges, besides one session to validate on and one to hold out. Import more messages.`,
    );
  }

  const speaker = { ...persona, voice: voice.without([...split.valid, ...split.heldOut]) };
  const views = new Map<number, View>();
  function rowFor(exchange: PastExchange) {
    const own = views.get(exchange.chat) ?? speaker.voice.seenBy({ exit: "dataset", chats: [exchange.chat] });
    views.set(exchange.chat, own);
    return trainingRow(speaker, own, exchange);
  }
  function* exchangesFor(part: "train" | "valid"): Generator<PastExchange> {
    yield* exchangesOf(view, split[part]);
    for (const messages of part === "train" ? live : []) yield* exchangesIn(messages, 0);
  }

  const summary = { train: 0, valid: 0, heldOut: sizeOf(split.heldOut) };
  const total = sizeOf(split.train) + sizeOf(split.valid);
  const parts = ["train", "valid"] as const;
  const unfinished = (part: string): string => join(folder, `.${part}.jsonl.part`);
  makeFolder(folder);
  try {
    for (const part of parts) {
      const file = openSync(unfinished(part), "w");
      try {
        for (const exchange of exchangesFor(part)) {
          const messages = rowFor(exchange);
          if (!messages) continue;
          writeFileSync(file, `${JSON.stringify({ messages })}\n`);
          if (++summary[part] % 200 === 0) onProgress?.((summary.train + summary.valid) / total);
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
