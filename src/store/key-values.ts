import { randomUUID } from "node:crypto";
import { plainSql } from "./plain-sql.js";
import type { Db, KeyName, Tables } from "./tables.js";

/** What the installation keeps about itself: single numbers, the channels' cursors, and what catch-up has seen. */
export class KeyValues {
  constructor(private readonly db: Db) {}

  async get(name: KeyName): Promise<number | undefined> {
    return (await plainSql<Tables["marks"]>(this.db)`select value from marks where name = ${name}`)[0]?.value;
  }

  async set(name: KeyName, value: number): Promise<void> {
    const insert = this.db.insertInto("marks").values({ name, value });
    await insert.onConflict((conflict) => conflict.column("name").doUpdateSet({ value })).execute();
  }

  /** Sets a key that has no value yet. Gives the value that it has now. */
  async begin(name: KeyName, value: number): Promise<number> {
    const insert = this.db.insertInto("marks").values({ name, value });
    await insert.onConflict((conflict) => conflict.column("name").doNothing()).execute();
    return (await this.get(name)) ?? value;
  }

  /** Writes about as much as a text does, and keeps none of it. Inside a transaction. */
  async tryWriting(): Promise<void> {
    const channel = `(test ${randomUUID()})`;
    await this.setCursor({ channel, value: "x".repeat(40_000) });
    await this.db.deleteFrom("cursors").where("channel", "=", channel).execute();
  }

  async cursor(channel: string): Promise<string | undefined> {
    const query = this.db.selectFrom("cursors").select("value").where("channel", "=", channel);
    return (await query.executeTakeFirst())?.value;
  }

  async setCursor(cursor: Tables["cursors"]): Promise<void> {
    const insert = this.db.insertInto("cursors").values(cursor);
    await insert.onConflict((conflict) => conflict.column("channel").doUpdateSet(cursor)).execute();
  }

  /** Corrects the time of a friend's latest keyword, if this message is one. */
  async redateKeyword(keywordId: string, keywordAt: number): Promise<void> {
    await this.db.updateTable("friends").set({ keywordAt }).where("keywordId", "=", keywordId).execute();
  }
}
