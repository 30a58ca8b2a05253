// The persona's side of a backup: listing its files, and swapping them for a backup's.
import { appendFileSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { UserError } from "../../errors.js";
import type { Settings } from "../../settings/settings.js";

/** Left out: keys, the encoder's cache, and the temporary files of an import or a restore. */
const NOT_PERSONA = /^(\.env$|meaning\.db|voice\.db-journal$|\.draft-|\.restore-)/;

/** A restore empties the persona folder, so it must hold nothing but the persona. */
export function checkPersonaDir({ personaDir, dataDir }: Settings, backupPath: string): void {
  const holds = (path: string): boolean => {
    const way = relative(personaDir, path);
    return way.split(sep)[0] !== ".." && !isAbsolute(way);
  };
  if (holds(dataDir) || holds(process.cwd())) {
    throw new UserError("PERSONA_DIR holds DATA_DIR or the working folder. Give the persona a folder of its own.");
  }
  if (holds(backupPath)) throw new UserError(`A backup cannot be kept inside the persona folder, ${personaDir}.`);
}

/** Paths inside the folder, with forward slashes. Symlinks are followed, and a broken one is skipped. */
export function personaFiles(folder: string): string[] {
  return entriesOf(folder).flatMap((name) => {
    const stats = statSync(join(folder, name), { throwIfNoEntry: false });
    if (stats?.isDirectory()) return personaFiles(join(folder, name)).map((inner) => `${name}/${inner}`);
    return stats?.isFile() ? [name] : [];
  });
}

function entriesOf(folder: string): string[] {
  return existsSync(folder)
    ? readdirSync(folder)
        .filter((name) => !NOT_PERSONA.test(name))
        .sort()
    : [];
}

/** A persona being restored. It is staged inside the folder, which may be a mounted volume that cannot itself be renamed. */
export class StagedPersona {
  readonly files = new Set<string>();
  private scratch?: string;
  private createdFolder?: string;
  private readonly moves: [from: string, to: string][] = [];

  constructor(private readonly folder: string) {}

  append(file: string, bytes: Buffer): void {
    const parts = file.split("/");
    const isUnsafe = (part: string) => ["", ".", ".."].includes(part) || part.includes(sep) || part.includes("\0");
    if (parts.some((part) => isUnsafe(part) || NOT_PERSONA.test(part))) {
      throw new UserError(`The backup names a file outside the persona, ${JSON.stringify(file)}. Do not trust it.`);
    }
    if (!this.scratch) {
      this.createdFolder = mkdirSync(this.folder, { recursive: true });
      this.scratch = mkdtempSync(join(this.folder, ".restore-"));
    }
    const path = join(this.scratch, "new", ...parts);
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, bytes, { mode: 0o600, flush: true });
    this.files.add(file);
  }

  /** Where the backup's persona waits, if it has one. */
  get staged(): string | undefined {
    return this.scratch && join(this.scratch, "new");
  }

  /** A backup with no persona leaves the folder as it is. */
  swapIn(): void {
    if (!this.scratch) return;
    const [fresh, old] = [join(this.scratch, "new"), join(this.scratch, "old")];
    mkdirSync(old);
    for (const [from, to] of [
      [this.folder, old],
      [fresh, this.folder],
    ] as const) {
      for (const name of entriesOf(from)) {
        renameSync(join(from, name), join(to, name));
        this.moves.unshift([join(from, name), join(to, name)]);
      }
    }
  }

  undo(): void {
    for (const [from, to] of this.moves) renameSync(to, from);
    this.cleanUp();
    // An empty persona folder would stop the service from starting.
    if (this.createdFolder) rmSync(this.folder, { recursive: true, force: true });
  }

  cleanUp(): void {
    if (this.scratch) rmSync(this.scratch, { recursive: true, force: true });
  }
}
