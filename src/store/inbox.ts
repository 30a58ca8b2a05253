import { type Insertable, sql } from "kysely";
import type { IncomingAttachment } from "../channels/channel.js";
import { idList } from "./table.js";
import type { Attachment, Db, Engine, Tables, Text } from "./tables.js";

export type TextWithAttachments = Text & { attachments: Attachment[] };

// Spelled out, so that the partial index is used.
const isWaiting = sql<boolean>`state = 'waiting'`;

const MOST_UNREAD = 200;

export class Inbox {
  constructor(
    private readonly db: Db,
    private readonly engine: Engine,
  ) {}

  /** Gives the new row's id, or undefined if this message was stored before. */
  async add(text: Insertable<Tables["inbox"]>, attachments: IncomingAttachment[]): Promise<number | undefined> {
    const added = await this.db
      .insertInto("inbox")
      .values(text)
      .onConflict((conflict) => conflict.column("externalId").doNothing())
      .returning("id")
      .executeTakeFirst();
    if (added && attachments.length > 0) {
      const rows = attachments.map((attachment) => ({ ...attachment, inboxId: added.id }));
      await this.db.insertInto("attachments").values(rows).execute();
    }
    return added?.id;
  }

  async waiting(friendId: number): Promise<Text[]> {
    const texts = await this.from(friendId).where(isWaiting).execute();
    return texts.sort((a, b) => a.id - b.id);
  }

  async update(texts: Pick<Text, "id">[], changes: Partial<Text>): Promise<void> {
    if (texts.length === 0) return;
    const ids = texts.map(({ id }) => id);
    await this.db.updateTable("inbox").set(changes).where("id", "in", ids).execute();
  }

  byExternalId(externalId: string): Promise<Text | undefined> {
    return this.all().where("externalId", "=", externalId).executeTakeFirst();
  }

  /** The oldest of the owner's commands that has yet to be carried out. */
  nextCommand(friendId: number, since: number): Promise<Text | undefined> {
    const query = this.from(friendId).where("receivedAt", ">", since);
    return query.where("reason", "=", "command").where("answered", "=", 0).orderBy("id").limit(1).executeTakeFirst();
  }

  /** The texts since then that the encoder has yet to read, of one friend or of all. */
  unread(since: number, friendId?: number): Promise<Text[]> {
    const recent = this.all()
      .where(sql<boolean>`verdict = 'unread'`)
      .where((is) => is("receivedAt", ">", since).or("sentAt", ">", since))
      .orderBy("id")
      .limit(MOST_UNREAD);
    return (friendId ? recent.where("friendId", "=", friendId) : recent).execute();
  }

  /** Those of them that have not been erased. */
  async byIds(ids: number[]): Promise<Text[]> {
    const texts = await this.all().where("id", "in", ids).execute();
    return texts.filter(({ reason }) => reason !== "erased");
  }

  async ofTurns(turnIds: number[]): Promise<TextWithAttachments[]> {
    if (turnIds.length === 0) return [];
    const texts = await this.all().where("turnId", "in", idList(this.engine, turnIds)).orderBy("id").execute();
    return this.withAttachments(texts);
  }

  /** The friend's latest texts, oldest first. */
  async latest(friendId: number, count: number): Promise<TextWithAttachments[]> {
    const texts = await this.from(friendId).orderBy("id", "desc").limit(count).execute();
    return this.withAttachments(texts.filter(({ reason }) => reason !== "erased").reverse());
  }

  /** The latest of a friend's texts between two times but for keywords and what was shut out. Oldest first. */
  async between(friendId: number, after: number, until: number, count: number): Promise<TextWithAttachments[]> {
    const theirs = this.db.selectFrom("inbox").where("friendId", "=", friendId);
    // By id, so that the index spares reading all that they ever sent.
    const older = theirs.select("id").where("receivedAt", "<=", after).orderBy("id", "desc").limit(sql.lit(1));
    const texts = await theirs
      .selectAll()
      .where(sql<boolean>`id > coalesce(${older}, 0) and "receivedAt" <= ${until}`)
      .where(sql<boolean>`(reason is null or reason in ('reaction', 'late'))`)
      .orderBy("id", "desc")
      .limit(count)
      .execute();
    return this.withAttachments(texts.reverse());
  }

  /** Whether any text of theirs since then had a verdict but "none", leaving out those of one turn. */
  async anyOfConcern(friendId: number, since: number, exceptTurnId: number): Promise<boolean> {
    const theirs = this.db.selectFrom("inbox").select("id").where("friendId", "=", friendId);
    // By id, so that the index spares reading all that they ever sent.
    const older = theirs.where("receivedAt", "<=", since).orderBy("id", "desc").limit(sql.lit(1));
    const found = theirs
      .where(sql<boolean>`id > coalesce(${older}, 0)`)
      .where(sql<boolean>`coalesce("turnId", 0) <> ${exceptTurnId}`)
      .where(sql<boolean>`(verdict <> 'none' or crisis is not null)`);
    return (await found.limit(sql.lit(1)).executeTakeFirst()) !== undefined;
  }

