import { sql } from "kysely";
import type { ChargeKind, Db, JobKind, Turn } from "./tables.js";

const count = sql<number>`count(*)`.as("count");

/** Sums for the spending chart and the metrics. They come from the database, so they cover every process. */
export class Tallies {
  constructor(private readonly db: Db) {}

  spendingSince(day: string): Promise<{ day: string; kind: ChargeKind; amount: number }[]> {
    const query = this.db.selectFrom("charges").select(["day", "kind", sql<number>`sum(amount)`.as("amount")]);
    return query.where("day", ">=", day).groupBy(["day", "kind"]).execute();
  }

  spendingByFriend(day: string): Promise<{ friendId: number | null; amount: number }[]> {
    const query = this.db.selectFrom("charges").select(["friendId", sql<number>`sum(amount)`.as("amount")]);
    return query.where("day", "=", day).groupBy("friendId").execute();
  }

  /** Newest first. */
  latestTurns(most: number): Promise<Pick<Turn, "friendId" | "state" | "budgetThen" | "startedAt" | "finishedAt">[]> {
    const query = this.db.selectFrom("turns").select(["friendId", "state", "budgetThen", "startedAt", "finishedAt"]);
    return query.orderBy("id", "desc").limit(most).execute();
  }

  byState(table: "inbox" | "turns" | "outbox" | "photos"): Promise<{ state: string; count: number }[]> {
    return this.db.selectFrom(table).select(["state", count]).groupBy("state").execute();
  }

  /** `dueAt` is the earliest time at which one that no worker holds is due. */
  jobs(): Promise<{ kind: JobKind; count: number; dueAt: number | null }[]> {
    const dueAt = sql<number | null>`min(coalesce("leaseUntil", "dueAt"))`.as("dueAt");
    return this.db.selectFrom("jobs").select(["kind", count, dueAt]).groupBy("kind").execute();
  }
}
