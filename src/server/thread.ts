// One friend's thread as the pages show it, with what went on behind each turn.
import { isInWords, unopenedKind } from "../delivery/inbox/contents.js";
import { isInCharacter } from "../delivery/outbox/outbox.js";
import type { Service } from "../service.js";
import type { TextWithAttachments } from "../store/inbox.js";
import type { Charge } from "../store/ledger.js";
import type {
  Attachment,
  AttachmentKind,
  Memory,
  Outgoing,
  Photo,
  SkipReason,
  Step,
  Task,
  Trace,
  Turn,
} from "../store/tables.js";
import type { AttachmentView, MessageView, PhoneView, TurnView } from "./phone-view.js";

const MESSAGES_SHOWN = 200;

const WHY_SKIPPED: Record<SkipReason, string | null> = {
  reaction: "A reaction needs no answer.",
  automatic: "An automatic reply needs no answer.",
  keyword: "Taken as a keyword.",
  empty: "There was nothing in it.",
  "opted-out": "Not answered after STOP.",
  stranger: "Not answered: they have not been let in.",
  overheard: null,
  program: "Not answered: it is from another program.",
  command: "Taken as your command.",
  blocked: "Not answered: they are blocked.",
  erased: "Erased.",
  late: "Not answered: it came while the service was away, and was fetched too late.",
};

const ATTACHMENT_NAMES: Record<AttachmentKind, string> = {
  photo: "Photo",
  voice: "Voice note",
  refused: "Photo that was not kept",
  held: "Photo that waits for the owner",
  unseen: "Photo",
  "too-large": "File too large to open",
  unreadable: "Photo that would not open",
  audio: "Voice note",
  video: "Video",
  contact: "Contact card",
  sticker: "Sticker",
  file: "File",
  forward: "Forwarded from",
  poll: "Poll:",
  checklist: "Checklist:",
  place: "Location",
  unknown: "Not shown:",
};

const NOT_TAKEN_IN: Partial<Record<AttachmentKind, string>> = {
  unseen: "The stand-in could not see this photo.",
  unreadable: "The stand-in could not open this photo.",
  "too-large": "The stand-in could not open this file.",
  audio: "The stand-in could not hear this.",
};

export type Thread = Pick<PhoneView, "messages" | "turns" | "typing"> & { delay: string | null };

export async function viewThread(service: Service, friendId: number): Promise<Thread> {
  const { store } = service;
  // Read in the order in which work moves on, so that no step of it can slip between two reads.
  const texts = await store.inbox.latest(friendId, MESSAGES_SHOWN);
  const spokenIn = await store.outbox.latest(friendId, MESSAGES_SHOWN);
  const { turns, views, isWorking, delay } = await readTurns(service, friendId, [...texts, ...spokenIn]);
  const outgoing = await store.outbox.latest(friendId, MESSAGES_SHOWN);
  const pictures = await store.pictures.descriptions(outgoing.flatMap(({ pictureId }) => pictureId ?? []));
  const choices = await viewChoices(service, views);

  const messages = [
    ...texts.map((text) => ({ ...viewText(text, turns.get(text.turnId)), ...choices.get(text.id) })),
    ...outgoing
      .filter(({ state, kind }) => state === "sent" && kind !== "alert")
      .map((row) => viewOutgoing(row, pictures)),
  ];
  return {
    messages: messages.sort((a, b) => a.at - b.at).slice(-MESSAGES_SHOWN),
    turns: views,
    typing: !delay && (isWorking || [...texts, ...outgoing].some(isUnderWay)),
    delay,
  };
}

/** By the id of its last text, how each turn shows in which the stand-in chose to use no words. */
export async function viewChoices({ store }: Service, turns: TurnView[]): Promise<Map<number, Partial<MessageView>>> {
  const turnIds = turns.flatMap(({ id, chose }) => (chose ? id : []));
  const lastTexts = new Map((await store.inbox.ofTurns(turnIds)).map(({ id, turnId }) => [turnId, id]));
  const reactions = (await store.outbox.ofTurns(turnIds)).filter(({ kind }) => kind === "reaction");
  return new Map(
    [...lastTexts].map(([turnId, id]) => [id, viewChoice(reactions.find((row) => row.turnId === turnId))]),
  );
}

function viewChoice(reaction: Outgoing | undefined): Partial<MessageView> {
  if (!reaction) return { isLeftAtThat: true, note: "The stand-in chose to say nothing." };
  if (reaction.state === "sent") return { isLeftAtThat: true, reaction: reaction.text };
  return { isLeftAtThat: true, note: reaction.problem && `Its reaction was dropped. ${reaction.problem}` };
}

export function isUnderWay({ state }: TextWithAttachments | Outgoing): boolean {
  return state === "waiting" || state === "queued" || state === "sending" || state === "unknown";
}

