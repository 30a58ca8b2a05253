import type { CountryCode } from "libphonenumber-js";
import { HOUR, MINUTE } from "../clock.js";
import { UserError } from "../errors.js";
import { toE164 } from "../phone-numbers.js";
import type { Channel, ChannelAddress, IncomingMessage, Policy } from "./channel.js";

/** An incoming message with nothing left to assume, and its id as it is stored. */
export type ReceivedMessage = IncomingMessage & Required<Omit<IncomingMessage, "keyword" | "sentAt">>;

/** The policy of a channel that costs nothing and takes any text. */
export const FREE: Policy = { price: () => 0, format: (text) => text };

/** The channels of one service. All that the rest of it knows of any medium, it asks here. */
export class Channels {
  readonly owner: Channel["owner"];

  constructor(
    readonly all: Channel[],
    private readonly settings: { allowed: Set<string> | "everyone"; homeCountry: CountryCode },
  ) {
    const media = all.flatMap(mediaOf);
    const wrong = media.find((name, index) => !/^[a-z][a-z\d-]*$/.test(name ?? "") || media.indexOf(name) < index);
    if (wrong !== undefined || media.some((name) => !name)) {
      throw new UserError(`"${wrong}" cannot name a channel. Give each a name of its own, in lower-case letters.`);
    }
    this.owner = all.find(({ owner }) => owner)?.owner;
  }

  /** Undefined while that channel is not set up. */
  of({ medium }: Pick<ChannelAddress, "medium">): Channel | undefined {
    return this.all.find((channel) => mediaOf(channel).includes(medium));
  }

  policy(to: ChannelAddress): Policy {
    return this.of(to)?.policy(to) ?? FREE;
  }

  /** What one short text can cost, on the dearest medium. */
  dearestText(): number {
    const addresses = this.all.flatMap(mediaOf).map((medium) => ({ medium, theirs: "", ours: "" }));
    return Math.max(
      0,
      ...[...addresses, ...(this.owner ? [this.owner] : [])].map((to) => this.policy(to).price({ text: "ok" })),
    );
  }

  /** Whether the owner lets this friend in: in the console, or else by ALLOWED_NUMBERS or a channel's own list. */
  isWelcome({ handle, standing }: { handle: string; standing: "allowed" | "blocked" | null }): boolean {
    if (standing) return standing === "allowed";
    const { allowed } = this.settings;
    if (allowed === "everyone" || allowed.has(handle)) return true;
    return this.all.some((channel) => channel.owner?.handle === handle || channel.admits?.(handle));
  }

  isOwner(handle: string): boolean {
    return this.all.some((channel) => channel.owner?.handle === handle || channel.isOwner?.(handle));
  }

  /** Why nothing can be sent to this address now, if its app has closed the conversation. */
  whyClosed(address: ChannelAddress & { lastTextAt: number }, now: number): string | undefined {
    const { replyWindow: window } = this.policy(address);
    // A little early, since the message has yet to go.
    if (!window || now < address.lastTextAt + window.ms - MINUTE) return undefined;
    return `${window.app} allows a reply only for ${window.ms / HOUR} hours after their last message. They need to write first.`;
  }

  parseHandle(typed: string): string | undefined {
    const own = (channel: Channel) => channel.parseHandle?.(typed) ?? (typed.startsWith(`${channel.name}:`) && typed);
    return this.all.map(own).find(Boolean) || toE164(typed, this.settings.homeCountry);
  }

  showHandle(handle: string): string {
    return this.all.map((channel) => channel.showHandle?.(handle)).find(Boolean) ?? handle;
  }
}

export function asReceived(channel: Channel, message: IncomingMessage): ReceivedMessage {
  const { externalId, from, text, to = "", medium = channel.name, attachments = [] } = message;
  // Were these let through, every later message would pass for a repeat of the first, or for the same friend's.
  if (!externalId || !from || typeof text !== "string" || !mediaOf(channel).includes(medium)) {
    throw new TypeError(`A message from ${channel.name} needs an externalId, a from, a text and a medium of its own.`);
  }
  const handle = message.handle ?? `${channel.name}:${from}`;
  return { ...withStoredId(channel, message), from: String(from), to, medium, handle, attachments };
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
