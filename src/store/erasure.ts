import { type SelectQueryBuilder, sql } from "kysely";
import { DAY } from "../clock.js";
import { bothEnds } from "../text/cut.js";
import { oneLine } from "../text/subjects.js";
import type { Alert, Db, Outgoing, Tables, Text } from "./tables.js";

/** Longer than any webhook retry or catch-up reaches back. */
export const IDS_KEPT = 2 * DAY;

/** A message as it is stored with a reply to it. */
export function asQuote(text: string): string {
  return bothEnds(oneLine(text), 400);
}

const ERASED = {
  ...({ text: "", state: "skipped", reason: "erased" } as const),
  ...{ turnId: null, crisis: null, alarmId: null, verdict: null, speaker: null, speakerName: null },
  ...{ gesture: null, isNews: null, quote: null, quoteBy: null },
};

const NAMELESS =
  "Somebody in a group may be in trouble, and was erased before you had the alert. The console shows which group.";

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
    await this.digests();
    return {
      alerts: await this.db.deleteFrom("alerts").where("friendId", "=", friendId).returningAll().execute(),
      messages: await this.db.deleteFrom("outbox").where("aboutFriendId", "=", friendId).returningAll().execute(),
    };
  }

  /** Erases the alerts about a group that name or may quote a member. Of their trouble, one that the owner has not had stays, nameless. */
  async quotingAlerts(groupId: number, member: string): Promise<void> {
    const { db } = this;
    await this.digests();
    await db.deleteFrom("alerts").where("friendId", "=", groupId).where("kind", "!=", "trouble").execute();
    const theirs = db.selectFrom("alerts").select("id").where("friendId", "=", groupId).where("member", "=", member);
    const text = `Understudy: ${NAMELESS}`;
    const isSent = sql<boolean>`exists (select 1 from outbox where "alertId" = alerts.id and state = 'sent')`;
    const isHeard = sql<boolean>`("seenAt" is not null or ${isSent})`;
    await db.deleteFrom("alerts").where("id", "in", theirs).where(isHeard).execute();
    const nameless = { member: null, quote: null, summary: NAMELESS, text };
    await db.updateTable("alerts").set(nameless).where("id", "in", theirs).execute();
    // One that is on its way to the phone keeps the name, without which the owner could not help.
    const isDispensable = sql<boolean>`(words is null or state in ('sent', 'failed', 'cancelled'))`;
    await db.deleteFrom("outbox").where("aboutFriendId", "=", groupId).where(isDispensable).execute();
    await db.updateTable("outbox").set({ text: sql`words` }).where("aboutFriendId", "=", groupId).execute();
  }

  /** Erases a text that was unsent, with its pictures, the quotes of it, and the notes that may have been drawn from it. */
  async text({ id, friendId, turnId, text }: Text, now: number): Promise<void> {
    const { db } = this;
    const pictures = db.selectFrom("attachments").select("pictureId").where("inboxId", "=", id);
    await db.deleteFrom("pictures").where("id", "in", pictures.$castTo<{ pictureId: number }>()).execute();
    await eraseTexts(db, db.selectFrom("inbox").select("id").where("id", "=", id), now);
    const later = db.updateTable("inbox").where("friendId", "=", friendId).where("id", ">", id);
    await later.where("quote", "=", asQuote(text)).set({ quote: null, quoteBy: null }).execute();
    if (!turnId) return;
    await db.updateTable("turns").set({ trace: null }).where("id", "=", turnId).execute();
    await db.deleteFrom("memories").where("friendId", "=", friendId).where("turnId", ">=", turnId).execute();
    // So that the rest of those turns is read again.
    const friend = db.updateTable("friends").where("id", "=", friendId).where("rememberedTurnId", ">=", turnId);
    await friend.set({ rememberedTurnId: turnId - 1 }).execute();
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

    // The chat must not fall to another handle of theirs that matches it.
    const links = db
      .updateTable("chatLinks")
      .where("friendId", "=", friendId)
      .where("state", "in", ["linked", "matched"]);
    await links.set({ friendId: null, state: "closed", at: now }).execute();

    // Photos and tasks go with their turns.
    for (const table of [
      "turns",
      "pictures",
      "rollSends",
      "memories",
      "chatReadings",
      "corrections",
      "reminders",
      "reports",
      "codes",
      "alarms",
      "quizzes",
      "chatLinks",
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
    const details = { country: null, profileName: null, ownDetails: null };
    // A text that they have sent since gave it again, and may need it to be let in.
    const username = keepFromTextId === Number.MAX_SAFE_INTEGER ? null : undefined;
    await db
      .updateTable("friends")
      .set({ ...blank, ...details, username, wantsCheckIns: 0, inPersonUntil: 0, forgottenAt: now })
      .where("id", "=", friendId)
      .execute();
  }

  /** One that has yet to go still tells the owner where to look. */
  private async digests(): Promise<void> {
    const emptied = { text: "Understudy: your digest is in the console.", words: null, isDigest: 0 } as const;
    await this.db.updateTable("outbox").set(emptied).where(sql<boolean>`"isDigest" = 1`).execute();
  }
}
