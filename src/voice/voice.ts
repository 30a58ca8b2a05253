import { accessOf, type Reader } from "./access.js";
import type { ManifestData } from "./archive/store/manifest.js";
import { upgradeVoice } from "./archive/store/upgrade.js";
import { Backlog } from "./backlog.js";
import { openCurrent } from "./current.js";
import { readMetadata, type VoiceFile } from "./file.js";
import { bubbleGuard, type Hearer } from "./leaks.js";
import { ChatDirectory } from "./links.js";
import { type Manner, mannerReader } from "./manner.js";
import { keepOnlyFor } from "./meaning-file.js";
import { MeaningIndex } from "./meaning-index.js";
import { Messages } from "./messages.js";
import type { Exchange } from "./profile.js";
import { type SmallTalkExchange, smallTalkNear } from "./small-talk-examples.js";
import { stretchesIn } from "./stretches.js";
import { type Session, View } from "./view.js";

/** The owner's imported chats, as they were when the file was opened. */
export interface Voice {
  /** Differs for each version of the voice. */
  fileName: string;
  /** Whom each chat is with, and what later imports must know. */
  manifest: ManifestData;
  /** The only way to its messages. With `before`, as it stood at that time. */
  seenBy(reader: Reader, options?: { before?: number }): View;
  /** Finds chats by whom they are with. Who has one is for people/chats.ts to say. */
  directory(): ChatDirectory;

  // These tell of nothing, and are for any friend.
  /** How the owner writes in these chats. With none, the manner that is fit for anyone. Null if there is too little to tell. */
  mannerWith(chats: readonly number[]): Manner | null;
  /** Exchanges in which neither side tells of anything, those close to a text first. */
  smallTalk(text: string): Exchange[];

  // These read every chat, and only to refuse a tuned model's draft.
  /** True if a text has a long stretch of anybody's words in it, even from a session that is left out, and not from `approved`. */
  repeats(text: string, approved?: string[]): boolean;
  /** True if a text has a bubble from somebody else's chat in it. */
  leaks(text: string, hearer: Hearer): boolean;
  linesNear(vector: Float32Array): { chat: number; text: string; nearness: number }[];

  /** What the encoder has yet to read. */
  backlog: Backlog;
  /** Erases the vectors of messages that this voice does not have. */
  dropStaleVectors(): void;
  /** The same voice, with these sessions or other ranges of messages left out of all but its guards. */
  without(ranges: Pick<Session, "first" | "last">[]): Voice;
  close(): void;
}

const NEAR_LINES = 40;

/** With `mustBeScreened`, a message counts as sensitive until the encoder has read it. */
export function openVoice(folder: string, mustBeScreened = false): Voice {
  upgradeVoice(folder);
  const { name, file } = openCurrent(folder);
  const manifest = readMetadata<ManifestData>(file, "manifest");
  const [chatKeys, keptTopics] = [manifest.chats.map(({ key }) => key), manifest.chats.map((chat) => chat.keptTopics)];
  const index = new MeaningIndex(file, folder, chatKeys);
  const messages = new Messages(file, index, keptTopics, mustBeScreened);
  const sessions = once(() => file.prepare<[], Session>("SELECT * FROM sessions ORDER BY id").all());
  const shared = {
    fileName: name,
    manifest,
    directory: once(() => new ChatDirectory(manifest, messages.spans)),
    repeats: stretchGuard(file),
    leaks: bubbleGuard(file),
    linesNear: (vector) => linesNear(messages, vector),
    backlog: new Backlog(messages, chatKeys),
    dropStaleVectors: () => keepOnlyFor(folder, file),
    close() {
      index.close();
      file.close();
    },
  } satisfies Partial<Voice>;

  function hiding(hidden: ReadonlySet<number>): Voice {
    const smallTalk = once(() =>
      smallTalkNear(readMetadata<SmallTalkExchange[]>(file, "smallTalk").filter(({ id }) => !hidden.has(id))),
    );
    return {
      ...shared,
      seenBy: (reader, { before } = {}) => new View(messages, sessions, accessOf(reader, manifest), { hidden, before }),
      mannerWith: mannerReader(messages, hidden),
      smallTalk: (text) => smallTalk()(text),
      without(ranges) {
        const more = new Set(hidden);
        for (const { first, last } of ranges) for (let id = first; id <= last; id++) more.add(id);
        return hiding(more);
      },
    };
  }
  return hiding(new Set());
}

function stretchGuard(file: VoiceFile): Voice["repeats"] {
  const stretch = file.prepare("SELECT 1 FROM stretches WHERE hash = ?");
  return (text, approved = []) =>
    stretchesIn(text).some((hash) => stretch.get(hash) && !approved.flatMap(stretchesIn).includes(hash));
}

/** Nearest first. */
function linesNear(messages: Messages, vector: Float32Array): ReturnType<Voice["linesNear"]> {
  const { index, spans } = messages;
  index.refresh();
  const near = index
    .shortlist(vector, [...spans.values()], NEAR_LINES, () => true)
    .flatMap((id) => messages.byId(id) ?? []);
  const keys = near.map(({ key }) => key);
  const nearness = index.nearness(vector, keys);
  return near
    .map(({ chat, text, key }) => ({ chat, text, nearness: nearness.get(key) ?? 0 }))
    .sort((a, b) => b.nearness - a.nearness);
}

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => {
    value ??= make();
    return value;
  };
}
