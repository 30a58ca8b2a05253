import { resolve } from "node:path";
import { counted } from "../src/counted.js";
import { loadSettings } from "../src/settings/settings.js";
import { restoreBackup } from "../src/setup/backup/restore.js";

export async function restore(file: string, flags: { force?: boolean }): Promise<void> {
  const settings = loadSettings();
  const { takenAt, rows, files, calledOff } = await restoreBackup(settings, resolve(file), flags);
  const engine = settings.databaseUrl ? "PostgreSQL" : "SQLite";
  console.log(`Restored ${counted(rows, "row")} into ${engine}, as of ${new Date(takenAt).toUTCString()}.`);
  console.log(
    files > 0
      ? `Restored ${counted(files, "persona file")} into ${settings.personaDir}.`
      : "The backup holds no persona, so that folder is unchanged.",
  );
  if (calledOff > 0)
    console.log(`Called off ${counted(calledOff, "unfinished message")}, so that no friend gets one twice.`);
  console.log(
    "A backup holds no .env: check your settings and keys.\n\nNext: `npm start`, then `npx understudy doctor`.",
  );
}
