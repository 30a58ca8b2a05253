import { dirname } from "node:path";
import { RELATED } from "../models/encoder/closest.js";
import { hashOf, wordingOf } from "../text/normalise.js";
import { type Audience, chatLinker, isSmallTalkExchange } from "./audience.js";
import { hasFamiliarWord } from "./familiar.js";
import { type ExchangeRow, openVoiceFile, readMetadata, type VoiceFile } from "./file.js";
import { describeHabits, type Habits, measureHabits } from "./habits.js";
import { bubbleGuard, type Hearer, indexBubbles } from "./leaks.js";
import { MeaningIndex } from "./meaning-index.js";
import type { Exchange } from "./profile.js";
import { commonHabits, ownHabits } from "./register.js";
import { genericRows, isExampleSized, searchOf, termsOf } from "./search.js";
import { isGeneric } from "./small-talk.js";
import { stretchesIn } from "./stretches.js";
import { type Topic, topicsOf } from "./topics.js";

/** A run of talk with one chat, unbroken by a long silence. Ids rise with time, and change when the voice does. */
export interface Session {
  id: number;
  at: number;
  chat: number;
  /** How many exchanges it has. */
  size: number;
}

/** A text, with its vector while there is an encoder. */
export type Query = string | { text: string; vector: Float32Array | undefined };

/** Decides whether an exchange may be an example. */
export type ExampleFilter = (exchange: Exchange, session: number) => boolean;

/** The owner's imported exchanges, as they were when the file was opened. */
export interface Voice {
  /** Sentences on how the owner writes, if there is enough to tell. */
  habits: string | undefined;
  /** The same for these chats alone. With none, the manner that is fit for anyone. */
  habitsWith(chats: readonly number[]): string | undefined;
  /** How many bubbles the longest of their ordinary replies have, on the same condition. */
  mostBubbles: number | undefined;
  /** The chats that are with this number or email address, and those of these keys, which the owner has linked. */
  chatsOf(handle: string, homeCountry: string, keys?: string[]): number[];
  /** What later imports must know, all of it sealed. */
  manifest<Manifest>(): Manifest;
  /** Varied exchanges that this audience may see and that come close to a text, best first, topped up with others that show the manner. */
  examples(text: Query, audience: Audience, count: number, accepts?: ExampleFilter): Exchange[];
  /** Some whose reply could be sent to anyone, those close to a text first. */
  genericReplies(text: string, audience: Audience): Exchange[];
  /** True if a text has a long stretch of anybody's words in it, even from a session that is left out, and not from `approved`. */
  repeats(text: string, approved?: string[]): boolean;
  /** True if a text has a bubble from somebody else's chat in it. */
  leaks(text: string, hearer: Hearer): boolean;
  /** What either side said, in any chat, that is nearest in meaning. For the guard alone. */
  linesNear(vector: Float32Array): { chat: number; text: string; nearness: number }[];
  /** Oldest first, without those that are left out. */
  sessions(): Session[];
  /** Those that may be used. */
  rowsOf(session: number): ExchangeRow[];
  /** All that the file holds. */
  storedRowsOf(session: number): ExchangeRow[];
  storedRow(id: number): ExchangeRow;
  /** What the encoder has made of them so far. */
  screening(): MeaningIndex;
  /** The same voice, with these sessions left out of its examples and habits. */
  without(sessions: Iterable<number>): Voice;
  close(): void;
}

const SPREAD = 60;
const BY_WORDS = 30;
const CHOICES_AN_EXAMPLE = 6;
const SMALL_TALK = { read: 10_000, kept: 500 };

/** With `mustBeScreened`, an exchange is not used until the encoder has read it. */
export function openVoice(path: string, mustBeScreened = false): Voice {
  const file = openVoiceFile(path);
  if (file.pragma("user_version", { simple: true }) === 1) {
    file.pragma("temp_store = MEMORY");
    indexBubbles(file, "temp");
  }
  const kept = readMetadata<{ chats: { keptTopics: Topic[] }[] }>(file, "ledger").chats.map((chat) => chat.keptTopics);
  const index = new MeaningIndex(file, dirname(path), kept, mustBeScreened);
  return voiceOf(file, index, new Set(), readMetadata(file, "habits"));
}

