import { closeSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../errors.js";
import { counted } from "../text/counted.js";
import { exchangesOf, splitSessions } from "../voice/hold-out.js";
import type { Persona } from "../voice/persona.js";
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

/** Writes train.jsonl and valid.jsonl into a folder. The same voice and profile always give the same bytes. */
export function writeDataset(
  persona: Persona,
  folder: string,
  onProgress?: (fraction: number) => void,
): DatasetSummary {
  const { voice } = persona;
  if (!voice) throw new UserError("There is no voice to train on yet. Run `understudy import FILE` first.");
  const split = splitSessions(voice);
  const sizes = new Map(voice.sessions().map(({ id, size }) => [id, size]));
  const sizeOf = (part: number[]): number => part.reduce((sum, id) => sum + (sizes.get(id) ?? 0), 0);
  if (sizeOf(split.train) < FEWEST_ROWS || split.valid.length === 0) {
    throw new UserError(
      `The voice is too small for a dataset: it has ${sizeOf([...sizes.keys()])} exchanges in ${counted(sizes.size, "session")}. ` +
        `Training needs ${FEWEST_ROWS} exchanges, besides one session to validate on and one to hold out. Import more messages.`,
    );
  }

  const examplesFrom = voice.without([...split.valid, ...split.heldOut]);
  const summary = { train: 0, valid: 0, heldOut: sizeOf(split.heldOut) };
  const total = sizeOf(split.train) + sizeOf(split.valid);
  const parts = ["train", "valid"] as const;
  const unfinished = (part: string): string => join(folder, `.${part}.jsonl.part`);
  makeFolder(folder);
  try {
    for (const part of parts) {
      const file = openSync(unfinished(part), "w");
      try {
        for (const exchange of exchangesOf(voice, split[part])) {
          const messages = trainingRow(persona, examplesFrom, exchange);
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
