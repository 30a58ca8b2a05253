import type { Queries } from "../../store/store.js";
import type { OwnerAlerts } from "../alerts.js";
import type { Recipient } from "./outbox.js";

/** Each of the owner's phones, locked, the best first. They need not have written from it. */
export async function ownersPhones({ alerts }: { alerts: OwnerAlerts }, tx: Queries): Promise<Recipient[]> {
  const phones: Recipient[] = [];
  for (const { handle, ...line } of await alerts.lines(tx)) {
    const friend = await tx.friends.ensure(handle);
    const known = (await tx.friends.addresses(friend.id)).find(({ medium }) => medium === line.medium);
    phones.push({ friend, address: known ?? (await tx.friends.heardAt({ friendId: friend.id, ...line }, 0)) });
  }
  return phones;
}
