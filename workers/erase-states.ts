// A model in this process keeps friends' words in its states. An erasure, an unlinking or `voice remove` may happen in any
// process, so this one looks for what they have outdated.
import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "../src/clock.js";
import { LOCAL_ROLES } from "../src/models/ports.js";
import { friendIdIn, isCurrent, versionOfAll } from "../src/reply/cache-key.js";
import { readAheadFor } from "../src/reply/read-ahead.js";
import type { Service } from "../src/service.js";

const LOOK_AGAIN = 2 * SECOND;

export async function keepErasingStates(service: Service, stopping: AbortSignal): Promise<void> {
  const erase = stateEraser(service);
  while (!stopping.aborted) {
    await erase().catch(() => {});
    await sleep(LOOK_AGAIN, undefined, { signal: stopping }).catch(() => {});
  }
}

/** Gives a function that erases what has been outdated since it was last called. */
export function stateEraser(service: Service): () => Promise<void> {
  const { localModels, store, log } = service;
  let seen: string | undefined;
  return async () => {
    if (!LOCAL_ROLES.some((role) => localModels.of(role))) return;
    // The utility model's state and the second look's are of whoever came last, so any erasure takes them.
    const version = `${await store.records.lastErasure()} ${versionOfAll(service)}`;
    if (seen !== undefined && seen !== version) localModels.erase().catch(() => {});
    seen = version;
    for (const key of localModels.cacheKeys()) {
      if (await isCurrent(service, key)) continue;
      await localModels.erase(key);
      log.debug({ friend: friendIdIn(key) }, "The persona model's state was erased.");
      readAheadFor(service, friendIdIn(key), { canWait: true }).catch(() => {});
    }
  };
}
