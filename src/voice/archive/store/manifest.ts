import { randomBytes } from "node:crypto";
import { type ChatIdentity, sealAccount, UNKNOWN_PERSON } from "../../links.js";
import { type Seal, sealWith } from "../../seal.js";
import type { Topic } from "../../topics.js";
import { type Exclusions, type SealedExclusions, sealExclusions } from "../protect/exclusions.js";
import { nameEntries } from "../protect/names.js";
import { handlesIn, markOf, marksOf } from "../protect/people.js";
import type { Contact } from "../protect/vcard.js";

export interface Chat extends ChatIdentity {
  /** The times of the messages that `voice remove --private` has erased, in order and with no overlaps. */
  erased: [from: number, until: number][];
  /** The minutes in which a secret was being given, for an export that begins after the words that showed it. */
  secretMinutes?: number[];
  /** The subjects that the owner has called ordinary. */
  keptTopics: Topic[];
  /** A digest of its messages as they were last read, so that reading the same again costs little. */
  lastRead?: string;
}

export interface ManifestData {
  salt: string;
  chats: Chat[];
  /** From address books: a chat that has one of `identities` is with the person whom `marks` name. */
  cards: { identities: string[]; marks: string[] }[];
  names: string[];
  excluded: SealedExclusions;
}

/** What one import must remember for the next, or for a removal. All but the chats' own names are sealed. */
export class Manifest {
  readonly seal: Seal;
  readonly names: Set<string>;
  readonly chats: Chat[];
  excluded: SealedExclusions;
  readonly salt: string;
  private readonly cards: Map<string, ManifestData["cards"][number]>;
  private readonly chatNumbers: Map<string, number>;

  constructor(data?: ManifestData) {
    this.salt = data?.salt ?? randomBytes(16).toString("hex");
    this.seal = sealWith(this.salt);
    this.names = new Set(data?.names);
    this.chats = data?.chats ?? [];
    this.chatNumbers = new Map(this.chats.map(({ key }, number) => [key, number]));
    this.cards = new Map(data?.cards.map((card) => [card.marks.join(), card]));
    this.excluded = data?.excluded ?? { people: [], words: [], dates: [] };
  }

  /** The place in `chats` of the conversation with this label, which is added if it is new. */
  chatNumber(label: string): number {
    const key = this.seal(`chat ${label}`);
    return this.chatNumbers.get(key) ?? this.addChat(key, true);
  }

  /** Two friends of one name, exported one at a time, must not become one chat. */
  labelFor(label: string, account: string | undefined): string {
    const known = this.chats[this.chatNumbers.get(this.seal(`chat ${label}`)) ?? -1]?.account;
    const isNamesake = account && known && known !== sealAccount(this.seal, account);
    return isNamesake ? `${label} (${account.replace(/\D/g, "")})` : label;
  }

  learnName(label: string): void {
    for (const entry of nameEntries(label)) this.names.add(this.seal(entry));
  }

  addToChat(chat: Chat, label: string): void {
    chat.marks = [...new Set([...chat.marks, ...marksOf(label).map(this.seal)])];
  }

  /** Notes by which numbers and email addresses a chat is known, from its title and from one sender in it. */
  addHandles(chat: Chat, title: string, sender: string): void {
    const handles = [...handlesIn(title), ...handlesIn(sender)];
    // Under a name, each handle may be somebody else's, and so may the part that came with none.
    const people = handlesIn(title).length > 0 ? handles.filter((handle) => !handle.includes("@")) : handles;
    const marks = handles.length > 0 ? people.map(markOf) : [UNKNOWN_PERSON];
    chat.handles = [...new Set([...(chat.handles ?? []), ...handles.map((handle) => this.seal(`chat ${handle}`))])];
    chat.people = [...new Set([...(chat.people ?? []), ...marks.map(this.seal)])];
  }

  addContact({ names, handles }: Contact): void {
    for (const name of names) this.learnName(name);
    // A first name alone could be anybody's.
    const identities = [...handles.map(markOf), ...names.map(markOf).filter((mark) => mark.includes(" "))];
    const marks = [...new Set([...names, ...handles].flatMap(marksOf))].map(this.seal);
    this.cards.set(marks.join(), { identities: identities.filter(Boolean).map(this.seal), marks });
  }

