import { describeError, namingFullDisk, UserError } from "../../errors.js";
import type { Settings } from "../../settings/settings.js";
import { type CarriedCounts, carryOver, readCarried } from "../../store/backup-carry.js";
import { checkMigrations } from "../../store/backup-schema.js";
import { callOffUnfinished, resetKeyValues } from "../../store/backup-settle.js";
import { type Entry, holdsData, replaceTables } from "../../store/backup-write.js";
import { KeyValues } from "../../store/key-values.js";
import { Retention } from "../../store/retention.js";
import { openDatabase } from "../../store/store.js";
import type { Db } from "../../store/tables.js";
import { removalsIn, removeAgain } from "../../voice/archive/edit.js";
import { localUrl, whoAnswers } from "../identity.js";
import { eraseLostNotes, eraseLostRounds } from "../lost-notes.js";
import { withStore } from "../resources.js";
import { readHeader, readRecords } from "./format.js";
import { checkPersonaDir, personaFiles, StagedPersona } from "./persona-folder.js";

export interface RestoreReport {
  takenAt: number;
  rows: number;
  files: number;
  /** Unsent messages and unanswered texts that will stay so. */
  calledOff: number;
  /** What has been kept from the database that was replaced, and how many messages had been removed from its voice. */
  carried: CarriedCounts;
  removedFromVoice: number;
}

/** Replaces the database and the persona with a backup's. If anything fails, both stay as they were. */
export async function restoreBackup(
  settings: Settings,
  path: string,
  { force = false, now = Date.now() } = {},
): Promise<RestoreReport> {
  checkPersonaDir(settings, path);
  const { takenAt, migrations } = await readHeader(path);
  checkMigrations(migrations, path);

  const { db, engine } = await openDatabase(settings).catch((error) => {
    const advice = settings.databaseUrl
      ? ""
      : " If understudy.db is damaged, move it and its -wal file away, and restore again.";
    throw new UserError(describeError(error) + advice);
  });
  const persona = new StagedPersona(settings.personaDir);
  let report: RestoreReport;
  let writingTo = settings.personaDir;
  try {
    await checkTarget(settings, db, force);
    // The whole file is read, and so known to be sound, before the database is touched.
    let rows = 0;
    for await (const record of readRecords(path)) {
      if ("file" in record) persona.append(record.file, record.bytes);
      else if ("row" in record) rows++;
    }
    if (!settings.databaseUrl) writingTo = settings.dataDir;
    const restored = await db.transaction().execute(async (tx) => {
      const known = await readCarried(tx, now);
      await replaceTables(tx, engine, migrations, tableEntries(path));
      await resetKeyValues(tx, takenAt);
      const calledOff = await callOffUnfinished(tx, now, known.reminders);
      const carried = await carryOver(tx, engine, known, migrations);
      writingTo = settings.personaDir;
      const removals = removalsIn(settings.personaDir);
      // Before the swap, which can be undone only while its files keep their names.
      const removedFromVoice = removals && persona.staged ? removeAgain(persona.staged, removals) : 0;
      persona.swapIn();
      if (!settings.databaseUrl) writingTo = settings.dataDir;
      return { calledOff, carried, removedFromVoice };
    });
    report = { takenAt, rows, files: persona.files.size, ...restored };
    // Also clears the erased rows out of the write-ahead log. The restore stands even if this fails.
    if (restored.removedFromVoice > 0 || restored.carried.erasures > 0) {
      const retention = new Retention(db, engine);
      await (restored.removedFromVoice > 0 ? retention.dropArchiveWords() : retention.reclaim()).catch(() => {});
    }
  } catch (error) {
    persona.undo();
    throw new UserError(
      `${describeError(namingFullDisk(error, writingTo)).replace(/\.?$/, ".")} Nothing was restored.`,
    );
  } finally {
    await db.destroy();
  }
  persona.cleanUp();
  if (report.removedFromVoice > 0)
    await withStore(settings, (store) => eraseLostRounds(settings, store)).catch(() => {});
  // If this fails they are still never shown, and the service erases them when it starts.
  await withStore(settings, (store) => eraseLostNotes(settings, store)).catch(() => {});
  return report;
}

async function checkTarget(settings: Settings, db: Db, force: boolean): Promise<void> {
  const occupied = [
    (await holdsData(db)) && "The database holds conversations.",
    personaFiles(settings.personaDir).length > 0 && `${settings.personaDir} holds a persona.`,
  ].filter(Boolean);
  if (occupied.length > 0 && !force) {
    throw new UserError(`${occupied.join(" ")} Back up what you want to keep, then add --force to replace it.`);
  }
  if ((await whoAnswers(localUrl(settings), new KeyValues(db))).found === "us") {
    throw new UserError("The service is running on this database. Stop it first.");
  }
}

async function* tableEntries(path: string): AsyncGenerator<Entry> {
  for await (const record of readRecords(path)) {
    if ("row" in record || "table" in record) yield record;
  }
}
