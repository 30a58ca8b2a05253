// How the console runs each command.
import { createWriteStream, existsSync } from "node:fs";
import { mkdir, mkdtemp, rm, statfs } from "node:fs/promises";
import { basename, dirname, join, sep } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { UserError } from "../errors.js";
import type { Settings } from "../settings/settings.js";
import { showBytes } from "../text/counted.js";
import { removeDrafts } from "../voice/archive/store/replace.js";
import type { Installation } from "./installation.js";
import { type RunPlan, withoutCommands } from "./runs.js";

export const UPLOAD_LIMITS = { bytes: 4e9, files: 200 };
export const TOO_LARGE = `An upload can be ${showBytes(UPLOAD_LIMITS.bytes)}, in up to ${UPLOAD_LIMITS.files} files. Export without media, or run \`npx understudy import FILE\`, which has no limit.`;

/** So that the database can still store texts. */
const DISK_KEPT_FREE = 200e6;
const LONGEST_NAME = 200;

type Folders = Pick<Settings, "dataDir" | "personaDir">;

export interface ImportChoices {
  keepGroups: boolean;
  leaveOut: string[];
}

/** An archive is unscrubbed, so none is left from a service that was killed. */
export function removeUploads({ dataDir }: Folders): Promise<void> {
  return rm(join(dataDir, "uploads"), { recursive: true, force: true });
}

/** Streams the files to disk, and gives them to `use`. The folder is removed if either fails. */
export async function receiveUpload<Result>(
  { dataDir }: Folders,
  files: AsyncIterable<{ filename: string; file: Readable }>,
  use: (paths: string[], folder: string) => Result,
  mostBytes = UPLOAD_LIMITS.bytes,
): Promise<Result> {
  await mkdir(join(dataDir, "uploads"), { recursive: true, mode: 0o700 });
  const folder = await mkdtemp(join(dataDir, "uploads", "import-"));
  try {
    const { bavail, bsize } = await statfs(folder);
    const paths: string[] = [];
    let total = 0;
    async function* counting(chunks: AsyncIterable<Buffer>) {
      for await (const chunk of chunks) {
        total += chunk.length;
        if (total > mostBytes) throw new UserError(TOO_LARGE);
        if (total > bavail * bsize - DISK_KEPT_FREE)
          throw new UserError(`The disk that holds ${dataDir} has no room for this. Free some first.`);
        yield chunk;
      }
    }
    for await (const { filename = "", file } of files) {
      if (paths.length === UPLOAD_LIMITS.files) throw new UserError(TOO_LARGE);
      // The name is kept, since it may say whose chat it is, and chat.db finds its -wal by it.
      const tidy = basename(filename).replace(/[\p{Cc}<>:"\\|?*]|^\.+$/gu, "_");
      const name = tidy && Buffer.byteLength(tidy) <= LONGEST_NAME ? tidy : "archive";
      let copy = 0;
      while (existsSync(join(folder, String(copy), name))) copy++;
      const path = join(folder, String(copy), name);
      await mkdir(dirname(path), { recursive: true });
      await pipeline(file, counting, createWriteStream(path, { mode: 0o600 }));
      paths.push(path);
    }
    return use(paths, folder);
  } catch (error) {
    await rm(folder, { recursive: true, force: true });
    throw error;
  }
}

/** `upload` is the folder that holds the files, and is removed afterwards. */
export function importPlan({ personaDir }: Folders, paths: string[], choices: ImportChoices, upload?: string): RunPlan {
  const cards = paths.filter((path) => /\.vcf$/i.test(path));
  const archives = paths.filter((path) => !cards.includes(path) && !/-(wal|shm)$/.test(path));
  if (archives.length === 0) throw new UserError("Choose at least one export of your messages.");
  return {
    kind: "import",
    args: [
      ...cards.map((path) => `--contacts=${path}`),
      ...choices.leaveOut.map((person) => `--exclude-person=${person}`),
      ...(choices.keepGroups ? ["--keep=groups"] : []),
      ...archives,
    ],
    read: (line) => (upload ? paths.reduce((rest, path) => rest.replaceAll(dirname(path) + sep, ""), line) : line),
    async after({ state }) {
      if (upload) await rm(upload, { recursive: true, force: true });
      if (state === "cancelled") removeDrafts(personaDir);
    },
  };
}

/** The trainer is another program, and tells of its steps only in print. */
export function trainPlan(installation: Installation, args: string[]): RunPlan {
  return {
    kind: "train",
    args,
    read(line) {
      const [, step, steps] = /^Step (\d+) of (\d+),/.exec(line) ?? [];
      if (step) return { label: line, fraction: Number(step) / Number(steps) };
      return withoutCommands(line);
    },
    // A second model takes the first one's path, so no setting shows that it is new.
    after: ({ state }) => void (state === "done" && installation.apply({ force: true })),
  };
}
