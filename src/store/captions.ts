import type { Db, Tables } from "./tables.js";

export type Caption = Tables["captions"];

/** What the owner's own photos show. */
export class Captions {
  constructor(private readonly db: Db) {}

  all(): Promise<Caption[]> {
    return this.db.selectFrom("captions").selectAll().execute();
  }

  async add(caption: Caption): Promise<void> {
    const insert = this.db.insertInto("captions").values(caption);
    await insert.onConflict((conflict) => conflict.column("fingerprint").doNothing()).execute();
  }
}
