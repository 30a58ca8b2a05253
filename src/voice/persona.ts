import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { MINUTE } from "../clock.js";
import { describeError, UserError } from "../errors.js";
import type { Log } from "../log.js";
import { packageFile } from "../package-files.js";
import { upgradeVoice } from "./archive/store/upgrade.js";
import { type Closest, closestOf } from "./closest.js";
import { currentName, deleteReplaced, hasVoice, VOICE_FILE } from "./current.js";
import { type Exchange, type Profile, readProfile } from "./profile.js";
import { openVoice, type Voice } from "./voice.js";

/** Who the stand-in speaks as: the contents of one persona folder. */
export interface Persona {
  folder: string;
  isSample: boolean;
  profile: Profile;
  /** The profile's own examples. */
  writtenExamples: Closest<Exchange>;
  /** What was learned from the owner's messages, once some have been imported. */
  voice?: Voice;
}

/** A reply in flight goes on reading the voice that it began with. */
const LONGEST_REPLY = 15 * MINUTE;

type Warnings = Pick<Log, "warn">;

export function folderOf(ownFolder: string): string {
  return existsSync(ownFolder) ? ownFolder : packageFile("personas", "sample");
}

/** Opens the owner's persona, or the sample one while the owner's folder does not exist. */
export function openPersona(ownFolder: string, log: Warnings, mustBeScreened = false): Persona {
  const folder = folderOf(ownFolder);
  const isSample = folder !== ownFolder;
  const path = join(folder, "persona.yaml");
  if (!existsSync(path)) {
    throw new UserError(`${path} is missing. Create it with a line such as \`name: Sam\`, or correct PERSONA_DIR.`);
  }
  const { profile, unknownKeys } = readProfile(path);
  if (unknownKeys.length > 0) log.warn(`${path}: ignoring ${unknownKeys.join(", ")}. docs/persona.md lists the keys.`);
  const voice = hasVoice(folder) ? openVoice(folder, mustBeScreened) : undefined;
  return { folder, isSample, profile, voice, writtenExamples: closestOf(profile.examples, ({ friend }) => friend) };
}

/**
 * Gives the persona as it is on disk now. Files are compared on each use, since change events do not cross shared volumes.
 * An edit that breaks it is reported, and the last good persona carries on.
 */
export function watchPersona(ownFolder: string, log: Warnings, mustBeScreened = false): (maxAgeMs?: number) => Persona {
  const version = (): string =>
    ["persona.yaml", VOICE_FILE]
      .map((name) => statSync(join(ownFolder, name), { throwIfNoEntry: false }))
      .map((stats) => `${stats?.ino} ${stats?.mtimeMs} ${stats?.size}`)
      .join();
  // First, since an upgrade changes the file.
  if (hasVoice(ownFolder)) upgradeVoice(ownFolder);
  tidy(ownFolder);
  let loaded = version();
  let persona = openPersona(ownFolder, log, mustBeScreened);

  let lookedAt = performance.now();

  return (maxAgeMs = 0) => {
    if (performance.now() - lookedAt < maxAgeMs) return persona;
    lookedAt = performance.now();
    const current = version();
    if (current === loaded) return persona;
    loaded = current;
    const before = persona;
    try {
      const reopened = openPersona(ownFolder, log, mustBeScreened);
      // A volume that has dropped out must not turn the owner into the sample persona in front of their friends.
      if (reopened.isSample && !before.isSample) throw new UserError(`${ownFolder} has gone.`);
      persona = reopened;
    } catch (error) {
      log.warn(`Still speaking as the last good persona. ${describeError(error)}`);
      persona = withCurrentVoice(before, mustBeScreened);
    }
    if (before.voice && before.voice !== persona.voice) retire(before.voice, ownFolder);
    return persona;
  };
}

/** A removal must take effect, whatever is wrong with persona.yaml. */
function withCurrentVoice(persona: Persona, mustBeScreened: boolean): Persona {
  const { folder, voice } = persona;
  try {
    if (!voice || currentName(folder) === voice.fileName) return persona;
    return { ...persona, voice: openVoice(folder, mustBeScreened) };
  } catch {
    return persona;
  }
}

/** Deletes the earlier voices that Windows would not let go while a service had them open. */
function tidy(folder: string): void {
  try {
    deleteReplaced(folder);
  } catch {
    // There is no voice, or the next import tries again.
  }
}

function retire(voice: Voice, folder: string): void {
  // Weakly, so that its caches go as soon as nothing reads it.
  const held = new WeakRef(voice);
  setTimeout(() => {
    held.deref()?.close();
    tidy(folder);
  }, LONGEST_REPLY).unref();
}
