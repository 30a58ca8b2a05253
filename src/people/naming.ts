// How a friend is named to the owner, and finds one by what the owner types.

import { isGuest } from "../channels/browser/channel.js";
import type { Uses } from "../service.js";
import type { ListedFriend } from "../store/records.js";
import { fold } from "../text/normalise.js";
import { quotable } from "../text/quote.js";

/** The most characters that the owner can give of each. */
export const LONGEST = { name: 60, relationship: 200, tone: 200 };

type Parts = Uses<"channels">;

/** Never by their nickname, which they could set to "Mum". */
export function labelOf({ channels }: Parts, friend: ListedFriend): string {
  if (friend.isGroup)
    return `${friend.name ?? quotable(friend.profileName ?? channels.showHandle(friend.handle))} (group)`;
  return friend.name ?? (isGuest(friend) ? `Guest ${friend.id}` : reachedAt({ channels }, friend));
}

/** Their number or address, or what stands in for one. Where that is only an id, the name that they gave helps, in quotes. */
export function reachedAt({ channels }: Parts, { handle, username, profileName, isGroup }: ListedFriend): string {
  const shown = channels.showHandle(handle);
  if (username) return `@${username}`;
  return shown !== handle && profileName && !isGroup ? `${shown} “${quotable(profileName)}”` : shown;
}

/** Who they are by their app, which is how the owner tells whom a link has reached. Undefined for a guest. */
export function whoJoined({ channels }: Parts, friend: ListedFriend): string | undefined {
  if (isGuest(friend)) return undefined;
  const address = friend.username ? `@${friend.username}` : channels.showHandle(friend.handle);
  return friend.profileName ? `"${quotable(friend.profileName)}" (${address})` : address;
}

/** In an alert, with their number if they have one, so that the owner can call it. */
export function nameForOwner(service: Parts, friend: ListedFriend): string {
  return friend.name && hasNumber(friend) ? `${friend.name} (${friend.handle})` : labelOf(service, friend);
}

/** "sister", of "My sister" or "she's my sister". */
function bareRelationship(typed: string): string {
  return typed
    .replace(/^(?:(?:s?he|they|it)(?:['’](?:s|re)| is| are) )?(?:(?:my|our|your|an?|the) )?/i, "")
    .replace(/\.$/, "");
}

/** For prompts/notes/friend.md. "We met at uni" cannot follow "They are your". */
export function relationshipOf({ relationship }: ListedFriend): { relationship: string; howKnown?: string } {
  const bare = bareRelationship(relationship ?? "");
  return /^(?:we|i|s?he|they|one of|met|known?|from|used to)\b/i.test(bare)
    ? { relationship: "", howKnown: bare }
    : { relationship: bare };
}

/** Whether a part of their name or number is what was typed, whatever its letter case, accents and spacing. */
export function isFoundBy(service: Parts, friend: ListedFriend, typed: string): boolean {
  const digits = digitsOf(typed);
  return (
    fold(labelOf(service, friend)).includes(fold(typed.trim())) ||
    (digits !== "" && hasNumber(friend) && friend.handle.includes(digits))
  );
}

/** Whom a command could mean. Only whole words count, since "pause Sam" must not pause Samira. */
export function friendsCalled(service: Parts, friends: ListedFriend[], typed: string): ListedFriend[] {
  const [wanted, digits] = [fold(typed.trim()), digitsOf(typed)];
  if (/^#\d+$/.test(typed)) return friends.filter(({ id }) => `#${id}` === typed);
  const handle = service.channels.parseHandle(typed);
  const exact = friends.filter((one) => one.handle === handle || (one.username && fold(`@${one.username}`) === wanted));
  if (exact.length > 0) return exact;
  const withoutMy = (words: string): string => fold(bareRelationship(words));
  // Without the name that they gave themselves, which could be "Mum".
  const nameOf = (friend: ListedFriend): string =>
    fold(labelOf(service, friend.isGroup ? friend : { ...friend, profileName: null }));
  const byName = friends.filter((friend) => ` ${nameOf(friend)} `.includes(` ${wanted} `));
  // A group's title is whatever its members chose, and could be "Mum".
  const byOwnersName = byName.filter(({ name, isGroup }) => name || !isGroup);
  const byWholeName = byOwnersName.filter(({ name }) => name && fold(name) === wanted);
  if (byOwnersName.length > 0) return byWholeName.length > 0 ? byWholeName : byOwnersName;
  if (digits.length >= 4) return friends.filter((friend) => hasNumber(friend) && friend.handle.endsWith(digits));
  const related = friends.filter(({ relationship }) => relationship && withoutMy(relationship) === withoutMy(typed));
  return related.length > 0 ? related : byName;
}

function hasNumber({ handle }: ListedFriend): boolean {
  return handle.startsWith("+");
}

/** The digits of something typed as a phone number, without the zeros that are dialled before it. */
function digitsOf(typed: string): string {
  return /^[\d\s+().-]+$/.test(typed) ? typed.replace(/\D/g, "").replace(/^0+(?=\d{7})/, "") : "";
}
