import type { Insertable } from "kysely";
import type { Db, Tables } from "./tables.js";

export class Reports {
  constructor(private readonly db: Db) {}

  async add(report: Insertable<Tables["reports"]>): Promise<void> {
    await this.db.insertInto("reports").values(report).execute();
  }

  /** The page, unless it has expired. */
  async html(token: string, now: number): Promise<string | undefined> {
    const query = this.db.selectFrom("reports").select("html").where("token", "=", token).where("expiresAt", ">", now);
    return (await query.executeTakeFirst())?.html;
  }

  async eraseExpired(now: number): Promise<void> {
    await this.db.deleteFrom("reports").where("expiresAt", "<=", now).execute();
  }
}
