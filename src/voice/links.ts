// Which chats are with which friend: by their number or email address, or because the owner has linked them.

import { parsePhoneNumberFromString } from "libphonenumber-js";
import { countryOf, spellingsOf } from "../text/phone-numbers.js";
import { sealWith } from "./seal.js";

/** What the manifest holds of whom a chat is with. All but its name is sealed. */
export interface ChatIdentity {
  /** Its label. */
  key: string;
  /** For the owner to know it by. Absent once its person is removed, and until a chat from format 1 or 2 is imported again. */
  name?: string;
  /** It is that chat under another label, and its messages are filed there. */
  sameAs?: number;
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
export function chatLinker({
  salt,
  chats,
}: {
  salt: string;
  chats: ChatIdentity[];
}): (handle: string, homeCountry: string, keys?: string[]) => number[] {
  const seal = sealWith(salt);
  const byHandle = new Map<string, number[]>();
  for (const [chat, { key, handles = [key], people = [] }] of chats.entries()) {
    // Two people who were saved under one name.
    if (people.length > 1) continue;
    for (const sealed of handles) byHandle.set(sealed, [...(byHandle.get(sealed) ?? []), chat]);
  }
  const byKey = new Map(chats.flatMap((one, chat) => (isWithOnePerson(one) ? [[one.key, chat] as const] : [])));
  return (handle, homeCountry, keys = []) => [
    ...new Set(
      [
        ...spellingsOf(handle)
          .flatMap((one) => writtenForms(one, homeCountry))
          .flatMap((spelling) => byHandle.get(seal(`chat ${spelling}`)) ?? []),
        ...keys.flatMap((key) => byKey.get(key) ?? []),
      ].map((chat) => chats[chat]?.sameAs ?? chat),
    ),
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
