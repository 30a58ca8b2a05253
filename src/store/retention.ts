// Deleting in bulk. SQLite does that on the thread that answers webhooks, so it goes a little at a time.

import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { sql } from "kysely";
import { DAY } from "../clock.js";
import { eraseTexts, IDS_KEPT } from "./erasure.js";
import type { Db, Engine, StepLabel, Trace } from "./tables.js";

/** The longest that any limit looks back. */
const USES_KEPT = 2 * DAY;
/** An alarm holds check-ins back for a week. */
const ALARMS_KEPT = 8 * DAY;
/** For so long the owner can still renew a guest link that has run out. */
const EXPIRED_LINKS_KEPT = 30 * DAY;
/** A picture or a report can be a thousand times the size of a text. */
const BATCH = { rows: 200, pictures: 4, pages: 200 };
const FINISHED = ["sent", "failed", "cancelled"] as const;

/** The steps of a turn's trace that can quote the archive. */
const ARCHIVE_STEPS: StepLabel[] = ["Recalled", "Examples", "Closest exchange", "Written again", "Held back"];

type BulkTable = "inbox" | "turns" | "outbox" | "pictures" | "alerts" | "reports" | "charges";
const TIME_OF = {
  inbox: "receivedAt",
  turns: "startedAt",
  outbox: "createdAt",
  pictures: "createdAt",
  alerts: "createdAt",
} as const;

/** Never inside a transaction. Each batch stands alone, so it can be cut off and begun again. */
export class Retention {
  constructor(
    private readonly db: Db,
    private readonly engine: Engine,
  ) {}

  /** Removes messages and pictures from before `time`, except those that work is still being done on. */
  async olderThan(time: number, now: number): Promise<void> {
    const { db } = this;
    const older = (table: keyof typeof TIME_OF, work: (ids: number[]) => Promise<unknown>) =>
      this.inBatches(table, work, { before: { column: TIME_OF[table], value: time } });

    await older("inbox", (ids) => this.eraseFinishedTexts(ids, now));
    await older("turns", async (ids) => {
      const gone = await this.deleteFinishedTurns(ids);
      // A correction quotes the friend, so it goes with the turn that it corrects.
      await db
        .deleteFrom("corrections")
        .where("turnId", "in", [0, ...gone])
        .execute();
    });
    // The disclosure holds nothing private, and shows that it need not be sent again.
    await older("outbox", (ids) => this.deletingFinishedMessages(ids).where("kind", "!=", "disclosure").execute());
    await older("alerts", (ids) => db.deleteFrom("alerts").where("id", "in", ids).execute());
    await older("pictures", async (ids) => {
      const shown = await db.selectFrom("outbox").select("pictureId").where("pictureId", "in", ids).execute();
      const unused = [0, ...ids.filter((id) => !shown.some(({ pictureId }) => pictureId === id))];
      await db.updateTable("moments").set({ pictureId: null }).where("pictureId", "in", unused).execute();
      await db.deleteFrom("pictures").where("id", "in", unused).execute();
    });
  }

  /** Erases the bulk of what is held on a friend, so that the transaction that erases the rest is short. */
  async mostOf(friendId: number, now: number): Promise<void> {
    const { db } = this;
    await this.inBatches("inbox", (ids) => this.eraseFinishedTexts(ids, now), { friendId });
    await this.inBatches("turns", (ids) => this.deleteFinishedTurns(ids), { friendId });
    await this.inBatches("outbox", (ids) => this.deletingFinishedMessages(ids).execute(), { friendId });
    for (const table of ["pictures", "reports"] as const) {
      await this.inBatches(table, (ids) => db.deleteFrom(table).where("id", "in", ids).execute(), { friendId });
    }
  }

  /** Removes what has served its purpose, whatever the retention setting. */
  async leftovers(now: number): Promise<void> {
    const { db } = this;
    const emptied = db
      .selectFrom("inbox")
      .select("id")
      .where(sql<boolean>`reason = 'erased'`)
      .where("receivedAt", "<", now - IDS_KEPT);
    await this.untilNone(() => db.deleteFrom("inbox").where("id", "in", emptied.limit(BATCH.rows)).executeTakeFirst());
    const inHand = sql<boolean>`exists (select 1 from inbox left join turns on turns.id = inbox."turnId"
      where inbox.id = attachments."inboxId" and (inbox.state = 'waiting' or turns.state = 'open'))`;
    const raw = db
      .selectFrom("attachments")
      .select("id")
      .where(sql<boolean>`bytes is not null`)
      .where((row) => row.not(inHand));
    await this.untilNone(() =>
      db.updateTable("attachments").set({ bytes: null }).where("id", "in", raw.limit(1)).executeTakeFirst(),
    );
    for (const [table, column, before] of [
      ["uses", "at", now - USES_KEPT],
      ["alarms", "at", now - ALARMS_KEPT],
      ["guestLinks", "expiresAt", now - EXPIRED_LINKS_KEPT],
      ["invitations", "expiresAt", now],
      ["codes", "expiresAt", now - DAY],
    ] as const)
      await db.deleteFrom(table).where(sql.ref(column), "<", before).execute();
  }

