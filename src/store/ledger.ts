import type { Selectable } from "kysely";
import { plainSql } from "./plain-sql.js";
import type { Db, Tables } from "./tables.js";

export type Charge = Selectable<Tables["charges"]>;
export type NewCharge = Omit<Charge, "id" | "day">;

export const NO_LIMIT = 2 ** 52;

/** The day's spending. Each change touches two tables, so make it inside a transaction. */
export class Ledger {
  constructor(private readonly db: Db) {}

  /** Takes all of the charges out of the day's budget in one conditional update, or none. Gives their ids. */
  async reserve(day: string, limit: number, charges: NewCharge[]): Promise<number[] | undefined> {
    const total = charges.reduce((sum, { amount }) => sum + amount, 0);
    // What is free stays possible when the money has run out.
    if (total > 0 && !(await this.take(day, limit, total))) return undefined;
    const added = [];
    for (const { kind, amount, friendId, turnId } of charges) {
      added.push(
        ...(await plainSql<Charge>(this.db)`insert into charges (day, kind, amount, "friendId", "turnId")
          values (${day}, ${kind}, ${amount}, ${friendId}, ${turnId}) returning id`),
      );
    }
    return added.map(({ id }) => id);
  }

  /** Replaces what was reserved with what it came to. */
  async settle(id: number, amount: number): Promise<void> {
    const charge = await this.db.selectFrom("charges").selectAll().where("id", "=", id).executeTakeFirst();
    if (charge) await this.replace(charge, amount);
  }

  private async replace(charge: Charge, amount: number): Promise<void> {
    const { id } = charge;
    if (amount === 0) await this.db.deleteFrom("charges").where("id", "=", id).execute();
    else await this.db.updateTable("charges").set({ amount }).where("id", "=", id).execute();
    if (amount === charge.amount) return;
    await this.db
      .insertInto("budgetDays")
      .values({ day: charge.day, spent: amount })
      .onConflict((conflict) =>
        conflict.column("day").doUpdateSet((row) => ({ spent: row("budgetDays.spent", "+", amount - charge.amount) })),
      )
      .execute();
  }

  /** Gives false if nothing was held for the turn. */
  async releaseHeld(turnId: number): Promise<boolean> {
    const query = this.db.selectFrom("charges").selectAll().where("turnId", "=", turnId).where("kind", "=", "held");
    const held = await query.execute();
    for (const charge of held) await this.replace(charge, 0);
    return held.length > 0;
  }

  async isHeld(turnId: number): Promise<boolean> {
    const query = this.db.selectFrom("charges").select("id").where("turnId", "=", turnId).where("kind", "=", "held");
    return (await query.executeTakeFirst()) !== undefined;
  }

  async spentOn(day: string): Promise<number> {
    return (
      (await this.db.selectFrom("budgetDays").select("spent").where("day", "=", day).executeTakeFirst())?.spent ?? 0
    );
  }

  async spentOnFriend(day: string, friendId: number, kind?: Charge["kind"]): Promise<number> {
    const all = this.db.selectFrom("charges").select((row) => row.fn.sum<number | null>("amount").as("spent"));
    const query = kind ? all.where("kind", "=", kind) : all;
    return (await query.where("day", "=", day).where("friendId", "=", friendId).executeTakeFirstOrThrow()).spent ?? 0;
  }

  async ofTurns(turnIds: number[]): Promise<Charge[]> {
    if (turnIds.length === 0) return [];
    return this.db.selectFrom("charges").selectAll().where("turnId", "in", turnIds).orderBy("id").execute();
  }

  private async take(day: string, limit: number, amount: number): Promise<boolean> {
    if (amount > limit) return false;
    const taken = await plainSql(this.db)`insert into "budgetDays" (day, spent) values (${day}, ${amount})
      on conflict (day) do update set spent = "budgetDays".spent + ${amount}
      where "budgetDays".spent <= ${limit - amount} returning spent`;
    return taken.length > 0;
  }
}
