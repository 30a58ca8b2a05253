import { sql } from "kysely";
import type { ChannelAddress } from "../channels/channel.js";
import { plainSql } from "./plain-sql.js";
import { Table } from "./table.js";
import type { Address, Friend, Tables } from "./tables.js";

type UseKind = Tables["uses"]["kind"];

/** The ids of a friend and of the handles that are joined with theirs, for a query. */
export function joinedWith(friendId: number) {
  return sql<number>`(select id from friends where id = ${friendId}
    or "personId" = (select "personId" from friends where id = ${friendId}))`;
}

export class Friends extends Table<"friends"> {
  /** Finds or adds the friend who has just written, and locks them. */
  async heardFrom(handle: string, now: number): Promise<Friend> {
    const [friend] = await plainSql(this.db)`insert into friends (handle, "lastTextAt") values (${handle}, ${now})
      on conflict (handle) do update set "lastTextAt" = ${now} returning *`;
    return friend as Friend;
  }

  /** Finds or adds somebody who need not have written yet, and locks them. */
  ensure(handle: string): Promise<Friend> {
    return this.db
      .insertInto("friends")
      .values({ handle, lastTextAt: 0 })
      .onConflict((conflict) => conflict.column("handle").doUpdateSet({ handle }))
      .returningAll()
      .executeTakeFirstOrThrow();
  }

  async heardAt(
    { friendId, medium, theirs, ours }: ChannelAddress & { friendId: number },
    now: number,
  ): Promise<Address> {
    const [address] = await plainSql(this.db)`insert into addresses ("friendId", medium, theirs, ours, "lastTextAt")
      values (${friendId}, ${medium}, ${theirs}, ${ours}, ${now}) on conflict ("friendId", theirs, ours) do update
      set "lastTextAt" = case when addresses."lastTextAt" > ${now} then addresses."lastTextAt" else ${now} end returning *`;
    return address as Address;
  }

  /** Holds the friend until the transaction ends. On SQLite every transaction holds the whole database already. */
  lock(id: number): Promise<Friend> {
    const query = this.all().where("id", "=", id);
    return (this.engine === "postgres" ? query.forNoKeyUpdate() : query).executeTakeFirstOrThrow();
  }

  override byId(id: number): Promise<Friend> {
    return this.all().where("id", "=", id).executeTakeFirstOrThrow();
  }

  byIds(ids: number[]): Promise<Friend[]> {
    return this.among("id", ids);
  }

  byHandle(handle: string): Promise<Friend | undefined> {
    return this.by("handle", handle);
  }

  /** The friend, and any other handles of that person. */
  joined(id: number): Promise<Friend[]> {
    return this.all().where("id", "in", joinedWith(id)).orderBy("id").execute();
  }

  /** What the owner says of a person holds for all their handles. */
  async updateJoined(id: number, changes: Partial<Friend>): Promise<void> {
    await this.db.updateTable("friends").set(changes).where("id", "in", joinedWith(id)).execute();
  }

  /** Sets a handle apart, with the details that it had before it was joined. */
  async detach({ id, ownDetails }: Friend): Promise<void> {
    await this.update(id, { ...JSON.parse(ownDetails ?? "{}"), personId: null, ownDetails: null });
  }

  /** The new handle may have been heard from just before, as a stranger of whom nothing is kept. */
  async renameGroup(from: string, to: string, theirs: string): Promise<void> {
    const [old, known] = [await this.byHandle(from), await this.byHandle(to)];
    if (old?.isGroup && !known?.standing) {
      if (known) await this.remove(known.id);
      await this.update(old.id, { handle: to });
      // So that what is still to be sent goes to the new id.
      const main = (await this.addresses(old.id)).find((address) => from.endsWith(`:${address.theirs}`));
      if (main) await this.db.updateTable("addresses").set({ theirs }).where("id", "=", main.id).execute();
    }
    await this.update((await this.ensure(to)).id, { formerHandle: from });
  }

  paired(): Promise<Friend | undefined> {
    return this.all().where(sql<boolean>`"isPaired" = 1`).executeTakeFirst();
  }

  address(id: number): Promise<Address> {
    return this.db.selectFrom("addresses").selectAll().where("id", "=", id).executeTakeFirstOrThrow();
  }

  /** The one last written from first. */
  addresses(friendId: number): Promise<Address[]> {
    const query = this.db.selectFrom("addresses").selectAll().where("friendId", "=", friendId);
    return query.orderBy("lastTextAt", "desc").orderBy("id", "desc").execute();
  }

  /** Our own addresses that friends have written to. */
  ourAddresses(): Promise<Omit<ChannelAddress, "theirs">[]> {
    return this.db.selectFrom("addresses").select(["medium", "ours"]).distinct().execute();
  }

  /** Those for whom anything is being written, made or sent. */
  async withWorkUnderWay(): Promise<number[]> {
    const inState = (table: "inbox" | "turns" | "outbox" | "photos" | "tasks", ...states: string[]) =>
      this.db
        .selectFrom(table as "turns")
        .select("friendId")
        .where(sql.ref("state"), "in", sql`(${sql.join(states.map((state) => sql.lit(state)))})`);
    const rows = await inState("inbox", "waiting")
      .union(inState("turns", "open"))
      .union(inState("outbox", "queued", "sending", "unknown"))
      .union(inState("photos", "wanted", "making"))
      .union(inState("tasks", "open"))
      .execute();
    return rows.map(({ friendId }) => friendId);
  }

  async usedSince(friendId: number, kind: UseKind, since: number): Promise<number> {
    const { used } = await this.db
      .selectFrom("uses")
      .select((row) => row.fn.sum<number | null>("count").as("used"))
      .where("friendId", "=", friendId)
      .where("kind", "=", kind)
      .where("at", ">=", since)
      .executeTakeFirstOrThrow();
    return used ?? 0;
  }

  /** Records one use, unless that would pass a limit: `most` uses since `since`. Says whether it did. */
  async tryUse(
    friendId: number,
    kind: UseKind,
    at: number,
    ...limits: [most: number, since: number][]
  ): Promise<boolean> {
    for (const [most, since] of limits) if ((await this.usedSince(friendId, kind, since)) >= most) return false;
    await this.addUse({ friendId, kind, count: 1, at });
    return true;
  }

  async addUse(use: Tables["uses"]): Promise<void> {
    await this.db.insertInto("uses").values(use).execute();
  }
}
