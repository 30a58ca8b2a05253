// What the chat pages are sent. Types only: web/ imports them.

import type { Contact } from "../care/helplines.js";
import type { Trace } from "../store/tables.js";

export type { Contact };

/** All that a guest's page is sent. */
export interface ChatView {
  persona: { name: string; city: string | null };
  /** Messages for a newcomer to try. */
  suggestions: string[];
  /** The latest part of the thread, oldest first. */
  messages: MessageView[];
  /** A reply or a photo is on its way. */
  typing: boolean;
  /** Why no reply is coming for now. */
  status: string | null;
  optedOut: boolean;
  limits: { textLength: number; attachments: number; attachmentBytes: number };
}

/** The owner's browser phone adds what goes on behind the scenes. */
export interface PhoneView extends ChatView {
  persona: ChatView["persona"] & { isSample: boolean };
  abilities: Ability[];
  /** The persona's model that can be downloaded, while there is none. After that, those for photos and voice notes. */
  offer: Offer | null;
  laterOffers: Offer[];
  /** The turns that the messages belong to, oldest first. */
  turns: TurnView[];
  budget: { spentUsd: number; limitUsd: number };
}

export interface Offer {
  role: "persona" | "vision" | "speech";
  name: string;
  /** Known only for a default. */
  size: string | null;
  /** Null until it has been asked for. */
  fraction: number | null;
  problem: string | null;
}

export interface Ability {
  /** Such as "Seeing photos". */
  label: string;
  /** The model that does it, or null while it is off. */
  model: string | null;
  /** What happens instead while it is off. */
  fallback: string;
  /** What turns it on with no key, on this machine. */
  free: string;
}

export interface MessageView {
  /** For a friend's message, the id that the page gave it when sending. */
  id: string;
  /** "notice" is the service speaking for itself, as in the first-contact line. "owner" is the real person. */
  from: "friend" | "persona" | "owner" | "notice";
  text: string;
  /** The words that it is a reply to. */
  quote?: string;
  /** The helplines whose numbers it may hold. */
  contacts?: Contact[];
  attachments: AttachmentView[];
  /** Milliseconds since 1970. */
  at: number;
  turnId: number | null;
  /** Why a friend's message got no answer, in plain words. */
  note: string | null;
  /** The emoji that the stand-in put on a friend's message. */
  reaction?: string;
  /** It ends a turn in which the stand-in chose to use no words. */
  isLeftAtThat?: true;
  isHelpline?: true;
  /** It came with a photo or a voice note that the stand-in could not take in. */
  isUnseen?: true;
}

export interface AttachmentView {
  /** Null until it has been looked at, and for anything that is not a readable picture. */
  url: string | null;
  pending: boolean;
  /** What the picture shows, or what kind of file it was. */
  description: string;
}

/** One answer to one burst of texts, as "behind the scenes" shows it. */
export interface TurnView {
  id: number;
  state: "open" | "answered" | "skipped" | "failed";
  /** Why it was skipped or failed, or the fault that it is waiting out. */
  problem: string | null;
  /** What the stand-in chose in place of words. */
  chose?: Trace["chose"];
  /** From the end of the burst to the reply being ready. */
  ms: number | null;
  /** Null if the friend typed nothing. `odds` are base-2 log odds for "today", which fires at `threshold` or above. */
  intent: Trace["intent"];
  /** What went into the answer, in order: "Saw", "Examples", "Photo prompt" and so on. */
  steps: { label: string; lines: string[] }[];
  /** By kind: "reply", "vision", "picture", "texts". */
  costs: { kind: string; usd: number }[];
}
