import { sql } from "kysely";
import type { Db } from "./tables.js";

export class Pollers {
  constructor(private readonly db: Db) {}

  /** Takes a lease that has lapsed, or renews one's own. False if it is somebody else's. */
  async hold(channel: string, holder: string, now: number, until: number): Promise<boolean> {
    const isCaughtUp = sql<0 | 1>`case when pollers.holder = ${holder} then pollers."isCaughtUp" else 0 end`;
    const held = await this.db
      .insertInto("pollers")
      .values({ channel, holder, until })
      .onConflict((conflict) =>
        conflict
          .column("channel")
          .doUpdateSet({ holder, until, isCaughtUp })
          .where((row) => row.or([row("pollers.holder", "=", holder), row("pollers.until", "<=", now)])),
      )
      .returning("holder")
      .executeTakeFirst();
    return held !== undefined;
  }

  async update(channel: string, holder: string, changes: { until: 0 } | { isCaughtUp: 1 }): Promise<void> {
    await this.db
      .updateTable("pollers")
      .set(changes)
      .where("channel", "=", channel)
      .where("holder", "=", holder)
      .execute();
  }

  /** Whether one of these channels has been polled before, and has yet to be read since. */
  async anyBehind(channels: string[], now: number): Promise<boolean> {
    const rows = await this.db.selectFrom("pollers").selectAll().execute();
    return rows.some(({ channel, until, isCaughtUp }) => channels.includes(channel) && (until <= now || !isCaughtUp));
  }
}
