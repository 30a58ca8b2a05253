/**
 * The vocabulary of the service, as it is stored.
 *
 * A *friend* is one person or one group, reached at one or more *addresses*. What they send lands in the *inbox*. A *turn* answers a
 * burst of their texts with *bubbles*, each a row of the *outbox*. A *photo* is the wish for a picture to follow a turn;
 * a *picture* is a JPEG, theirs or ours. The diary has a *day* of timed *moments* that all friends share, while a
 * *memory* belongs to one. A *task* is a slow skill at work. An *alert* is for the owner. An *alarm* is one finding of a crisis. A *charge* is money reserved or spent. A *job* is work that is owed.
 *
 * Times are milliseconds since 1970, money is millionths of a dollar, and flags are 0 or 1, alike on both engines.
 */

import type { Generated, Kysely, Selectable } from "kysely";
import type { Language } from "../../classifier/language.js";
import type { Delivery, DroppedAttachment, SentAs } from "../channels/channel.js";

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
    /** They did not say STOP here, so any text of theirs opts them in again. */
    returnsByWriting: Generated<Flag>;
    lastTextAt: number;
    /** When they last texted under 0.2.0 or earlier, which linked a chat by its number however old it was. */
    talkedBeforeUpgradeAt: Generated<number>;

    // Given by their app.
    username: string | null;
    profileName: string | null;
    isGroup: Generated<Flag>;
    /** What a group was before its app gave it a new id. A list in the settings may still name that. */
    formerHandle: string | null;

    // Set by the owner.
    name: string | null;
    relationship: string | null;
    tone: string | null;
    /** ISO 3166, two letters. It chooses their helplines. */
    country: string | null;
    /** Overrides ALLOWED_NUMBERS either way. */
    standing: "allowed" | "blocked" | null;
    paused: Generated<Flag>;
    minor: Generated<Flag>;
    /** It is the owner's own phone, by an invitation. */
    isPaired: Generated<Flag>;
    /** The same for all the handles that the owner has joined as one person's. */
    personId: number | null;
    /** JSON: those of this handle's details that joining replaced. */
    ownDetails: string | null;

    // Set by the friend.
    nickname: string | null;
    /** For reminders and quiet hours. The persona's, while null. */
    timezone: string | null;
    /** The one that they last wrote in, for the fixed notices. English, while null. */
    language: Language | null;
    photosOff: Generated<Flag>;
    wantsCheckIns: Generated<Flag>;
    /** History starts after this turn, since a reset. */
    historyAfterTurnId: Generated<number>;
    forgottenAt: Generated<number>;
    /** In a group: when a member last had their own words erased. */
    memberForgottenAt: Generated<number>;
    /** JSON: the skill's `key` and `values`, which run if their next text is a yes. */
    awaitingYes: string | null;
    awaitingYesUntil: Generated<number>;

    /** Memories have been drawn from the turns up to this one. */
    rememberedTurnId: Generated<number>;
    checkedInAt: Generated<number>;
    /** When they last seemed to be in a crisis, and until when the persona stays aside for it. */
    troubleAt: Generated<number>;
    asideUntil: Generated<number>;
    /** The owner has stepped in, so until then their texts go to the owner and the persona keeps out. */
    inPersonUntil: Generated<number>;
    /** How many of their turns in a row looked like a program's, and until when they are ignored for it. */
    machineStreak: Generated<number>;
    ignoredUntil: Generated<number>;
  };
  addresses: {
    id: Generated<number>;
    friendId: number;
    medium: string;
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
    /** By its channel's clock, where that is known. */
    sentAt: number | null;
    /** The persona owes it nothing: a helpline, the owner or a notice has answered it. */
    answered: Generated<Flag>;
    /** The crisis for which it got a helpline. */
    crisis: Crisis | null;
    alarmId: number | null;
    /**
     * What the second look made of it, short of a crisis. It is "unread" until the encoder has read it, if that is put
     * off. A "false-alarm" is the owner's verdict, and is never screened again.
     */
    verdict: "none" | "low" | "unread" | "false-alarm" | null;
    /** In a group: the member's handle, and a name that no other member has. */
    speaker: string | null;
    speakerName: string | null;
    /** The words that it is a reply to, and whether those are ours or the sender's own, if that is known. */
    quote: string | null;
    quoteBy: "me" | "friend" | null;
    /** JSON: a `Gesture`, on a text of the owner's that answers a message of ours. */
    gesture: string | null;
    /** Whether the utility model picked it for the digest. Null until it has read it. */
    isNews: Flag | null;
  };
  attachments: {
    id: Generated<number>;
    inboxId: number;
    url: string | null;
    /** An upload, kept only until it has been looked at or its turn has ended. */
    bytes: Buffer | null;
    /** Null until it has been looked at. */
    kind: AttachmentKind | null;
    /** What a "photo" is a still of, or a "voice" the sound of. */
    sentAs: SentAs | null;
    /** The text in which the stand-in was last asked about it, in a group. */
    askedAboutIn: number | null;
    description: string | null;
    pictureId: number | null;
  };
  turns: {
    id: Generated<number>;
    friendId: number;
    /** The persona answers a turn, and code handles one. */
    state: "open" | "answered" | "handled" | "paused" | "skipped" | "failed";
    /** Its texts were past the hourly limit. It is checked for a crisis all the same. */
    overLimit: Generated<Flag>;
    /** The budget had no room for an answer. */
    overBudget: Generated<Flag>;
    /** What the day's budget then was. Null if it was only their share that had none. */
    budgetThen: number | null;
    /** Its reply was written from a sensitive passage of the archive, so only private models may read that, and no note is drawn from it. */
    isConfidential: Generated<Flag>;
    problem: string | null;
    /** JSON: a `Stage`, once it has acted or had to wait. */
    stage: string | null;
    /** JSON: a `Trace`. */
    trace: string | null;
    startedAt: number;
    finishedAt: number | null;
    dealtWith: DealtWith | null;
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
    /** The reply that it goes with. Empty if a picture was simply asked for. */
    scene: string;
    momentId: number | null;
    /** The photo of the camera roll that it is. */
    rollId: number | null;
    /** What they asked to see, in their words, and the picture to start from. */
    subject: string | null;
    baseId: number | null;
    /** What came of it. */
    pictureId: number | null;
    /** Names a picture that other friends may get too, so that none gets it twice. */
    source: string | null;
    /** Where the picture came from, in words. */
    origin: string | null;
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
    /**
     * The persona speaks in replies, the service in the disclosure, notices and helplines, and the owner in person in "owner".
     * A link stands in for a photo. An alert goes to the owner. A reaction is an emoji on the last text of its turn.
     */
    kind:
      | "reply"
      | "disclosure"
      | "notice"
      | "helpline"
      | "opt-out"
      | "owner"
      | "photo"
      | "link"
      | "reminder"
      | "alert"
      | "reaction";
    /** Whom an alert names, so that it is erased with them. */
    aboutFriendId: number | null;
    /** For a message to the owner: the alert that it is, and whether a reply to it goes to the friend whom it names. */
    alertId: number | null;
    isAnswerable: Generated<Flag>;
    /** It quotes many friends, so the erasure of any one empties it. */
    isDigest: Generated<Flag>;
    /** JSON: what the owner's buttons under it stand for. Null once one has been pressed. */
    orders: string | null;
    /** As sent. */
    text: string;
    /** The same without our in-person mark, our picture link or an alert's quotation. */
    words: string | null;
    /** It asked something or offered to cancel something, so a bare "cancel" is an answer and not an opt-out. */
    awaitsAnswer: Generated<Flag>;
    pictureId: number | null;
    /** JSON: the `Button`s under it. */
    buttons: string | null;
    /** For a helpline and the lines after it: their alarm, and as JSON the `Contact`s that they name. */
    alarmId: number | null;
    contacts: string | null;
    /** How many more times it is sent if it is in doubt. */
    resendsLeft: Generated<number>;
    /** The photo to start on once this row has been sent. */
    photoId: number | null;
    chargeId: number | null;
    /** When to ask its channel what it really cost. Null once that is known, or never will be. */
    priceDueAt: number | null;
    state: "queued" | "sending" | "unknown" | "sent" | "failed" | "cancelled";
    notBefore: Generated<number>;
    /** When a later bubble would have been typed. Unlike `notBefore`, it gives way to whatever is queued behind its turn. */
    typingUntil: Generated<number>;
    /** It is called off if it has not gone by then. */
    expiresAt: number | null;
    tries: Generated<number>;
    firstTriedAt: number | null;
    /** When `state` last changed. */
    changedAt: number;
    externalId: string | null;
    delivery: Delivery["status"] | null;
    /** It failed with no way to know whether it was sent. */
    mayHaveGone: Generated<Flag>;
    problem: string | null;
    dealtWith: DealtWith | null;
    createdAt: number;
  };
  days: { day: string; state: "wanted" | "made" | "owner" | "failed"; changedAt: number };
  moments: {
    id: Generated<number>;
    day: string;
    /** `09:30`, on the persona's clock. */
    time: string;
    text: string;
    pictureId: number | null;
    /** The photo whose job is paying for that picture. */
    makerId: number | null;
    /** The owner added it with `/today`, maybe to a day that is otherwise made up. */
    isReal: Generated<Flag>;
  };
  /** `fingerprint` spares reading a file again; `hash` knows it under another name. An unusable one has no caption. */
  captions: { fingerprint: string; hash: string; caption: string };
  /** The photos that the owner has added in the console. */
  cameraRoll: {
    id: Generated<number>;
    hash: string;
    /** Who may be sent it. "friends" leaves out guests, minors and groups. */
    audience: "nobody" | "friends" | "everyone";
    /** Empty if the vision model could not describe it. */
    caption: string | null;
    /** The pet, room or thing that it shows. */
    name: string | null;
    /** When it was taken, on the persona's clock, if that is known. */
    day: string | null;
    time: string | null;
    jpeg: Buffer;
  };
  /** Who has had which of them. It outlasts retention, so that nobody gets one twice. */
  rollSends: { friendId: number; hash: string };
  memories: {
    id: Generated<number>;
    friendId: number;
    /** Null for one that the owner typed or edited, or that is from their chat. Nothing learned may push those out. */
    turnId: number | null;
    /** A fact lasts. A thread is something coming up, to be asked about on `askOn`. */
    kind: "fact" | "thread";
    text: string;
    askOn: string | null;
    createdAt: number;
    /** For a note that was drafted from a chat of the archive: that chat, and as JSON the `MessageRef`s that it rests on. */
    chatKey: string | null;
    evidence: string | null;
    /** The owner has reworded it, so reading the chat again leaves it. */
    isEdited: Generated<Flag>;
  };
  /** The utility model's reading of a friend's chat, for their first notes. The row stays, so that it happens once. */
  chatReadings: {
    id: Generated<number>;
    friendId: number;
    chatKey: string;
    state: "reading" | "done";
    /** JSON: for each call, the `MessageRef`s of what it is sent. `next` counts those that have been. */
    batches: string;
    next: Generated<number>;
    /** The model that the owner agreed to, if they had to be asked. */
    agreedTo: string | null;
    /** Why it stopped short. */
    problem: string | null;
  };
  /** What the owner would have answered to `said`, one bubble a line. */
  corrections: {
    id: Generated<number>;
    friendId: number;
    turnId: number;
    said: string;
    reply: string;
    /** JSON: what it added to persona.yaml, for everyone. Its `kind` is "unknown" if 0.2.0 stored it. */
    published: string | null;
    createdAt: number;
  };
  tasks: {
    id: Generated<number>;
    friendId: number;
    addressId: number;
    turnId: number;
    skill: string;
    /** JSON. */
    variables: string;
    state: "open" | "done" | "dropped";
    /** JSON: the lines that say how it went. */
    finding: string | null;
  };
  reminders: { id: Generated<number>; friendId: number; addressId: number; text: string; dueAt: number };
  alerts: {
    id: Generated<number>;
    /** Alerts with one key are raised once. */
    key: string;
    /** A "relay" passes on what a friend wrote after the owner stepped in. */
    kind: "trouble" | "wanted" | "question" | "invitation" | "relay" | "budget" | "fault" | "bot" | "link";
    friendId: number | null;
    /** For a relay: the turn whose pictures go with it. */
    turnId: number | null;
    /** As sent to the owner's phone. */
    text: string;
    /** What happened, without the friend's words. Those are `quote`. */
    summary: Generated<string>;
    quote: string | null;
    /** The friend asked for the owner in person, as against leaving a message. */
    isCall: Generated<Flag>;
    /** For trouble: which kind, which member of a group, and whether the stand-in only overheard it. */
    crisis: Crisis | null;
    member: string | null;
    isOverheard: Generated<Flag>;
    alarmId: number | null;
    createdAt: number;
    textedAt: number | null;
    seenAt: number | null;
    /** For a fault, the part that failed, and when that part was next seen to work. */
    topic: string | null;
    mendedAt: number | null;
  };
  /** A friend's `troubleAt` and `asideUntil` are those of their latest alarm that is not false. */
  alarms: {
    id: Generated<number>;
    friendId: number;
    crisis: Crisis | null;
    at: number;
    asideUntil: number;
    isFalse: Generated<Flag>;
  };
  /** The way in for a friend who has no number. Like an address, it holds nothing that they said. */
  guestLinks: { id: Generated<number>; friendId: number; token: string; expiresAt: number };
  /** Lets in whoever comes by it first, under that name. One with no name pairs the owner's own phone. */
  invitations: {
    id: Generated<number>;
    token: string;
    name: string | null;
    /** Empty once it has been used or revoked. */
    url: string;
    expiresAt: number;
    /** The key of the chat that the owner says is theirs, or "none". */
    chat: string | null;
  };
  /** What is known of a friend and a chat of the archive. people/chats.ts works out from these who has it. */
  chatLinks: {
    id: Generated<number>;
    /** Null once it is closed. */
    friendId: number | null;
    chatKey: string;
    /**
     * - linked: by the owner.
     * - matched: by its number, address or account, and in use. `at` follows their texts, to within a day.
     * - offered: chosen for whoever comes by an invitation. It is waiting once somebody has, until the owner confirms.
     * - refused: the owner says that it is not theirs.
     * - closed: its friend was erased, or lost in a restore, so it is nobody's until the owner links it.
     */
    state: "linked" | "matched" | "offered" | "waiting" | "refused" | "closed";
    at: number;
  };
  /** What the owner's phone was last asked to confirm. `command` is JSON. */
  codes: { friendId: number; code: string; command: string; triesLeft: number; expiresAt: number };
  quizzes: {
    id: Generated<number>;
    token: string;
    friendId: number;
    state: "making" | "ready" | "failed";
    problem: string | null;
    /** How many replies have been asked for. */
    tries: Generated<number>;
    /** Where they asked for it, and so are to be told. */
    addressId: number | null;
    expiresAt: number;
  };
  rounds: {
    id: Generated<number>;
    quizId: number;
    /** Which exchange of the archive it is. */
    chatKey: string;
    saidAt: number;
    said: string;
    real: string;
    standIn: string;
    model: string;
    realSide: Flag;
    picked: Flag | null;
    /** Its chat is not theirs now, so only its score counts. */
    isWithheld: Generated<Flag>;
  };
  stories: {
    id: Generated<number>;
    /** Names its picture, which is public only while it is "approved". */
    token: string;
    /** "making" means that a picture may have been paid for. */
    state: "wanted" | "making" | "proposed" | "approved" | "published" | "failed" | "dropped";
    problem: string | null;
    /** The owner's phone, if it is to be shown there. */
    addressId: number | null;
    momentId: number | null;
    caption: string | null;
    /** Instagram's. Once it has been published, even in vain, no other is made. */
    containerId: string | null;
    publishes: Generated<number>;
    createdAt: number;
    changedAt: number;
    jpeg: Buffer | null;
  };
  /** The lease of the one process that polls a channel. */
  pollers: { channel: string; holder: string; until: number; isCaughtUp: Generated<Flag> };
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
  uses: {
    friendId: number;
    kind:
      | "text"
      | "photo"
      | `helpline ${Crisis}`
      | "aside"
      | "second-look"
      | "voice-check"
      | "opt-out"
      | "wanted"
      | "call"
      | "limit-notice"
      | "no-model-notice"
      | "message"
      | "budget-notice"
      | "past-share"
      | "command"
      | "wrong-code";
    count: number;
    at: number;
  };
  marks: { name: KeyName; value: number };
  /** How far a channel that polls has read. */
  cursors: { channel: string; value: string };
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
 * Catch-up reads the channels' lists from "read-from", and answers nothing that was sent before "answer-from".
 * No channel's message from before "restored-at" is answered.
 * "installation" is a random number that tells this database's service from any other server.
 * "setup STEP" is how far the owner has got with that step of the guided set-up.
 * "paused" is 1 while the owner has paused the stand-in for everyone, and "unmoderated" while moderation is not working.
 * "digest-at" is where the last evening's digest ended.
 * "budget-day", as 20261225, lasts until "budget-day-ends". "dearest MODEL" is the most that a call has cost beyond its estimate, as of "dearest-at MODEL".
 */
