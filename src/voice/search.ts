import { hashOf, unstretched, wordsOf } from "../text/normalise.js";
import type { ExchangeRow, VoiceFile } from "./file.js";
import { isGeneric } from "./small-talk.js";

/** A reply answers the end of a long turn. */
const WORDS_READ = 40;
const RAREST_TERMS = 6;
const ROWS_A_QUERY = 16;
/** Marks an exchange in the index. No word has this character. */
const GENERIC = "§";

/** The most matches in other chats to skip, so that a common word costs little when one small chat is searched. */
const ROWS_PASSED_OVER = 4000;

interface Wanted {
  /** Whether an exchange may be read, and the range of ids that holds all that may. */
  allows(id: number): boolean;
  from: number;
  to: number;
  genericOnly: boolean;
}

/** What an exchange is indexed under, or nothing if it is too long to be an example. */
export function indexEntry(friend: string, me: string[]): string | undefined {
  if (!isExampleSized(friend, me)) return undefined;
  const terms = termsOf(friend);
  return `${terms.join(" ")} ${wholeText(terms)} ${isGeneric(me) ? GENERIC : ""}`;
}

export function isExampleSized(friend: string, me: string[]): boolean {
  return friend.length <= 400 && me.length <= 6 && me.join("").length <= 400;
}

export function termsOf(text: string): string[] {
  const words = wordsOf(unstretched(text.slice(-20 * WORDS_READ).toLowerCase())).slice(-WORDS_READ);
  return [...new Set(words.map((word) => word.replace(/(?<=...)s$/, "")))];
}

/** One term for the whole text, which finds "how are you" at once although each of its words is everywhere. */
function wholeText(terms: string[]): string {
  return terms.length <= 6 ? `¶${hashOf(terms.join(" ")).toString(36)}` : "";
}

/** The latest exchanges whose reply could be sent to anyone. */
export function genericRows(file: VoiceFile, count: number): IterableIterator<ExchangeRow> {
  const ids = `SELECT rowid FROM search WHERE search MATCH '"${GENERIC}"' ORDER BY rowid DESC LIMIT ?`;
  return file
    .prepare<[number], ExchangeRow>(`SELECT *, sitting AS session FROM exchanges WHERE id IN (${ids}) ORDER BY id DESC`)
    .iterate(count);
}

/**
 * Finds the exchanges whose friend's side is closest to a text, best first. FTS5's own ranking scores every match, which
 * is slow for common words. So a few narrow queries each give their latest matches, and only those are scored.
 */
export function searchOf(file: VoiceFile): (text: string, wanted: Wanted) => ExchangeRow[] {
  const total = file.prepare("SELECT max(id) FROM exchanges").pluck().get() as number;
  const countOf = file.prepare<[string], number>("SELECT exchanges FROM terms WHERE term = ?").pluck();
  const rowsOf = file.prepare<[string], ExchangeRow>(
    "SELECT *, sitting AS session FROM exchanges WHERE id IN (SELECT value FROM json_each(?))",
  );
  const matching = file
    .prepare<[string, bigint, bigint], number>(
      "SELECT rowid FROM search WHERE search MATCH ? AND rowid BETWEEN ? AND ? ORDER BY rowid DESC",
    )
    .pluck();

  return (text, { allows, from, to, genericOnly }) => {
    if (from > to) return [];
    const terms = termsOf(text);
    const weights = new Map<string, number>();
    for (const term of terms) {
      const count = countOf.get(term);
      if (count) weights.set(term, Math.log(1 + total / count));
    }
    const rarest = [...weights].sort((a, b) => b[1] - a[1]).map(([term]) => term);
    if (rarest.length === 0) return [];

    const queries = [[wholeText(terms)], rarest.slice(0, 4), rarest.slice(0, 2)]
      .concat(rarest.slice(0, RAREST_TERMS).map((term) => [term]))
      .filter(([first]) => first)
      // Terms hold only letters, digits and emoji, so quoting them leaves nothing that FTS5 reads as syntax.
      .map((all) => (genericOnly ? [...all, GENERIC] : all).map((term) => `"${term}"`).join(" AND "));
    const found = new Set<number>();
    for (const query of new Set(queries)) {
      let [taken, passed] = [0, 0];
      for (const id of matching.iterate(query, BigInt(from), BigInt(to))) {
        if (passed === ROWS_PASSED_OVER) break;
        if (!allows(id) && ++passed) continue;
        found.add(id);
        if (++taken === ROWS_A_QUERY) break;
      }
    }

    const scoreOf = (row: ExchangeRow): number => {
      const theirs = termsOf(row.friend);
      const shared = theirs.reduce((sum, term) => sum + (weights.get(term) ?? 0), 0);
      const askedAlike = row.friend.includes("?") === text.includes("?");
      return (shared / Math.sqrt(theirs.length + 3)) * (askedAlike ? 1 : 0.85);
    };
    return rowsOf
      .all(JSON.stringify([...found]))
      .map((row) => ({ row, score: scoreOf(row) }))
      .sort((a, b) => b.score - a.score || b.row.id - a.row.id)
      .map(({ row }) => row);
  };
}
