import type { Insertable } from "kysely";
import type { Db, Friend, RollPhoto, Tables } from "./tables.js";

/** The photos that the owner has added in the console, and who has had each. */
export class CameraRoll {
  constructor(private readonly db: Db) {}

  /** The same picture again is the same photo, and keeps what the owner has said of it. */
  async add(photo: Insertable<Tables["cameraRoll"]>): Promise<number> {
    const { hash, day, time } = photo;
    const insert = this.db.insertInto("cameraRoll").values(photo);
    const upsert = insert.onConflict((conflict) => conflict.column("hash").doUpdateSet(day ? { day, time } : { hash }));
    return (await upsert.returning("id").executeTakeFirstOrThrow()).id;
  }

  /** The last added first. */
  all(): Promise<RollPhoto[]> {
    return this.rows().execute();
  }

  byId(id: number): Promise<RollPhoto | undefined> {
    return this.rows().where("id", "=", id).executeTakeFirst();
  }

  /** Only those taken on these days, if any are given. */
  allowed(days?: { first: string; last: string }): Promise<RollPhoto[]> {
    const query = this.rows().where("audience", "!=", "nobody");
    return (days ? query.where("day", ">=", days.first).where("day", "<=", days.last) : query).execute();
  }

  uncaptioned(): Promise<RollPhoto | undefined> {
    return this.rows().where("caption", "is", null).executeTakeFirst();
  }

  async jpeg(id: number): Promise<Buffer | undefined> {
    return (await this.db.selectFrom("cameraRoll").select("jpeg").where("id", "=", id).executeTakeFirst())?.jpeg;
  }

  async update(id: number, changes: Pick<RollPhoto, "audience" | "caption" | "name">): Promise<void> {
    await this.db.updateTable("cameraRoll").set(changes).where("id", "=", id).execute();
  }

  /** Unless the owner has typed one meanwhile. */
  async offerCaption(id: number, caption: string): Promise<void> {
    await this.db
      .updateTable("cameraRoll")
      .set({ caption })
      .where("id", "=", id)
      .where("caption", "is", null)
      .execute();
  }

  async remove(id: number): Promise<void> {
    await this.db.deleteFrom("cameraRoll").where("id", "=", id).execute();
  }

  /** The hashes of those that this person has had, under any of their handles. */
  async sentTo({ id, personId }: Pick<Friend, "id" | "personId">): Promise<string[]> {
    const handles = this.db
      .selectFrom("friends")
      .select("id")
      .where(personId ? "personId" : "id", "=", personId ?? id);
    const rows = await this.db.selectFrom("rollSends").select("hash").where("friendId", "in", handles).execute();
    return rows.map(({ hash }) => hash);
  }

  async markSent(friendId: number, hash: string): Promise<void> {
    const insert = this.db.insertInto("rollSends").values({ friendId, hash });
    await insert.onConflict((conflict) => conflict.doNothing()).execute();
  }

  private rows() {
    const query = this.db.selectFrom("cameraRoll").select(["id", "hash", "audience", "caption", "name", "day", "time"]);
    return query.orderBy("id", "desc");
  }
}
