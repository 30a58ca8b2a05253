// One friend's thread as the pages show it, with what went on behind each turn.
import type { Service } from "../conversation/service.js";
import type { TextWithAttachments } from "../store/inbox.js";
import type { Charge } from "../store/ledger.js";
import type { Attachment, AttachmentKind, Outgoing, Photo, SkipReason, Step, Trace, Turn } from "../store/tables.js";
import type { AttachmentView, MessageView, PhoneView, TurnView } from "./phone-view.js";

const MESSAGES_SHOWN = 200;

const WHY_SKIPPED: Record<SkipReason, string> = {
  reaction: "A reaction needs no answer.",
  automatic: "An automatic reply needs no answer.",
  keyword: "Taken as a keyword.",
  empty: "There was nothing in it.",
  "opted-out": "Not answered after STOP.",
  stranger: "Not answered: the number is not in ALLOWED_NUMBERS.",
  limit: "Not answered: over TEXTS_PER_CONTACT_PER_HOUR.",
  late: "Not answered: it came while the service was away, and was fetched too late.",
};

const ATTACHMENT_NAMES: Record<AttachmentKind, string> = {
  photo: "Photo",
  unseen: "Photo",
  "too-large": "File too large to open",
  unreadable: "Photo that would not open",
  audio: "Voice note",
  video: "Video",
  contact: "Contact card",
  file: "File",
};

export type Thread = Pick<PhoneView, "messages" | "turns" | "typing">;

export async function viewThread({ store }: Service, friendId: number): Promise<Thread> {
  // Read in the order in which work moves on, so that no step of it can slip between two reads.
  const texts = await store.inbox.latest(friendId, MESSAGES_SHOWN);
  const turnIds = [...new Set(texts.flatMap(({ turnId }) => turnId ?? []))];
  const turns = await store.turns.byIds(turnIds);
  const photos = await store.photos.ofTurns(turnIds);
  const outgoing = await store.outbox.latest(friendId, MESSAGES_SHOWN);
  const charges = await store.ledger.ofTurns(turnIds);
  const pictures = await store.pictures.descriptions(outgoing.flatMap(({ pictureId }) => pictureId ?? []));

  const messages = [
    ...texts.map((text) =>
      viewText(
        text,
        turns.find(({ id }) => id === text.turnId),
      ),
    ),
    ...outgoing.filter(({ state }) => state === "sent").map((row) => viewOutgoing(row, pictures)),
  ];
  const ofTurn = <Row extends { turnId: number | null }>(rows: Row[], { id }: Turn): Row[] =>
    rows.filter(({ turnId }) => turnId === id);
  return {
    messages: messages.sort((a, b) => a.at - b.at).slice(-MESSAGES_SHOWN),
    turns: turns.map((turn) => viewTurn(turn, ofTurn(photos, turn), ofTurn(charges, turn))),
    typing:
      texts.some(({ state }) => state === "waiting") ||
      turns.some(({ state }) => state === "open") ||
      photos.some(({ state }) => state === "wanted" || state === "making") ||
      outgoing.some(({ state }) => state === "queued" || state === "sending" || state === "unknown"),
  };
}

function viewText(text: TextWithAttachments, turn: Turn | undefined): MessageView {
  const unanswered = turn?.state === "skipped" || turn?.state === "failed" ? turn.problem : null;
  const mayBeLookedAt = text.state === "waiting" || turn?.state === "open";
  return {
    id: text.externalId.slice(text.externalId.lastIndexOf(":") + 1),
    from: "friend",
    text: text.text,
    attachments: text.attachments.map((attachment) => viewAttachment(attachment, mayBeLookedAt)),
    at: text.receivedAt,
    turnId: text.turnId,
    note: text.reason ? WHY_SKIPPED[text.reason] : unanswered,
  };
}

function viewAttachment({ kind, description, pictureId }: Attachment, mayBeLookedAt: boolean): AttachmentView {
  return {
    url: pictureId ? pictureUrl(pictureId) : null,
    pending: kind === null && mayBeLookedAt,
    description: (kind === "photo" && description) || ATTACHMENT_NAMES[kind ?? "unseen"],
  };
}

function viewOutgoing(row: Outgoing, pictures: Map<number, string>): MessageView {
  const { pictureId } = row;
  return {
    id: `out-${row.id}`,
    from: row.kind === "disclosure" || row.kind === "notice" ? "notice" : "persona",
    text: row.text,
    attachments: pictureId
      ? [{ url: pictureUrl(pictureId), pending: false, description: pictures.get(pictureId) ?? "Photo" }]
      : [],
    at: row.changedAt,
    turnId: row.turnId,
    note: null,
  };
}

function viewTurn(turn: Turn, photos: Photo[], charges: Charge[]): TurnView {
  const trace: Trace = turn.trace ? JSON.parse(turn.trace) : { intent: null, steps: [] };
  const costs = new Map<string, number>();
  for (const { kind, amount } of charges) {
    if (kind !== "held" && amount > 0) costs.set(kind, (costs.get(kind) ?? 0) + amount);
  }
  return {
    id: turn.id,
    state: turn.state,
    problem: turn.problem,
    ms: turn.finishedAt && turn.finishedAt - turn.startedAt,
    intent: trace.intent,
    steps: [...trace.steps, ...photos.flatMap(photoSteps)],
    costs: [...costs].map(([kind, micros]) => ({ kind, usd: micros / 1e6 })),
  };
}

function photoSteps({ prompt, state, problem }: Photo): Step[] {
  const steps = prompt ? [{ label: "Photo prompt", lines: [prompt] }] : [];
  if (problem) return [...steps, { label: state === "dropped" ? "No photo" : "Photo delayed", lines: [problem] }];
  if (state === "done" && !prompt) return [{ label: "Picture", lines: ["The drawing that best matches the reply."] }];
  return steps;
}

function pictureUrl(id: number): string {
  return `api/pictures/${id}`;
}
