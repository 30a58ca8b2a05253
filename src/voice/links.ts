// Finds the archive's chats by whom they are with: a number, an email address, an app's account or a name.

import { parsePhoneNumberFromString } from "libphonenumber-js";
import { fold } from "../text/normalise.js";
import { countryOf, spellingsOf } from "../text/phone-numbers.js";
import { markOf } from "./archive/protect/people.js";
import type { ChatSpan } from "./file.js";
import { memoised, type Seal, sealWith } from "./seal.js";

/** What the manifest holds of whom a chat is with. All but its name is sealed. */
export interface ChatIdentity {
  /** Its label. */
  key: string;
  /** For the owner to know it by. Absent once its person is removed, and until a chat from format 1 or 2 is imported again. */
  name?: string;
  /** It is that chat under another label, and its messages are filed there. */
  sameAs?: number;
  /** The names and handles of those in it. */
  marks: string[];
  /** The numbers and addresses of the other side, as the archive wrote them. Absent if it was imported without. */
  handles?: string[];
  /** The other side's account in an app, where the export states it. */
  account?: string;
  /** Some of it came under this label with no account, and so may be a namesake's. */
  hasOtherSource?: boolean;
  /** One mark for each person whom it may be with. Two spellings of a number have the same. */
  people?: string[];
  /** Absent until it is imported by a version that records this, and until then it may be one. */
  isGroup?: boolean;
  /** It was first imported after format 2, so nobody can have had it under 0.2.0. */
  isSinceUpgrade?: boolean;
}

/** In `people`, for messages that came with no number or address. */
export const UNKNOWN_PERSON = "unknown";

export function isWithOnePerson({ people = [], isGroup }: Pick<ChatIdentity, "people" | "isGroup">): boolean {
  return people.length <= 1 && isGroup === false;
}

/** The app's name stays readable, so that another account of it can be told from a handle of another kind. */
export function sealAccount(seal: Seal, handle: string): string {
  return `${appOf(handle)}:${seal(`account ${handle}`)}`;
}

function appOf(handle: string): string | undefined {
  return handle.split(":")[0];
}

/** A chat can have several labels, and so several keys. Every number given here is that of the chat that has the messages. */
export class ChatDirectory {
  private readonly seal: Seal;
  private readonly chats: ChatIdentity[];
  private readonly byKey = new Map<string, number[]>();
  private readonly byHandle = new Map<string, number[]>();
  private readonly byAccount = new Map<string, number[]>();
  private readonly byMark = new Map<string, number[]>();
  private readonly labels = new Map<number, ChatIdentity[]>();
  /** Those that hold a group's words, or two people's who were saved under one name. */
  private readonly mixed = new Set<number>();
  private readonly matches = memoised((asked) => this.lookUp(asked.slice(3), asked.slice(0, 2)));

  constructor(
    { salt, chats }: { salt: string; chats: ChatIdentity[] },
    private readonly spans: ReadonlyMap<number, ChatSpan>,
  ) {
    this.seal = sealWith(salt);
    this.chats = chats;
    for (const [place, { isGroup, people = [], sameAs: chat = place }] of chats.entries()) {
      const known = chat === place ? [] : [this.seal(UNKNOWN_PERSON), ...(chats[chat]?.people ?? [])];
      if (isGroup || (people.length > 1 && people.some((one) => !known.includes(one)))) this.mixed.add(chat);
    }
    for (const [place, label] of chats.entries()) {
      const { key, handles = [key], people = [], sameAs: chat = place } = label;
      file(this.byKey, [key], chat);
      file(this.labels, [chat], label);
      if (this.mixed.has(chat) || people.length > 1) continue;
      file(this.byHandle, handles, chat);
      if (label.account) file(label.hasOtherSource ? this.byMark : this.byAccount, [label.account], chat);
      if (isWithOnePerson({ ...label, people })) file(this.byMark, label.marks, chat);
    }
  }

  /** The chats that are with this handle. A number with no country code is taken to be from `homeCountry`. */
  matching(handle: string, homeCountry: string): number[] {
    return this.matches(`${homeCountry} ${handle}`);
  }

  /** Those that have this account in them, beside messages that may be somebody else's. */
  partlyWith(handle: string): number[] {
    return this.byMark.get(sealAccount(this.seal, handle)) ?? [];
  }

  /** Whether the export says that it is with another account of the same app. */
  isWithAnotherAccount(chat: number, handle: string): boolean {
    const accounts = this.labelsOf(chat).flatMap(({ account }) => account ?? []);
    return accounts.some((one) => appOf(one) === appOf(handle)) && !accounts.includes(sealAccount(this.seal, handle));
  }

  numberOf(key: string): number | undefined {
    return this.byKey.get(key)?.[0];
  }

  keyOf(chat: number): string {
    return String(this.chats[chat]?.key);
  }

  keysOf(chat: number): string[] {
    return this.labelsOf(chat).map(({ key }) => key);
  }

  nameOf(chat: number): string | undefined {
    return this.chats[chat]?.name;
  }

  isWithOnePerson(chat: number): boolean {
    return !this.mixed.has(chat) && isWithOnePerson(this.chats[chat] ?? {});
  }

  isSinceUpgrade(chat: number): boolean {
    return Boolean(this.chats[chat]?.isSinceUpgrade);
  }

  /** Undefined if it holds nothing. */
  spanOf(chat: number): ChatSpan | undefined {
    return this.spans.get(chat);
  }

  /** Those that can be linked, the latest first. */
  all(): number[] {
    return this.latestFirst([...this.spans.keys()]);
  }

  /** Those that could be with somebody of this name, likeliest first: "Sam Reis" is not "Sam Holt", but may be "Sam". */
  called(name: string): number[] {
    const mark = markOf(name);
    const marked = (words: string): number[] => this.latestFirst((words && this.byMark.get(this.seal(words))) || []);
    const hasName = (words: string) => (chat: number) => markOf(this.nameOf(chat) ?? "") === words;
    const [whole, first = ""] = [marked(mark), mark.split(" ")[0]];
    const byFirstName = marked(first).filter((chat) => !this.nameOf(chat) || hasName(first)(chat));
    return [...new Set([...whole.filter(hasName(mark)), ...whole, ...byFirstName])];
  }

  /** As `called`, and then those with these letters anywhere in their name. */
  search(typed: string): number[] {
    const letters = fold(typed.trim());
    return [
      ...new Set([
        ...this.called(typed),
        ...this.all().filter((one) => fold(this.nameOf(one) ?? "").includes(letters)),
      ]),
    ];
  }

  private labelsOf(chat: number): ChatIdentity[] {
    return this.labels.get(chat) ?? [];
  }

  private latestFirst(chats: number[]): number[] {
    return chats
      .flatMap((chat) => (this.isWithOnePerson(chat) && this.spans.get(chat)) || [])
      .sort((a, b) => b.until - a.until)
      .map(({ chat }) => chat);
  }

  private lookUp(handle: string, homeCountry: string): number[] {
    const byHandle = spellingsOf(handle)
      .flatMap((one) => writtenForms(one, homeCountry))
      .flatMap((spelling) => this.byHandle.get(this.seal(`chat ${spelling}`)) ?? []);
    return [...new Set([...byHandle, ...(this.byAccount.get(sealAccount(this.seal, handle)) ?? [])])];
  }
}

function file<Key, Value>(index: Map<Key, Value[]>, keys: Key[], value: Value): void {
  for (const key of keys) {
    const values = index.get(key) ?? [];
    if (!values.includes(value)) values.push(value);
    index.set(key, values);
  }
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
