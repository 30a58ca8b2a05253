// A restore must not undo what has been forbidden, erased or spent since the backup was taken.

import { DAY, localDay } from "../clock.js";
import { CameraRoll } from "./camera-roll.js";
import { Erasure } from "./erasure.js";
import { Friends } from "./friends.js";
import { GuestLinks } from "./guest-links.js";
import { Invitations } from "./invitations.js";
import { KeyValues } from "./key-values.js";
import { Ledger, NO_LIMIT } from "./ledger.js";
import type { ChatLink, Db, Engine, Friend } from "./tables.js";

/** What the database that is being replaced knows better than any backup. */
export type Carried = Awaited<ReturnType<typeof readCarried>>;

/** A friend with any of these is added if the backup lacks them. */
const RESTRICTIONS = ["optedOut", "forgottenAt", "paused", "photosOff", "minor", "isPaired"] as const;

export interface CarriedCounts {
  optOuts: number;
  blocks: number;
  links: number;
  erasures: number;
  spent: number;
}

export async function readCarried(db: Db, now: number) {
  // Today, in any time zone.
  const since = localDay(now - DAY, "UTC");
  return {
    friends: await db.selectFrom("friends").selectAll().execute(),
    links: await db.selectFrom("guestLinks").selectAll().execute(),
    invitations: await db.selectFrom("invitations").selectAll().orderBy("id").execute(),
    chatLinks: await db.selectFrom("chatLinks").selectAll().execute(),
    reminders: await db.selectFrom("reminders").selectAll().execute(),
    charges: await db.selectFrom("charges").selectAll().where("day", ">=", since).where("kind", "!=", "held").execute(),
    roll: await new CameraRoll(db).all(),
    rollSends: await db.selectFrom("rollSends").selectAll().execute(),
    keyValues: await db
      .selectFrom("marks")
      .selectAll()
      .where("name", "in", ["paused", "budget-day", "budget-day-ends"])
      .where("value", ">", 0)
      .execute(),
  };
}

/** `migrations` are the backup's. */
export async function carryOver(
  db: Db,
  engine: Engine,
  carried: Carried,
  migrations: string[],
): Promise<CarriedCounts> {
  const [friends, erasure] = [new Friends(db, engine, "friends"), new Erasure(db)];
  const counts = { optOuts: 0, blocks: 0, links: 0, erasures: 0, spent: 0 };
  const ids = new Map<number | null, number>();

  for (const was of carried.friends) {
    const hasRefusal = carried.chatLinks.some(({ friendId, state }) => friendId === was.id && state === "refused");
    const mustBeKept = hasRefusal || was.standing === "blocked" || RESTRICTIONS.some((key) => was[key]);
    const friend = mustBeKept ? await friends.ensure(was.handle) : await friends.byHandle(was.handle);
    if (!friend) continue;
    ids.set(was.id, friend.id);
    if (was.forgottenAt > friend.forgottenAt) {
      await erasure.alertsAbout(friend.id);
      await erasure.friend(friend.id, was.forgottenAt);
      counts.erasures++;
    }
    // A member who was forgotten leaves no trace of who they were, so the group's whole thread goes.
    else if (was.memberForgottenAt > friend.memberForgottenAt) {
      await erasure.alertsAbout(friend.id);
      await erasure.friend(friend.id, was.memberForgottenAt);
      await friends.update(friend.id, { memberForgottenAt: was.memberForgottenAt, name: friend.name });
      counts.erasures++;
    }
    const higher = (["paused", "photosOff", "minor", "troubleAt", "asideUntil"] as const).map((key) => [
      key,
      Math.max(was[key], friend[key]),
    ]);
    const changes: Partial<Friend> = Object.fromEntries(higher);
    // The owner may have replaced their phone since.
    if (carried.friends.some(({ isPaired }) => isPaired)) changes.isPaired = was.isPaired;
    // Unless the backup knows of a later START.
    if (was.optedOut && was.consentAt >= friend.consentAt) {
      const { consentAt, keywordAt, keywordId, returnsByWriting } = was;
      Object.assign(changes, { optedOut: 1, consentAt, keywordAt, keywordId, returnsByWriting });
      if (!friend.optedOut) counts.optOuts++;
    }
    if (was.standing === "blocked" && friend.standing !== "blocked") {
      changes.standing = "blocked";
      counts.blocks++;
    }
    await friends.update(friend.id, changes);

    const link = carried.links.find(({ friendId }) => friendId === was.id);
    const stale = db
      .deleteFrom("guestLinks")
      .where("friendId", "=", friend.id)
      .where("token", "!=", link?.token ?? "");
    if ((await stale.executeTakeFirst()).numDeletedRows === 0n) continue;
    if (link)
      await new GuestLinks(db).addOrExtend({ friendId: friend.id, token: link.token, expiresAt: link.expiresAt });
    counts.links++;
  }

  // Before that migration an invitation that ended was deleted, so only those that a database in use still has are safe.
  const dropOthers = !migrations.includes("028-plain-names") && carried.friends.length > 0;
  await new Invitations(db, engine, "invitations").carryOver(carried.invitations, { dropOthers });
  await carrySeparations(db, friends, carried.friends);
  await carryChatLinks(db, carried.chatLinks, ids);
  await carryCameraRoll(new CameraRoll(db), carried, ids);

  const ledger = new Ledger(db);
  for (const day of new Set(carried.charges.map((charge) => charge.day))) {
    const charges = carried.charges.filter((charge) => charge.day === day);
    const more = charges.reduce((sum, { amount }) => sum + amount, 0) - (await ledger.spentOn(day));
    if (more <= 0) continue;
    await db.deleteFrom("charges").where("day", "=", day).execute();
    await db.deleteFrom("budgetDays").where("day", "=", day).execute();
    for (const { kind, amount, friendId } of charges)
      await ledger.reserve(day, NO_LIMIT, [{ kind, amount, friendId: ids.get(friendId) ?? null, turnId: null }]);
    counts.spent += more;
  }
  for (const { name, value } of carried.keyValues) await new KeyValues(db).set(name, value);
  return counts;
}

