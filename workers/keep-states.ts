// Looks after the states in which a model in this process keeps friends' words. An erasure, an unlinking or `voice remove`
// may happen in any process, so this one looks for what they have outdated.
import { MINUTE, pause, SECOND } from "../src/clock.js";
import { CHAT_ROLES } from "../src/models/ports.js";
import { friendIdIn, isCurrent, versionOfAll } from "../src/reply/cache-key.js";
import type { Service } from "../src/service.js";
import { readAheadOfTurn } from "../src/turn/prepare.js";

const LOOK_AGAIN = 2 * SECOND;
/** A prompt also changes between texts: by an edit, a new note, the diary, or the date in a chat template. */
const READ_AGAIN = 10 * MINUTE;

export async function keepStates(service: Service, stopping: AbortSignal): Promise<void> {
  const look = stateKeeper(service);
  while (!stopping.aborted) {
    await look().catch(() => {});
    await pause(LOOK_AGAIN, stopping);
  }
}

/** Gives a function that erases what has been outdated, and now and then reads what has changed. */
export function stateKeeper(service: Service): () => Promise<void> {
  const { localModels, store, log, clock } = service;
  let seen: string | undefined;
  let readAt = clock();
  return async () => {
    if (!CHAT_ROLES.some((role) => localModels.of(role))) return;
    // The utility model's state and the second look's are of whoever came last, so any erasure takes them.
    const version = `${await store.records.lastErasure()} ${versionOfAll(service)}`;
    let isOutdated = seen !== undefined && seen !== version;
    const isDue = clock() >= readAt + READ_AGAIN;
    if (isDue) readAt = clock();
    for (const key of localModels.chat.cacheKeys()) {
      const [friend, isKept] = [friendIdIn(key), await isCurrent(service, key)];
      if (!isKept) {
        isOutdated = true;
        await localModels.chat.erase(key);
        log.debug({ friend }, "The persona model's state was erased.");
      }
      if (isDue || !isKept) void readAheadOfTurn(service, friend, { canWait: true });
    }
    seen = version;
    if (isOutdated) localModels.chat.erase().catch(() => {});
  };
}
