// One person's handles. Each keeps its own thread, and they share what is known of them.

import { UserError } from "../errors.js";
import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import type { Friend } from "../store/tables.js";

/** Does the same for each of a person's handles, each locked in a transaction of its own. */
export async function forEachHandle(
  { store }: Uses<"store">,
  friendId: number,
  work: (tx: Queries, friend: Friend) => Promise<void>,
): Promise<void> {
  for (const { id } of await store.friends.joined(friendId))
    await store.transaction(async (tx) => work(tx, await tx.friends.lock(id)));
}

export function join({ store }: Uses<"store">, firstId: number, secondId: number): Promise<void> {
  return store.transaction(async (tx) => {
    const all = [...(await tx.friends.joined(firstId)), ...(await tx.friends.joined(secondId))];
    if (firstId === secondId || all.some(({ isGroup }) => isGroup))
      throw new UserError("Only two handles of one person can be joined, and never a group.");
    const ids = all.map(({ id }) => id).sort((a, b) => a - b);
    const first = (key: "name" | "relationship" | "tone" | "country") => all.find((one) => one[key])?.[key] ?? null;
    const shared = {
      ...{ name: first("name"), relationship: first("relationship"), tone: first("tone"), country: first("country") },
      minor: all.some(({ minor }) => minor) ? (1 as const) : (0 as const),
      personId: ids[0],
    };
    for (const id of ids) await tx.friends.update(id, shared);
  });
}

/** Each memory stays with the handle that it came from. */
export function separate({ store }: Uses<"store">, friendId: number): Promise<void> {
  return store.transaction(async (tx) => {
    const others = (await tx.friends.joined(friendId)).filter(({ id }) => id !== friendId);
    await tx.friends.update(friendId, { personId: null });
    // The person's id may have been this handle's, which can now be joined to somebody else.
    for (const { id } of others) await tx.friends.update(id, { personId: others.length > 1 ? others[0]?.id : null });
  });
}