/** The turns that these messages belong to, as stored and as shown, and whether any is still being worked on. */
export async function readTurns({ store }: Service, friendId: number, messages: { turnId: number | null }[]) {
  const turnIds = [...new Set(messages.flatMap(({ turnId }) => turnId ?? []))];
  const turns = await store.turns.byIds(turnIds);
  const tasks = await store.tasks.ofTurns(turnIds);
  const memories = await store.memories.of(friendId);
  const photos = await store.photos.ofTurns(turnIds);
  const charges = await store.ledger.ofTurns(turnIds);
  const ofTurn = <Row extends { turnId: number | null }>(rows: Row[], { id }: Turn): Row[] =>
    rows.filter(({ turnId }) => turnId === id);
  return {
    turns: new Map<number | null, Turn>(turns.map((turn) => [turn.id, turn])),
    views: turns.map((turn) =>
      viewTurn(
        turn,
        laterSteps(ofTurn(tasks, turn), ofTurn(photos, turn), ofTurn(memories, turn)),
        ofTurn(charges, turn),
      ),
    ),
    isWorking:
      [...turns, ...tasks].some(({ state }) => state === "open") ||
      photos.some(({ state, problem }) => state === "making" || (state === "wanted" && !problem)),
    /** The fault that a reply is waiting out. */
    delay: turns.find(({ state }) => state === "open")?.problem ?? null,
  };
}

export function viewText(text: TextWithAttachments, turn: Turn | undefined): MessageView {
  const unanswered =
    turn?.state === "skipped" || turn?.state === "failed" || turn?.state === "paused" ? turn.problem : null;
  const mayBeLookedAt = text.state === "waiting" || turn?.state === "open";
  // One that is still unread when its turn has been answered was given up on.
  const missed = text.attachments
    .map(({ kind }) => NOT_TAKEN_IN[kind ?? (turn?.state === "answered" ? "unseen" : "photo")])
    .find(Boolean);
  return {
    id: text.externalId.slice(text.externalId.lastIndexOf(":") + 1),
    from: "friend",
    text: text.speakerName ? `${text.speakerName}: ${text.text}` : text.text,
    attachments: text.attachments.map((attachment) => viewAttachment(attachment, mayBeLookedAt)),
    at: text.receivedAt,
    turnId: text.turnId,
    note: text.reason ? WHY_SKIPPED[text.reason] : (unanswered ?? missed ?? null),
    ...(text.quote && { quote: text.quote }),
    ...(missed && { isUnseen: true }),
  };
}

function viewAttachment(attachment: Attachment, mayBeLookedAt: boolean): AttachmentView {
  const { description, pictureId } = attachment;
  const kind = attachment.kind ?? unopenedKind(attachment);
  return {
    url: pictureId ? pictureUrl(pictureId) : null,
    pending: attachment.kind === null && mayBeLookedAt,
    description:
      (kind === "photo" && description) ||
      [ATTACHMENT_NAMES[kind], (kind === "sticker" || isInWords(kind)) && description].filter(Boolean).join(" "),
  };
}

export function viewOutgoing(row: Outgoing, pictures: Map<number, string>): MessageView {
  const { pictureId } = row;
  return {
    id: `out-${row.id}`,
    from: speakerOf(row),
    text: row.text,
    attachments: pictureId
      ? [{ url: pictureUrl(pictureId), pending: false, description: pictures.get(pictureId) ?? "Photo" }]
      : [],
    at: row.changedAt,
    turnId: row.turnId,
    note: null,
    ...(row.kind === "helpline" && { isHelpline: true }),
    ...(row.contacts && { contacts: JSON.parse(row.contacts) }),
  };
}

export function speakerOf(row: Outgoing): MessageView["from"] {
  // A reminder is a text that they asked for, and must not pass for small print.
  if (isInCharacter(row) || row.kind === "reminder") return "persona";
  return row.kind === "owner" ? "owner" : "notice";
}

function viewTurn(turn: Turn, later: Step<string>[], charges: Charge[]): TurnView {
  const trace: Trace = turn.trace ? JSON.parse(turn.trace) : { intent: null, steps: [] };
  const costs = new Map<string, number>();
  for (const { kind, amount } of charges) {
    if (kind !== "held" && amount > 0) costs.set(kind, (costs.get(kind) ?? 0) + amount);
  }
  return {
    id: turn.id,
    state: turn.state === "handled" ? "answered" : turn.state === "paused" ? "skipped" : turn.state,
    problem: turn.problem,
    chose: trace.chose,
    ms: turn.finishedAt && turn.finishedAt - turn.startedAt,
    intent: trace.intent,
    steps: [...trace.steps, ...later],
    costs: [...costs].map(([kind, micros]) => ({ kind, usd: micros / 1e6 })),
  };
}

/** What the jobs that follow a reply have added. */
function laterSteps(tasks: Task[], photos: Photo[], memories: Memory[]): Step<string>[] {
  const steps = [
    ...tasks.map(({ skill, finding }) => ({
      label: `Steps of ${skill}`,
      lines: JSON.parse(finding ?? "[]") as string[],
    })),
    ...photos.flatMap(({ prompt, origin, state, problem }) => [
      { label: "Photo prompt", lines: prompt ? [prompt] : [] },
      { label: "Picture", lines: origin ? [origin] : [] },
      { label: state === "dropped" ? "No photo" : "Photo delayed", lines: problem ? [problem] : [] },
    ]),
    { label: "Learned", lines: memories.map(({ text }) => text) },
  ];
  return steps.filter(({ lines }) => lines.length > 0);
}

export function pictureUrl(id: number): string {
  return `api/pictures/${id}`;
}
