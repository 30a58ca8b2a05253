import { type Insertable, sql } from "kysely";
import { joinedWith } from "./friends.js";
import { Table } from "./table.js";
import type { Flag, Quiz, Round, Tables } from "./tables.js";

/** A correction is filed under its turn. A round has none, and its own id must not pass for one. */
export const correctionKey = (roundId: number): number => -roundId;

export class Quizzes extends Table<"quizzes"> {
  byToken(token: string): Promise<Quiz | undefined> {
    return this.by("token", token);
  }

  /** Under any of this person's handles. */
  latest(friendId: number): Promise<Quiz | undefined> {
    const query = this.all().where("friendId", "in", joinedWith(friendId));
    return query.orderBy("id", "desc").limit(1).executeTakeFirst();
  }

  /** Those who have any. */
  async friendIds(): Promise<number[]> {
    const rows = await this.db.selectFrom("quizzes").select("friendId").distinct().execute();
    return rows.map(({ friendId }) => friendId);
  }

  rounds(quizId: number): Promise<Round[]> {
    return this.db.selectFrom("rounds").selectAll().where("quizId", "=", quizId).orderBy("id").execute();
  }

  round(id: number): Promise<Round | undefined> {
    return this.db.selectFrom("rounds").selectAll().where("id", "=", id).executeTakeFirst();
  }

  async addRound(round: Insertable<Tables["rounds"]>): Promise<void> {
    await this.db.insertInto("rounds").values(round).execute();
  }

  /** Of every game of this person's. */
  roundsOf(friendId: number): Promise<Round[]> {
    const theirs = this.db.selectFrom("quizzes").select("id").where("friendId", "in", joinedWith(friendId));
    return this.db.selectFrom("rounds").selectAll().where("quizId", "in", theirs).orderBy("id").execute();
  }

  /** Only the first guess counts, and gets true. */
  async guess(roundId: number, picked: Flag): Promise<boolean> {
    const query = this.db.updateTable("rounds").set({ picked }).where("id", "=", roundId).where("picked", "is", null);
    return (await query.executeTakeFirst()).numUpdatedRows > 0;
  }

  private guessed() {
    return this.db
      .selectFrom("rounds")
      .innerJoin("quizzes", "quizzes.id", "rounds.quizId")
      .where("picked", "is not", null);
  }

  /** For each friend and model: the rounds played, and those in which the stand-in was taken for the owner. */
  tallies(): Promise<{ friendId: number; model: string; rounds: number; fooled: number }[]> {
    return this.guessed()
      .select(["friendId", "model", sql<number>`count(*)`.as("rounds")])
      .select(sql<number>`sum(case when picked <> "realSide" then 1 else 0 end)`.as("fooled"))
      .groupBy(["friendId", "model"])
      .execute();
  }

  /** The latest in which the stand-in was found out. */
  lost(count: number): Promise<(Round & { friendId: number })[]> {
    const query = this.guessed().selectAll("rounds").select("friendId").whereRef("picked", "=", "realSide");
    const shown = query.where("said", "!=", "").where("isWithheld", "=", 0);
    return shown.orderBy("rounds.id", "desc").limit(count).execute();
  }

  async withhold(roundId: number, isWithheld: Flag): Promise<void> {
    await this.db.updateTable("rounds").set({ isWithheld }).where("id", "=", roundId).execute();
  }

  /** Erases a round's words, its correction, and the rounds that were sent to this friend. Its score stays. */
  async eraseWords(friendId: number, { id, picked }: Round): Promise<void> {
    const { db } = this;
    if (picked === null) await db.deleteFrom("rounds").where("id", "=", id).execute();
    else await db.updateTable("rounds").set({ said: "", real: "", standIn: "" }).where("id", "=", id).execute();
    await db.deleteFrom("corrections").where("turnId", "=", correctionKey(id)).execute();
    await db
      .deleteFrom("outbox")
      .where("friendId", "in", joinedWith(friendId))
      .where(sql<boolean>`kind = 'notice' and buttons is not null and state in ('sent', 'failed', 'cancelled')`)
      .execute();
  }
}
