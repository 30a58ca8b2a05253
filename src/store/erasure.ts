import { sql } from "kysely";
import { DAY } from "../clock.js";
import type { Alert, Db, Engine, Outgoing } from "./tables.js";

/** Longer than any webhook retry or catch-up reaches back. */
const IDS_KEPT = 2 * DAY;
/** The longest that any limit looks back. */
const USES_KEPT = 2 * DAY;
/** For so long the owner can still renew a guest link that has run out. */
const EXPIRED_LINKS_KEPT = 30 * DAY;

const ERASED = { text: "", state: "skipped", reason: "erased", turnId: null, crisis: null, remainder: null } as const;

/** Deleting, for a friend who asks and for the retention setting. */
export class Erasure {
  constructor(
    private readonly db: Db,
    private readonly engine: Engine,
  ) {}

  /** Erases the alerts about a friend, and gives them. The alert job locks these before the ledger, so do this first too. */
  async alertsAbout(friendId: number): Promise<{ alerts: Alert[]; messages: Outgoing[] }> {
    return {
      alerts: await this.db.deleteFrom("alerts").where("friendId", "=", friendId).returningAll().execute(),
      messages: await this.db.deleteFrom("outbox").where("aboutFriendId", "=", friendId).returningAll().execute(),
    };
  }

  /**
   * Erases all else that is held on a friend, except their addresses and guest link, their opt-out and what limits them. The ids of their
   * latest texts stay for a while, emptied, so that a text that is delivered again is known and not stored again.
   */
  async friend(friendId: number, now: number, keepFromTextId = Number.MAX_SAFE_INTEGER): Promise<void> {
    const { db } = this;
    const theirTexts = db
      .selectFrom("inbox")
      .select("id")
      .where("friendId", "=", friendId)
      .where("id", "<", keepFromTextId);
    await db.deleteFrom("attachments").where("inboxId", "in", theirTexts).execute();
    await db
      .deleteFrom("inbox")
      .where("id", "in", theirTexts)
      .where("receivedAt", "<", now - IDS_KEPT)
      .execute();
    await db.updateTable("inbox").set(ERASED).where("id", "in", theirTexts).execute();

    // Photos and tasks go with their turns.
    for (const table of ["turns", "pictures", "memories", "corrections", "reminders", "reports"] as const) {
      await db.deleteFrom(table).where("friendId", "=", friendId).execute();
    }
    // A helpline holds nothing of theirs, and one that has yet to go still must.
    const isUnsentHelpline = sql<boolean>`(kind = 'helpline' and state in ('queued', 'sending', 'unknown'))`;
    await db
      .deleteFrom("outbox")
      .where("friendId", "=", friendId)
      .where((row) => row.not(isUnsentHelpline))
      .execute();
    const blank = { name: null, nickname: null, relationship: null, tone: null, timezone: null, awaitingYes: null };
    await db
      .updateTable("friends")
      .set({ ...blank, photosOff: 0, wantsCheckIns: 0, forgottenAt: now })
      .where("id", "=", friendId)
      .execute();
  }

  /** Removes messages and pictures from before `time`, except those that work is still being done on. */
  async olderThan(time: number): Promise<void> {
    const { db } = this;
    const openTurns = db.selectFrom("turns").select("id").where("state", "=", "open");
    const oldTexts = db
      .selectFrom("inbox")
      .select("id")
      .where("receivedAt", "<", time)
      .where("state", "!=", "waiting")
      .where((row) => row.or([row("turnId", "is", null), row("turnId", "not in", openTurns)]));
    await db.deleteFrom("attachments").where("inboxId", "in", oldTexts).execute();
    await db.updateTable("inbox").set(ERASED).where("id", "in", oldTexts).execute();
    await db.deleteFrom("turns").where("startedAt", "<", time).where("state", "!=", "open").execute();
    // A correction quotes the friend, so it goes with the turn that it corrects.
    await db.deleteFrom("corrections").where("turnId", "not in", db.selectFrom("turns").select("id")).execute();
    // The disclosure holds nothing private, and shows that it need not be sent again.
    const oldSends = db.deleteFrom("outbox").where("createdAt", "<", time).where("kind", "!=", "disclosure");
    await oldSends.where("state", "in", ["sent", "failed", "cancelled"]).execute();
    await db.deleteFrom("alerts").where("createdAt", "<", time).execute();

    const stillShown = db.selectFrom("outbox").select("pictureId").where("pictureId", "is not", null);
    const oldPictures = db
      .selectFrom("pictures")
      .select("id")
      .where("createdAt", "<", time)
      .where("id", "not in", stillShown);
    await db.updateTable("moments").set({ pictureId: null }).where("pictureId", "in", oldPictures).execute();
    await db.deleteFrom("pictures").where("id", "in", oldPictures).execute();
  }

  /** Removes what has served its purpose, whatever the retention setting. */
  async leftovers(now: number): Promise<void> {
    await this.db
      .deleteFrom("inbox")
      .where("reason", "=", "erased")
      .where("receivedAt", "<", now - IDS_KEPT)
      .execute();
    await this.db
      .deleteFrom("uses")
      .where("at", "<", now - USES_KEPT)
      .execute();
    await this.db
      .deleteFrom("guestLinks")
      .where("expiresAt", "<", now - EXPIRED_LINKS_KEPT)
      .execute();
  }

  /** SQLite's log holds old pages until it is emptied. PostgreSQL's autovacuum does the same in its own time. */
  async overwrite(): Promise<void> {
    if (this.engine === "sqlite") await sql`pragma wal_checkpoint(truncate)`.execute(this.db);
  }
}
