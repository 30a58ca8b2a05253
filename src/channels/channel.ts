/**
 * A *channel* carries messages between friends and the stand-in, such as Twilio or the browser phone.
 * An *address* is one line between a friend and us. Its *medium* is the channel's name, unless the channel has several.
 * A *handle* names a person. Two addresses with one handle share a thread, a memory and an opt-out.
 */
import type { IncomingHttpHeaders } from "node:http";

export interface Channel {
  /** Lower-case letters, digits and hyphens. It is stored with each address, so it must not change. */
  name: string;
  /** Begins to receive. Only processes that listen call it, so `send` must work without. */
  start?(host: ChannelHost): Promise<void>;
  /** Reads messages until `host.signal` is aborted, in one process at a time. If it throws, it is run again after a wait. */
  poll?(host: PollHost): Promise<void>;
  /** Hands one message over. A `Fault` says what went wrong; after any other error the message may have gone. */
  send(message: OutgoingMessage, signal: AbortSignal): Promise<Delivery>;
  policy(to: ChannelAddress): Policy;

  /** Where the owner gets alerts and gives commands. */
  owner?: ChannelAddress & { handle: string };
  /** Whether this person is answered without the owner first letting them in. */
  admits?(handle: string, about: { username: string | null; isGroup: boolean }): boolean;
  /** `ALLOWED_NUMBERS=*` lets in none of its people. */
  hasOwnList?: boolean;
  /** A link that opens a chat with us, whose first message then carries the token as its `invitation`. */
  invitationLink?(token: string): Promise<string>;
  /** What to write to, and a link that opens it on a phone. `known` are our addresses that friends have written to. */
  contact?(known: string[]): { address: string; url: string } | undefined;
  /** Shows that something is coming, for five seconds. `answering` is the `externalId` of their message, where that is known. */
  showTyping?(to: ChannelAddress, what: "text" | "picture", answering?: string): Promise<void>;
  /** Puts an emoji on a friend's message. It is tried once. Without it, the stand-in says nothing where it would react. */
  react?(reaction: OutgoingReaction, signal: AbortSignal): Promise<void>;
  /** Takes the buttons away from a message of ours, once one has done its work. It is tried once. */
  removeButtons?(message: Omit<OutgoingReaction, "emoji">, signal: AbortSignal): Promise<void>;
  /** Sets a menu of commands in the app. It is called at each start, and when a menu changes. */
  showMenu?(menu: CommandMenu): Promise<void>;
  /** The handle that the owner means by what they typed, if it is one of this channel's. */
  parseHandle?(typed: string): string | undefined;
  /** Words for a handle of this channel's that would mean nothing to the owner. */
  showHandle?(handle: string): string | undefined;
  /** Downloads an attachment, or throws a `Fault`. Returns "too-large" past `maxBytes`. */
  fetchAttachment?(url: string, maxBytes: number): Promise<Buffer | "too-large">;
  /**
   * Messages accepted since `since` that look like this one, oldest first. Throws a `Fault` if the list cannot be read.
   * Without it, a message that may have gone is never sent again, and the owner is told.
   */
  findSent?(message: OutgoingMessage, since: number): Promise<Delivery[]>;
  /** A message that `findSent` does not find may have gone all the same, and so is not sent again either. */
  mayMissSent?: boolean;
  /** How long a send may take. 30 seconds unless given. */
  sendTimeoutMs?: number;
  /** Called once the last message has been sent. */
  close?(): Promise<void>;
  /** What was sent to us since `since`, oldest first, for a service that never repeats a missed webhook. */
  listReceived?(since: number, known: Omit<ChannelAddress, "theirs">[]): Promise<ListedMessage[]>;
  /** What a message that was sent really cost, or "later" if that is not known yet. Throws a `Fault`. */
  priceOf?(externalId: string): Promise<number | "later" | undefined>;
  /** Whether this handle is the owner's own, or reaches no real person. The sample persona answers nobody else. */
  isOwner?(handle: string): boolean;
  /** Does whatever is slow about a first send, so that none of it falls between the check of consent and the request. */
  prepare?(): Promise<void>;
  /** The company that sees every message, for the privacy page. */
  carrier?: { name: string; gets: string };
  media?: string[];
  /** Goes before its ids when they are stored, so that no two channels' collide. `NAME:` unless given. */
  idPrefix?: string;
}

export interface CommandMenu {
  to: "friends" | "groups" | { address: string };
  /** Two letters, for those whose app is in that language. Absent for everybody else. */
  language?: string;
  /** Each `name` is without its slash. With none, the menu is taken away. */
  commands: { name: string; about: string }[];
}

/** What the service lends to a channel. */
export interface ChannelHost {
  /** Resolves once the message is on disk, with the cursor if one is given. Acknowledge it only then. */
  receive(message: IncomingMessage, cursor?: string): Promise<void>;
  /** The last cursor that was stored: where a poller carries on after a restart. */
  cursor(): Promise<string | undefined>;
  /** News of a message that was sent, found by its token if that is given, or else by its id. */
  report(delivery: Delivery, token?: string): Promise<void>;
  /** Adds a route to the public listener. Call it before `start` resolves. */
  onPost(path: string, handle: (request: Webhook) => Promise<WebhookAnswer>): void;
  log: { info(line: string): void; warn(line: string): void };
  /** Aborted when the service stops. */
  signal: AbortSignal;
}

export interface PollHost extends Omit<ChannelHost, "onPost"> {
  /** Moves the cursor past things that were no message for us. */
  saveCursor(cursor: string): Promise<void>;
  /** Says that more is waiting than has been read. Replies then wait for `caughtUp`, for a minute from each call. */
  behind(): Promise<void>;
  /** Says that all that was waiting has been received. Replies wait for that after a start, so that a STOP is known. */
  caughtUp(): Promise<void>;
}

