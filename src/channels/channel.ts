/**
 * A *channel* carries messages between friends and the stand-in: Twilio, or the browser phone.
 * A *medium* is the kind of address that a friend writes from. Twilio carries two of them.
 */
export type Medium = "sms" | "whatsapp" | "browser";

export interface IncomingMessage {
  /** The channel's own id, the same when a message is delivered to us twice. */
  externalId: string;
  medium: Medium;
  /** The friend's address exactly as the channel needs it back, such as `+14155550123` or `whatsapp:FI.123`. */
  from: string;
  /** Our address that they wrote to. */
  to: string;
  /** Exactly as typed, untrimmed: invisible characters mark some reactions. */
  text: string;
  attachments: IncomingAttachment[];
  /** Set if the carrier or Twilio has itself taken the message for a keyword. */
  keyword?: "stop" | "start" | "help";
  /** When it was sent, rounded down to the second. Known only for a message that was fetched after its webhook was missed. */
  sentAt?: number;
}

/** A message in the channel's own records. Its attachments cost another call, which throws a `Fault` if it fails. */
export interface ListedMessage extends Omit<IncomingMessage, "attachments"> {
  sentAt: number;
  listAttachments(): Promise<IncomingAttachment[]>;
}

/** Either a link to fetch later through the channel, or the bytes themselves. */
export type IncomingAttachment = { url: string } | { bytes: Buffer };

export interface OutgoingMessage {
  /** Names the outbox row. It comes back with every delivery report. */
  token: string;
  medium: Medium;
  from: string;
  to: string;
  /** Empty for a picture with no caption. */
  text: string;
  pictureUrl?: string;
}

/** What became of a message that a channel accepted. */
export interface Delivery {
  externalId: string;
  status: "accepted" | "sent" | "delivered" | "read" | "failed";
  /** With `failed`: why, and what can be done. */
  problem?: { message: string; cause?: "opted-out" | "picture-refused" };
}

export interface Channel {
  /** Does whatever is slow about a first send, so that none of it falls between the check of consent and the request. */
  prepare?(): Promise<void>;
  /** Hands one message over, or throws a `Fault`. */
  send(message: OutgoingMessage): Promise<Delivery>;
  /**
   * Messages accepted since `since` that look like this one, oldest first, for settling a send whose outcome is unknown.
   * Throws a `Fault` if the list cannot be read: an unreadable list is not an empty one.
   */
  findSent(message: OutgoingMessage, since: number): Promise<Delivery[]>;
  /** What was sent since `since` to the channel's own addresses and to `alsoTo`, oldest first. Throws a `Fault`. */
  listReceived?(since: number, alsoTo: string[]): Promise<ListedMessage[]>;
  /** Downloads an attachment, or throws a `Fault`. Returns "too-large" past `maxBytes`. */
  fetchAttachment?(url: string, maxBytes: number): Promise<Buffer | "too-large">;
}
