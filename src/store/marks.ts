import type { Db, MarkName } from "./tables.js";

/** Single numbers that the installation keeps about itself, and what catch-up compares Twilio's list with. */
export class Marks {
  constructor(private readonly db: Db) {}

  async get(name: MarkName): Promise<number | undefined> {
    return (await this.db.selectFrom("marks").select("value").where("name", "=", name).executeTakeFirst())?.value;
  }

  async set(name: MarkName, value: number): Promise<void> {
    const insert = this.db.insertInto("marks").values({ name, value });
    await insert.onConflict((conflict) => conflict.column("name").doUpdateSet({ value })).execute();
  }

  /** Sets a mark that has no value yet. Gives the value that it has now. */
  async begin(name: MarkName, value: number): Promise<number> {
    const insert = this.db.insertInto("marks").values({ name, value });
    await insert.onConflict((conflict) => conflict.column("name").doNothing()).execute();
    return (await this.get(name)) ?? value;
  }

  async isStored(externalId: string): Promise<boolean> {
    const query = this.db.selectFrom("inbox").select("id").where("externalId", "=", externalId);
    return (await query.executeTakeFirst()) !== undefined;
  }

  /** Our WhatsApp addresses that friends have written to. No setting names them, and one may be Twilio's sandbox. */
  async whatsAppAddresses(): Promise<string[]> {
    const query = this.db.selectFrom("addresses").select("ours").distinct().where("medium", "=", "whatsapp");
    return (await query.execute()).map(({ ours }) => ours);
  }

  /** Corrects the time of a friend's latest keyword, if this message is one. */
  async redateKeyword(keywordId: string, keywordAt: number): Promise<void> {
    await this.db.updateTable("friends").set({ keywordAt }).where("keywordId", "=", keywordId).execute();
  }
}
