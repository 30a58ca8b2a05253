import type { Insertable } from "kysely";
import { joinedWith } from "./friends.js";
import { Table } from "./table.js";
import type { ChatReading, Tables } from "./tables.js";

export class ChatReadings extends Table<"chatReadings"> {
  /** Under any of this person's handles. */
  of(friendId: number): Promise<ChatReading[]> {
    return this.all().where("friendId", "in", joinedWith(friendId)).orderBy("id").execute();
  }

  /** Those who have any, or notes from one. */
  async friendIds(): Promise<number[]> {
    const withNotes = this.db.selectFrom("memories").select("friendId").where("chatKey", "is not", null);
    const rows = await this.db.selectFrom("chatReadings").select("friendId").union(withNotes).execute();
    return rows.map(({ friendId }) => friendId);
  }

  oldestUnfinished(): Promise<ChatReading | undefined> {
    return this.all().where("state", "=", "reading").orderBy("id").limit(1).executeTakeFirst();
  }

  /** In place of any earlier reading of that chat for this handle. */
  async begin(reading: Insertable<Tables["chatReadings"]>): Promise<ChatReading> {
    const { friendId, chatKey } = reading;
    await this.db.deleteFrom("chatReadings").where("friendId", "=", friendId).where("chatKey", "=", chatKey).execute();
    return this.add(reading);
  }

  /** Takes its next batch, and says whether it could: the command and the service may both be at it. */
  async claim({ id, next }: ChatReading): Promise<boolean> {
    const query = this.db.updateTable("chatReadings").set({ next: next + 1 });
    const changed = await query.where("id", "=", id).where("next", "=", next).executeTakeFirst();
    return changed.numUpdatedRows > 0;
  }

  finish(id: number, problem: string | null = null): Promise<void> {
    return this.update(id, { state: "done", batches: "[]", problem });
  }
}
