import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { stringify } from "yaml";
import { UserError } from "../../../errors.js";
import { createVoiceFile, VOICE_FILE } from "../../file.js";
import { addScreened, type EncodedExchange, KEY_IN_SQL, keepOnly } from "../../meaning-file.js";
import { dropUnfounded } from "../../proposals.js";
import { Staging } from "./staging.js";
import { type WriteWatcher, writeVoice } from "./write.js";

/** One change to a persona's voice. Nothing on disk is touched until `save`, which takes effect whole or not at all. */
export class VoiceChange {
  readonly staging: Staging;
  private readonly path: string;
  private readonly startedFrom: string | undefined;

  constructor(private readonly folder: string) {
    if (statSync(folder, { throwIfNoEntry: false })?.isFile()) {
      throw new UserError(`${folder} is a file, but PERSONA_DIR must be a folder.`);
    }
    this.path = join(folder, VOICE_FILE);
    this.startedFrom = versionOf(this.path);
    this.staging = new Staging(this.startedFrom && this.path);
  }

  /**
   * Writes a whole new file and renames it into place, so nothing removed lingers in free pages or an index, and the
   * service never sees half a change. `name` is for a persona.yaml, if there is none.
   */
  save(
    name: string,
    { screened = [], ...watcher }: WriteWatcher & { screened?: EncodedExchange[] },
  ): { changed: boolean; createdProfile: boolean } {
    // An empty persona folder would stop the service, so a new one is made under another name.
    const isNew = !existsSync(this.folder);
    const [parent, prefix] = isNew
      ? [dirname(this.folder), `.${basename(this.folder)}-draft-`]
      : [this.folder, ".draft-"];
    mkdirSync(parent, { recursive: true });
    // A change that was killed leaves its scratch folder behind, which may hold what is now being removed.
    for (const left of readdirSync(parent).filter((entry) => entry.startsWith(prefix))) {
      rmSync(join(parent, left), { recursive: true, force: true });
    }
    const scratch = mkdtempSync(join(parent, prefix));
    try {
      const { digest, keys } = this.write(join(scratch, VOICE_FILE), watcher);
      const changed = digest !== this.staging.digest;
      if (versionOf(this.path) !== this.startedFrom || !existsSync(scratch)) {
        throw new UserError(
          "Another import or removal ran at the same time, so this one changed nothing. Run it again.",
        );
      }
      const createdProfile = createProfile(isNew ? scratch : this.folder, name);
      const kept = screened.filter(({ key }) => keys.has(key));
      if (kept.length > 0) addScreened(isNew ? scratch : this.folder, kept);
      if (isNew) renameSync(scratch, this.folder);
      else if (changed) renameSync(join(scratch, VOICE_FILE), this.path);
      if (changed) keepOnly(this.folder, [...keys]);
      if (changed) dropUnfounded(this.folder, keys);
      return { changed, createdProfile };
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  }

  private write(path: string, watcher: WriteWatcher): { digest: string; keys: Set<number> } {
    const file = createVoiceFile(path);
    try {
      const digest = writeVoice(this.staging, file, watcher);
      return { digest, keys: new Set(file.prepare<[], number>(`SELECT ${KEY_IN_SQL} FROM exchanges`).pluck().all()) };
    } finally {
      file.close();
    }
  }
}

function versionOf(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && `${stats.ino} ${stats.mtimeMs} ${stats.size}`;
}

function createProfile(folder: string, name: string): boolean {
  const path = join(folder, "persona.yaml");
  if (existsSync(path)) return false;
  const profile = stringify({ name, timezone: Intl.DateTimeFormat().resolvedOptions().timeZone });
  writeFileSync(path, `# docs/persona.md lists what else can go here, such as a city and a bio.\n${profile}`);
  return true;
}
