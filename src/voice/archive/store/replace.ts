import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { stringify } from "yaml";
import { namingFullDisk, UserError } from "../../../errors.js";
import { hasVoice, openCurrent, switchTo } from "../../current.js";
import { createVoiceFile, type StoredMessage, type VoiceFile } from "../../file.js";
import { keepOnlyFor } from "../../meaning-file.js";
import { dropUnfounded } from "../../proposals.js";
import { withoutLeftOut } from "../protect/screen.js";
import { excluder } from "./exclude.js";
import { type StagedMessage, Staging } from "./staging.js";
import { upgradeVoice } from "./upgrade.js";
import { writeVoice } from "./write.js";

export interface SaveWatcher {
  onProgress?(fraction: number): void;
  /** Hears of each chat that is gone through. The messages that are not kept say why. */
  onChat?(chat: number, messages: StagedMessage[]): void;
}

/** One change to a persona's voice. Nothing on disk is touched until `save`, which takes effect whole or not at all. */
export class VoiceChange {
  readonly staging: Staging;
  private readonly before: { name: string; file: VoiceFile } | undefined;
  private readonly rulesBefore: string;

  /** Close it when done. */
  constructor(private readonly folder: string) {
    if (statSync(folder, { throwIfNoEntry: false })?.isFile()) {
      throw new UserError(`${folder} is a file, but PERSONA_DIR must be a folder.`);
    }
    if (hasVoice(folder)) upgradeVoice(folder);
    this.before = hasVoice(folder) ? openCurrent(folder) : undefined;
    this.staging = new Staging(this.before?.file);
    this.rulesBefore = this.rules();
  }

  /**
   * Writes a whole new file and switches to it, so nothing removed lingers in free pages or an index, and the service
   * never sees half a change. `name` is for a persona.yaml, if there is none.
   */
  save(name: string, { onChat, onProgress }: SaveWatcher = {}): { changed: boolean; createdProfile: boolean } {
    const { staging } = this;
    const exclude = excluder(staging.manifest);
    const checked = (chat: number, messages: StagedMessage[]): StagedMessage[] => {
      exclude(chat, messages);
      onChat?.(chat, messages);
      return messages;
    };
    const differs = [...staging.touched].map(([chat, messages]) =>
      checked(chat, messages).some(({ isNew, hasNewReaction, leftOut }) =>
        leftOut ? !isNew : isNew || hasNewReaction,
      ),
    );
    if (this.before && !differs.includes(true) && this.rules() === this.rulesBefore)
      return { changed: false, createdProfile: createProfile(this.folder, name) };

    function* chats(): Generator<[number, StoredMessage[]]> {
      const total = staging.chats().reduce((sum, chat) => sum + staging.sizeOf(chat), 0);
      let done = 0;
      for (const chat of staging.chats()) {
        const messages = staging.touched.get(chat) ?? checked(chat, staging.messagesOf(chat));
        staging.touched.delete(chat);
        yield [chat, withoutLeftOut(messages)];
        done += messages.length;
        onProgress?.(done / total);
      }
    }
    try {
      return { changed: true, createdProfile: this.write(name, chats()) };
    } catch (error) {
      throw namingFullDisk(error, this.folder);
    }
  }

  close(): void {
    this.before?.file.close();
  }

  /** Says whether it made a persona.yaml. */
  private write(name: string, chats: Iterable<[number, StoredMessage[]]>): boolean {
    // An empty persona folder would stop the service, so a new one is made under another name.
    const isNew = !existsSync(this.folder);
    const [parent, prefix] = draftsOf(this.folder);
    mkdirSync(parent, { recursive: true });
    removeDrafts(this.folder);
    const scratch = mkdtempSync(join(parent, prefix));
    const [draft, target] = [join(scratch, "new.db"), isNew ? scratch : this.folder];
    const file = createVoiceFile(draft);
    try {
      writeVoice(file, this.staging.manifest, chats);
      file.close();
      this.close();
      if ((isNew && existsSync(this.folder)) || !switchTo(target, draft, this.before?.name))
        throw new UserError(
          "Another import or removal ran at the same time, so this one changed nothing. Run it again.",
        );
      const createdProfile = createProfile(target, name);
      if (isNew) renameSync(scratch, this.folder);
      else dropWhatRestedOnIt(this.folder);
      return createdProfile;
    } finally {
      file.close();
      rmSync(scratch, { recursive: true, force: true });
    }
  }

  /** The manifest, but for what only saves time. */
  private rules(): string {
    return JSON.stringify(this.staging.manifest, (name, value) => (name === "lastRead" ? undefined : value));
  }
}

function draftsOf(folder: string): [parent: string, prefix: string] {
  return existsSync(folder) ? [folder, ".draft-"] : [dirname(folder), `.${basename(folder)}-draft-`];
}

/** A change that was killed leaves its scratch folder behind, which may hold what is now being removed. */
export function removeDrafts(folder: string): void {
  const [parent, prefix] = draftsOf(folder);
  for (const left of existsSync(parent) ? readdirSync(parent) : [])
    if (left.startsWith(prefix)) rmSync(join(parent, left), { recursive: true, force: true });
}

/** The vectors and drafted facts of messages that are gone. */
function dropWhatRestedOnIt(folder: string): void {
  const { file } = openCurrent(folder);
  try {
    keepOnlyFor(folder, file);
    const held = file.prepare<[string], number>(
      "SELECT key FROM messages WHERE key IN (SELECT value FROM json_each(?))",
    );
    dropUnfounded(folder, (keys) => new Set(held.pluck().all(JSON.stringify(keys))));
  } finally {
    file.close();
  }
}

function createProfile(folder: string, name: string): boolean {
  const path = join(folder, "persona.yaml");
  if (existsSync(path)) return false;
  const profile = stringify({ name, timezone: Intl.DateTimeFormat().resolvedOptions().timeZone });
  writeFileSync(path, `# docs/persona.md lists what else can go here, such as a city and a bio.\n${profile}`);
  return true;
}
