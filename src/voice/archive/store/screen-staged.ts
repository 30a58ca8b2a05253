// Screens an import by its meaning before anything is written, so that what is found never reaches the disk.
import type { Embedder } from "../../../models/encoder/reading.js";
import { type EncodedExchange, keyOf, readMeaning } from "../../meaning-file.js";
import { AROUND_PRIVATE, type Topic } from "../../topics.js";
import { screenAll } from "../protect/by-meaning.js";
import { SESSION_GAP } from "../rounds.js";
import { finalCheck } from "./final-check.js";
import type { Chat } from "./manifest.js";
import type { StagedRow, Staging } from "./staging.js";

/** A few minutes' work. The service screens the rest in the background. */
const SCREENED_AT_IMPORT = 20_000;

interface StagedScreening {
  /** Those that are to be kept. */
  screened: EncodedExchange[];
  /** By fingerprint, the subject of each that is not. */
  topics: Map<number, Topic>;
}

/** Withholds the private ones among the newest exchanges that were read, and those around them. */
export async function screenStaged(
  encoder: Embedder,
  staging: Staging,
  folder: string,
  { most = SCREENED_AT_IMPORT, onProgress }: { most?: number; onProgress(fraction: number): void },
): Promise<StagedScreening> {
  const [rows, check] = [staging.rows(), finalCheck(staging.manifest)];
  const verdicts = new Map(
    readMeaning(folder, (file) =>
      file.prepare<[], [number, Topic | null]>("SELECT key, topic FROM screened").raw().all(),
    ),
  );
  const newestFirst = [...rows.entries()].sort(([, a], [, b]) => b.at - a.at);
  const [judged, fresh]: [[number, StagedRow][], StagedRow[]] = [[], []];
  for (const [place, row] of newestFirst) {
    if (fresh.length >= most) break;
    const kept = row.wasRead ? check(row) : "held";
    if (typeof kept === "string") continue;
    const stored = { ...row, ...kept };
    judged.push([place, stored]);
    if (!verdicts.has(keyOf(stored))) fresh.push(stored);
  }
  const screened = await screenAll(encoder, fresh, onProgress);
  for (const { key, topic } of screened) verdicts.set(key, topic);

  const topics = new Map<number, Topic>();
  for (const [place, row] of judged) {
    const [topic, chat] = [verdicts.get(keyOf(row)), staging.manifest.chats[row.chat] as Chat];
    if (!topic || chat.keptTopics.includes(topic)) continue;
    topics.set(row.fingerprint, topic);
    const around = rows.slice(Math.max(0, place - AROUND_PRIVATE.before), place + AROUND_PRIVATE.after + 1);
    const times = around
      .filter(({ chat, at }) => chat === row.chat && Math.abs(at - row.at) <= SESSION_GAP)
      .map(({ at }) => at);
    chat.withheld.push([Math.min(...times), Math.max(...times)]);
  }
  staging.manifest.mergeWithheld();
  return { screened, topics };
}
