// The price job, one for each friend: replaces what their messages were estimated to cost with what the channel billed.
// If it is given up, the estimates stand.

import { ownId } from "../src/channels/channels.js";
import { HOUR, SECOND } from "../src/clock.js";
import { Fault } from "../src/errors.js";
import type { Worker } from "./runner.js";

const GIVE_UP_AFTER = 6 * HOUR;

export const price: Worker = {
  async run({ store, channels, clock }, job) {
    for (const row of await store.outbox.unpriced(Number(job.key))) {
      if (Number(row.priceDueAt) > clock()) break;
      const channel = channels.of(await store.friends.address(row.addressId));
      const asking = channel?.priceOf?.(ownId(channel, String(row.externalId)));
      const billed = await asking?.catch((error) =>
        error instanceof Fault && error.retryable ? ("later" as const) : undefined,
      );
      const age = clock() - row.createdAt;
      await job.commit(async (tx) => {
        await tx.friends.lock(row.friendId);
        await tx.outbox.update(row.id, {
          priceDueAt: billed === "later" && age < GIVE_UP_AFTER ? clock() + Math.max(2 * age, SECOND) : null,
        });
        if (typeof billed === "number" && row.chargeId) await tx.ledger.settle(row.chargeId, billed);
      }, "unsynced");
    }
    return (await store.outbox.unpriced(Number(job.key)))[0]?.priceDueAt ?? undefined;
  },
};
