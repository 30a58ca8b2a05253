import type { OpenQuestion } from "./questions.js";

export interface ArchiveMessage {
  /** The other person's name or handle, or the group's name. The same from one export of a chat to the next. */
  conversation: string;
  /** Milliseconds since 1970. */
  at: number;
  sender: string;
  fromMe: boolean;
  text: string;
  group: boolean;
  /** On somebody else's message: the emoji with which the owner reacted to it. */
  reaction?: string;
}

export type DateOrder = "dmy" | "mdy" | "ymd";

export interface ReadOptions {
  /** The owner's name. Formats that mark sent messages themselves ignore it. */
  me?: string;
  dateOrder?: DateOrder;
  onProgress?: (fraction: number) => void;
  /** Gives the value of the option that a question is about, or nothing to refuse the archive. It may add notices. */
  answer?: (question: OpenQuestion, notices: string[]) => Promise<string | undefined>;
}

export interface Archive {
  format: string;
  /** The owner's name, where the format has one. */
  owner: string | undefined;
  /**
   * Typed messages only, groups included: conversation by conversation, oldest first within each, ties in file
   * order. Can be iterated more than once, until `close`.
   */
  messages: Iterable<ArchiveMessage>;
  count: number;
  /** By conversation, the other person's handle in the app, where the format states it: `telegram:123`. */
  accounts: Map<string, string>;
  /** How many entries were left out, by reason in plain words. */
  skipped: Map<string, number>;
  notices: string[];
  close(): void;
}

/** Why an entry is left out. Shared, so that every format reports in the same words. */
export const SKIPPED = {
  media: "attachments without text",
  reaction: "reactions",
  automatic: "automatic replies",
  notice: "notices from the app",
  call: "calls",
  app: "polls, locations, link previews and app messages",
  deleted: "deleted or unsent messages",
  unsent: "drafts and messages that failed to send",
  forwarded: "forwarded messages",
  duplicate: "duplicates",
  edited: "earlier wordings of edited messages",
  empty: "empty messages",
  unreadable: "messages whose text cannot be decoded",
  undated: "messages without a date",
  noDirection: "messages not marked as sent or received",
  notAChat: "posts in channels, bot chats and notes to self",
} as const;

export type SkipReason = (typeof SKIPPED)[keyof typeof SKIPPED];

/** The most characters in one message, line, row or JSON entry: each has to be held in memory whole. */
export const LONGEST_ENTRY = 1_000_000;
