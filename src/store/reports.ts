import { Table } from "./table.js";

export class Reports extends Table<"reports"> {
  /** The page, unless it has expired. */
  async html(token: string, now: number): Promise<string | undefined> {
    const query = this.db.selectFrom("reports").select("html").where("token", "=", token).where("expiresAt", ">", now);
    return (await query.executeTakeFirst())?.html;
  }

  async eraseExpired(now: number): Promise<void> {
    await this.db.deleteFrom("reports").where("expiresAt", "<=", now).execute();
  }
}
