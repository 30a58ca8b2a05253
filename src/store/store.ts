import { join } from "node:path";
import { type Dialect, Kysely, sql } from "kysely";
import { describeError, UserError } from "../errors.js";
import { Alarms } from "./alarms.js";
import { Alerts } from "./alerts.js";
import { CameraRoll } from "./camera-roll.js";
import { Captions } from "./captions.js";
import { ChatLinks } from "./chat-links.js";
import { ChatReadings } from "./chat-readings.js";
import { Codes } from "./codes.js";
import { Diary } from "./diary.js";
import { Erasure } from "./erasure.js";
import { Failures } from "./failures.js";
import { Friends } from "./friends.js";
import { groupCommits } from "./group-commit.js";
import { GuestLinks } from "./guest-links.js";
import { Inbox } from "./inbox.js";
import { Invitations } from "./invitations.js";
import { Jobs, type Wake } from "./jobs.js";
import { KeyValues } from "./key-values.js";
import { Ledger } from "./ledger.js";
import { Members } from "./members.js";
import { Memories } from "./memories.js";
import { migrate } from "./migrate.js";
import { OutboxRows } from "./outbox.js";
import { Photos } from "./photos.js";
import { Pictures } from "./pictures.js";
import { Pollers } from "./pollers.js";
import { Quizzes } from "./quizzes.js";
import { RateLimits } from "./rate-limits.js";
import { Records } from "./records.js";
import { Reminders } from "./reminders.js";
import { Reports } from "./reports.js";
import { Retention } from "./retention.js";
import { Stories } from "./stories.js";
import type { Db, Engine, Tables } from "./tables.js";
import { Tallies } from "./tallies.js";
import { Tasks } from "./tasks.js";
import { Turns } from "./turns.js";

function queriesOn(db: Db, engine: Engine, wake: Wake) {
  const inbox = new Inbox(db, engine);
  return {
    friends: new Friends(db, engine, "friends"),
    inbox,
    turns: new Turns(db, engine, "turns"),
    outbox: new OutboxRows(db, engine, "outbox"),
    photos: new Photos(db, engine, "photos"),
    pictures: new Pictures(db),
    reports: new Reports(db, engine, "reports"),
    rateLimits: new RateLimits(db),
    ledger: new Ledger(db),
    keyValues: new KeyValues(db),
    diary: new Diary(db),
    cameraRoll: new CameraRoll(db),
    captions: new Captions(db),
    memories: new Memories(db),
    chatReadings: new ChatReadings(db, engine, "chatReadings"),
    tasks: new Tasks(db, engine, "tasks"),
    reminders: new Reminders(db, engine, "reminders"),
    alarms: new Alarms(db, engine, "alarms"),
    alerts: new Alerts(db, engine, "alerts"),
    chatLinks: new ChatLinks(db, engine, "chatLinks"),
    guestLinks: new GuestLinks(db),
    invitations: new Invitations(db, engine, "invitations"),
    codes: new Codes(db),
    members: new Members(db),
    pollers: new Pollers(db),
    quizzes: new Quizzes(db, engine, "quizzes"),
    stories: new Stories(db),
    failures: new Failures(db),
    records: new Records(db, inbox),
    tallies: new Tallies(db),
    erasure: new Erasure(db),
    jobs: new Jobs(db, wake),
    /** Inside a transaction: work whose failure undoes only itself. */
    async savepoint<Result>(work: () => Promise<Result>): Promise<Result> {
      await sql`savepoint work`.execute(db);
      return work().catch((error) => sql`rollback to work`.execute(db).then(() => Promise.reject(error)));
    },
  };
}

/** Every query of the service, on the store itself or inside one transaction. */
export type Queries = ReturnType<typeof queriesOn>;

/**
 * Two ways to wait less for SQLite's disk. PostgreSQL groups its commits by itself, and treats both as "synced".
 * - "grouped" is as safe as "synced", but shares a transaction with others. Its work may be run a second time.
 * - "unsynced" survives a crash, but a power cut can undo it until the next synced commit. It is for work that would
 *   then simply be done again: never for an acknowledgement, or the last commit before money is spent or a text sent.
 */
export type CommitMode = "synced" | "grouped" | "unsynced";

export interface Store extends Queries {
  /**
   * Use only `tx` inside, and call no outside service: SQLite has one connection.
   * Lock the friend first, so that changes to one conversation happen one at a time and never deadlock.
   */
  transaction<Result>(work: (tx: Queries) => Promise<Result>, mode?: CommitMode): Promise<Result>;
  /** Whether texts are being stored back to back, on SQLite, whose one connection the jobs share. */
  isFlooded(): boolean;
  retention: Retention;
  /** Throws, naming the cause, unless a text could be stored now. */
  ping(): Promise<void>;
  close(): Promise<void>;
}

