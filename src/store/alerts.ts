import { type Insertable, sql } from "kysely";
import { Table } from "./table.js";
import type { Alert, Tables } from "./tables.js";

export class Alerts extends Table<"alerts"> {
  /** Gives the new alert's id, or undefined if one with this key was raised before. */
  async addOnce(alert: Insertable<Tables["alerts"]>): Promise<number | undefined> {
    const insert = this.db.insertInto("alerts").values(alert);
    const added = insert.onConflict((conflict) => conflict.column("key").doNothing()).returning("id");
    return (await added.executeTakeFirst())?.id;
  }

  /** Marks it as seen. Of all who ask at once, one gets true. */
  async takeToAnswer(id: number, seenAt: number): Promise<boolean> {
    const query = this.db.updateTable("alerts").set({ seenAt }).where("id", "=", id).where("seenAt", "is", null);
    return (await query.executeTakeFirst()).numUpdatedRows > 0;
  }

  /** Marks those of these kinds about one friend as seen. */
  async settle(friendId: number, kinds: Alert["kind"][], seenAt: number): Promise<void> {
    const open = this.db.updateTable("alerts").where("friendId", "=", friendId).where("seenAt", "is", null);
    await open.set({ seenAt }).where("kind", "in", kinds).execute();
  }

  /** Those since then in which a friend waits for the owner's answer, oldest first. */
  awaitingAnswer(since: number): Promise<Alert[]> {
    const asking = this.waiting().where("kind", "in", ["wanted", "question", "invitation", "relay"]);
    return asking.selectAll().where("createdAt", ">", since).orderBy("id").execute();
  }

  /** About one friend, oldest first. */
  about(friendId: number, since: number): Promise<Alert[]> {
    const query = this.all().where("friendId", "=", friendId);
    return query.where("createdAt", ">", since).orderBy("id").execute();
  }

  /** Marks an alert as texted and gives it, unless it has been. The row stays locked, so an erasure waits its turn. */
  takeToText(id: number, textedAt: number): Promise<Alert | undefined> {
    const query = this.db.updateTable("alerts").set({ textedAt }).where("id", "=", id).where("textedAt", "is", null);
    return query.returningAll().executeTakeFirst();
  }

  /** Newest first. */
  latest(count: number): Promise<Alert[]> {
    return this.all().orderBy("id", "desc").limit(count).execute();
  }

  /** Those that are neither dismissed nor mended: about trouble first, and then the newest. */
  unseen(count: number): Promise<Alert[]> {
    const query = this.waiting().selectAll();
    return query.orderBy(sql`kind = 'trouble'`, "desc").orderBy("id", "desc").limit(count).execute();
  }

  async countUnseen(): Promise<number> {
    return (await this.waiting().select(sql<number>`count(*)`.as("count")).executeTakeFirstOrThrow()).count;
  }

  async anyWaitingOn(topic: string): Promise<boolean> {
    return Boolean(await this.waiting().select("id").where("topic", "=", topic).executeTakeFirst());
  }

  async mend(topic: string, mendedAt: number): Promise<void> {
    await this.db.updateTable("alerts").set({ mendedAt }).where("topic", "=", topic).execute();
  }

  async reopen(key: string): Promise<void> {
    await this.db.updateTable("alerts").set({ mendedAt: null }).where("key", "=", key).execute();
  }

  private waiting() {
    return this.db.selectFrom("alerts").where("seenAt", "is", null).where("mendedAt", "is", null);
  }
}
