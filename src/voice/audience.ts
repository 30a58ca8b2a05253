// Who may see what of the archive. A chat reaches only the friend whose number or email address it is with,
// or to whom the owner has linked it.
// Everyone else gets small talk: exchanges in which neither side tells of anything.

import { parsePhoneNumberFromString } from "libphonenumber-js";
import { countryOf, spellingsOf } from "../text/phone-numbers.js";
import { type ExchangeRow, readMetadata, type VoiceFile } from "./file.js";
import { sealWith } from "./seal.js";
import { isGeneric } from "./small-talk.js";

/** The chats that are the friend's own, or "owner" for the owner at their terminal. */
export type Audience = readonly number[] | "owner";

/** What the archive's ledger holds of whom a chat is with. All of it is sealed. */
export interface ChatIdentity {
  /** Its label. */
  key: string;
  /** The numbers and addresses of the other side, as the archive wrote them. Absent if it was imported without. */
  handles?: string[];
  /** One mark for each person whom it may be with. Two spellings of a number have the same. */
  people?: string[];
  /** Absent until it is imported by a version that records this, and until then it may be one. */
  isGroup?: boolean;
}

export function isWithOnePerson({ people = [], isGroup }: ChatIdentity): boolean {
  return people.length <= 1 && isGroup === false;
}

/** Finds the chats that are with a handle. A number with no country code is taken to be from `homeCountry`. */
export function chatLinker(file: VoiceFile): (handle: string, homeCountry: string, keys?: string[]) => number[] {
  const { salt, chats } = readMetadata<{ salt: string; chats: ChatIdentity[] }>(file, "ledger");
  const seal = sealWith(salt);
  const byHandle = new Map<string, number[]>();
  for (const [chat, { key, handles = [key], people = [] }] of chats.entries()) {
    // Two people who were saved under one name.
    if (people.length > 1) continue;
    for (const sealed of handles) byHandle.set(sealed, [...(byHandle.get(sealed) ?? []), chat]);
  }
  const byKey = new Map(chats.flatMap((one, chat) => (isWithOnePerson(one) ? [[one.key, chat] as const] : [])));
  return (handle, homeCountry, keys = []) => [
    ...new Set([
      ...spellingsOf(handle)
        .flatMap((one) => writtenForms(one, homeCountry))
        .flatMap((spelling) => byHandle.get(seal(`chat ${spelling}`)) ?? []),
      ...keys.flatMap((key) => byKey.get(key) ?? []),
    ]),
  ];
}

function writtenForms(handle: string, homeCountry: string): string[] {
  const number = handle.startsWith("+") ? parsePhoneNumberFromString(handle) : undefined;
  if (!number) return handle.includes("@") ? [handle.toLowerCase()] : [];
  const digits = handle.slice(1);
  const isHome = countryOf(handle) === homeCountry;
  // An outdated spelling could be read as another number: Mexico's 1 55… as one in the United States.
  const national =
    isHome && number.isPossible() ? [number.nationalNumber, number.formatNational().replace(/\D/g, "")] : [];
  // Without its "+", a foreign number could be somebody's at home.
  return [
    handle,
    number.formatInternational(),
    `00${digits}`,
    ...national,
    ...(isHome || digits.length > 11 ? [digits] : []),
  ];
}

export function isSmallTalkExchange({ friend, me }: Pick<ExchangeRow, "friend" | "me">): boolean {
  return isGeneric(me.split("\n")) && isGeneric(friend.split("\n"));
}
