import type { Db, Tables } from "./tables.js";

export class Codes {
  constructor(private readonly db: Db) {}

  of(friendId: number): Promise<Tables["codes"] | undefined> {
    return this.db.selectFrom("codes").selectAll().where("friendId", "=", friendId).executeTakeFirst();
  }

  /** Replaces the last one. */
  async set(code: Tables["codes"]): Promise<void> {
    const insert = this.db.insertInto("codes").values(code);
    await insert.onConflict((conflict) => conflict.column("friendId").doUpdateSet(code)).execute();
  }
}
