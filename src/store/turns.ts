import { sql } from "kysely";
import { Table } from "./table.js";
import type { Turn } from "./tables.js";

export class Turns extends Table<"turns"> {
  /** A friend has at most one open turn, and it is their latest. */
  async open(friendId: number): Promise<Turn | undefined> {
    const query = this.all().where("friendId", "=", friendId);
    // Spelled out, since SQLite plans a query afresh each time that its limit is a parameter.
    const latest = await query.orderBy("id", "desc").limit(sql.lit(1)).executeTakeFirst();
    return latest?.state === "open" ? latest : undefined;
  }

  /** A STOP or an erasure can close a turn while it is being worked on. */
  async isOpen({ id, friendId }: Turn): Promise<boolean> {
    return (await this.open(friendId))?.id === id;
  }

  start(friendId: number, now: number, overLimit = false): Promise<Turn> {
    return this.add({ friendId, state: "open", startedAt: now, overLimit: overLimit ? 1 : 0 });
  }

  /** Changes a turn only while it is open, and says whether it was. */
  updateOpen(id: number, changes: Partial<Turn>): Promise<boolean> {
    return this.move(id, ["open"], changes);
  }

  /** The friend's latest finished turns that lie between two ids, however they ended, oldest first. */
  async history(
    friendId: number,
    { after, before = Number.MAX_SAFE_INTEGER }: { after: number; before?: number },
    count: number,
  ): Promise<Pick<Turn, "id" | "startedAt" | "state" | "isConfidential">[]> {
    const turns = await this.db
      .selectFrom("turns")
      .select(["id", "startedAt", "state", "isConfidential"])
      .where("friendId", "=", friendId)
      .where("id", ">", after)
      .where("id", "<", before)
      .where("state", "!=", "open")
      .orderBy("id", "desc")
      .limit(count)
      .execute();
    return turns.reverse();
  }

  byIds(ids: number[]): Promise<Turn[]> {
    return this.among("id", ids);
  }
}