/** A photo that has since been disallowed or deleted comes back not allowed. An empty database knows of neither. */
async function carryCameraRoll(roll: CameraRoll, carried: Carried, ids: Map<number | null, number>): Promise<void> {
  if (carried.friends.length + carried.roll.length === 0) return;
  for (const { id, hash, caption, name } of await roll.allowed()) {
    const audience = carried.roll.find((now) => now.hash === hash)?.audience ?? "nobody";
    if (audience !== "everyone") await roll.update(id, { audience, caption, name });
  }
  for (const { friendId, hash } of carried.rollSends)
    if (ids.has(friendId)) await roll.markSent(Number(ids.get(friendId)), hash);
}

/** A joining that has since been undone may have been of the wrong people, so only those who are still together stay so. */
async function carrySeparations(db: Db, friends: Friends, current: Friend[]): Promise<void> {
  const joined = await db.selectFrom("friends").selectAll().where("personId", "is not", null).orderBy("id").execute();
  const personNow = ({ handle }: Friend): number | undefined => {
    const now = current.find((one) => one.handle === handle);
    return now?.personId ?? now?.id;
  };
  for (const friend of joined) {
    const same = joined.filter((one) => one.personId === friend.personId && personNow(one) === personNow(friend));
    await (same.length > 1 ? friends.update(friend.id, { personId: same[0]?.id }) : friends.detach(friend));
  }
}

/** Each chat stays with whoever has it now, or with nobody if the backup lacks them. `ids` maps the friends. */
async function carryChatLinks(db: Db, current: ChatLink[], ids: Map<number | null, number>): Promise<void> {
  const restored = await db.selectFrom("chatLinks").selectAll().execute();
  const stillHere = new Set<number | null>(ids.values());
  const isSame = (old: ChatLink, now: ChatLink): boolean =>
    old.chatKey === now.chatKey && old.state === now.state && old.friendId === (ids.get(now.friendId) ?? null);
  const isUndone = (old: ChatLink): boolean =>
    old.state !== "refused" &&
    !current.some((now) => isSame(old, now)) &&
    (stillHere.has(old.friendId) ||
      (old.state !== "closed" && current.some(({ chatKey, state }) => chatKey === old.chatKey && state === "linked")));
  for (const { id } of restored.filter(isUndone)) await db.deleteFrom("chatLinks").where("id", "=", id).execute();

  for (const now of current) {
    const { chatKey, state, at } = now;
    const friendId = ids.get(now.friendId);
    const old = restored.find((one) => isSame(one, now));
    if (old)
      await db
        .updateTable("chatLinks")
        .set({ at: Math.max(at, old.at) })
        .where("id", "=", old.id)
        .execute();
    else if (friendId) await db.insertInto("chatLinks").values({ friendId, chatKey, state, at }).execute();
    else if (state === "linked" || state === "closed")
      await db.insertInto("chatLinks").values({ friendId: null, chatKey, state: "closed", at }).execute();
  }
}
