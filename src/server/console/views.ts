// What the console's pages are sent. Types only: web/ imports them. Times are milliseconds since 1970.

import type { Reason } from "../../people/likely-chats.js";
import type { Scores } from "../../skills/quiz/scores.js";
import type { Alert, Quiz, RollPhoto, Story } from "../../store/tables.js";
import type { ChatSummary } from "../../voice/archive/links.js";
import type { Proposal } from "../../voice/proposals.js";
import type { MessageView, TurnView } from "../phone-view.js";

/** What every page shows around itself. */
export interface Overview {
  personaName: string;
  paused: boolean;
  /** Alerts, failures and strangers that wait for the owner. */
  waiting: number;
  /** The latest unseen alert about someone in trouble. */
  urgent: AlertView | null;
  budget: { spentUsd: number; limitUsd: number };
}

export interface FriendSummary {
  id: number;
  /** Their name if the owner has given one, or else their number. */
  label: string;
  /** Their number, or what stands in for one. */
  reachedAt: string;
  standing: "welcome" | "stranger" | "blocked";
  paused: boolean;
  /** The persona has stepped aside after a helpline. Resuming ends that too. */
  aside: boolean;
  /** The owner has stepped in, so the persona keeps out for now. */
  inPerson: boolean;
  optedOut: boolean;
  minor: boolean;
  isGroup: boolean;
  /** It gets the owner's alerts, and can give commands. */
  isOwnersPhone: boolean;
}

export interface FriendRow extends FriendSummary {
  latest: { text: string; at: number } | null;
  guestLink: GuestLinkView | null;
}

export interface FriendList {
  friends: FriendRow[];
  hasMore: boolean;
}

export interface GuestLinkView {
  url: string;
  expiresAt: number;
  expired: boolean;
  /** There is no PUBLIC_URL, so it opens on this machine only. */
  isLocal: boolean;
}

export interface InvitationsView {
  /** The app whose links let a friend in, if one is set up. */
  app: string | null;
  open: { id: number; name: string; url: string; expiresAt: number; chat: string | null }[];
  /** The number or address to text, if there is one. */
  contact: { address: string; url: string } | null;
}

export interface FriendView extends FriendSummary {
  details: { name: string; relationship: string; tone: string; timezone: string; country: string };
  /** Those that have helplines of their own. Like `details.country`, each is two letters. */
  countries: string[];
  /** What they have chosen for themselves, in words. */
  choices: string[];
  /** When they were last erased, or 0. */
  erasedAt: number;
  isGuest: boolean;
  /** This person's other handles. */
  joined: FriendSummary[];
  guestLink: GuestLinkView | null;
  memories: { id: number; text: string; askOn: string | null; isFromChat: boolean }[];
  /** How far the drafting of notes from their chat has got. Null if they have no chat, or there is no utility model. */
  chatNotes: { state: "screening" | "unread" | "reading" | "read"; problem: string | null } | null;
  corrections: CorrectionView[];
  reminders: { id: number; text: string; dueAt: number }[];
}

export interface CorrectionView {
  id: number;
  turnId: number;
  said: string;
  reply: string;
  forEveryone: boolean;
  /** For everyone: the owner's own wording of what it answers, if they gave one. */
  when: string;
}

export interface ScoreboardView extends Scores {
  /** The latest rounds in which the stand-in was found out. */
  lost: { id: number; friend: string; said: string; real: string; standIn: string; isCorrected: boolean }[];
}

export interface FriendQuizView {
  game:
    | (Pick<Quiz, "state" | "problem" | "expiresAt"> & {
        url: string;
        isLocal: boolean;
        isOver: boolean;
        written: number;
        played: number;
        /** The rounds in which they picked the real reply. */
        spotted: number;
      })
    | null;
}

export interface StoryView {
  story: (Pick<Story, "id" | "state" | "problem" | "caption"> & { url: string | null }) | null;
  /** Why it can only be downloaded, if so. */
  cannotPost: string | null;
}

export interface ChatView extends ChatSummary {
  linkedTo: { id: number; label: string } | null;
}

export interface SuggestedChat extends ChatView {
  /** Null if it was only searched for. */
  reason: Reason | null;
  /** The export says that it is with another Telegram account than theirs. */
  isAnothersAccount: boolean;
}

export interface ChatsView {
  hasVoice: boolean;
  linked: (ChatView & { byOwner: boolean; matchedBy: "number" | "address" | "account" })[];
  /** Likeliest first. */
  suggested: SuggestedChat[];
  /** The latest of the rest, while they have none. */
  others: ChatView[];
  /** How many are not shown. */
  more: number;
  hasWritten: boolean;
}

