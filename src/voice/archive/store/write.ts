import { createHash } from "node:crypto";
import { type VoiceFile, writeMetadata } from "../../file.js";
import { measureHabits } from "../../habits.js";
import { indexBubbles } from "../../leaks.js";
import { indexEntry } from "../../search.js";
import { stretchesToKeep } from "../../stretches.js";
import type { Reason } from "../protect/screen.js";
import { SESSION_GAP } from "../rounds.js";
import { finalCheck } from "./final-check.js";
import type { StagedRow, Staging } from "./staging.js";

/** Talk that never pauses is still cut into sessions, so that some can be held out. */
const LONGEST_SESSION = 50;

export interface WriteWatcher {
  onProgress?(fraction: number): void;
  /** Called for every exchange in the staging area, with the reason if it was not written. */
  onExchange?(row: StagedRow, leftOut?: Reason): void;
}

/** Fills a new voice file from a staging area. Gives a digest of the contents, which is the same if nothing has changed. */
export function writeVoice(staging: Staging, file: VoiceFile, { onProgress, onExchange }: WriteWatcher): string {
  const addExchange = file.prepare("INSERT INTO exchanges VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
  const addSession = file.prepare("INSERT INTO sittings VALUES (NULL, ?, ?, ?, ?)");
  const addTerms = file.prepare("INSERT INTO search (rowid, terms) VALUES (?, ?)");
  const [check, staged] = [finalCheck(staging.manifest), staging.rows()];
  const digest = createHash("sha256").update(String(file.pragma("user_version", { simple: true })));
  const stretches: number[] = [];
  let [seen, id, session] = [0, 0, 1];

  file.exec("BEGIN");
  for (const rows of sessionsOf(staged)) {
    const [first, chat] = [id + 1, rows[0]?.chat];
    let [last, start]: [number | undefined, number | undefined] = [undefined, undefined];
    for (const row of rows) {
      if (++seen % 1000 === 0) onProgress?.((0.85 * seen) / staged.length);
      const result = check(row);
      onExchange?.(row, typeof result === "string" ? result : undefined);
      if (typeof result === "string") continue;

      const { friend, me } = result;
      const follows = Number(row.previous === last);
      addExchange.run(++id, session, row.began, row.at, friend, me, follows, row.fingerprint);
      digest.update(`${chat} ${row.began} ${row.at} ${follows} ${friend}\0${me}\0`);
      const terms = indexEntry(friend, me.split("\n"));
      if (terms) addTerms.run(id, terms);
      stretches.push(...stretchesToKeep(`${friend}\n${me}`.split("\n")));
      last = row.fingerprint;
      start ??= row.at;
    }
    if (id < first) continue;
    addSession.run(chat, start, first, id - first + 1);
    session++;
  }

  writeStretches(file, stretches);
  indexBubbles(file, "main");
  onProgress?.(0.92);
  file.exec(`
    INSERT INTO search (search) VALUES ('optimize');
    CREATE VIRTUAL TABLE temp.vocabulary USING fts5vocab(main, search, row);
    INSERT INTO terms SELECT term, doc FROM vocabulary`);
  writeMetadata(file, "habits", measureHabits(file));
  writeMetadata(file, "topics", [...new Set(staging.manifest.chats.flatMap(({ keptTopics }) => keptTopics))]);
  writeMetadata(file, "ledger", staging.manifest);
  const contents = digest.update(JSON.stringify(staging.manifest)).digest("hex");
  writeMetadata(file, "digest", contents);
  file.exec("COMMIT");
  return contents;
}

/** The staging area's rows, session by session in order of time. */
function sessionsOf(staged: StagedRow[]): StagedRow[][] {
  const sessions: StagedRow[][] = [];
  for (const row of staged) {
    const current = sessions.at(-1) ?? [];
    const last = current.at(-1);
    if (last?.chat === row.chat && row.began - last.at <= SESSION_GAP && current.length < LONGEST_SESSION)
      current.push(row);
    else sessions.push([row]);
  }
  return sessions.sort(([a], [b]) => Number(a?.at) - Number(b?.at));
}

/** In order and in batches, which is several times quicker than one by one. */
function writeStretches(file: VoiceFile, hashes: number[]): void {
  const insert = file.prepare("INSERT OR IGNORE INTO stretches SELECT value FROM json_each(?)");
  const sorted = Float64Array.from(hashes).sort();
  for (let start = 0; start < sorted.length; start += 10_000) insert.run(`[${sorted.subarray(start, start + 10_000)}]`);
}
