import { existsSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../errors.js";
import { VOICE_FILE } from "../persona/voice/file.js";
import { UNNAMED } from "./import.js";
import { type Exclusions, sealExclusions } from "./protect/exclusions.js";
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

/** "exclude" erases what matches and keeps it out of later imports. "allow" lets a later import bring it back. */
export function editExclusions(
  folder: string,
  edit: "exclude" | "allow",
  exclusions: Exclusions,
  onProgress?: (fraction: number) => void,
): EditReport {
  existingVoice(folder);
  const change = new VoiceChange(folder);
  try {
    const { ledger } = change.draft;
    ledger[edit](sealExclusions(exclusions, ledger.seal));
    if (edit === "exclude") for (const person of exclusions.people) ledger.learnName(person);
    const counts = { removed: 0, left: 0 };
    const { changed } = change.save(UNNAMED, {
      onProgress,
      onExchange: (_row, leftOut) => void counts[leftOut ? "removed" : "left"]++,
    });
    const people = exclusions.people.map((person) => ({ person, chats: ledger.chatsNamed(person) }));
    return { changed, ...counts, people };
  } finally {
    change.close();
  }
}
