import { sql } from "kysely";
import type { Db, Turn } from "./tables.js";

export class Turns {
  constructor(private readonly db: Db) {}

  /** A friend has at most one open turn, and it is their latest. */
  async open(friendId: number): Promise<Turn | undefined> {
    const query = this.db.selectFrom("turns").selectAll().where("friendId", "=", friendId);
    // Spelled out, since SQLite plans a query afresh each time that its limit is a parameter.
    const latest = await query.orderBy("id", "desc").limit(sql.lit(1)).executeTakeFirst();
    return latest?.state === "open" ? latest : undefined;
  }

  /** A STOP or an erasure can close a turn while it is being worked on. */
  async isOpen({ id, friendId }: Turn): Promise<boolean> {
    return (await this.open(friendId))?.id === id;
  }

  start(friendId: number, now: number, overLimit = false): Promise<Turn> {
    return this.db
      .insertInto("turns")
      .values({ friendId, state: "open", startedAt: now, overLimit: overLimit ? 1 : 0 })
      .returningAll()
      .executeTakeFirstOrThrow();
  }

  /** Changes a turn only while it is open, and says whether it was. */
  async updateOpen(id: number, changes: Partial<Turn>): Promise<boolean> {
    const query = this.db.updateTable("turns").set(changes).where("id", "=", id).where("state", "=", "open");
    return (await query.executeTakeFirst()).numUpdatedRows > 0;
  }

  /** The friend's latest finished turns that lie between two ids, however they ended, oldest first. */
  async history(
    friendId: number,
    { after, before = Number.MAX_SAFE_INTEGER }: { after: number; before?: number },
    count: number,
  ): Promise<Pick<Turn, "id" | "startedAt" | "state">[]> {
    const turns = await this.db
      .selectFrom("turns")
      .select(["id", "startedAt", "state"])
      .where("friendId", "=", friendId)
      .where("id", ">", after)
      .where("id", "<", before)
      .where("state", "!=", "open")
      .orderBy("id", "desc")
      .limit(count)
      .execute();
    return turns.reverse();
  }

  async byIds(ids: number[]): Promise<Turn[]> {
    if (ids.length === 0) return [];
    return this.db.selectFrom("turns").selectAll().where("id", "in", ids).orderBy("id").execute();
  }
}