  /** Replaces the charges from before `day` with their sums by day and kind. */
  async rollUpCharges(day: string): Promise<void> {
    const old = this.db
      .selectFrom("charges")
      .select("id")
      .where("day", "<", day)
      .where("friendId", "is not", null)
      .limit(BATCH.rows);
    await this.untilNone(() =>
      this.db.transaction().execute(async (tx) => {
        const rows = await tx
          .deleteFrom("charges")
          .where("id", "in", old)
          .returning(["day", "kind", "amount"])
          .execute();
        for (const { day, kind } of new Map(rows.map((row) => [row.day + row.kind, row])).values()) {
          const ofDay = tx
            .deleteFrom("charges")
            .where("day", "=", day)
            .where("kind", "=", kind)
            .where("friendId", "is", null);
          const parts = [
            ...rows.filter((row) => row.day === day && row.kind === kind),
            ...(await ofDay.returning("amount").execute()),
          ];
          await tx
            .insertInto("charges")
            .values({ day, kind, amount: parts.reduce((sum, { amount }) => sum + amount, 0) })
            .execute();
        }
        return { numDeletedRows: BigInt(rows.length) };
      }),
    );
  }

  /** Takes whatever may quote the archive out of every turn's trace. */
  async dropArchiveWords(): Promise<void> {
    await this.inBatches("turns", (ids) =>
      this.db.transaction().execute(async (tx) => {
        for (const { id, trace } of await tx
          .selectFrom("turns")
          .select(["id", "trace"])
          .where("id", "in", ids)
          .execute()) {
          const { steps, ...rest }: Trace = JSON.parse(trace ?? '{"steps":[]}');
          const kept = steps.filter(({ label }) => !ARCHIVE_STEPS.includes(label));
          if (kept.length < steps.length)
            await tx
              .updateTable("turns")
              .set({ trace: JSON.stringify({ ...rest, steps: kept }) })
              .where("id", "=", id)
              .execute();
        }
      }),
    );
    await this.reclaim();
  }

  /** Gives SQLite's free pages back to the disk, and empties its log of old ones. PostgreSQL's autovacuum sees to its own. */
  async reclaim(): Promise<void> {
    if (this.engine !== "sqlite") return;
    const [free] = (await sql<{ freelist_count: number }>`pragma freelist_count`.execute(this.db)).rows;
    // The driver steps a statement once, and each step frees one page.
    const freeOne = sql`pragma incremental_vacuum(1)`.compile(this.db);
    for (let left = free?.freelist_count ?? 0; left > 0; left -= BATCH.pages) {
      await this.db.transaction().execute(async (tx) => {
        for (let page = 0; page < Math.min(left, BATCH.pages); page++) await tx.executeQuery(freeOne);
      });
      await yieldToEventLoop();
    }
    await sql`pragma wal_checkpoint(truncate)`.execute(this.db);
  }

  /** Gives their ids. */
  private async deleteFinishedTurns(ids: number[]): Promise<number[]> {
    const query = this.db.deleteFrom("turns").where("id", "in", ids).where("state", "!=", "open");
    return (await query.returning("id").execute()).map(({ id }) => id);
  }

  private deletingFinishedMessages(ids: number[]) {
    return this.db.deleteFrom("outbox").where("id", "in", ids).where("state", "in", FINISHED);
  }

  private async eraseFinishedTexts(ids: number[], now: number): Promise<void> {
    const { db } = this;
    const isOpen = sql<boolean>`exists (select 1 from turns where turns.id = inbox."turnId" and turns.state = 'open')`;
    const done = db
      .selectFrom("inbox")
      .select("id")
      .where("id", "in", ids)
      .where("state", "!=", "waiting")
      .where((row) => row.not(isOpen));
    await eraseTexts(db, done, now);
  }

  /** Ids rise with time, so the first batch with nothing old in it is the last that need be read. */
  private async inBatches(
    table: BulkTable,
    work: (ids: number[]) => Promise<unknown>,
    { friendId, before }: { friendId?: number; before?: { column: string; value: number } } = {},
  ): Promise<void> {
    const all = this.db.selectFrom(table as "turns").select(["id", sql.ref<number>(before?.column ?? "id").as("at")]);
    const query = (friendId ? all.where("friendId", "=", friendId) : all)
      .orderBy("id")
      .limit(table === "pictures" || table === "reports" ? BATCH.pictures : BATCH.rows);
    for (let after = 0; ; await yieldToEventLoop()) {
      const rows = await query.where("id", ">", after).execute();
      const ids = rows.filter(({ at }) => !before || at < before.value).map(({ id }) => id);
      if (ids.length === 0) return;
      await work(ids);
      after = Number(rows.at(-1)?.id);
    }
  }

  private async untilNone(work: () => Promise<{ numDeletedRows: bigint } | { numUpdatedRows: bigint }>): Promise<void> {
    while (Object.values(await work()).some(Boolean)) await yieldToEventLoop();
  }
}
