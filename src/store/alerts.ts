import type { Insertable } from "kysely";
import type { Alert, Db, Tables } from "./tables.js";

export class Alerts {
  constructor(private readonly db: Db) {}

  /** Gives the new alert's id, or undefined if one with this key was raised before. */
  async add(alert: Insertable<Tables["alerts"]>): Promise<number | undefined> {
    const insert = this.db.insertInto("alerts").values(alert);
    const added = insert.onConflict((conflict) => conflict.column("key").doNothing()).returning("id");
    return (await added.executeTakeFirst())?.id;
  }

  byId(id: number): Promise<Alert | undefined> {
    return this.db.selectFrom("alerts").selectAll().where("id", "=", id).executeTakeFirst();
  }

  /** Newest first. */
  latest(count: number): Promise<Alert[]> {
    return this.db.selectFrom("alerts").selectAll().orderBy("id", "desc").limit(count).execute();
  }

  async update(id: number, changes: Partial<Alert>): Promise<void> {
    await this.db.updateTable("alerts").set(changes).where("id", "=", id).execute();
  }
}
