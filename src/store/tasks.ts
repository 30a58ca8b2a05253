import type { Insertable } from "kysely";
import type { Db, Tables, Task } from "./tables.js";

export class Tasks {
  constructor(private readonly db: Db) {}

  async add(task: Insertable<Tables["tasks"]>): Promise<number> {
    return (await this.db.insertInto("tasks").values(task).returning("id").executeTakeFirstOrThrow()).id;
  }

  byId(id: number): Promise<Task | undefined> {
    return this.db.selectFrom("tasks").selectAll().where("id", "=", id).executeTakeFirst();
  }

  /** Changes a task only while it is open, and says whether it was. */
  async updateOpen(id: number, changes: Partial<Task>): Promise<boolean> {
    const query = this.db.updateTable("tasks").set(changes).where("id", "=", id).where("state", "=", "open");
    return (await query.executeTakeFirst()).numUpdatedRows > 0;
  }

  async dropOpen(friendId: number): Promise<void> {
    const query = this.db.updateTable("tasks").set({ state: "dropped" });
    await query.where("friendId", "=", friendId).where("state", "=", "open").execute();
  }

  async ofTurns(turnIds: number[]): Promise<Task[]> {
    if (turnIds.length === 0) return [];
    return this.db.selectFrom("tasks").selectAll().where("turnId", "in", turnIds).orderBy("id").execute();
  }
}
