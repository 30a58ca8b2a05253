import { isAutomaticReply, isReaction, withoutEffect } from "../../../channels/reactions.js";
import { LONGEST_ENTRY, SKIPPED, type SkipReason } from "./archive.js";
import { Calendar, type LocalTime } from "./calendar.js";
import { comparable } from "./names.js";
import { tooLong } from "./problems.js";
import { type Reaction, Sorter } from "./sorter.js";

export interface Person {
  readonly id: number;
  /** What the format knows them by: an account, a handle, or just their name. */
  readonly key: string;
  name: string;
  messages: number;
}

export interface Chat {
  readonly id: number;
  readonly key: string;
  /** Without one, a chat is called after the other people in it. */
  name?: string;
  /** What the export seems to call it, where that is too unsure to name it by. */
  title?: string;
  /** Without it, a chat is a group if it has more than two members. */
  group?: boolean;
  /** Where the format has one. Chats of one name are one conversation, unless their identities differ. */
  identity?: string;
  /** In a one-to-one chat: the other side as the format states it, and the handle that they would text from. */
  account?: { key: string; handle: string };
  /** Set to leave the whole chat out. */
  leftOut?: SkipReason;
  readonly members: Set<Person>;
  messages: number;
}

/** What a reader learned about whose archive it is. */
export interface ArchiveInfo {
  format: string;
  /** Set if the format marks sent messages, which the reader then gave to `collector.me`. */
  marksOwner?: boolean;
  /** The owner, if the format's structure shows who they are. */
  owner?: Person;
  /** Set if it calls them "You", so that their real name is none of its senders. */
  callsOwnerYou?: boolean;
  /** Set if the format can hold one message twice. */
  hasDuplicates?: boolean;
}

/** What every reader fills. Names, the owner and the date order are settled once the whole archive has been seen. */
export class Collector {
  readonly chats = new Map<string, Chat>();
  readonly people = new Map<string, Person>();
  readonly skipped = new Map<string, number>();
  readonly notices: string[] = [];
  readonly calendar = new Calendar();
  readonly sorter = new Sorter();
  /** Whether any message may have come by SMS. */
  hasSms = false;
  private readonly bySpelling = new Map<string, Person>();
  private readonly byName = new Map<string, Person>();

  constructor(
    readonly file: string,
    readonly onProgress: (fraction: number) => void,
  ) {}

  /** The sender of sent messages, in formats that mark them and give no name. */
  get me(): Person {
    return this.person("\0me", "me");
  }

  person(key: string, name = key): Person {
    let person = this.people.get(key);
    if (!person) {
      person = { id: this.people.size, key: detached(key), name: detached(name), messages: 0 };
      this.people.set(person.key, person);
    }
    return person;
  }

  /** For formats that know people only by name. Spellings that look or read alike are one person, under the first. */
  named(spelling: string): Person {
    let person = this.bySpelling.get(spelling);
    if (!person) {
      const name = detached(comparable(spelling));
      person = this.byName.get(name) ?? this.person(spelling.replace(/\s+/g, " "));
      this.byName.set(name, person);
      this.bySpelling.set(detached(spelling), person);
    }
    return person;
  }

  chat(key: string): Chat {
    let chat = this.chats.get(key);
    if (!chat) {
      chat = { id: this.chats.size, key: detached(key), members: new Set(), messages: 0 };
      this.chats.set(chat.key, chat);
    }
    return chat;
  }

  skip(reason: SkipReason, count = 1): void {
    if (count > 0) this.skipped.set(reason, (this.skipped.get(reason) ?? 0) + count);
  }

  add(chat: Chat, at: number | LocalTime, sender: Person, text: string, reactions?: Reaction[]): void {
    if (text.length > LONGEST_ENTRY) throw tooLong(this.file, "a message");
    chat.members.add(sender);
    // U+FFFC stands where an attachment was.
    const typed = text.replaceAll("\uFFFC", "").replace(/\r\n?/g, "\n").trim();
    if (typed === "") {
      this.skip(text.includes("\uFFFC") ? SKIPPED.media : SKIPPED.empty);
      return;
    }
    chat.messages++;
    sender.messages++;
    this.sorter.add(
      chat.id,
      ...this.when(at),
      sender.id,
      typed,
      reactions?.length ? JSON.stringify(reactions) : null,
      0,
    );
  }

  /** As `add`, for a message that may have come by SMS, where reactions and automatic replies are plain text. */
  addSms(chat: Chat, at: number | LocalTime, sender: Person, text: string, reactions?: Reaction[]): void {
    this.hasSms = true;
    if (isReaction(text)) {
      this.skip(SKIPPED.reaction);
      this.sorter.add(chat.id, ...this.when(at), sender.id, text, null, 1);
    } else if (isAutomaticReply(text)) this.skip(SKIPPED.automatic);
    else this.add(chat, at, sender, withoutEffect(text), reactions);
  }

  private when(at: number | LocalTime): [day: number | null, at: number] {
    return typeof at === "number" ? [null, at] : [this.calendar.use(at.day), at.time];
  }
}

/** A copy of a string. V8 keeps the whole chunk of file that a slice was cut from for as long as the slice lives. */
export function detached(text: string): string {
  return Buffer.from(text).toString();
}