/** For somebody who is being invited, likeliest first. */
export interface ChatChoices {
  hasVoice: boolean;
  chats: ChatView[];
  more: number;
}

export interface ChatQuestion {
  friend: FriendRow;
  chat: SuggestedChat;
  /** Their name and username in their app, or their number. Null for a guest. */
  joinedAs: string | null;
  /** Their latest texts, oldest first. */
  said: string[];
}

export interface ProposalsView {
  hasVoice: boolean;
  proposals: Proposal[];
  isDrafting: boolean;
  /** What is being drafted is the bio, from the facts that have been approved. */
  isDraftingBio: boolean;
  /** What must be agreed to for that, if no earlier yes covers it. */
  askingForBio: string | null;
  problem: string | null;
}

/** A turn or a message that went wrong, and can be tried once more. */
export interface Failure {
  kind: "turn" | "message";
  id: number;
  problem: string;
  /** It may have reached them after all. */
  doubtful: boolean;
}

export interface ConversationMessage extends MessageView {
  /** How far one of ours has got, in words. */
  delivery: string | null;
  /** Set on one of ours that did not go. */
  unsent: boolean;
  retry: Failure | null;
  /** On a helpline that can be marked as a false alarm. */
  alarmId?: number;
}

export interface ConversationView {
  friend: FriendSummary;
  messages: ConversationMessage[];
  turns: TurnView[];
  /** What the persona said in each turn, whole and once, a bubble a line. */
  replies: { turnId: number; reply: string }[];
  corrections: CorrectionView[];
  typing: boolean;
  /** The fault that their reply is waiting out. */
  delay: string | null;
  /** Pass this as `before` for the page before this one. */
  earlier: string | null;
  /** Why the owner cannot reply, if so. */
  cannotReply: string | null;
}

export interface AlertView {
  id: number;
  kind: Alert["kind"];
  text: string;
  friendId: number | null;
  at: number;
  /** On one that can be marked as a false alarm. */
  alarmId?: number;
}

/** The latest few of each, and how many there are in all. */
export interface AttentionView {
  alerts: AlertView[];
  failures: (Failure & { friend: FriendSummary; text: string; at: number })[];
  /** Replies and messages that are still being tried, one a friend. */
  delays: { kind: Failure["kind"]; friend: FriendSummary; problem: string; at: number }[];
  isOutOfBudget: boolean;
  strangers: FriendRow[];
  /** Guests' pictures that no moderation could check. */
  pictures: { id: number; url: string; friend: FriendSummary; at: number }[];
  /** Chats that may be a friend's. */
  links: ChatQuestion[];
  counts: { alerts: number; failures: number; delays: number; strangers: number; pictures: number; links: number };
}

export interface JournalDay {
  /** `2026-12-25` */
  day: string;
  byOwner: boolean;
  /** One that `isPhoto` is from the camera roll, and is edited there. */
  moments: { id: number; time: string; text: string; toCome: boolean; pictureUrl: string | null; isPhoto?: true }[];
  /** That day's other photos. */
  photos: { url: string; description: string }[];
}

export interface PhotosView {
  today: string;
  /** Whether there is a vision model that may see them. */
  captionsItself: boolean;
  /** The last added first. A caption is null until one has been tried for. */
  photos: (Omit<RollPhoto, "hash"> & { url: string })[];
}

export interface JournalView {
  today: string;
  /** Newest first. */
  days: JournalDay[];
  earlier: string | null;
  /** Whether the models that write a day are on. */
  writesItself: boolean;
}

export interface SpendingView {
  limitUsd: number;
  /** What is left for replies, whether they have stopped for want of it, and who has had their share. */
  today: { leftUsd: number; hasStopped: boolean; usedShare: { id: number; label: string }[] };
  /** Oldest first, ending with today. */
  days: { day: string; usd: Record<string, number> }[];
}

export type PersonaField = "name" | "city" | "timezone" | "bio" | "routine" | "facts" | "photo_look";

export interface PersonaFile {
  /** persona.yaml as it is on disk, and a fingerprint that a save must name. */
  text: string;
  version: string;
  /** Null while the file has a mistake in it. */
  fields: Record<PersonaField, string> | null;
  problem: string | null;
  unknownKeys: string[];
  isSample: boolean;
  folder: string;
}
