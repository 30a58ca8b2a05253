import { createHash } from "node:crypto";
import { indexBubbles } from "../../persona/voice/audience.js";
import { type VoiceFile, writeFact } from "../../persona/voice/file.js";
import { measureHabits } from "../../persona/voice/habits.js";
import { indexEntry } from "../../persona/voice/search.js";
import { stretchesToKeep } from "../../persona/voice/stretches.js";
import type { Reason } from "../protect/screen.js";
import { SITTING_GAP } from "../turns.js";
import type { Draft, DraftRow } from "./draft.js";
import { finalCheck } from "./final-check.js";

/** Talk that never pauses is still cut into sittings, so that some can be held out. */
const LONGEST_SITTING = 50;

export interface WriteWatcher {
  onProgress?(fraction: number): void;
  /** Called for every exchange in the draft, with the reason if it was not written. */
  onExchange?(row: DraftRow, leftOut?: Reason): void;
}

/** Fills a new voice file from a draft. Gives a digest of the contents, which is the same if nothing has changed. */
export function writeVoice(draft: Draft, file: VoiceFile, { onProgress, onExchange }: WriteWatcher): string {
  const addExchange = file.prepare("INSERT INTO exchanges VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
  const addSitting = file.prepare("INSERT INTO sittings VALUES (NULL, ?, ?, ?, ?)");
  const addTerms = file.prepare("INSERT INTO search (rowid, terms) VALUES (?, ?)");
  const [check, read, total] = [finalCheck(draft.ledger), draft.reader(), draft.size];
  const digest = createHash("sha256").update(String(file.pragma("user_version", { simple: true })));
  const stretches: number[] = [];
  let [seen, id, sitting] = [0, 0, 1];

  file.exec("BEGIN");
  for (const { chat, rows } of sittingsOf(draft)) {
    const first = id + 1;
    let [last, start]: [number | undefined, number | undefined] = [undefined, undefined];
    for (const row of rows.map(read)) {
      if (++seen % 1000 === 0) onProgress?.((0.85 * seen) / total);
      const result = check(row);
      onExchange?.(row, typeof result === "string" ? result : undefined);
      if (typeof result === "string") continue;

      const { friend, me } = result;
      const follows = Number(row.previous === last);
      addExchange.run(++id, sitting, row.began, row.at, friend, me, follows, row.fingerprint);
      digest.update(`${chat} ${row.began} ${row.at} ${follows} ${friend}\0${me}\0`);
      const terms = indexEntry(friend, me.split("\n"));
      if (terms) addTerms.run(id, terms);
      stretches.push(...stretchesToKeep(`${friend}\n${me}`.split("\n")));
      last = row.fingerprint;
      start ??= row.at;
    }
    if (id < first) continue;
    addSitting.run(chat, start, first, id - first + 1);
    sitting++;
  }

  writeStretches(file, stretches);
  indexBubbles(file, "main");
  onProgress?.(0.92);
  file.exec(`
    INSERT INTO search (search) VALUES ('optimize');
    CREATE VIRTUAL TABLE temp.vocabulary USING fts5vocab(main, search, row);
    INSERT INTO terms SELECT term, doc FROM vocabulary`);
  writeFact(file, "habits", measureHabits(file));
  writeFact(file, "topics", [...new Set(draft.ledger.chats.flatMap(({ keptTopics }) => keptTopics))]);
  writeFact(file, "ledger", draft.ledger);
  const contents = digest.update(JSON.stringify(draft.ledger)).digest("hex");
  writeFact(file, "digest", contents);
  file.exec("COMMIT");
  return contents;
}

/** The draft's rows, sitting by sitting in order of time. */
function sittingsOf(draft: Draft): { chat: number; at: number; rows: number[] }[] {
  const sittings: ReturnType<typeof sittingsOf> = [];
  let last = 0;
  for (const [row, chat, began, at] of draft.places()) {
    const current = sittings.at(-1);
    if (current?.chat === chat && began - last <= SITTING_GAP && current.rows.length < LONGEST_SITTING) {
      current.rows.push(row);
    } else sittings.push({ chat, at, rows: [row] });
    last = at;
  }
  return sittings.sort((a, b) => a.at - b.at);
}

/** In order and in batches, which is several times quicker than one by one. */
function writeStretches(file: VoiceFile, hashes: number[]): void {
  const insert = file.prepare("INSERT OR IGNORE INTO stretches SELECT value FROM json_each(?)");
  const sorted = Float64Array.from(hashes).sort();
  for (let start = 0; start < sorted.length; start += 10_000) insert.run(`[${sorted.subarray(start, start + 10_000)}]`);
}
