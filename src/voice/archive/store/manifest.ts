import { randomBytes } from "node:crypto";
import type { ChatIdentity } from "../../audience.js";
import { type Seal, sealWith } from "../../seal.js";
import type { Topic } from "../../topics.js";
import type { SealedExclusions } from "../protect/exclusions.js";
import { nameEntries } from "../protect/names.js";
import { handlesIn, markOf, marksOf } from "../protect/people.js";
import type { Contact } from "../protect/vcard.js";

export interface Chat extends ChatIdentity {
  /** The names and handles of those in it. */
  marks: string[];
  /** Times that were private. An export that starts or ends partway through them would not show it. */
  withheld: [from: number, until: number][];
  keptTopics: Topic[];
}

export interface ManifestData {
  salt: string;
  chats: Chat[];
  /** From address books: a chat that has one of `identities` is with the person whom `marks` name. */
  cards: { identities: string[]; marks: string[] }[];
  names: string[];
  excluded: SealedExclusions;
}

/** What one import must remember for the next, or for a removal. Every name, handle and word in it is sealed. */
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
    const known = this.chatNumbers.get(key);
    if (known !== undefined) return known;
    this.chatNumbers.set(key, this.chats.length);
    return this.chats.push({ key, marks: [], withheld: [], keptTopics: [] }) - 1;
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
    const marks = handles.length > 0 ? people.map(markOf) : ["unknown"];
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

  /** Puts each chat's withheld times in order, with no overlaps. */
  mergeWithheld(): void {
    for (const chat of this.chats) {
      const merged: Chat["withheld"] = [];
      for (const [from, until] of chat.withheld.toSorted((a, b) => a[0] - b[0])) {
        const last = merged.at(-1);
        if (last && from <= last[1]) last[1] = Math.max(last[1], until);
        else merged.push([from, until]);
      }
      chat.withheld = merged;
    }
  }

  exclude(more: SealedExclusions): void {
    this.editExclusions(more, (old, given) => [...new Set([...old, ...given])]);
  }

  allow(these: SealedExclusions): void {
    this.editExclusions(these, (old, given) => old.filter((entry) => !given.includes(entry)));
  }

  toJSON(): ManifestData {
    const { salt, chats, excluded } = this;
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
