import { Table } from "./table.js";
import type { Photo } from "./tables.js";

export class Photos extends Table<"photos"> {
  async dropUnfinished(friendId: number, problem: string): Promise<void> {
    await this.db
      .updateTable("photos")
      .set({ state: "dropped", problem })
      .where("friendId", "=", friendId)
      .where("state", "in", ["wanted", "making"])
      .execute();
  }

  /** The photos that the friend has had or is about to have, newest first. */
  latest(friendId: number): Promise<Pick<Photo, "id" | "momentId" | "rollId" | "source" | "createdAt">[]> {
    const query = this.db.selectFrom("photos").select(["id", "momentId", "rollId", "source", "createdAt"]);
    return query.where("friendId", "=", friendId).where("state", "!=", "dropped").orderBy("id", "desc").execute();
  }

  /** The photo that this picture was for a friend. */
  ofPicture(friendId: number, pictureId: number): Promise<Photo | undefined> {
    const query = this.all().where("friendId", "=", friendId);
    return query.where("pictureId", "=", pictureId).executeTakeFirst();
  }

  ofRoll(rollId: number): Promise<Photo[]> {
    return this.all().where("rollId", "=", rollId).orderBy("friendId").execute();
  }

  ofTurns(turnIds: number[]): Promise<Photo[]> {
    return this.among("turnId", turnIds);
  }
}
