import { sql } from "kysely";
import { joinedWith } from "./friends.js";
import type { Db, Outgoing, Turn } from "./tables.js";

// Spelled out, so that the partial indexes are used.
const isFailedTurn = sql<boolean>`state = 'failed' and "dealtWith" is null`;
const isFailedMessage = sql<boolean>`(state = 'failed' or delivery = 'failed') and "dealtWith" is null`;
/** A picture that was refused has gone again as a link, with no help from the owner. */
const wentAsLink = sql<boolean>`(kind = 'photo' and exists
  (select 1 from outbox as later where later."pictureId" = outbox."pictureId"
    and later."friendId" = outbox."friendId" and later.kind = 'link' and later.id > outbox.id))`;

export interface Delay {
  kind: "turn" | "message";
  friendId: number;
  problem: string | null;
  at: number;
}

/** What went wrong and still waits for the owner. The failed messages of one turn count as one failure. */
export class Failures {
  constructor(private readonly db: Db) {}

  /** Newest first. */
  turns(count: number): Promise<Turn[]> {
    return this.db.selectFrom("turns").selectAll().where(isFailedTurn).orderBy("id", "desc").limit(count).execute();
  }

  /** The first message of each failure, newest first. */
  messages(count: number): Promise<Outgoing[]> {
    const query = this.db.selectFrom("outbox").selectAll().where("id", "in", this.firstMessages());
    return query.orderBy("id", "desc").limit(count).execute();
  }

  async count(): Promise<number> {
    const count = sql<number>`count(*)`.as("count");
    const turns = await this.db.selectFrom("turns").select(count).where(isFailedTurn).executeTakeFirstOrThrow();
    const messages = await this.db.selectFrom(this.firstMessages().as("first")).select(count).executeTakeFirstOrThrow();
    return turns.count + messages.count;
  }

  /** What is still being tried after a fault, or has been under way since before `slowBefore`. */
  async delays(slowBefore: number): Promise<Delay[]> {
    const { rows } = await sql<Delay>`
      select 'turn' as kind, "friendId", problem, "startedAt" as at from turns
        where state = 'open' and (problem is not null or "startedAt" < ${slowBefore})
      union all select 'message', "friendId", problem, "createdAt" from outbox
        where state in ('queued', 'sending', 'unknown') and (problem is not null or "createdAt" < ${slowBefore})`.execute(
      this.db,
    );
    // A message with no problem of its own is only waiting behind one that has.
    const ranked = rows.sort((a, b) => Number(!a.problem) - Number(!b.problem) || a.at - b.at);
    return ranked.filter((one) => ranked.find(({ friendId }) => friendId === one.friendId) === one);
  }

  /** The owner has written to them in person, so the stand-in's failed replies are over. */
  async markAnswered(friendId: number): Promise<void> {
    const [{ db }, isTheirs] = [this, sql<boolean>`"friendId" in ${joinedWith(friendId)}`];
    await db.updateTable("turns").set({ dealtWith: "answered" }).where(isTheirs).where(isFailedTurn).execute();
    const replies = db.updateTable("outbox").where("kind", "in", ["reply", "photo", "link", "disclosure"]);
    await replies.set({ dealtWith: "answered" }).where(isTheirs).where(isFailedMessage).execute();
  }

  async restoreTurn(id: number): Promise<void> {
    const dismissed = this.db.updateTable("turns").where("dealtWith", "=", "dismissed");
    await dismissed.set({ dealtWith: null }).where("id", "=", id).execute();
  }

  /** With the others of its turn. */
  async restoreMessages(id: number): Promise<void> {
    const turnId = (await this.db.selectFrom("outbox").select("turnId").where("id", "=", id).executeTakeFirst())
      ?.turnId;
    const dismissed = this.db.updateTable("outbox").where("dealtWith", "=", "dismissed");
    await dismissed
      .set({ dealtWith: null })
      .where(turnId ? "turnId" : "id", "=", turnId ?? id)
      .execute();
  }

  private firstMessages() {
    // A disclosure that failed with a reply is not what the owner would know that failure by.
    const first = sql<number>`coalesce(min(case when kind <> 'disclosure' then id end), min(id))`;
    return this.db
      .selectFrom("outbox")
      .select(first.as("id"))
      .where(isFailedMessage)
      .where((row) => row.not(wentAsLink))
      .groupBy(sql`coalesce("turnId", -id)`);
  }
}
