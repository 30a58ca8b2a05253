import { sql } from "kysely";
import { idList, Table } from "./table.js";
import type { Outgoing } from "./tables.js";

// Spelled out, so that the partial index is used.
const isUnfinished = sql<boolean>`state in ('queued', 'sending', 'unknown')`;
/** `reaches`, for a query. */
const isReaching = sql<boolean>`state not in ('failed', 'cancelled') and coalesce(delivery, '') <> 'failed'`;

const SAID = [
  "turnId",
  "kind",
  "text",
  "words",
  "state",
  "delivery",
  "mayHaveGone",
  "dealtWith",
  "pictureId",
  "createdAt",
] as const;
export type SaidRow = Pick<Outgoing, (typeof SAID)[number]>;

export class OutboxRows extends Table<"outbox"> {
  /** What has yet to reach the friend, in the order in which it must go. */
  unfinished(friendId: number): Promise<Outgoing[]> {
    return this.to(friendId).where(isUnfinished).orderBy("id").execute();
  }

  /** The alerts about this friend that have yet to reach the owner. */
  unfinishedAbout(friendId: number): Promise<Outgoing[]> {
    return this.all().where("aboutFriendId", "=", friendId).where(isUnfinished).execute();
  }

  /** Those whose real price is still to be asked for, soonest first. */
  unpriced(friendId: number): Promise<Outgoing[]> {
    return this.to(friendId).where(sql<boolean>`"priceDueAt" is not null`).orderBy("priceDueAt").limit(20).execute();
  }

  byToken(token: string): Promise<Outgoing | undefined> {
    return this.by("token", token);
  }

  byExternalId(externalId: string): Promise<Outgoing | undefined> {
    return this.by("externalId", externalId);
  }

  /** Changes a row only if nobody has moved it on since it was read, and says whether that was so. */
  async updateIfUnchanged(row: Outgoing, changes: Partial<Outgoing>): Promise<boolean> {
    const { numUpdatedRows } = await this.db
      .updateTable("outbox")
      .set(changes)
      .where("id", "=", row.id)
      .where("state", "=", row.state)
      .where("tries", "=", row.tries)
      .executeTakeFirst();
    return numUpdatedRows > 0;
  }

  /** Whether a disclosure has reached the friend or is on its way, and anything at all has gone to them since `since`. */
  async hasDisclosed(friendId: number, since: number): Promise<boolean> {
    const { rows } = await sql`select 1 where
      exists (select 1 from outbox where "friendId" = ${friendId} and kind = 'disclosure' and ${isReaching})
      and (select "createdAt" from outbox where "friendId" = ${friendId} and kind <> 'alert' and ${isReaching}
        order by id desc limit 1) >= ${since}`.execute(this.db);
    return rows.length > 0;
  }

  async hasTriedToDisclose(friendId: number): Promise<boolean> {
    const query = this.to(friendId).where("kind", "=", "disclosure").where("state", "!=", "cancelled");
    return (await query.limit(1).executeTakeFirst()) !== undefined;
  }

  /** What the owner has said in person since `since`. */
  fromOwner(friendId: number, since: number): Promise<Outgoing[]> {
    return this.to(friendId).where("kind", "=", "owner").where("createdAt", ">=", since).orderBy("id").execute();
  }

  ofTurns(turnIds: number[]): Promise<Outgoing[]> {
    return this.among("turnId", turnIds);
  }

  /** The same with only what a history needs, since each reply reads hundreds. */
  async saidIn(turnIds: number[]): Promise<SaidRow[]> {
    const query = this.db.selectFrom("outbox").select(SAID).where("turnId", "in", idList(this.engine, turnIds));
    return query.orderBy("id").execute();
  }

  /** The latest messages to the friend, oldest first. A reaction is none. */
  async latest(friendId: number, count: number): Promise<Outgoing[]> {
    const messages = this.to(friendId).where("kind", "!=", "reaction");
    return (await messages.orderBy("id", "desc").limit(sql.lit(count)).execute()).reverse();
  }

  private to(friendId: number) {
    return this.all().where("friendId", "=", friendId);
  }
}

/** False once a row is known not to have got there. */
export function reaches(row: Pick<Outgoing, "state" | "delivery">): boolean {
  return row.state !== "failed" && row.state !== "cancelled" && row.delivery !== "failed";
}
