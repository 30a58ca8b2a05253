import type { Db, Reminder } from "./tables.js";

export class Reminders {
  constructor(private readonly db: Db) {}

  async add(reminder: Omit<Reminder, "id">): Promise<void> {
    await this.db.insertInto("reminders").values(reminder).execute();
  }

  /** Soonest first. */
  of(friendId: number): Promise<Reminder[]> {
    const query = this.db.selectFrom("reminders").selectAll().where("friendId", "=", friendId);
    return query.orderBy("dueAt").orderBy("id").execute();
  }

  async remove(reminders: Reminder[]): Promise<void> {
    if (reminders.length === 0) return;
    await this.db
      .deleteFrom("reminders")
      .where(
        "id",
        "in",
        reminders.map(({ id }) => id),
      )
      .execute();
  }
}