/** Exactly as it came, since signatures are over that. `url` is the path and the query. */
export interface Webhook {
  url: string;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

export interface WebhookAnswer {
  status: number;
  type?: string;
  body?: string | object;
}

export interface ChannelAddress {
  medium: string;
  theirs: string;
  ours: string;
}

/** What holds for messages to one address. */
export interface Policy {
  /** In whole millionths of a dollar. */
  price(message: { text: string; hasPicture?: boolean }): number;
  /** What receiving one costs, if anything. */
  incomingPrice?(message: { text: string; hasAttachment: boolean }): number;
  /** The text as it should be sent. */
  format(text: string): string;
  /** If the app lets us write only for so long after the friend's last message. */
  replyWindow?: { app: string; ms: number };
  /** The carrier answers HELP itself, and acts on and confirms the words that this takes for a STOP. */
  answersHelp?: boolean;
  confirmsStop?(text: string): boolean;
  /** No auto-responder can be at the far end, so none is looked for. */
  isAlwaysAPerson?: boolean;
  /** A message can have `buttons`. */
  hasButtons?: boolean;
  /** Nobody can write under another's handle. With `hasButtons`, the owner's phone then needs no codes. */
  cannotBeForged?: boolean;
  /** The app says which members of a group are programs. */
  marksPrograms?: boolean;
  /** They reach the public listener already, so its links work for them with no PUBLIC_URL. */
  opensLocalLinks?: boolean;
}

export interface IncomingMessage {
  /** Unique within the channel, and the same when a message is delivered to us twice. */
  externalId: string;
  /** The friend's address, exactly as `send` needs it back. */
  from: string;
  /** Exactly as typed, untrimmed: invisible characters mark some reactions. */
  text: string;
  /** Our address that they wrote to. */
  to?: string;
  medium?: string;
  /** `NAME:FROM` unless given. A phone number in E.164 makes them the friend who has that number. */
  handle?: string;
  attachments?: IncomingAttachment[];
  /** Set if the carrier has itself taken the message for a keyword. "blocked" opts them out until they write again. */
  keyword?: "stop" | "start" | "help" | "blocked";
  /** When it was sent, rounded down to the second, if it was fetched afterwards. */
  sentAt?: number;
  /** What the app calls them, or the group. Only the `username` is theirs alone. */
  profile?: { name?: string; username?: string };
  /** The token of the link by which they came. */
  invitation?: string;
  /** The id of the message that this is a new version of. */
  edits?: string;
  /** With `edits`: they took that message back, so it is erased. */
  isUnsent?: boolean;
  /** The words that it is a reply to. `by` is "us", or the handle of their author, where the app says. */
  quote?: { text: string; by?: string };
  /** The value of the button that they pressed. It is then no text. */
  pressed?: string;
  /** In a private chat: the id of the message that it is a reply to, or whose button was pressed. */
  repliesTo?: string;
  /** Set for a message in a group. `from` and `handle` are then the group's. */
  group?: GroupDetails;
}

export interface GroupDetails {
  /** The handle that the member has in a private chat, and the name that the group knows them by. */
  speaker: string;
  speakerName?: string;
  /** The app says that it is for us, by a mention or a reply. */
  isAddressed?: boolean;
  /** The id of the message that it replies to, if the app does not say whose that is. */
  repliesTo?: string;
  /** For a reply to a member: the ids that their message may be stored under, the likeliest first. */
  mayReplyTo?: string[];
  /** The handle that the group had until now. */
  wasCalled?: string;
  /** The app says that it is from a program. */
  isProgram?: boolean;
}

/** A message in the channel's own records. Its attachments cost another call, which throws a `Fault` if it fails. */
export interface ListedMessage extends Omit<IncomingMessage, "attachments"> {
  sentAt: number;
  listAttachments(): Promise<IncomingAttachment[]>;
}

/** Either a link to fetch later through the channel, or the bytes themselves. A sticker's `description` is its emoji. */
export type IncomingAttachment =
  (({ url: string } | { bytes: Buffer }) & { sentAs?: SentAs; description?: string }) | DroppedAttachment;

/** What the friend sent, where the file may be only its thumbnail. A "soundtrack" is a video that is to be heard. */
export type SentAs = "GIF" | "video" | "video note" | "sticker" | "soundtrack";

/**
 * One with no file to keep, by what it was. A "forward" marks the message as somebody else's: its `description` is the
 * author, a colon and their words, and the message's own `text` is empty. An "unknown" is described by the app's name for it.
 */
export interface DroppedAttachment {
  kind:
    | "too-large"
    | "unreadable"
    | "video"
    | "contact"
    | "file"
    | "sticker"
    | "forward"
    | "poll"
    | "checklist"
    | "place"
    | "unknown";
  description?: string;
}

export interface OutgoingMessage {
  /** Names the outbox row, and is the same on every try. */
  token: string;
  medium: string;
  from: string;
  to: string;
  /** Empty for a picture with no caption. */
  text: string;
  picture?: { url: string; jpeg: Buffer };
  buttons?: Button[];
}

export interface OutgoingReaction extends Pick<OutgoingMessage, "medium" | "from" | "to"> {
  /** The `externalId` of the friend's message. */
  messageId: string;
  emoji: string;
}

export interface Button {
  label: string;
  /** Up to 64 bytes. The friend's app can read it. */
  value: string;
}

/** What became of a message that a channel accepted. */
export interface Delivery {
  /** Unique within the channel. */
  externalId: string;
  status: "accepted" | "sent" | "delivered" | "read" | "failed";
  /** With `failed`: why, and what can be done. */
  problem?: { message: string; cause?: "opted-out" | "blocked" | "picture-refused"; retryable?: boolean };
}
