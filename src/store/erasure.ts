import { type SelectQueryBuilder, sql } from "kysely";
import { DAY } from "../clock.js";
import type { Alert, Db, Outgoing, Tables } from "./tables.js";

/** Longer than any webhook retry or catch-up reaches back. */
export const IDS_KEPT = 2 * DAY;

const ERASED = {
  ...({ text: "", state: "skipped", reason: "erased" } as const),
  ...{ turnId: null, crisis: null, verdict: null, speaker: null, speakerName: null },
};

/** The ids of the latest stay for a while, emptied, so that a text that is delivered again is known and not stored again. */
export async function eraseTexts(
  db: Db,
  texts: SelectQueryBuilder<Tables, "inbox", { id: number }>,
  now: number,
): Promise<void> {
  await db.deleteFrom("attachments").where("inboxId", "in", texts).execute();
  await db
    .deleteFrom("inbox")
    .where("id", "in", texts)
    .where("receivedAt", "<", now - IDS_KEPT)
    .execute();
  await db.updateTable("inbox").set(ERASED).where("id", "in", texts).execute();
}

/** Erasing one friend, inside a transaction. `Retention.mostOf` keeps that short. */
export class Erasure {
  constructor(private readonly db: Db) {}

  /** Erases the alerts about a friend, and gives them. The alert job locks these before the ledger, so do this first too. */
  async alertsAbout(friendId: number): Promise<{ alerts: Alert[]; messages: Outgoing[] }> {
    return {
      alerts: await this.db.deleteFrom("alerts").where("friendId", "=", friendId).returningAll().execute(),
      messages: await this.db.deleteFrom("outbox").where("aboutFriendId", "=", friendId).returningAll().execute(),
    };
  }

  /** Those of the alerts about a group that can quote a member. One about trouble does not. */
  async quotingAlerts(groupId: number): Promise<void> {
    const alerts = this.db.deleteFrom("alerts").where("friendId", "=", groupId).where("kind", "!=", "trouble");
    await alerts.execute();
    const messages = this.db.deleteFrom("outbox").where("aboutFriendId", "=", groupId);
    await messages.where("state", "in", ["sent", "failed", "cancelled"]).execute();
  }

  /** Erases all else that is held on a friend, except their addresses and guest link, what they have switched off and what limits them. */
  async friend(friendId: number, now: number, keepFromTextId = Number.MAX_SAFE_INTEGER): Promise<void> {
    const { db } = this;
    const theirTexts = db
      .selectFrom("inbox")
      .select("id")
      .where("friendId", "=", friendId)
      .where("id", "<", keepFromTextId);
    await eraseTexts(db, theirTexts, now);

    // Photos and tasks go with their turns.
    for (const table of [
      "turns",
      "pictures",
      "memories",
      "corrections",
      "reminders",
      "reports",
      "codes",
      "quizzes",
    ] as const) {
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
      .set({ ...blank, profileName: null, linkedChats: null, wantsCheckIns: 0, forgottenAt: now })
      .where("id", "=", friendId)
      .execute();
  }
}
