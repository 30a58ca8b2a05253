import type { Exchange } from "../profile.js";
import { type ExchangeRow, openVoiceFile, readFact, type VoiceFile } from "./file.js";
import { describeHabits, type Habits, measureHabits } from "./habits.js";
import { isExampleSized, searchOf } from "./search.js";
import { isGeneric } from "./small-talk.js";
import { stretchesIn } from "./stretches.js";
import { type Topic, topicsOf } from "./topics.js";
import { hashOf, wordingOf } from "./words.js";

/** A run of talk with one chat, unbroken by a long silence. Ids rise with time, and change when the voice does. */
export interface Sitting {
  id: number;
  at: number;
  /** How many exchanges it has. */
  size: number;
}

/** Decides whether an exchange may be an example. */
export type ExampleFilter = (exchange: Exchange, sitting: number) => boolean;

/** The owner's imported exchanges, as they were when the file was opened. */
export interface Voice {
  /** Sentences on how the owner writes, if there is enough to tell. */
  habits: string | undefined;
  /** How many bubbles the longest of their ordinary replies have, on the same condition. */
  mostBubbles: number | undefined;
  /** Varied exchanges that come close to a text, best first, topped up with others that show the manner. */
  examples(text: string, count: number, accepts?: ExampleFilter): Exchange[];
  /** Exchanges whose reply could be sent to anyone: those close to a text, best first, and some others. */
  genericReplies(text: string): { close: Exchange[]; others: Exchange[] };
  /** True if a text has a long stretch of anybody's words in it, even from a sitting that is left out. */
  repeats(text: string): boolean;
  /** Oldest first, without those that are left out. */
  sittings(): Sitting[];
  rowsOf(sitting: number): ExchangeRow[];
  /** The same voice, with these sittings left out of its examples and habits. */
  without(sittings: Iterable<number>): Voice;
  close(): void;
}

const SPREAD = 60;
const CHOICES_AN_EXAMPLE = 6;

export function openVoice(path: string): Voice {
  const file = openVoiceFile(path);
  return voiceOf(file, new Set(), readFact(file, "habits"));
}

function voiceOf(file: VoiceFile, hidden: ReadonlySet<number>, habits: Habits | null): Voice {
  const search = searchOf(file);
  const keptTopics = readFact<Topic[]>(file, "topics");
  const total = (file.prepare("SELECT max(id) FROM exchanges").pluck().get() ?? 0) as number;
  const rowOf = file.prepare<[number], ExchangeRow>("SELECT * FROM exchanges WHERE id = ?");
  const stretch = file.prepare("SELECT 1 FROM stretches WHERE hash = ?");
  const rowsOf = file.prepare<[number], ExchangeRow>(
    "SELECT e.* FROM sittings s JOIN exchanges e ON e.id >= s.first AND e.id < s.first + s.size WHERE s.id = ? ORDER BY e.id",
  );

  /** Exchanges from all over the archive, the same for the same text. */
  const spread = (text: string): ExchangeRow[] =>
    Array.from({ length: Math.min(SPREAD, total) }, (_, step) => step)
      .map((step) => 1 + ((hashOf(text.slice(-200)) + Math.floor(step * Math.max(1, total / SPREAD))) % total))
      .filter((id) => !hidden.has(id))
      .map((id) => rowOf.get(id) as ExchangeRow)
      .filter(({ friend, me }) => isExampleSized(friend, me.split("\n")));
  // Whatever on a private subject slipped past the import is exactly what a private question would find.
  const isPrying = (text: string): boolean => topicsOf(text).some((topic) => !keptTopics.includes(topic));

  return {
    habits: habits ? describeHabits(habits) : undefined,
    mostBubbles: habits?.mostBubbles,
    examples(text, count, accepts = () => true) {
      if (isPrying(text)) return [];
      const allowed = (rows: ExchangeRow[]): ExchangeRow[] => {
        let places = CHOICES_AN_EXAMPLE * count;
        return rows.filter((row) => places > 0 && accepts(toExchange(row), row.sitting) && places--);
      };
      const close = varied(allowed(search(text, { hidden, genericOnly: false })), count, []);
      return (close.length < count ? varied(allowed(spread(text)), count, close) : close).map(toExchange);
    },
    genericReplies(text) {
      if (isPrying(text)) return { close: [], others: [] };
      const others = spread(text).map(toExchange);
      return {
        close: search(text, { hidden, genericOnly: true }).map(toExchange),
        others: others.filter(({ me }) => isGeneric(me)),
      };
    },
    repeats: (text) => stretchesIn(text).some((hash) => stretch.get(hash)),
    sittings: () =>
      file
        .prepare<[], Sitting & { first: number }>("SELECT id, at, size, first FROM sittings ORDER BY id")
        .all()
        .filter(({ first }) => !hidden.has(first))
        .map(({ id, at, size }) => ({ id, at, size })),
    rowsOf: (sitting) => rowsOf.all(sitting),
    without(sittings) {
      const more = new Set([...hidden, ...[...sittings].flatMap((sitting) => rowsOf.all(sitting).map(({ id }) => id))]);
      return voiceOf(file, more, measureHabits(file, more));
    },
    close: () => void file.close(),
  };
}

/** Adds to `already` from the front of `ranked`: never the same reply twice, and new sittings and questions first. */
function varied(ranked: ExchangeRow[], count: number, already: ExchangeRow[]): ExchangeRow[] {
  const described = (row: ExchangeRow) => ({ row, reply: wordingOf(row.me), asked: wordingOf(row.friend) });
  const chosen = already.map(described);
  for (const mostAlike of [0, 1, count]) {
    for (const row of ranked) {
      if (chosen.length >= count) break;
      const next = described(row);
      const alike = chosen.filter((other) => other.row.sitting === row.sitting || other.asked === next.asked);
      if (alike.length <= mostAlike && chosen.every(({ reply }) => reply !== next.reply)) chosen.push(next);
    }
  }
  return chosen.map(({ row }) => row);
}

export function toExchange({ friend, me }: ExchangeRow): Exchange {
  return { friend, me: me.split("\n") };
}
