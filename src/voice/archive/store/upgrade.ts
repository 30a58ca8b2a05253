// Turns a voice of format 1 or 2, which held exchanges in voice.db itself, into one of chats. It runs once, at first use.
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type Database from "better-sqlite3";
import { openSqlite } from "../../../store/sqlite-open.js";
import { currentName, deleteReplaced, pointAt, VOICE_FILE, withVoiceDb } from "../../current.js";
import { createVoiceFile, FORMAT, keyOf, type StoredMessage } from "../../file.js";
import { isDamage, MEANING_FILE } from "../../meaning-file.js";
import { changeEvidenceKeys } from "../../proposals.js";
import { type Topic, together, touchedBy } from "../../topics.js";
import { type Chat, Manifest, type ManifestData } from "./manifest.js";
import { writeVoice } from "./write.js";

interface OldExchange {
  session: number;
  chat: number;
  began: number;
  at: number;
  friend: string;
  me: string;
  follows: 0 | 1;
  key: number;
}

const OLD_TABLES = ["search", "facts", "sittings", "exchanges", "terms", "stretches", "bubbles"];
/** What was set aside with an exchange that the encoder had found private. */
const AROUND = { before: 1, after: 2 };

export function upgradeVoice(folder: string): void {
  if (currentName(folder)) return;
  const newKeys = withVoiceDb(folder, "write", (db, format) => {
    // Another process got there first.
    if (format === FORMAT) return undefined;
    const ledger: ManifestData = JSON.parse(
      db.prepare("SELECT value FROM facts WHERE name = 'ledger'").pluck().get() as string,
    );
    // The times that were withheld are forgotten, so that importing again restores them.
    const chats = ledger.chats.map(({ withheld: _, ...chat }: Chat & { withheld?: unknown }) => ({
      ...chat,
      erased: [],
    }));
    const manifest = new Manifest({ ...ledger, chats });
    const { messages, keys } = readExchanges(db, manifest, oldVerdicts(folder));

    // An upgrade that was killed has left its draft. The lock keeps any other out.
    const scratch = join(folder, ".draft-upgrade");
    rmSync(scratch, { recursive: true, force: true });
    mkdirSync(scratch, { mode: 0o700 });
    const file = createVoiceFile(join(scratch, "new.db"));
    try {
      writeVoice(file, manifest, messages);
      file.close();
      for (const table of OLD_TABLES) db.exec(`DROP TABLE IF EXISTS ${table}`);
      pointAt(db, folder, join(scratch, "new.db"));
    } finally {
      file.close();
      rmSync(scratch, { recursive: true, force: true });
    }
    return keys;
  });
  if (!newKeys) return;
  changeEvidenceKeys(folder, newKeys);
  rmSync(join(folder, MEANING_FILE), { force: true });
  deleteReplaced(folder);
  const db = openSqlite(join(folder, VOICE_FILE));
  // The old pages have been zeroed already, so this only gives their room back.
  try {
    db.exec("VACUUM");
  } catch {}
  db.close();
}

/** Each chat's messages, and for each exchange's old key that of the owner's first bubble in it. */
function readExchanges(db: Database.Database, manifest: Manifest, verdicts: Map<number, Topic>) {
  const exchanges = db
    .prepare<[], OldExchange>(`
      SELECT sitting AS session, chat, began, e.at, friend, me, follows,
        fingerprint + octet_length(friend) + octet_length(me) AS key
      FROM exchanges e JOIN sittings s ON s.id = sitting ORDER BY chat, e.id`)
    .all();
  const [messages, keys] = [new Map<number, StoredMessage[]>(), new Map<number, number>()];
  for (const [place, { session, chat, began, at, friend, me, follows, key }] of exchanges.entries()) {
    const near = exchanges.slice(Math.max(0, place - AROUND.after), place + AROUND.before + 1);
    const aside = near.flatMap((other) => (other.session === session && verdicts.get(other.key)) || []);
    const turn = (by: StoredMessage["by"], at: number, bubbles: string): StoredMessage[] =>
      bubbles.split("\n").map((text, bubble) => ({
        ...{ by, at, text, isRough: true, ...together([{ topics: aside, hints: [] }, touchedBy(text)]) },
        follows: by === "me" || bubble > 0 || follows === 1,
      }));
    const [theirs, mine] = [turn("friend", began, friend), turn("me", at, me)];
    if (!messages.has(chat)) messages.set(chat, []);
    messages.get(chat)?.push(...theirs, ...mine);
    keys.set(key, keyOf(String(manifest.chats[chat]?.key), mine[0] as StoredMessage));
  }
  return { messages, keys };
}

/** Whatever weights they came from. */
function oldVerdicts(folder: string): Map<number, Topic> {
  if (!existsSync(join(folder, MEANING_FILE))) return new Map();
  const file = openSqlite(join(folder, MEANING_FILE));
  try {
    if (!file.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'screened'").get()) return new Map();
    return new Map(
      file.prepare<[], [number, Topic]>("SELECT key, topic FROM screened WHERE topic IS NOT NULL").raw().all(),
    );
  } catch (error) {
    if (isDamage(error)) return new Map();
    throw error;
  } finally {
    file.close();
  }
}
