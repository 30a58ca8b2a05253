import type { Db, Turn } from "./tables.js";

export class Turns {
  constructor(private readonly db: Db) {}

  /** A friend has at most one open turn, and it is their latest. */
  async open(friendId: number): Promise<Turn | undefined> {
    const query = this.db.selectFrom("turns").selectAll().where("friendId", "=", friendId);
    const latest = await query.orderBy("id", "desc").limit(1).executeTakeFirst();
    return latest?.state === "open" ? latest : undefined;
  }

  start(friendId: number, now: number): Promise<Turn> {
    return this.db
      .insertInto("turns")
      .values({ friendId, state: "open", startedAt: now })
      .returningAll()
      .executeTakeFirstOrThrow();
  }

  /** Changes a turn only while it is open, and says whether it was. */
  async updateOpen(id: number, changes: Partial<Turn>): Promise<boolean> {
    const query = this.db.updateTable("turns").set(changes).where("id", "=", id).where("state", "=", "open");
    return (await query.executeTakeFirst()).numUpdatedRows > 0;
  }

  /** The ids of the friend's latest answered turns, oldest first. */
  async answered(friendId: number, count: number): Promise<number[]> {
    const turns = await this.db
      .selectFrom("turns")
      .select("id")
      .where("friendId", "=", friendId)
      .where("state", "=", "answered")
      .orderBy("id", "desc")
      .limit(count)
      .execute();
    return turns.map(({ id }) => id).reverse();
  }

  async byIds(ids: number[]): Promise<Turn[]> {
    if (ids.length === 0) return [];
    return this.db.selectFrom("turns").selectAll().where("id", "in", ids).orderBy("id").execute();
  }
}
