import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { loadSettings } from "../src/settings/settings.js";
import { writeBackup } from "../src/setup/backup/backup.js";
import { restoreBackup } from "../src/setup/backup/restore.js";
import { counted } from "../src/text/counted.js";

export async function backup(file: string | undefined, flags: { force?: boolean }): Promise<void> {
  const settings = loadSettings();
  const dated = `understudy-${new Date().toISOString().slice(0, 19).replaceAll(":", "")}Z.backup`;
  const isFolder = !file || file.endsWith("/") || statSync(file, { throwIfNoEntry: false })?.isDirectory();
  const path = resolve(file ?? join(settings.dataDir, "backups"), isFolder ? dated : "");

  const { rows, files, bytes } = await writeBackup(settings, path, flags);
  console.log(
    `Saved ${counted(rows, "row")} and ${counted(files, "persona file")} (${(bytes / 1e6).toFixed(1)} MB) in ${path}`,
  );
  console.log("It holds private messages and is not encrypted. Keep a copy off this disk.");
  console.log(".env is not in it: keep your settings and keys separately.");
}

export async function restore(file: string, flags: { force?: boolean }): Promise<void> {
  const settings = loadSettings();
  const report = await restoreBackup(settings, resolve(file), flags);
  const { takenAt, rows, files, calledOff, carried, removedFromVoice } = report;
  const engine = settings.databaseUrl ? "PostgreSQL" : "SQLite";
  console.log(`Restored ${counted(rows, "row")} into ${engine}, as of ${new Date(takenAt).toUTCString()}.`);
  console.log(
    files > 0
      ? `Restored ${counted(files, "persona file")} into ${settings.personaDir}.`
      : "The backup holds no persona, so that folder is unchanged.",
  );
  const kept = [
    carried.optOuts > 0 && counted(carried.optOuts, "opt-out"),
    carried.blocks > 0 && counted(carried.blocks, "block"),
    carried.links > 0 && counted(carried.links, "revoked link"),
    carried.erasures > 0 && counted(carried.erasures, "erasure"),
    removedFromVoice > 0 && `the removal of ${counted(removedFromVoice, "message")} from the voice`,
    carried.spent > 0 && `$${(carried.spent / 1e6).toFixed(2)} of spending`,
  ].filter(Boolean);
  if (kept.length > 0) console.log(`Carried over from after the backup: ${kept.join(", ")}.`);
  if (calledOff > 0)
    console.log(`Cancelled ${counted(calledOff, "unfinished message")}, so that no friend gets one twice.`);
  console.log(
    "A backup holds no .env: check your settings and keys.\n\nNext: `npm start`, then `npx understudy doctor`.",
  );
}