export type KeyName =
  | `diary-read ${string}`
  | "sample-diary"
  | "read-from"
  | "answer-from"
  | "restored-at"
  | "installation"
  | `setup ${string}`
  | "paused"
  | "unmoderated"
  | "digest-at"
  | "budget-day"
  | "budget-day-ends"
  | `dearest ${string}`
  | `dearest-at ${string}`;
export type JobKind =
  | "catch-up"
  | "screen"
  | "price"
  | "reply"
  | "deliver"
  | "photo"
  | "diary"
  | "captions"
  | "remember"
  | "chat-notes"
  | "check-in"
  | "hello"
  | "task"
  | "remind"
  | "alert"
  | "command"
  | "digest"
  | "quiz"
  | "story"
  | "story-due"
  | "tidy"
  | "understand"
  | "propose";
/** "held" is money set aside for the first texts of a turn that is still being written. */
export type ChargeKind =
  | "reply"
  | "vision"
  | "speech"
  | "diary"
  | "memory"
  | "commands"
  | "picture"
  | "skills"
  | "checks"
  | "quiz"
  | "texts"
  | "incoming"
  | "held";
/** An emergency needs help this minute, whatever led to it. */
export type Crisis = "self-harm" | "abuse" | "emergency";
/** What the owner has done about a failure, or about a line that followed a false alarm. */
export type DealtWith = "dismissed" | "retried" | "answered" | "false-alarm";
export type SkipReason =
  | "late"
  | "reaction"
  | "automatic"
  | "keyword"
  | "empty"
  | "opted-out"
  | "stranger"
  | "blocked"
  | "erased"
  | "overheard"
  | "program"
  | "command";
