import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { loadSettings } from "../src/settings/settings.js";
import { writeBackup } from "../src/setup/backup/backup.js";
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
