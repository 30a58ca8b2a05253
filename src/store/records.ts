import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { type Selectable, sql } from "kysely";
import type { Inbox, TextWithAttachments } from "./inbox.js";
import type { Db, Friend, Outgoing, Tables, Text } from "./tables.js";

const SUMMARY = [
  "id",
  "handle",
  "name",
  "username",
  "profileName",
  "isGroup",
  "isPaired",
  "personId",
  "relationship",
  "standing",
  "paused",
  "asideUntil",
  "inPersonUntil",
  "optedOut",
  "minor",
  "lastTextAt",
  "forgottenAt",
  "nickname",
  "talkedBeforeUpgradeAt",
] as const;
export type ListedFriend = Pick<Friend, (typeof SUMMARY)[number]>;

type FriendTable = "inbox" | "outbox" | "turns" | "tasks" | "photos" | "alerts" | "reports";
const BATCH = 500;

/** The owner's reading of what is stored: across friends, a page at a time, or all of one friend. */
export class Records {
  constructor(
    private readonly db: Db,
    private readonly inbox: Inbox,
  ) {}

  friends(): Promise<ListedFriend[]> {
    return this.db.selectFrom("friends").select(SUMMARY).execute();
  }

  friend(id: number): Promise<Friend | undefined> {
    return this.db.selectFrom("friends").selectAll().where("id", "=", id).executeTakeFirst();
  }

  /** It changes whenever a friend or a member of a group is erased. */
  async lastErasure(): Promise<number> {
    const latest = await this.db
      .selectFrom("friends")
      .select(({ fn }) => [fn.max("forgottenAt").as("friend"), fn.max("memberForgottenAt").as("member")])
      .executeTakeFirstOrThrow();
    return Math.max(latest.friend, latest.member);
  }

  /** The latest text from each of these friends, and the latest message to each. */
  async lastWords(friendIds: number[]): Promise<{ texts: Text[]; outgoing: Outgoing[] }> {
    if (friendIds.length === 0) return { texts: [], outgoing: [] };
    const latestIn = (table: "inbox" | "outbox") =>
      this.db
        .selectFrom("friends")
        .select((friend) =>
          friend
            .selectFrom(`${table} as theirs` as "inbox as theirs")
            .select("theirs.id")
            .whereRef("theirs.friendId", "=", "friends.id")
            .orderBy("theirs.id", "desc")
            .limit(1)
            .as("id"),
        )
        .where("friends.id", "in", friendIds)
        .$castTo<{ id: number }>();
    return {
      texts: await this.db.selectFrom("inbox").selectAll().where("id", "in", latestIn("inbox")).execute(),
      outgoing: await this.db.selectFrom("outbox").selectAll().where("id", "in", latestIn("outbox")).execute(),
    };
  }

  /** Newest first. */
  async textsBefore(friendId: number, id: number, count: number): Promise<TextWithAttachments[]> {
    const query = this.db.selectFrom("inbox").selectAll().where("friendId", "=", friendId).where("id", "<", id);
    const kept = query.where((row) => row.or([row("reason", "is", null), row("reason", "!=", "erased")]));
    return this.inbox.withAttachments(await kept.orderBy("id", "desc").limit(count).execute());
  }

  /** Newest first, and without reactions. */
  outgoingBefore(friendId: number, id: number, count: number): Promise<Outgoing[]> {
    const query = this.db.selectFrom("outbox").selectAll().where("friendId", "=", friendId).where("id", "<", id);
    return query.where("kind", "!=", "reaction").orderBy("id", "desc").limit(count).execute();
  }

  /** All of a friend's rows in one table, oldest first, a batch at a time. */
  async *batches<Table extends FriendTable>(
    table: Table,
    friendId: number,
  ): AsyncGenerator<Selectable<Tables[Table]>[]> {
    const theirs = this.db
      .selectFrom(table as "inbox")
      .selectAll()
      .where("friendId", "=", friendId);
    for (let after = 0; ; ) {
      const rows = await theirs.where("id", ">", after).orderBy("id").limit(BATCH).execute();
      if (rows.length === 0) return;
      // SQLite answers without ever waiting, so a long read must yield to webhooks itself.
      await yieldToEventLoop();
      yield rows as unknown as Selectable<Tables[Table]>[];
      after = Number(rows.at(-1)?.id);
    }
  }

  /** The latest day before this one that has moments. */
  async diaryDayBefore(day: string): Promise<string | undefined> {
    const query = this.db.selectFrom("moments").select("day").where("day", "<", day);
    return (await query.orderBy("day", "desc").limit(1).executeTakeFirst())?.day;
  }

  /** When a picture was last sent to anybody before this time. */
  async pictureSentBefore(time: number): Promise<number | undefined> {
    const query = this.picturesSent().select("createdAt").where("createdAt", "<", time);
    return (await query.orderBy("createdAt", "desc").limit(1).executeTakeFirst())?.createdAt;
  }

  /** The pictures that were sent to anybody between two times, oldest first. */
  async picturesSentBetween(from: number, until: number, count: number): Promise<number[]> {
    const query = this.picturesSent().select("pictureId").where("createdAt", ">=", from).where("createdAt", "<", until);
    return (await query.orderBy("createdAt").limit(count).execute()).map(({ pictureId }) => Number(pictureId));
  }

  private picturesSent() {
    // One that a friend asked for is theirs, and no part of the day.
    const wasAskedFor = sql<boolean>`exists (select 1 from photos where photos."turnId" = outbox."turnId"
      and photos."pictureId" = outbox."pictureId" and subject is not null)`;
    const query = this.db.selectFrom("outbox").where("pictureId", "is not", null).where("kind", "!=", "alert");
    return query.where((row) => row.not(wasAskedFor));
  }
}