  /** The texts of the friend's last turn between two times, oldest first. */
  async lastBetween(friendId: number, after: number, until: number): Promise<Text[]> {
    const texts = await this.from(friendId)
      .where("turnId", "is not", null)
      .where("receivedAt", ">", after)
      .where("receivedAt", "<=", until)
      .orderBy("id", "desc")
      .limit(10)
      .execute();
    return texts.filter(({ turnId }) => turnId === texts[0]?.turnId).reverse();
  }

  /** The same friend's text before this one. */
  before({ id, friendId }: Text): Promise<Text | undefined> {
    return this.from(friendId).where("id", "<", id).orderBy("id", "desc").limit(1).executeTakeFirst();
  }

  async upload(attachmentId: number): Promise<Buffer | undefined> {
    const row = await this.db
      .selectFrom("attachments")
      .select("bytes")
      .where("id", "=", attachmentId)
      .executeTakeFirst();
    return row?.bytes ?? undefined;
  }

  /** Guests' pictures that wait for the owner, oldest first. */
  heldPictures() {
    return this.db
      .selectFrom("attachments")
      .innerJoin("inbox", "inbox.id", "attachments.inboxId")
      .select(["attachments.id", "inboxId", "pictureId", "friendId", "receivedAt"])
      .where(sql<boolean>`kind = 'held'`)
      .orderBy("attachments.id")
      .execute();
  }

  async markAskedAbout(shown: Text[], { id }: Text): Promise<void> {
    const ids = shown.map((text) => text.id);
    if (ids.length > 0)
      await this.db.updateTable("attachments").set({ askedAboutIn: id }).where("inboxId", "in", ids).execute();
  }

  /** The other texts of a group whose pictures these ask about. */
  async askedAbout(asking: Text[]): Promise<TextWithAttachments[]> {
    const ids = asking.map(({ id }) => id);
    const shown = this.db.selectFrom("attachments").select("inboxId").where("askedAboutIn", "in", ids);
    const query = this.all().where("id", "in", shown).where("id", "not in", ids);
    return this.withAttachments(await query.orderBy("id").execute());
  }

  /** What was made of this very sticker when the friend sent it before, the latest first. */
  async stickerDescriptions(friendId: number, jpeg: Buffer): Promise<(string | null)[]> {
    const rows = await this.db
      .selectFrom("inbox")
      .innerJoin("attachments", "attachments.inboxId", "inbox.id")
      .innerJoin("pictures", "pictures.id", "attachments.pictureId")
      .select("attachments.description")
      .where("inbox.friendId", "=", friendId)
      .where("attachments.sentAs", "=", "sticker")
      .where("attachments.kind", "=", "photo")
      .where("pictures.jpeg", "=", jpeg)
      .orderBy("inbox.id", "desc")
      .limit(5)
      .execute();
    return rows.map(({ description }) => description);
  }

  async dropUploads(turnId: number): Promise<void> {
    const texts = this.db.selectFrom("inbox").select("id").where("turnId", "=", turnId);
    await this.db
      .updateTable("attachments")
      .set({ bytes: null })
      .where("inboxId", "in", texts)
      .where("bytes", "is not", null)
      .execute();
  }

  /** Records what has been made of an attachment, and lets go of the upload with its metadata. False if it has been erased. */
  async updateAttachment(id: number, changes: Partial<Attachment>): Promise<boolean> {
    const query = this.db
      .updateTable("attachments")
      .set({ ...changes, bytes: null })
      .where("id", "=", id);
    return (await query.executeTakeFirst()).numUpdatedRows > 0;
  }

  async withAttachments(texts: Text[]): Promise<TextWithAttachments[]> {
    if (texts.length === 0) return [];
    const ids = texts.map(({ id }) => id);
    const attachments = await this.db
      .selectFrom("attachments")
      .select(["id", "inboxId", "url", "kind", "sentAs", "askedAboutIn", "description", "pictureId"])
      .where("inboxId", "in", idList(this.engine, ids))
      .orderBy("id")
      .execute();
    return texts.map((text) => ({ ...text, attachments: attachments.filter(({ inboxId }) => inboxId === text.id) }));
  }

  private all() {
    return this.db.selectFrom("inbox").selectAll();
  }

  private from(friendId: number) {
    return this.all().where("friendId", "=", friendId);
  }
}
