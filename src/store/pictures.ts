import { type Insertable, sql } from "kysely";
import type { Db, Tables } from "./tables.js";

export class Pictures {
  constructor(private readonly db: Db) {}

  async add(picture: Insertable<Tables["pictures"]>): Promise<number> {
    return (await this.db.insertInto("pictures").values(picture).returning("id").executeTakeFirstOrThrow()).id;
  }

  async jpeg(id: number): Promise<Buffer | undefined> {
    return (await this.db.selectFrom("pictures").select("jpeg").where("id", "=", id).executeTakeFirst())?.jpeg;
  }

  async remove(id: number): Promise<void> {
    await this.db.deleteFrom("pictures").where("id", "=", id).execute();
  }

  /** One of each picture that was copied for several friends. Two that only share a caption differ in size. */
  async distinct(ids: number[]): Promise<{ id: number; description: string | null }[]> {
    if (ids.length === 0) return [];
    const query = this.db.selectFrom("pictures").select([sql<number>`min(id)`.as("id"), "description"]);
    return query.where("id", "in", ids).groupBy(["description", sql`length(jpeg)`]).orderBy(sql`min(id)`).execute();
  }

  async descriptions(ids: number[]): Promise<Map<number, string>> {
    if (ids.length === 0) return new Map();
    const rows = await this.db.selectFrom("pictures").select(["id", "description"]).where("id", "in", ids).execute();
    return new Map(rows.map(({ id, description }) => [id, description ?? ""]));
  }
}
