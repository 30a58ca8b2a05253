import type { Uses } from "../service.js";
import type { Friend } from "../store/tables.js";

export function linkedKeys({ linkedChats }: Friend): string[] {
  return linkedChats?.split(" ") ?? [];
}

/** The archive's chats that are with this friend. */
export function chatsWith({ persona, settings }: Uses<"persona" | "settings">, friend: Friend): number[] {
  return persona().voice?.chatsOf(friend.handle, settings.homeCountry, linkedKeys(friend)) ?? [];
}
