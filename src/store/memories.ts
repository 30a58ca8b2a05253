import { type Insertable, sql } from "kysely";
import { joinedWith } from "./friends.js";
import type { Correction, Db, Memory, Tables } from "./tables.js";

const isTheirs = (friendId: number) => sql<boolean>`"friendId" in ${joinedWith(friendId)}`;

const isNotWithheld = sql<boolean>`not exists
  (select 1 from rounds where rounds.id = -corrections."turnId" and "isWithheld" = 1)`;

/** What is known of each friend. Every query names the friend, so that nothing can cross but between handles that are joined. */
export class Memories {
  constructor(private readonly db: Db) {}

  /** What was learned from their texts or typed by the owner, oldest first. */
  of(friendId: number): Promise<Memory[]> {
    return this.theirs(friendId).where("chatKey", "is", null).execute();
  }

  /** What was drafted from the archive. To show any, use `notesFromChats`, which checks that they may still have it. */
  fromChats(friendId: number): Promise<Memory[]> {
    return this.theirs(friendId).where("chatKey", "is not", null).execute();
  }

  async add(memory: Insertable<Tables["memories"]>): Promise<void> {
    await this.db.insertInto("memories").values(memory).execute();
  }

  async update(
    friendId: number,
    id: number,
    changes: Partial<Pick<Memory, "text" | "askOn" | "turnId" | "isEdited">>,
  ): Promise<void> {
    await this.db.updateTable("memories").set(changes).where(isTheirs(friendId)).where("id", "=", id).execute();
  }

  async remove(friendId: number, ids: number[]): Promise<void> {
    if (ids.length === 0) return;
    await this.db.deleteFrom("memories").where(isTheirs(friendId)).where("id", "in", ids).execute();
  }

  /** What the owner would have said to this friend, newest first. */
  corrections(friendId: number, count: number): Promise<Correction[]> {
    const query = this.db.selectFrom("corrections").selectAll().where(isTheirs(friendId));
    return query.where(isNotWithheld).orderBy("id", "desc").limit(count).execute();
  }

  /** Whether any friend's correction stands for this entry of persona.yaml. */
  async isPublishedByAny(published: string): Promise<boolean> {
    const query = this.db.selectFrom("corrections").select("id").where("published", "=", published);
    return (await query.executeTakeFirst()) !== undefined;
  }

  /** Gives what it removed. */
  removeCorrection(friendId: number, by: "id" | "turnId", value: number): Promise<Correction | undefined> {
    const query = this.db.deleteFrom("corrections").where(isTheirs(friendId)).where(by, "=", value);
    return query.returningAll().executeTakeFirst();
  }

  /** Replaces any earlier correction of the same turn. */
  async correct(correction: Insertable<Tables["corrections"]>): Promise<void> {
    await this.removeCorrection(correction.friendId, "turnId", correction.turnId);
    await this.db.insertInto("corrections").values(correction).execute();
  }

  private theirs(friendId: number) {
    return this.db.selectFrom("memories").selectAll().where(isTheirs(friendId)).orderBy("id");
  }
}
