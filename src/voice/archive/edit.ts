import { MINUTE } from "../../clock.js";
import { UserError } from "../../errors.js";
import { hasVoice } from "../current.js";
import type { Message } from "../messages.js";
import { SESSION_GAP } from "../rounds.js";
import { openVoice } from "../voice.js";
import { UNNAMED } from "./import.js";
import { type Exclusions, sealExclusions } from "./protect/exclusions.js";
import type { Chat, Manifest, ManifestData } from "./store/manifest.js";
import { VoiceChange } from "./store/replace.js";

export interface EditReport {
  changed: boolean;
  /** Counts of messages. */
  removed: number;
  left: number;
  /** How many chats each person stands for. */
  people: { person: string; chats: number }[];
}

export function needVoice(folder: string): void {
  if (!hasVoice(folder))
    throw new UserError(`There is no voice in ${folder} yet. Run \`understudy import FILE\` first.`);
}

/** A voice's record of what has been removed from it. Undefined if it has none, or cannot be read. */
export function removalsIn(folder: string): ManifestData | undefined {
  try {
    const voice = openVoice(folder);
    voice.close();
    const { excluded, chats } = voice.manifest;
    const lists = [...Object.values(excluded), ...chats.map(({ erased }) => erased)];
    return lists.some((list) => list.length > 0) ? voice.manifest : undefined;
  } catch {
    return undefined;
  }
}

/** Removes the same from an earlier copy of that voice, and gives the count of messages. Another voice's seal differs. */
export function removeAgain(folder: string, later: ManifestData): number {
  if (!hasVoice(folder)) return 0;
  return edit(folder, (manifest) => manifest.salt === later.salt && manifest.takeRemovalsOf(later)).removed;
}

/** "exclude" erases what matches and keeps it out of later imports. "allow" lets a later import bring it back. */
export function editExclusions(
  folder: string,
  how: "exclude" | "allow",
  { sensitive, ...exclusions }: Exclusions & { sensitive?: boolean },
  onProgress?: (fraction: number) => void,
): EditReport {
  needVoice(folder);
  let people: EditReport["people"] = [];
  const change = (manifest: Manifest): void => {
    if (how === "exclude") manifest.excludeAsTyped(exclusions);
    else manifest.allow(sealExclusions(exclusions, manifest.seal));
    if (sensitive && how === "exclude") eraseSensitive(folder, manifest);
    people = exclusions.people.map((person) => ({ person, chats: manifest.chatsNamed(person) }));
  };
  return { ...edit(folder, change, onProgress), people };
}

function edit(folder: string, work: (manifest: Manifest) => unknown, onProgress?: (fraction: number) => void) {
  const change = new VoiceChange(folder);
  try {
    const { staging } = change;
    const total = staging.chats().reduce((sum, chat) => sum + staging.sizeOf(chat), 0);
    work(staging.manifest);
    let removed = 0;
    const { changed } = change.save(UNNAMED, {
      onProgress,
      onChat: (_chat, messages) => {
        removed += messages.filter(({ leftOut }) => leftOut).length;
      },
    });
    return { changed, removed, left: total - removed };
  } finally {
    change.close();
  }
}

/** By their times, so that they are erased with the next write and kept out of later imports. */
function eraseSensitive(folder: string, manifest: Manifest): void {
  const voice = openVoice(folder);
  const times = new Map<number, Chat["erased"]>();
  let waiting: Message[] = [];
  const erase = (next?: Message): void => {
    for (const message of waiting) {
      if (!times.has(message.chat)) times.set(message.chat, []);
      times.get(message.chat)?.push(...timesOf(message, next?.chat === message.chat ? next.at : undefined));
    }
    waiting = [];
  };
  for (const message of voice.seenBy({ exit: "owner" }).all()) {
    if (message.at !== waiting[0]?.at || message.chat !== waiting[0].chat) erase(message);
    if (message.sensitive) waiting.push(message);
  }
  erase();
  voice.close();
  for (const [chat, spans] of times) manifest.erase(chat, spans);
}

/** Every time that another export could give this message. `next` is that of the one after it. */
function timesOf({ at, isRough }: Message, next = Number.POSITIVE_INFINITY): Chat["erased"] {
  const minute = at - (at % MINUTE);
  // A message from an upgraded voice has only the time at which its turn began.
  if (isRough)
    return [
      [minute, minute],
      [at, Math.min(next - 1, at + SESSION_GAP)],
    ];
  // Some exports have no seconds.
  return at === minute
    ? [[at, Math.min(next - 1, at + MINUTE - 1)]]
    : [
        [minute, minute],
        [at, at],
      ];
}
