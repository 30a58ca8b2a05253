import { sql } from "kysely";
import type { Db, Friend, GuestLink } from "./tables.js";

export class GuestLinks {
  constructor(private readonly db: Db) {}

  /** A friend who has a link keeps its token, and only its end moves. */
  async addOrExtend(link: Omit<GuestLink, "id">): Promise<void> {
    const insert = this.db.insertInto("guestLinks").values(link);
    await insert
      .onConflict((conflict) => conflict.column("friendId").doUpdateSet({ expiresAt: link.expiresAt }))
      .execute();
  }

  async remove(friendId: number): Promise<void> {
    await this.db.deleteFrom("guestLinks").where("friendId", "=", friendId).execute();
  }

  async of(friendIds: number[]): Promise<GuestLink[]> {
    if (friendIds.length === 0) return [];
    return this.db.selectFrom("guestLinks").selectAll().where("friendId", "in", friendIds).execute();
  }

  async any(): Promise<boolean> {
    return (await this.db.selectFrom("guestLinks").select("id").limit(1).executeTakeFirst()) !== undefined;
  }

  /** Whose link this is, while it lasts. */
  holder(token: string, now: number): Promise<Friend | undefined> {
    return this.db
      .selectFrom("guestLinks")
      .innerJoin("friends", "friends.id", "guestLinks.friendId")
      .selectAll("friends")
      .where("token", "=", token)
      .where("expiresAt", ">", now)
      .executeTakeFirst();
  }

  /** These change whenever anything is added to a friend's thread, or moves on in it. */
  async latestIds(friendId: number): Promise<unknown> {
    const latest = (table: string) =>
      sql`(select id || state from ${sql.table(table)} where "friendId" = ${friendId} order by id desc limit 1)`;
    return (
      await sql`select ${latest("inbox")} as texts, ${latest("turns")} as turns, ${latest("outbox")} as messages`.execute(
        this.db,
      )
    ).rows;
  }

  /** Whether the friend sent this picture, or was sent it. */
  async isInThread(friendId: number, pictureId: number): Promise<boolean> {
    const sentTo = this.db
      .selectFrom("outbox")
      .select("id")
      .where("pictureId", "=", pictureId)
      .where("state", "=", "sent");
    if (await sentTo.where("friendId", "=", friendId).limit(1).executeTakeFirst()) return true;
    const sentBy = this.db
      .selectFrom("attachments")
      .innerJoin("inbox", "inbox.id", "attachments.inboxId")
      .select("attachments.id")
      .where("pictureId", "=", pictureId);
    return (await sentBy.where("friendId", "=", friendId).limit(1).executeTakeFirst()) !== undefined;
  }
}
