// Names what a model in this process keeps of one friend. The name changes with whatever takes words away from them, in
// any process, so a state whose key is no longer its friend's must be erased.
import { chatsOfPerson } from "../people/chats.js";
import type { Uses } from "../service.js";
import type { Friend } from "../store/tables.js";

type Parts = Uses<"settings" | "persona" | "today">;

/** It changes when the voice is replaced, and daily if old messages expire. */
export function versionOfAll({ settings, persona, today }: Parts): string {
  return `${persona().voice?.fileName} ${settings.retentionDays ? today() : ""}`;
}

export function cacheKeyOf(service: Parts, friend: Friend, chats: readonly number[]): string {
  const { id, personId, forgottenAt, memberForgottenAt, historyAfterTurnId } = friend;
  return `${id} ${personId} ${forgottenAt} ${memberForgottenAt} ${historyAfterTurnId} ${chats} ${versionOfAll(service)};`;
}

export function friendIdIn(key: string): number {
  return Number.parseInt(key, 10);
}

/** A friend may have a second state, under their key with something added. */
export async function isCurrent(service: Parts & Uses<"store" | "clock">, key: string): Promise<boolean> {
  const friend = await service.store.records.friend(friendIdIn(key));
  if (!friend) return false;
  return key.startsWith(cacheKeyOf(service, friend, await chatsOfPerson(service, service.store, friend)));
}