export type AttachmentKind = "photo" | "voice" | "refused" | "held" | "unseen" | "audio" | DroppedAttachment["kind"];

/**
 * What the owner did on their phone, beyond typing. `to` is the outbox row that a reply is to, or null if that is not
 * stored. A "next" is no reply, and only came after that row. `under` is the external id of a button's message.
 */
export type Gesture = { kind: "reply" | "next"; to: number | null } | { kind: "press"; value: string; under?: string };

/** How far a turn has come. It holds ids and our own lines, and none of the friend's words. */
export interface Stage {
  /** The texts that have been assessed and planned for. */
  textIds: number[];
  /** What `act` has left: calls that must wait, and texts to search for requests in plain words. */
  calls: StoredCall[];
  toMatch: number[];
  /** What `reply` has left: the talk to answer, and the notices that follow the answer. */
  talk?: Talk;
  footer: string[];
}
export interface StoredCall {
  key: string;
  values: Record<string, string | undefined>;
}
/** The texts that the persona is to answer, with notes from prompts/notes/hints/ on what else is going on. */
export interface Talk {
  textIds: number[];
  hints: Hint[];
}
export type Hint = "request-handled" | "told-its-a-bot" | "grave-news" | "passed-on" | "low" | "talk-only";

/** How a turn came about, for "behind the scenes". */
export interface Trace {
  intent: { label: "today" | "other"; odds: number; threshold: number } | null;
  steps: Step[];
  /** The rule that cost the reply some or all of its words. */
  heldBack?: string;
  /** What the persona chose in place of words. */
  chose?: "reaction" | "silence";
}
/** A label is also a stored key: the export and `voice remove` pick steps by it. */
export type StepLabel =
  | ("Saw" | "Heard" | "Safeguard" | "Skills" | "Friend" | "Remembered" | "Diary" | "Moment" | "Texted first")
  | ("Recalled" | "Examples" | "Closest exchange" | "Written again" | "Held back" | "Chose");