  /** The chats with any of these people, by their own marks or through an address book. */
  chatsWith(people: string[]): Set<number> {
    const wanted = new Set(people);
    const cards = [...this.cards.values()].filter(({ marks }) => marks.some((mark) => wanted.has(mark)));
    for (const identity of cards.flatMap(({ identities }) => identities)) wanted.add(identity);
    return new Set(this.chats.flatMap(({ marks }, number) => (marks.some((mark) => wanted.has(mark)) ? [number] : [])));
  }

  /** How many chats a name or handle, as the owner typed it, stands for. */
  chatsNamed(person: string): number {
    return this.chatsWith([this.seal(markOf(person))]).size;
  }

  /** Keeps out these people, and whatever names them. */
  excludeAsTyped(exclusions: Exclusions): void {
    this.exclude(sealExclusions(exclusions, this.seal));
    for (const person of exclusions.people) this.addContact({ names: [person], handles: [] });
  }

  /** The sealed words by which the excluded people are known: as the owner typed them, in their chats and on their cards. */
  excludedMarks(): Set<string> {
    const { people } = this.excluded;
    const cards = [...this.cards.values()].filter(({ marks }) => marks.some((mark) => people.includes(mark)));
    const chats = [...this.chatsWith(people)]
      .flatMap((chat) => this.chats[chat] ?? [])
      .filter(({ isGroup }) => !isGroup);
    return new Set([...people, ...[...cards, ...chats].flatMap(({ marks }) => marks)]);
  }

  /** Adds to the times that are erased from a chat. */
  erase(number: number, spans: Chat["erased"]): void {
    const chat = this.chats[number] as Chat;
    const merged: Chat["erased"] = [];
    for (const [from, until] of [...chat.erased, ...spans].sort((a, b) => a[0] - b[0])) {
      const last = merged.at(-1);
      if (last && from <= last[1]) last[1] = Math.max(last[1], until);
      else merged.push([from, until]);
    }
    chat.erased = merged;
  }

  /** Takes on all that was removed from a later version of this voice, with the names by which it is found. */
  takeRemovalsOf({ excluded, chats, cards, names }: ManifestData): void {
    this.exclude(excluded);
    for (const name of names) this.names.add(name);
    for (const card of cards) this.cards.set(card.marks.join(), card);
    for (const { key, erased, isSinceUpgrade } of chats.filter((chat) => chat.erased.length > 0)) {
      // A chat that was imported after this version may be imported again.
      const number = this.chatNumbers.get(key) ?? this.addChat(key, isSinceUpgrade);
      this.erase(number, erased);
    }
  }

  private addChat(key: string, isSinceUpgrade: boolean | undefined): number {
    this.chatNumbers.set(key, this.chats.length);
    return this.chats.push({ key, marks: [], erased: [], keptTopics: [], isSinceUpgrade }) - 1;
  }

  private exclude(more: SealedExclusions): void {
    this.editExclusions(more, (old, given) => [...new Set([...old, ...given])]);
  }

  allow(these: SealedExclusions): void {
    this.editExclusions(these, (old, given) => old.filter((entry) => !given.includes(entry)));
    // The same file now has more to give.
    for (const chat of this.chats) chat.lastRead = undefined;
  }

  toJSON(): ManifestData {
    const { salt, excluded } = this;
    const removed = this.chatsWith(excluded.people);
    const chats = this.chats.map((chat, at) => (removed.has(at) ? { ...chat, name: undefined } : chat));
    // Sorted, so that the order of the hashes does not tell which belong to one name.
    return { salt, chats, cards: [...this.cards.values()], names: [...this.names].sort(), excluded };
  }

  private editExclusions(given: SealedExclusions, edit: (old: string[], given: string[]) => string[]): void {
    const spelled = (entries: unknown[]): string[] => entries.map((entry) => JSON.stringify(entry));
    const edited = (kind: keyof SealedExclusions) =>
      edit(spelled(this.excluded[kind]), spelled(given[kind])).map((entry) => JSON.parse(entry));
    this.excluded = { people: edited("people"), words: edited("words"), dates: edited("dates") };
  }
}
