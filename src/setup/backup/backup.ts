import { createReadStream, createWriteStream, existsSync, mkdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { namingFullDisk, UserError } from "../../errors.js";
import type { Settings } from "../../settings/settings.js";
import { type Snapshot, withSnapshot } from "../../store/backup-read.js";
import { currentName, isReplaced } from "../../voice/current.js";
import { FORMAT, toLine } from "./format.js";
import { checkPersonaDir, personaFiles } from "./persona-folder.js";

const PIECE_BYTES = 512 * 1024;
const MOST_ATTEMPTS = 3;
const VOICE_CHANGED = "The voice changed while it was being backed up. Run the backup again.";

export interface BackupReport {
  rows: number;
  files: number;
  bytes: number;
}

/** If an import or a removal switches the voice meanwhile, it starts again. */
export async function writeBackup(
  settings: Settings,
  path: string,
  { force = false, now = Date.now() } = {},
): Promise<BackupReport> {
  checkPersonaDir(settings, path);
  if (existsSync(path) && !force)
    throw new UserError(`${path} exists. Choose another name, or add --force to replace it.`);
  for (let attempt = 1; ; attempt++) {
    const voiceFile = voiceFileIn(settings.personaDir);
    try {
      return await writeOnce(settings, path, now, voiceFile);
    } catch (error) {
      if (voiceFileIn(settings.personaDir) === voiceFile) throw namingFullDisk(error, path);
      if (attempt === MOST_ATTEMPTS) throw new UserError(VOICE_CHANGED);
    }
  }
}

/** Writes the file under another name first, so that one with the right name is always whole. */
async function writeOnce(
  settings: Settings,
  path: string,
  now: number,
  voiceFile: string | undefined,
): Promise<BackupReport> {
  const files = personaFiles(settings.personaDir).filter((name) => !voiceFile || !isReplaced(name, voiceFile));
  const draft = `${path}.${process.pid}.partial`;
  let rows = 0;

  async function* lines(snapshot: Snapshot): AsyncGenerator<string> {
    yield toLine({ ...FORMAT, takenAt: now, migrations: snapshot.migrations });
    for (const file of files) {
      // Even an empty file gets a record.
      yield toLine({ file, bytes: Buffer.alloc(0) });
      const pieces = createReadStream(join(settings.personaDir, file), { highWaterMark: PIECE_BYTES });
      for await (const bytes of pieces) yield toLine({ file, bytes });
    }
    // Otherwise the backup's voice.db could name a file that it does not hold.
    if (voiceFileIn(settings.personaDir) !== voiceFile) throw new UserError(VOICE_CHANGED);
    for (const table of snapshot.tables) {
      let batch = toLine({ table: table.name, columns: table.columns, lastId: await snapshot.lastId(table) });
      for await (const row of snapshot.rows(table)) {
        rows++;
        batch += toLine({ row });
        // Rows are batched, since each write to gzip goes through the thread pool.
        if (batch.length < PIECE_BYTES) continue;
        yield batch;
        batch = "";
      }
      yield batch;
    }
    yield toLine({ end: true });
  }

  try {
    await withSnapshot(settings, async (snapshot) => {
      if (snapshot.tables.length === 0 && files.length === 0) {
        throw new UserError(
          `There is no database and no persona to back up. Check DATA_DIR (${settings.dataDir}) and DATABASE_URL.`,
        );
      }
      mkdirSync(dirname(path), { recursive: true });
      const file = createWriteStream(draft, { flags: "wx", mode: 0o600, flush: true });
      await pipeline(lines(snapshot), createGzip({ level: 1 }), file);
    });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
  return { rows, files: files.length, bytes: statSync(path).size };
}

/** A voice that cannot be read is backed up as it is. */
function voiceFileIn(folder: string): string | undefined {
  try {
    return currentName(folder);
  } catch {
    return undefined;
  }
}
