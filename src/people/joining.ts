// One person's handles. Each keeps its own thread, and they share what is known of them.

import { UserError } from "../errors.js";
import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import type { Friend } from "../store/tables.js";

const DETAILS = ["name", "relationship", "tone", "country", "minor"] as const;

/** Does the same for each of a person's handles, each locked in a transaction of its own. */
export async function forEachHandle(
  { store }: Uses<"store">,
  friendId: number,
  work: (tx: Queries, friend: Friend) => Promise<void>,
): Promise<void> {
  for (const { id } of await store.friends.joined(friendId))
    await store.transaction(async (tx) => work(tx, await tx.friends.lock(id)));
}

/** The first one's details lead. */
export function join({ store }: Uses<"store">, firstId: number, secondId: number): Promise<void> {
  return store.transaction(async (tx) => {
    const all = [...(await tx.friends.joined(firstId)), ...(await tx.friends.joined(secondId))];
    if (firstId === secondId || all.some(({ isGroup }) => isGroup))
      throw new UserError("Only two handles of one person can be joined, and never a group.");
    await share(tx, all);
  });
}

/** Each memory stays with the handle that it came from, and each handle gets its own details back. */
export function separate({ store }: Uses<"store">, friendId: number): Promise<void> {
  return store.transaction(async (tx) => {
    const all = await tx.friends.joined(friendId);
    for (const one of all) await tx.friends.detach(one);
    const others = await tx.friends.byIds(all.flatMap(({ id }) => (id === friendId ? [] : id)));
    if (others.length > 1) await share(tx, others);
  });
}

async function share(tx: Queries, all: Friend[]): Promise<void> {
  const shared = DETAILS.map((key) => [key, (all.find((one) => one[key]) ?? all[0])?.[key]] as const);
  const personId = Math.min(...all.map(({ id }) => id));
  for (const one of all.toSorted((a, b) => a.id - b.id)) {
    const replaced = Object.fromEntries(
      shared.flatMap(([key, value]) => (one[key] === value ? [] : [[key, one[key]]])),
    );
    const ownDetails = JSON.stringify({ ...replaced, ...JSON.parse(one.ownDetails ?? "{}") });
    await tx.friends.update(one.id, { ...Object.fromEntries(shared), personId, ownDetails });
  }
}
