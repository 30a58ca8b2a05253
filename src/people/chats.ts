import type { Uses } from "../service.js";
import type { ListedFriend } from "../store/records.js";
import type { Queries } from "../store/store.js";
import type { Friend } from "../store/tables.js";

export function linkedKeys({ linkedChats }: Pick<Friend, "linkedChats">): string[] {
  return linkedChats?.split(" ") ?? [];
}

/** The archive's chats that are with this friend. */
export function chatsWith({ persona, settings }: Uses<"persona" | "settings">, friend: ListedFriend): number[] {
  if (friend.isGroup) return [];
  return persona().voice?.chatsOf(friend.handle, settings.homeCountry, linkedKeys(friend)) ?? [];
}

/** The same, under any of their handles. */
export async function chatsOfPerson(
  service: Uses<"persona" | "settings">,
  tx: Queries,
  friend: Friend,
): Promise<number[]> {
  const handles = friend.personId ? await tx.friends.joined(friend.id) : [friend];
  return [...new Set(handles.flatMap((one) => chatsWith(service, one)))];
}

/** Every chat that some friend has. */
export async function linkedChats(service: Uses<"persona" | "settings" | "store">): Promise<number[]> {
  return (await service.store.records.friends()).flatMap((friend) => chatsWith(service, friend));
}
