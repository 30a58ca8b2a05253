import { eraseTexts } from "./erasure.js";
import type { Db } from "./tables.js";

/** The members of groups, who are known only by what they have said there. */
export class Members {
  constructor(private readonly db: Db) {}

  private saidBy(groupId: number, speaker: string) {
    return this.db.selectFrom("inbox").where("speaker", "=", speaker).where("friendId", "=", groupId);
  }

  async groupsOf(speaker: string): Promise<number[]> {
    const query = this.db.selectFrom("inbox").select("friendId").distinct().where("speaker", "=", speaker);
    return (await query.orderBy("friendId").execute()).map(({ friendId }) => friendId);
  }

  async nameOf(groupId: number, speaker: string): Promise<string | null | undefined> {
    return (await this.saidBy(groupId, speaker).select("speakerName").limit(1).executeTakeFirst())?.speakerName;
  }

  /** What they have said since then, of all that was taken for a program's. */
  async saidAsProgram(groupId: number, speaker: string, since: number): Promise<string[]> {
    const query = this.saidBy(groupId, speaker).select("text").where("receivedAt", ">", since);
    return (await query.where("reason", "=", "program").execute()).map(({ text }) => text);
  }

  async names(groupId: number): Promise<(string | null)[]> {
    const query = this.db.selectFrom("inbox").select("speakerName").distinct().where("friendId", "=", groupId);
    return (await query.execute()).map(({ speakerName }) => speakerName);
  }

  /** Erases a member's texts and pictures, and all that was made of them or that may quote them. */
  async erase(groupId: number, speaker: string, now: number): Promise<void> {
    const { db } = this;
    const texts = this.saidBy(groupId, speaker).select("id");
    const first = await this.saidBy(groupId, speaker).select("receivedAt").orderBy("id").limit(1).executeTakeFirst();
    if (!first) return;
    const turns = this.saidBy(groupId, speaker).select("turnId").$castTo<{ turnId: number }>();
    const pictures = db.selectFrom("attachments").select("pictureId").where("inboxId", "in", texts);
    await db.deleteFrom("pictures").where("id", "in", pictures.$castTo<{ pictureId: number }>()).execute();
    await db.deleteFrom("corrections").where("turnId", "in", turns).execute();
    // Any later reply may have drawn on their words, whomever it answered.
    await db
      .deleteFrom("outbox")
      .where("friendId", "=", groupId)
      .where("createdAt", ">=", first.receivedAt)
      .where("kind", "not in", ["disclosure", "helpline", "opt-out", "owner"])
      .execute();
    for (const table of ["photos", "tasks", "reports"] as const)
      await db.deleteFrom(table).where("friendId", "=", groupId).execute();
    await db.deleteFrom("pictures").where("friendId", "=", groupId).where("description", "is not", null).execute();
    await db.updateTable("turns").set({ trace: null }).where("friendId", "=", groupId).execute();
    const quoting = db.updateTable("inbox").where("friendId", "=", groupId).where("quote", "is not", null);
    await quoting.set({ quote: null, quoteBy: null }).execute();
    await this.eraseTexts(groupId, speaker, now);
  }

  eraseTexts(groupId: number, speaker: string, now: number): Promise<void> {
    return eraseTexts(this.db, this.saidBy(groupId, speaker).select("id"), now);
  }
}
