import type { CountryCode } from "libphonenumber-js";
import { HOUR, MINUTE, SECOND } from "../clock.js";
import { UserError } from "../errors.js";
import { toE164 } from "../text/phone-numbers.js";
import type { Channel, ChannelAddress, IncomingMessage, Policy } from "./channel.js";

/** An incoming message with its defaults filled in, and its id as it is stored. */
export type ReceivedMessage = IncomingMessage &
  Required<Pick<IncomingMessage, "to" | "medium" | "handle" | "attachments">>;

/** What is stored of somebody that bears on whether they are answered. */
interface Person {
  handle: string;
  formerHandle?: string | null;
  standing?: "allowed" | "blocked" | null;
  username?: string | null;
  isGroup?: 0 | 1;
  isPaired?: 0 | 1;
}

/** The policy of a channel that costs nothing and takes any text. */
export const FREE: Policy = { price: () => 0, format: (text) => text };

/** A channel shows typing for five seconds, so it is asked again this often. */
export const TYPING_RENEWED = 4 * SECOND;

/** The channels of one service. All that the rest of it knows of any medium, it asks here. */
export class Channels {
  /** Those that the settings and a program's own channels give. `OwnerAlerts.lines` adds the one that was paired. */
  readonly owners: NonNullable<Channel["owner"]>[];

  constructor(
    readonly all: Channel[],
    private readonly settings: { allowed: Set<string> | "everyone"; homeCountry: CountryCode },
  ) {
    const media = all.flatMap(mediaOf);
    const wrong = media.find((name, index) => !/^[a-z][a-z\d-]*$/.test(name ?? "") || media.indexOf(name) < index);
    if (wrong !== undefined || media.some((name) => !name)) {
      throw new UserError(`"${wrong}" cannot name a channel. Give each a name of its own, in lower-case letters.`);
    }
    this.owners = all.flatMap(({ owner }) => owner ?? []);
  }

  /** Undefined while that channel is not set up. */
  of({ medium }: Pick<ChannelAddress, "medium">): Channel | undefined {
    return this.all.find((channel) => mediaOf(channel).includes(medium));
  }

  policy(to: ChannelAddress): Policy {
    return this.of(to)?.policy(to) ?? FREE;
  }

  /** What one short text can cost, on the most expensive medium. */
  maxTextCost(): number {
    const addresses = this.all.flatMap(mediaOf).map((medium) => ({ medium, theirs: "", ours: "" }));
    return Math.max(0, ...[...addresses, ...this.owners].map((to) => this.policy(to).price({ text: "ok" })));
  }

  /** Whether the owner lets this friend in: in the console, or else by ALLOWED_NUMBERS or a channel's own list. */
  isWelcome({ handle, formerHandle, standing, username = null, isGroup }: Person): boolean {
    if (standing) return standing === "allowed";
    const isListed = (name: string) =>
      this.all.some((channel) => channel.admits?.(name, { username, isGroup: Boolean(isGroup) }));
    if (isListed(handle) || (formerHandle && isListed(formerHandle))) return true;
    if (isGroup) return false;
    const { allowed } = this.settings;
    if (allowed !== "everyone") return allowed.has(handle) || this.isOwnersPhone({ handle });
    return !this.all.some(({ name, hasOwnList }) => hasOwnList && handle.startsWith(`${name}:`));
  }

  isOwnersPhone({ handle, isPaired }: Person): boolean {
    return Boolean(isPaired) || this.owners.some((owner) => owner.handle === handle);
  }

  /** Whether the owner gets buttons at this address, in place of codes. */
  isTrusted(address: ChannelAddress): boolean {
    const { hasButtons, cannotBeForged } = this.policy(address);
    return Boolean(hasButtons && cannotBeForged);
  }

  /** Their phone, or any other thread of their own. */
  isOwner(person: Person): boolean {
    return this.isOwnersPhone(person) || this.all.some((channel) => channel.isOwner?.(person.handle));
  }

  /** Why nothing can be sent to this address now, if its app has closed the conversation. */
  whyClosed(address: ChannelAddress & { lastTextAt: number }, now: number): string | undefined {
    const { replyWindow: window } = this.policy(address);
    // A little early, since the message has yet to go.
    if (!window || now < address.lastTextAt + window.ms - MINUTE) return undefined;
    return `${window.app} allows a reply only for ${window.ms / HOUR} hours after their last message. They need to write first.`;
  }

  close(): Promise<unknown> {
    return Promise.allSettled(this.all.map((channel) => channel.close?.()));
  }

  /** Shows typing until the returned function is called. It does not block, and never throws. */
  showTyping(to: ChannelAddress, what: "text" | "picture", answering?: { externalId: string }): () => void {
    const channel = this.of(to);
    if (!channel?.showTyping) return () => {};
    const show = async () => channel.showTyping?.(to, what, answering && ownId(channel, answering.externalId));
    const showQuietly = () => void show().catch(() => {});
    showQuietly();
    const timer = setInterval(showQuietly, TYPING_RENEWED);
    return () => clearInterval(timer);
  }

  parseHandle(typed: string): string | undefined {
    const own = (channel: Channel) => channel.parseHandle?.(typed) ?? (typed.startsWith(`${channel.name}:`) && typed);
    return this.all.map(own).find(Boolean) || toE164(typed, this.settings.homeCountry);
  }

  showHandle(handle: string): string {
    return this.all.map((channel) => channel.showHandle?.(handle)).find(Boolean) ?? handle;
  }
}

/** A phone opens this link in its own messaging app. An iPhone takes an email address there too. */
export function contactAt(address: string | undefined): { address: string; url: string } | undefined {
  return address && /^\+\d+$|@/.test(address) ? { address, url: `sms:${address}` } : undefined;
}

/** The description of a poll or a checklist. */
export function withChoices(title: string, choices: string[]): string {
  return `${title.trim()} (${choices.join(" / ")})`.trim();
}

/** Validates a channel's message, fills in its defaults, and prefixes its ids. */
export function asReceived(channel: Channel, message: IncomingMessage): ReceivedMessage {
  const { externalId, from, text, to = "", medium = channel.name, attachments = [] } = message;
  // With these blank, every later message would look like a duplicate, or like the same friend's.
  if (!externalId || !from || typeof text !== "string" || !mediaOf(channel).includes(medium)) {
    throw new TypeError(`A message from ${channel.name} needs an externalId, a from, a text and a medium of its own.`);
  }
  const handle = message.handle ?? `${channel.name}:${from}`;
  const stored = (id?: string) => id && idPrefixOf(channel) + id;
  const { edits, repliesTo, group } = message;
  const mayReplyTo = group?.mayReplyTo?.map((id) => idPrefixOf(channel) + id);
  return {
    ...withStoredId(channel, message),
    ...{ from: String(from), to, medium, handle, attachments },
    ...(edits && { edits: stored(edits) }),
    ...(repliesTo && { repliesTo: stored(repliesTo) }),
    ...(group && { group: { ...group, repliesTo: stored(group.repliesTo), mayReplyTo } }),
  };
}

export function withStoredId<Item extends { externalId: string }>(channel: Channel, item: Item): Item {
  return { ...item, externalId: idPrefixOf(channel) + item.externalId };
}

/** A stored id, as its channel gave it. */
export function ownId(channel: Channel, storedId: string): string {
  return storedId.slice(idPrefixOf(channel).length);
}

function idPrefixOf({ idPrefix, name }: Channel): string {
  return idPrefix ?? `${name}:`;
}

function mediaOf({ name, media }: Channel): string[] {
  return media ?? [name];
}
