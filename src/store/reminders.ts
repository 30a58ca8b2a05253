import { Table } from "./table.js";
import type { Reminder } from "./tables.js";

export class Reminders extends Table<"reminders"> {
  /** Soonest first. */
  of(friendId: number): Promise<Reminder[]> {
    const query = this.all().where("friendId", "=", friendId);
    return query.orderBy("dueAt").orderBy("id").execute();
  }
}