function voiceOf(file: VoiceFile, index: MeaningIndex, hidden: ReadonlySet<number>, habits: Habits | null): Voice {
  const search = searchOf(file);
  const keptTopics = readMetadata<Topic[]>(file, "topics");
  const sessions = file.prepare<[], Session & { first: number }>(
    "SELECT id, at, chat, size, first FROM sittings ORDER BY id",
  );
  const rowOf = file.prepare<[number], ExchangeRow>("SELECT *, sitting AS session FROM exchanges WHERE id = ?");
  const chatOf = file.prepare<[number], number>("SELECT chat FROM sittings WHERE id = ?").pluck();
  const isUsable = ({ id }: ExchangeRow): boolean => index.isUsable(id);
  const stretch = file.prepare("SELECT 1 FROM stretches WHERE hash = ?");
  const rowsOf = file.prepare<[number], ExchangeRow>(
    "SELECT e.*, sitting AS session FROM sittings s JOIN exchanges e ON e.id >= s.first AND e.id < s.first + s.size WHERE s.id = ? ORDER BY e.id",
  );

  const chats = once(() => {
    const ids = new Map<number, number[]>();
    for (const { chat, first, size } of sessions.iterate()) {
      const own = ids.get(chat) ?? [];
      for (let id = first; id < first + size; id++) if (!hidden.has(id)) own.push(id);
      ids.set(chat, own);
    }
    return ids;
  });
  /** The ids that an audience may see whole, in order. */
  const idsOf = (audience: Audience): number[] => {
    const lists = audience === "owner" ? [...chats().values()] : audience.map((chat) => chats().get(chat) ?? []);
    return lists.length === 1 ? (lists[0] as number[]) : lists.flat().sort((a, b) => a - b);
  };
  const smallTalk = once(() => {
    const rows = new Map<string, ExchangeRow>();
    for (const row of genericRows(file, SMALL_TALK.read)) {
      const wording =
        rows.size < SMALL_TALK.kept &&
        !hidden.has(row.id) &&
        isSmallTalkExchange(row) &&
        !hasFamiliarWord(`${row.friend}\n${row.me}`) &&
        `${wordingOf(row.friend)}>${wordingOf(row.me)}`;
      if (wording && !rows.has(wording)) rows.set(wording, row);
    }
    return [...rows.values()].map((row) => ({ row, terms: termsOf(row.friend) }));
  });

  /** Their own chat first, and then anybody's small talk. */
  function closeTo(text: string, ids: number[], genericOnly: boolean): ExchangeRow[] {
    const allows = (id: number): boolean => isAmong(ids, id) && index.isUsable(id);
    const own = search(text, { allows, from: ids[0] ?? 1, to: ids.at(-1) ?? 0, genericOnly });
    const wanted = new Set(termsOf(text));
    const shared = smallTalk()
      .map(({ row, terms }) => ({
        row,
        score: terms.filter((term) => wanted.has(term)).length / Math.sqrt(terms.length + 3),
      }))
      .filter(({ row, score }) => score > 0 && isUsable(row))
      .sort((a, b) => b.score - a.score);
    return [...own, ...shared.map(({ row }) => row)];
  }
  /** Those that share its words, and those that only share its meaning, in the order of their meaning. */
  function closeInMeaning(text: string, vector: Float32Array, ids: number[]): ExchangeRow[] {
    const usable = [...ids, ...smallTalk().map(({ row }) => row.id)].filter((id) => index.isUsable(id));
    const byWords = closeTo(text, ids, false).slice(0, BY_WORDS);
    const near = [
      ...index.compare(
        vector,
        byWords.map(({ id }) => ({ id, side: 0 })),
      ),
      ...index.nearest(vector, [0, 1], usable),
    ];
    const related = near.filter(({ nearness }) => nearness >= RELATED).sort((a, b) => b.nearness - a.nearness);
    return [...new Set(related.map(({ id }) => id))]
      .map((id) => rowOf.get(id) as ExchangeRow)
      .filter(({ friend, me }) => isExampleSized(friend, me.split("\n")));
  }
  /** The same from all over, and the same for the same text. */
  function spread(text: string, ids: number[]): ExchangeRow[] {
    const across = <Item>(items: Item[]): Item[] =>
      Array.from({ length: Math.min(SPREAD, items.length) }, (_, step) =>
        Math.floor(step * Math.max(1, items.length / SPREAD)),
      ).map((offset) => items[(hashOf(text.slice(-200)) + offset) % items.length] as Item);
    const own = across(ids.filter((id) => index.isUsable(id))).map((id) => rowOf.get(id) as ExchangeRow);
    return [
      ...own.filter(({ friend, me }) => isExampleSized(friend, me.split("\n"))),
      ...across(
        smallTalk()
          .map(({ row }) => row)
          .filter(isUsable),
      ),
    ];
  }
  const registers = new Map<string, { version: number; habits: Habits | null }>();
  function registerOf(audience: readonly number[]): Habits | null {
    const known = registers.get(audience.join());
    // While a voice is being screened, a measure stands until there is twice as much to go on.
    if (known && index.refresh().version <= 2 * known.version) return known.habits;
    const { version } = index.refresh();
    const usable = (ids: number[]): number[] => ids.filter((id) => index.isUsable(id));
    const read = (id: number): ExchangeRow => rowOf.get(id) as ExchangeRow;
    const measured =
      audience.length > 0
        ? ownHabits(usable(idsOf(audience)), read, registerOf([]))
        : commonHabits({ ids: [...chats().values()].map(usable).filter((ids) => ids.length > 0), rowOf: read });
    registers.set(audience.join(), { version, habits: measured });
    return measured;
  }
  const linker = once(() => chatLinker(file));
  // Whatever on a private subject slipped past the import is exactly what a private question would find.
  const isPrying = (text: string): boolean => topicsOf(text).some((topic) => !keptTopics.includes(topic));

  return {
    habits: habits ? describeHabits(habits) : undefined,
    mostBubbles: habits?.mostBubbles,
    habitsWith(audience) {
      const own = registerOf(audience);
      return own ? describeHabits(own) : undefined;
    },
    chatsOf: (handle, homeCountry, keys) => linker()(handle, homeCountry, keys),
    manifest: () => readMetadata(file, "ledger"),
    examples(query, audience, count, accepts = () => true) {
      const { text, vector } = typeof query === "string" ? { text: query, vector: undefined } : query;
      index.refresh();
      const ids = idsOf(audience);
      if (isPrying(text)) return [];
      const allowed = (rows: ExchangeRow[]): ExchangeRow[] => {
        let places = CHOICES_AN_EXAMPLE * count;
        return rows.filter((row) => places > 0 && accepts(toExchange(row), row.session) && places--);
      };
      const close = varied(allowed(vector ? closeInMeaning(text, vector, ids) : closeTo(text, ids, false)), count, []);
      const all = close.length < count ? varied(allowed(spread(text, ids)), count, close) : close;
      const isTheirs = (row: ExchangeRow): boolean => audience !== "owner" && isAmong(ids, row.id);
      return all.map((row) => (isTheirs(row) ? { ...toExchange(row), at: row.at } : toExchange(row)));
    },
    genericReplies(text, audience) {
      index.refresh();
      const ids = idsOf(audience);
      if (isPrying(text)) return [];
      return [...closeTo(text, ids, true), ...spread(text, ids)].map(toExchange).filter(({ me }) => isGeneric(me));
    },
    repeats: (text, approved = []) =>
      stretchesIn(text).some((hash) => stretch.get(hash) && !approved.flatMap(stretchesIn).includes(hash)),
    leaks: bubbleGuard(file),
    sessions: () => sessions.all().flatMap(({ first, ...session }) => (hidden.has(first) ? [] : session)),
    linesNear: (vector) =>
      index
        .refresh()
        .nearest(vector, [0, 1])
        .filter(({ id }) => !hidden.has(id))
        .map(({ id, side, nearness }) => {
          const { session, friend, me } = rowOf.get(id) as ExchangeRow;
          return { chat: chatOf.get(session) as number, text: side === 0 ? friend : me, nearness };
        }),
    rowsOf(session) {
      index.refresh();
      const usable = rowsOf.all(session).filter(isUsable);
      return usable.map((row) => (index.isUsable(row.id - 1) ? row : { ...row, follows: 0 }));
    },
    storedRowsOf: (session) => rowsOf.all(session),
    storedRow: (id) => rowOf.get(id) as ExchangeRow,
    screening: () => index.refresh(),
    without(sessions) {
      const more = new Set([...hidden, ...[...sessions].flatMap((session) => rowsOf.all(session).map(({ id }) => id))]);
      return voiceOf(file, index, more, measureHabits(file, more));
    },
    close: () => void file.close(),
  };
}

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => {
    value ??= make();
    return value;
  };
}

function isAmong(sorted: number[], id: number): boolean {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] as number) < id) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === id;
}

/** Adds to `already` from the front of `ranked`: never the same reply twice, and new sessions and questions first. */
function varied(ranked: ExchangeRow[], count: number, already: ExchangeRow[]): ExchangeRow[] {
  const described = (row: ExchangeRow) => ({ row, reply: wordingOf(row.me), asked: wordingOf(row.friend) });
  const chosen = already.map(described);
  for (const mostAlike of [0, 1, count]) {
    for (const row of ranked) {
      if (chosen.length >= count) break;
      const next = described(row);
      const alike = chosen.filter((other) => other.row.session === row.session || other.asked === next.asked);
      if (alike.length <= mostAlike && chosen.every(({ reply }) => reply !== next.reply)) chosen.push(next);
    }
  }
  return chosen.map(({ row }) => row);
}

export function toExchange({ friend, me }: ExchangeRow): Exchange {
  return { friend, me: me.split("\n") };
}