export interface StoreLocation {
  dataDir: string;
  databaseUrl?: string;
}

/** Opens and migrates the store. `wake` hears of each job that is owed, once that has been committed, and `onUnwritable` of each write that the disk refuses. */
export async function openStore(
  location: StoreLocation,
  wake: Wake,
  onUnwritable?: (problem: string) => void,
): Promise<Store> {
  const { db, unsynced, engine } = await openDatabase(location);
  // Leases have connections of their own. Queued behind the work that they cover, they would lapse under load.
  const leases = location.databaseUrl
    ? new Kysely<Tables>({ dialect: (await import("./postgres.js")).postgresDialect(location.databaseUrl, 3) })
    : unsynced;
  const transactionOn =
    (handle: Db) =>
    async <Result>(work: (tx: Queries) => Promise<Result>): Promise<Result> => {
      const owed: Parameters<Wake>[] = [];
      const result = await handle
        .transaction()
        .execute((tx) => work(queriesOn(tx, engine, (...job) => owed.push(job))))
        .catch((error) => {
          const unwritable = asUnwritable(error, location);
          if (unwritable) onUnwritable?.(unwritable.message);
          throw unwritable ?? error;
        });
      for (const job of owed) wake(...job);
      return result;
    };
  const synced = transactionOn(db);
  const grouped = groupCommits(synced);
  const modes = {
    synced,
    grouped: engine === "sqlite" ? grouped.run : synced,
    unsynced: transactionOn(unsynced),
  };
  return {
    ...queriesOn(db, engine, wake),
    jobs: new Jobs(leases, wake),
    pollers: new Pollers(leases),
    transaction: (work, mode = "synced") => modes[mode](work),
    isFlooded: grouped.isFlooded,
    retention: new Retention(unsynced, engine),
    ping: () => modes.unsynced((tx) => tx.keyValues.tryWriting()),
    async close() {
      await Promise.all([db.destroy(), leases.destroy()]);
    },
  };
}

export class UnwritableStore extends UserError {
  /** The same message without the folder's path, for a page that anybody can read. */
  publicMessage?: string;
}

function asUnwritable(error: unknown, { dataDir, databaseUrl }: StoreLocation): UnwritableStore | undefined {
  const code = String((error as { code?: unknown } | null)?.code);
  const messageFor = (folder: string) => whyUnwritable(code, databaseUrl ? "the database at DATABASE_URL" : folder);
  const message = messageFor(`DATA_DIR (${dataDir})`);
  return message ? Object.assign(new UnwritableStore(message), { publicMessage: messageFor("DATA_DIR") }) : undefined;
}

function whyUnwritable(code: string, where: string): string | undefined {
  const cause = /^(SQLITE_FULL|ENOSPC|EDQUOT|53100)$/.test(code)
    ? `the disk that holds ${where} is full. Free some space`
    : /^(SQLITE_READONLY.*|EROFS|EACCES|25006)$/.test(code)
      ? `${where} is read-only. Make it writable`
      : code.startsWith("SQLITE_IOERR") &&
        `${where} cannot be written (${code}). Its disk may be full, read-only or failing`;
  return cause ? `Texts cannot be stored: ${cause}.` : undefined;
}

export async function openDatabase({
  dataDir,
  databaseUrl,
}: StoreLocation): Promise<{ db: Db; unsynced: Db; engine: Engine }> {
  const engine = databaseUrl ? "postgres" : "sqlite";
  try {
    const dialect: Dialect & { unsynced?: Dialect } = databaseUrl
      ? (await import("./postgres.js")).postgresDialect(databaseUrl)
      : (await import("./sqlite.js")).sqliteDialect(join(dataDir, "understudy.db"));
    const db = new Kysely<Tables>({ dialect });
    await migrate(db, engine);
    return { db, unsynced: dialect.unsynced ? new Kysely<Tables>({ dialect: dialect.unsynced }) : db, engine };
  } catch (error) {
    if (error instanceof UserError) throw error;
    const setting = databaseUrl ? "DATABASE_URL" : `DATA_DIR (${dataDir})`;
    const problem = `The database cannot be opened: ${describeError(error)}. Check ${setting}.`;
    throw asUnwritable(error, { dataDir, databaseUrl }) ?? new UserError(problem);
  }
}
