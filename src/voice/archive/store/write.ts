import { type ChatLine, keyOf, type StoredMessage, type VoiceFile, writeMetadata } from "../../file.js";
import { bubbleHash } from "../../leaks.js";
import { termsOf } from "../../recall.js";
import { isAnswered, linesOf, type Round, roundsOf, SESSION_GAP, toExchange } from "../../rounds.js";
import { isSmallTalkExchange, type SmallTalkExchange, smallTalkToKeep } from "../../small-talk-examples.js";
import { proseOf, stretchesToKeep } from "../../stretches.js";
import type { Session } from "../../view.js";
import { nameRemover } from "../protect/names.js";
import type { Manifest } from "./manifest.js";

/** In replies. Talk that never pauses is still cut into sessions, so that some can be held out. */
const LONGEST_SESSION = 50;

/** Fills a new voice file, a chat at a time. */
export function writeVoice(file: VoiceFile, manifest: Manifest, chats: Iterable<[number, StoredMessage[]]>): void {
  const addMessage = file.prepare("INSERT INTO messages VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  const addTerms = file.prepare("INSERT INTO search (rowid, terms) VALUES (?, ?)");
  const addChat = file.prepare("INSERT INTO chats VALUES (?, ?, ?, ?, ?, ?)");
  const sessions: Omit<Session, "id">[] = [];
  const smallTalk: (SmallTalkExchange & { at: number })[] = [];
  const stretches: number[] = [];
  const withoutNames = nameRemover(manifest.toJSON());
  let id = 0;

  file.exec("BEGIN; CREATE TEMP TABLE unsorted (hash INTEGER, chat INTEGER)");
  const addBubbles = file.prepare("INSERT INTO unsorted SELECT value, ? FROM json_each(?)");
  for (const [chat, messages] of chats) {
    const [first, chatKey, bubbles] = [id + 1, String(manifest.chats[chat]?.key), [] as number[]];
    for (const round of roundsOf(messages)) {
      const lines = linesOf(round);
      const at = (lines[0] as ChatLine).at;
      const session = sessions.at(-1);
      if (session?.chat !== chat || round.silence > SESSION_GAP || session.size >= LONGEST_SESSION)
        sessions.push({ chat, at, first: id + 1, last: id, size: 0 });
      const current = sessions.at(-1) as Session;
      current.last += lines.length;
      current.size += Number(isAnswered(round));
      // "going with may" is all everyday words.
      if (isSmallTalkRound(round) && lines.every(({ text }) => withoutNames(text) === text))
        smallTalk.push({ ...toExchange(round), id: id + 1, at });

      for (const message of lines) {
        const { by, text, topics, hints, follows, isRough } = message;
        const flags = [Number(follows), Number(Boolean(isRough))];
        addMessage.run(
          ++id,
          message.at,
          Number(by === "me"),
          text,
          topics.join(" ") || null,
          hints.join(" ") || null,
          ...flags,
          keyOf(chatKey, message),
          message.reaction ?? null,
        );
        const terms = termsOf(text);
        if (terms.length > 0) addTerms.run(id, terms.join(" "));
      }
      const prose = lines.map(({ text }) => proseOf(text));
      for (const hash of stretchesToKeep(prose)) stretches.push(hash);
      bubbles.push(...prose.flatMap((words) => bubbleHash(words) ?? []));
    }
    if (id < first) continue;
    const heardAt = messages.findLast(({ by }) => by === "friend")?.at ?? null;
    addChat.run(chat, first, id, messages[0]?.at, messages.at(-1)?.at, heardAt);
    addBubbles.run(chat, JSON.stringify(bubbles));
  }

  const addSession = file.prepare("INSERT INTO sessions VALUES (NULL, :chat, :at, :first, :last, :size)");
  for (const session of sessions.sort((a, b) => a.at - b.at)) addSession.run(session);
  writeStretches(file, stretches);
  file.exec(`
    INSERT OR IGNORE INTO bubbles SELECT * FROM unsorted ORDER BY hash, chat;
    INSERT INTO search (search) VALUES ('optimize')`);
  writeMetadata(file, "smallTalk", smallTalkToKeep(smallTalk));
  writeMetadata(file, "manifest", manifest);
  file.exec("COMMIT");
}

function isSmallTalkRound(round: Round<StoredMessage>): boolean {
  return (
    isAnswered(round) &&
    linesOf(round).every(({ topics, hints }) => topics.length + hints.length === 0) &&
    isSmallTalkExchange(toExchange(round))
  );
}

/** In order and in batches, which is several times quicker than one by one. */
function writeStretches(file: VoiceFile, hashes: number[]): void {
  const insert = file.prepare("INSERT OR IGNORE INTO stretches SELECT value FROM json_each(?)");
  const sorted = Float64Array.from(hashes).sort();
  for (let start = 0; start < sorted.length; start += 10_000) insert.run(`[${sorted.subarray(start, start + 10_000)}]`);
}
