import { Table } from "./table.js";
import type { Task } from "./tables.js";

export class Tasks extends Table<"tasks"> {
  async dropOpen(friendId: number): Promise<void> {
    const query = this.db.updateTable("tasks").set({ state: "dropped" });
    await query.where("friendId", "=", friendId).where("state", "=", "open").execute();
  }

  ofTurns(turnIds: number[]): Promise<Task[]> {
    return this.among("turnId", turnIds);
  }
}
