import type { Insertable } from "kysely";
import type { Db, Photo, Tables } from "./tables.js";

export class Photos {
  constructor(private readonly db: Db) {}

  add(photo: Insertable<Tables["photos"]>): Promise<Photo> {
    return this.db.insertInto("photos").values(photo).returningAll().executeTakeFirstOrThrow();
  }

  byId(id: number): Promise<Photo | undefined> {
    return this.db.selectFrom("photos").selectAll().where("id", "=", id).executeTakeFirst();
  }

  /** Changes a photo only if it is in one of the given states, and says whether it was. */
  async move(id: number, from: Photo["state"][], changes: Partial<Photo>): Promise<boolean> {
    const query = this.db.updateTable("photos").set(changes).where("id", "=", id).where("state", "in", from);
    return (await query.executeTakeFirst()).numUpdatedRows > 0;
  }

  async dropUnfinished(friendId: number, problem: string): Promise<void> {
    await this.db
      .updateTable("photos")
      .set({ state: "dropped", problem })
      .where("friendId", "=", friendId)
      .where("state", "in", ["wanted", "making"])
      .execute();
  }

  /** The photos that the friend has had or is about to have, newest first. */
  latest(friendId: number): Promise<Pick<Photo, "id" | "momentId" | "source" | "createdAt">[]> {
    const query = this.db.selectFrom("photos").select(["id", "momentId", "source", "createdAt"]);
    return query.where("friendId", "=", friendId).where("state", "!=", "dropped").orderBy("id", "desc").execute();
  }

  /** The photo that this picture was for a friend. */
  ofPicture(friendId: number, pictureId: number): Promise<Photo | undefined> {
    const query = this.db.selectFrom("photos").selectAll().where("friendId", "=", friendId);
    return query.where("pictureId", "=", pictureId).executeTakeFirst();
  }

  async ofTurns(turnIds: number[]): Promise<Photo[]> {
    if (turnIds.length === 0) return [];
    return this.db.selectFrom("photos").selectAll().where("turnId", "in", turnIds).orderBy("id").execute();
  }
}
