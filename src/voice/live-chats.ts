// Holds the owner's live messages to the rules of an import: no secrets, nothing excluded, and sensitive ones marked.
import type { Embedder } from "../models/encoder/reading.js";
import { accessOf, type Reader, shownOf } from "./access.js";
import { asOneLine } from "./archive/intake.js";
import { screenByMeaning } from "./archive/protect/by-meaning.js";
import { markOf } from "./archive/protect/people.js";
import { screenChat, withoutLeftOut } from "./archive/protect/screen.js";
import { excluder } from "./archive/store/exclude.js";
import { Manifest } from "./archive/store/manifest.js";
import { type ChatLine, keyOf } from "./file.js";
import type { Message } from "./messages.js";
import { marksOf } from "./sensitive.js";
import type { Voice } from "./voice.js";

export interface LiveChat {
  /** All that the friend is known by, since the owner may have removed them by any of it. */
  handles: string[];
  names: string[];
  chatKeys: string[];
  lines: Omit<ChatLine, "follows">[];
}

/** What this reader may have of each. `encoder` is absent if it is off. Their chats are numbered from -1 downwards. */
export async function screenLiveChats(
  voice: Voice,
  chats: LiveChat[],
  reader: Reader,
  encoder?: Embedder,
): Promise<Message[][]> {
  const manifest = new Manifest(structuredClone(voice.manifest));
  for (const name of chats.flatMap(({ names }) => names)) manifest.learnName(name);
  const [exclude, removed, access] = [
    excluder(manifest),
    manifest.excludedMarks(),
    accessOf(reader, manifest.toJSON()),
  ];
  const removedChats = [...manifest.chatsWith(manifest.excluded.people)].map((chat) => manifest.chats[chat]?.key);
  const screened: Message[][] = [];
  for (const [place, { handles, names, chatKeys, lines }] of chats.entries()) {
    const isRemoved =
      [...handles, ...names].some((label) => removed.has(manifest.seal(markOf(label)))) ||
      chatKeys.some((key) => removedChats.includes(key));
    if (isRemoved) continue;
    const all = screenChat(
      lines.map((line) => ({ ...line, text: asOneLine(line.text), follows: true })).filter(({ text }) => text),
    );
    exclude(undefined, all);
    const kept = withoutLeftOut(all);
    const verdicts = (encoder && (await screenByMeaning(encoder, kept))) ?? [];
    const marks = marksOf(kept, { verdicts, kept: [], mustBeScreened: encoder !== undefined });
    const messages = kept.map((one, id) => ({
      ...one,
      id,
      chat: -1 - place,
      key: keyOf("live", one),
      sensitive: marks[id],
    }));
    screened.push(shownOf(messages, access.shown));
  }
  return screened.filter((messages) => messages.some(({ by }) => by === "me"));
}
