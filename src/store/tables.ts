/**
 * The vocabulary of the service, as it is stored.
 *
 * A *friend* is one person, reached at one or more *addresses*. What they send lands in the *inbox*. A *turn* answers a
 * burst of their texts with *bubbles*, each a row of the *outbox*. A *photo* is the wish for a picture to follow a turn;
 * a *picture* is a JPEG, theirs or ours. A *charge* is money reserved or spent. A *job* is work that is owed.
 *
 * Times are milliseconds since 1970, money is millionths of a dollar, and flags are 0 or 1, alike on both engines.
 */
import type { Generated, Kysely, Selectable } from "kysely";
import type { Delivery, Medium } from "../channels/channel.js";

export type Db = Kysely<Tables>;
export type Engine = "sqlite" | "postgres";
export type Flag = 0 | 1;

export interface Tables {
  friends: {
    id: Generated<number>;
    /** What makes two addresses one person: a phone number, a WhatsApp user id, or the name of a browser thread. */
    handle: string;
    optedOut: Generated<Flag>;
    /** When `optedOut` last changed. */
    consentAt: Generated<number>;
    /** When their latest STOP or START was sent, and its external id. One that was sent earlier changes nothing. */
    keywordAt: Generated<number>;
    keywordId: string | null;
    lastTextAt: number;
  };
  addresses: {
    id: Generated<number>;
    friendId: number;
    medium: Medium;
    theirs: string;
    ours: string;
    lastTextAt: number;
  };
  inbox: {
    id: Generated<number>;
    externalId: string;
    friendId: number;
    addressId: number;
    text: string;
    /** A waiting text has no turn yet; a taken one shares the fate of its turn; a skipped one has a `reason`. */
    state: "waiting" | "taken" | "skipped";
    reason: SkipReason | null;
    turnId: number | null;
    receivedAt: number;
  };
  attachments: {
    id: Generated<number>;
    inboxId: number;
    url: string | null;
    /** An upload from the browser, kept only until it has been looked at. */
    bytes: Buffer | null;
    /** Null until it has been looked at. */
    kind: AttachmentKind | null;
    description: string | null;
    pictureId: number | null;
  };
  turns: {
    id: Generated<number>;
    friendId: number;
    state: "open" | "answered" | "skipped" | "failed";
    problem: string | null;
    /** JSON: a `Trace`. */
    trace: string | null;
    startedAt: number;
    finishedAt: number | null;
  };
  pictures: {
    id: Generated<number>;
    friendId: number | null;
    description: string | null;
    createdAt: number;
    jpeg: Buffer;
  };
  photos: {
    id: Generated<number>;
    friendId: number;
    addressId: number;
    turnId: number;
    /** What the picture should show. */
    scene: string;
    prompt: string | null;
    /** "making" means that it may have been paid for. */
    state: "wanted" | "making" | "done" | "dropped";
    problem: string | null;
    createdAt: number;
  };
  outbox: {
    id: Generated<number>;
    /** Unguessable. Names the row in delivery reports and in its picture's link. */
    token: string;
    friendId: number;
    addressId: number;
    turnId: number | null;
    /** The persona speaks in replies; the service speaks in the disclosure and in notices. A link stands in for a photo. */
    kind: "reply" | "disclosure" | "notice" | "photo" | "link";
    text: string;
    pictureId: number | null;
    /** The photo to start on once this row has been sent. */
    photoId: number | null;
    chargeId: number | null;
    state: "queued" | "sending" | "unknown" | "sent" | "failed" | "cancelled";
    notBefore: Generated<number>;
    tries: Generated<number>;
    firstTriedAt: number | null;
    /** When `state` last changed. */
    changedAt: number;
    externalId: string | null;
    delivery: Delivery["status"] | null;
    problem: string | null;
    createdAt: number;
  };
  budgetDays: { day: string; spent: number };
  charges: {
    id: Generated<number>;
    day: string;
    kind: ChargeKind;
    amount: number;
    friendId: number | null;
    turnId: number | null;
  };
  /** What counts against a friend's limits. */
  uses: { friendId: number; kind: "text" | "photo"; count: number; at: number };
  marks: { name: MarkName; value: number };
  /** A research report, as the page that its link shows. */
  reports: { id: Generated<number>; token: string; friendId: number | null; expiresAt: number; html: string };
  /** When an outside service may next be asked, and until when it has told us to stay away. */
  paces: { service: string; nextAt: number; pausedUntil: number };
  jobs: {
    kind: JobKind;
    key: string;
    /** While the job is leased: when it is wanted again, if anything has asked for it since. */
    dueAt: number | null;
    /** Failures in a row. */
    failures: Generated<number>;
    leaseToken: string | null;
    leaseUntil: number | null;
  };
}

/**
 * Catch-up reads Twilio's list from "read-from", and answers nothing that was sent before "answer-from".
 * "installation" is a random number that tells this database's service from any other server.
 */
export type MarkName = "read-from" | "answer-from" | "installation";
export type JobKind = "catch-up" | "reply" | "deliver" | "photo";
/** "held" is money set aside for the first texts of a turn that is still being written. */
export type ChargeKind = "reply" | "vision" | "picture" | "skills" | "texts" | "held";
export type SkipReason = "late" | "reaction" | "automatic" | "keyword" | "empty" | "opted-out" | "stranger" | "limit";
export type AttachmentKind = "photo" | "unseen" | "too-large" | "unreadable" | "audio" | "video" | "contact" | "file";

/** How a turn came about, for "behind the scenes". */
export interface Trace {
  intent: { label: "today" | "other"; odds: number; threshold: number } | null;
  steps: Step[];
}
export interface Step {
  label: string;
  lines: string[];
}

export type Friend = Selectable<Tables["friends"]>;
export type Address = Selectable<Tables["addresses"]>;
export type Text = Selectable<Tables["inbox"]>;
export type Attachment = Omit<Selectable<Tables["attachments"]>, "bytes">;
export type Turn = Selectable<Tables["turns"]>;
export type Photo = Selectable<Tables["photos"]>;
export type Outgoing = Selectable<Tables["outbox"]>;
