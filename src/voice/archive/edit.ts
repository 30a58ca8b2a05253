import { existsSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../errors.js";
import { openVoiceFile, readMetadata, VOICE_FILE } from "../file.js";
import { openVoice } from "../voice.js";
import { UNNAMED } from "./import.js";
import { type Exclusions, sealExclusions } from "./protect/exclusions.js";
import type { Manifest, ManifestData } from "./store/manifest.js";
import { VoiceChange } from "./store/replace.js";

export interface EditReport {
  changed: boolean;
  /** Counts of exchanges. */
  removed: number;
  left: number;
  /** How many chats each person stands for. */
  people: { person: string; chats: number }[];
}

export function existingVoice(folder: string): string {
  const path = join(folder, VOICE_FILE);
  if (!existsSync(path))
    throw new UserError(`There is no voice in ${folder} yet. Run \`understudy import FILE\` first.`);
  return path;
}

/** What has been removed from a voice, as it is sealed. Undefined if it has none, or cannot be read. */
export function exclusionsIn(folder: string): Pick<ManifestData, "salt" | "excluded"> | undefined {
  try {
    const file = openVoiceFile(join(folder, VOICE_FILE));
    const manifest = readMetadata<ManifestData>(file, "ledger");
    file.close();
    return Object.values(manifest.excluded).some((list) => list.length > 0) ? manifest : undefined;
  } catch {
    return undefined;
  }
}

/** Removes the same from an earlier copy of that voice, and gives the count of exchanges. Another voice's seal differs. */
export function excludeAgain(folder: string, { salt, excluded }: Pick<ManifestData, "salt" | "excluded">): number {
  if (!existsSync(join(folder, VOICE_FILE))) return 0;
  const change = new VoiceChange(folder);
  const { manifest } = change.staging;
  const before = JSON.stringify(manifest.excluded);
  if (manifest.salt === salt) manifest.exclude(excluded);
  let removed = 0;
  if (JSON.stringify(manifest.excluded) !== before)
    change.save(UNNAMED, { onExchange: (_row, leftOut) => void (leftOut && removed++) });
  return removed;
}

/** Has the exchanges that the encoder has set aside erased with the next write, and kept out of later imports. */
function withholdSetAside(folder: string, manifest: Manifest): void {
  const voice = openVoice(existingVoice(folder));
  const screening = voice.screening();
  for (const { id, chat } of voice.sessions()) {
    const aside = voice.storedRowsOf(id).filter((row) => screening.whyAside(row.id));
    manifest.chats[chat]?.withheld.push(...aside.map(({ at }): [number, number] => [at, at]));
  }
  manifest.mergeWithheld();
  voice.close();
}

/** "exclude" erases what matches and keeps it out of later imports. "allow" lets a later import bring it back. */
export function editExclusions(
  folder: string,
  edit: "exclude" | "allow",
  { setAside, ...exclusions }: Exclusions & { setAside?: boolean },
  onProgress?: (fraction: number) => void,
): EditReport {
  existingVoice(folder);
  const change = new VoiceChange(folder);
  const { manifest } = change.staging;
  manifest[edit](sealExclusions(exclusions, manifest.seal));
  if (edit === "exclude") for (const person of exclusions.people) manifest.learnName(person);
  if (setAside) withholdSetAside(folder, manifest);
  const counts = { removed: 0, left: 0 };
  const { changed } = change.save(UNNAMED, {
    onProgress,
    onExchange: (_row, leftOut) => void counts[leftOut ? "removed" : "left"]++,
  });
  const people = exclusions.people.map((person) => ({ person, chats: manifest.chatsNamed(person) }));
  return { changed, ...counts, people };
}
