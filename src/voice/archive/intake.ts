import { createHash } from "node:crypto";
import { cut } from "../../text/cut.js";
import { oneLine } from "../../text/subjects.js";
import type { ChatLine } from "../file.js";
import { sealAccount } from "../links.js";
import type { Topic } from "../topics.js";
import { greetedName } from "./protect/names.js";
import { handlesIn, markOf } from "./protect/people.js";
import { screenChat } from "./protect/screen.js";
import type { Contact } from "./protect/vcard.js";
import type { Archive, ArchiveMessage } from "./read/archive.js";
import type { Chat } from "./store/manifest.js";
import type { Staging } from "./store/staging.js";

/** Raise it when `screenChat` changes, so that importing a file again applies the new rules. */
const RULES = 3;
const LONGEST_NAME = 60;

interface IntakeOptions {
  groups: boolean;
  topics: Topic[];
  contacts: Contact[];
}

/** Takes archives into a staging area: learns who is in them, and takes the secrets out of what was said. */
export class Intake {
  /** The chats that had been read before, just as they are. */
  readonly unchanged = new Set<number>();
  groupMessages = 0;
  private readonly learned = new Set<string>();
  private readonly namesByHandle: Map<string, string | undefined>;

  constructor(
    private readonly staging: Staging,
    private readonly options: IntakeOptions,
  ) {
    for (const contact of options.contacts) staging.manifest.addContact(contact);
    this.namesByHandle = new Map(
      options.contacts.flatMap(({ names, handles }) => handles.map((one) => [markOf(one), names[0]])),
    );
  }

  take(archive: Archive, onProgress: (fraction: number) => void): void {
    const findChat = this.staging.chatFinder();
    let seen = 0;
    for (const messages of conversationsOf(archive.messages)) {
      const { conversation, group } = messages[0] as ArchiveMessage;
      const account = archive.accounts.get(conversation);
      const label = this.staging.manifest.labelFor(conversation, account);
      const senders = [...new Set(messages.flatMap(({ fromMe, sender }) => (fromMe ? [] : sender)))];
      // Even in the group chats that are held back.
      for (const name of [label, ...senders]) this.learn(name);
      for (const { fromMe, text } of messages) if (fromMe) this.learn(greetedName(text));
      if (group && !this.options.groups) this.groupMessages += messages.length;
      else this.takeChat({ label, senders, account, isGroup: Boolean(group) }, linesOf(messages), findChat);
      seen += messages.length;
      onProgress(seen / archive.count);
    }
  }

  private takeChat(
    { label, senders, account, isGroup }: { label: string; senders: string[]; account?: string; isGroup: boolean },
    lines: ChatLine[],
    findChat: ReturnType<Staging["chatFinder"]>,
  ): void {
    const { staging } = this;
    const { manifest } = staging;
    const known = manifest.chats.length;
    const isNewLabel = manifest.chatNumber(label) === known;
    const labelled = manifest.chats[manifest.chatNumber(label)] as Chat;
    labelled.isGroup ||= isGroup;
    for (const member of [label, ...senders]) manifest.addToChat(labelled, member);
    for (const sender of senders) manifest.addHandles(labelled, isGroup ? "" : label, isGroup ? "" : sender);

    const sameAs = isNewLabel && !isGroup ? findChat(lines) : undefined;
    if (sameAs !== undefined && !manifest.chats[sameAs]?.isGroup) labelled.sameAs = sameAs;
    const number = labelled.sameAs ?? manifest.chatNumber(label);
    const chat = manifest.chats[number] as Chat;
    // Removing the person by either label removes the chat.
    if (chat !== labelled) chat.marks = [...new Set([...chat.marks, ...labelled.marks])];
    chat.keptTopics = this.options.topics;
    // A table may call a conversation anything, and names its sender.
    const sender =
      isGroup || senders.length > 1 ? undefined : senders.find((one) => !/^(?:friend|them|other|contact)$/i.test(one));
    chat.name =
      (sender && !label.includes(sender) ? this.nameFor(sender) : undefined) ??
      this.nameFor(label) ??
      chat.name ??
      masked(label);

    const digest = createHash("sha256").update(`${RULES} ${manifest.salt}`);
    const lastRead = digest
      .update(lines.map(({ at, by, text, reaction = "" }) => `${at} ${by}${reaction} ${text}`).join("\n"))
      .digest("base64url");
    const isUnchanged = labelled.lastRead === lastRead;
    if (isUnchanged) this.unchanged.add(number);
    else staging.add(number, screenChat(lines));
    labelled.lastRead = lastRead;

    // An account vouches only for what came with it.
    if (!account) labelled.hasOtherSource ||= !isUnchanged;
    else if (!labelled.account) {
      labelled.account = sealAccount(manifest.seal, account);
      labelled.hasOtherSource ||= !isNewLabel && staging.messagesOf(number).some(({ wasRead }) => !wasRead);
    }
  }

  /** Undefined if all that is known is a number or an address, which is only ever stored sealed. */
  private nameFor(label: string): string | undefined {
    const onCard = handlesIn(label).map((handle) => this.namesByHandle.get(markOf(handle)));
    const name = oneLine(label.slice(0, 200).replace(/\(?(?:\S+@\S+|\+?\(?\d[\d\s().\p{Pd}]{5,}\d)\)?/gu, " "));
    return cut(oneLine(name || onCard.find(Boolean) || ""), LONGEST_NAME) || undefined;
  }

  private learn(name: string | undefined): void {
    if (name === undefined || this.learned.has(name)) return;
    this.learned.add(name);
    this.staging.manifest.learnName(name);
  }
}

function masked(label: string): string {
  const [, start, host] = /([^\s(<]{1,2})\S*@([^\s)>]+)/.exec(label.slice(0, 200)) ?? [];
  return host ? `${start}…@${host}` : `Number ending ${label.replace(/\D/g, "").slice(-3)}`;
}

function* conversationsOf(messages: Iterable<ArchiveMessage>): Generator<ArchiveMessage[]> {
  let current: ArchiveMessage[] = [];
  for (const message of messages) {
    if (current[0] && current[0].conversation !== message.conversation) {
      yield current;
      current = [];
    }
    current.push(message);
  }
  if (current.length > 0) yield current;
}

function linesOf(messages: ArchiveMessage[]): ChatLine[] {
  return messages.flatMap(({ at, fromMe, text, reaction }): ChatLine | [] => {
    const line = asOneLine(text);
    return line ? { at, by: fromMe ? "me" : "friend", text: line, follows: true, reaction } : [];
  });
}

/** Everywhere after this a line is a bubble. */
export function asOneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]{2,}|[\p{Cc}\u2028\u2029]/gu, " ").trim();
}