export interface Step<Label = StepLabel> {
  label: Label;
  lines: string[];
}

export type Friend = Selectable<Tables["friends"]>;
export type Address = Selectable<Tables["addresses"]>;
export type Text = Selectable<Tables["inbox"]>;
export type Attachment = Omit<Selectable<Tables["attachments"]>, "bytes">;
export type Turn = Selectable<Tables["turns"]>;
export type Photo = Selectable<Tables["photos"]>;
export type Outgoing = Selectable<Tables["outbox"]>;
export type Day = Selectable<Tables["days"]>;
export type Moment = Selectable<Tables["moments"]>;
export type RollPhoto = Omit<Selectable<Tables["cameraRoll"]>, "jpeg">;
export type Memory = Selectable<Tables["memories"]>;
export type ChatReading = Selectable<Tables["chatReadings"]>;
export type Correction = Selectable<Tables["corrections"]>;
export type Task = Selectable<Tables["tasks"]>;
export type Reminder = Selectable<Tables["reminders"]>;
export type GuestLink = Selectable<Tables["guestLinks"]>;
export type Quiz = Selectable<Tables["quizzes"]>;
export type Round = Selectable<Tables["rounds"]>;
export type Story = Omit<Selectable<Tables["stories"]>, "jpeg">;
export type ChatLink = Selectable<Tables["chatLinks"]>;
export type Invitation = Selectable<Tables["invitations"]>;
export type Alarm = Selectable<Tables["alarms"]>;
export type Alert = Selectable<Tables["alerts"]>;
