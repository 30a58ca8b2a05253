import { sql } from "kysely";
import { MINUTE } from "../clock.js";
import type { Db, Flag } from "./tables.js";

export class Pollers {
  constructor(private readonly db: Db) {}

  /** Takes a lease that has lapsed or is from before the clock stepped back, or renews one's own. False if it is somebody else's. */
  async hold(channel: string, holder: string, now: number, until: number): Promise<boolean> {
    const isCaughtUp = sql<0 | 1>`case when pollers.holder = ${holder} and pollers.until > ${now}
      then pollers."isCaughtUp" else 0 end`;
    const held = await this.db
      .insertInto("pollers")
      .values({ channel, holder, until })
      .onConflict((conflict) =>
        conflict
          .column("channel")
          .doUpdateSet({ holder, until, isCaughtUp })
          .where((row) =>
            row.or([
              row("pollers.holder", "=", holder),
              row("pollers.until", "<=", now),
              row("pollers.until", ">", until + MINUTE),
            ]),
          ),
      )
      .returning("holder")
      .executeTakeFirst();
    return held !== undefined;
  }

  async update(channel: string, holder: string, changes: { until: 0 } | { isCaughtUp: Flag }): Promise<void> {
    await this.db
      .updateTable("pollers")
      .set(changes)
      .where("channel", "=", channel)
      .where("holder", "=", holder)
      .execute();
  }

  /** Those of these channels that have ever been polled. */
  of(channels: string[]): Promise<{ until: number; isCaughtUp: Flag }[]> {
    return this.db.selectFrom("pollers").select(["until", "isCaughtUp"]).where("channel", "in", channels).execute();
  }
}
