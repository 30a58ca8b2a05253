// How the console names a friend, and finds one by what the owner types.
import { OWNER_THREAD } from "../../channels/browser/channel.js";
import type { ListedFriend } from "../../store/records.js";
import { isGuest } from "./guests.js";

/** The most characters that the owner can give of each. */
export const LONGEST = { name: 60, relationship: 200, tone: 200 };

/** Never by their nickname, which they could set to "Mum". */
export function labelOf(friend: ListedFriend): string {
  if (friend.name) return friend.name;
  return isGuest(friend) ? `Guest ${friend.id}` : reachedAt(friend);
}

export function reachedAt(friend: ListedFriend): string {
  if (friend.handle === OWNER_THREAD) return "Your browser phone";
  return isGuest(friend) ? "Guest" : friend.handle;
}

/** Whether a part of their name or number is what was typed, whatever its letter case, accents and spacing. */
export function isFoundBy(friend: ListedFriend, typed: string): boolean {
  const digits = digitsOf(typed);
  return (
    fold(labelOf(friend)).includes(fold(typed)) ||
    (digits !== "" && hasNumber(friend) && friend.handle.includes(digits))
  );
}

/** Whom a command could mean. Only whole words count, since "pause Sam" must not pause Samira. */
export function friendsCalled(friends: ListedFriend[], typed: string): ListedFriend[] {
  const [wanted, digits] = [fold(typed), digitsOf(typed)];
  const withoutMy = (words: string): string => fold(words).replace(/^my /, "");
  const byName = friends.filter((friend) => ` ${fold(labelOf(friend))} `.includes(` ${wanted} `));
  if (byName.length > 0) return byName;
  if (digits.length >= 4) return friends.filter((friend) => hasNumber(friend) && friend.handle.endsWith(digits));
  return friends.filter(({ relationship }) => relationship && withoutMy(relationship) === withoutMy(typed));
}

function hasNumber({ handle }: ListedFriend): boolean {
  return handle.startsWith("+");
}

/** The digits of something typed as a phone number, without the zeros that are dialled before it. */
function digitsOf(typed: string): string {
  return /^[\d\s+().-]+$/.test(typed) ? typed.replace(/\D/g, "").replace(/^0+(?=\d{7})/, "") : "";
}

function fold(words: string): string {
  return words.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
}
