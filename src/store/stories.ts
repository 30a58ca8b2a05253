import type { Insertable, Updateable } from "kysely";
import type { Db, Story, Tables } from "./tables.js";

const WITHOUT_PICTURE = [
  ...["id", "token", "state", "problem", "addressId", "momentId", "caption"],
  ...["containerId", "publishes", "createdAt", "changedAt"],
] as (keyof Story)[];

export class Stories {
  constructor(private readonly db: Db) {}

  add(story: Insertable<Tables["stories"]>): Promise<Story> {
    return this.db.insertInto("stories").values(story).returning(WITHOUT_PICTURE).executeTakeFirstOrThrow();
  }

  byId(id: number): Promise<Story | undefined> {
    return this.db.selectFrom("stories").select(WITHOUT_PICTURE).where("id", "=", id).executeTakeFirst();
  }

  /** Newest first. */
  latest(count: number): Promise<Story[]> {
    return this.db.selectFrom("stories").select(WITHOUT_PICTURE).orderBy("id", "desc").limit(count).execute();
  }

  /** Changes a story only if it is in one of the given states, and says whether it was. */
  async move(id: number, from: Story["state"][], changes: Updateable<Tables["stories"]>): Promise<boolean> {
    const query = this.db.updateTable("stories").set(changes).where("id", "=", id).where("state", "in", from);
    return (await query.executeTakeFirst()).numUpdatedRows > 0;
  }

  async jpeg(id: number): Promise<Buffer | undefined> {
    return (
      (await this.db.selectFrom("stories").select("jpeg").where("id", "=", id).executeTakeFirst())?.jpeg ?? undefined
    );
  }

  async approvedJpeg(token: string): Promise<Buffer | undefined> {
    const query = this.db.selectFrom("stories").select("jpeg").where("token", "=", token);
    return (await query.where("state", "=", "approved").executeTakeFirst())?.jpeg ?? undefined;
  }

  async erasePicturesBefore(time: number): Promise<void> {
    const query = this.db.updateTable("stories").set({ jpeg: null }).where("changedAt", "<", time);
    await query.where("jpeg", "is not", null).execute();
  }
}
