import { type RawBuilder, sql } from "kysely";
import type { Db } from "./tables.js";

/** Rate limits that every process shares. Each change is one statement, so it needs no transaction. */
export class RateLimits {
  constructor(private readonly db: Db) {}

  /** Books the service's next free moment and gives it, or books nothing if that would be after `latest`. */
  async book(service: string, now: number, gapMs: number, latest: number): Promise<number | undefined> {
    const booked = await this.db
      .insertInto("paces")
      .values({ service, nextAt: now + gapMs, pausedUntil: 0 })
      .onConflict((conflict) =>
        conflict
          .column("service")
          .doUpdateSet({ nextAt: sql`${laterOf("nextAt", now)} + ${gapMs}` })
          .where("paces.nextAt", "<=", latest),
      )
      .returning("nextAt")
      .executeTakeFirst();
    return booked && booked.nextAt - gapMs;
  }

  /** Keeps everyone away until then, even those who have booked already. */
  async pause(service: string, until: number): Promise<void> {
    await this.db
      .insertInto("paces")
      .values({ service, nextAt: until, pausedUntil: until })
      .onConflict((conflict) =>
        conflict
          .column("service")
          .doUpdateSet({ nextAt: laterOf("nextAt", until), pausedUntil: laterOf("pausedUntil", until) }),
      )
      .execute();
  }

  async pausedUntil(service: string): Promise<number> {
    const query = this.db.selectFrom("paces").select("pausedUntil").where("service", "=", service);
    return (await query.executeTakeFirst())?.pausedUntil ?? 0;
  }
}

/** The engines name this function differently: `max` and `greatest`. */
function laterOf(column: "nextAt" | "pausedUntil", time: number): RawBuilder<number> {
  const stored = sql.ref(`paces.${column}`);
  return sql`(case when ${stored} > ${time} then ${stored} else ${time} end)`;
}
