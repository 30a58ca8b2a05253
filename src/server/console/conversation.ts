// One conversation from the owner's side: every message with its fate, a page at a time.

import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { replyInPerson } from "../../people/in-person.js";
import { mayAnswerAgain, maySendAgain } from "../../people/retry.js";
import type { Service, Uses } from "../../service.js";
import type { TextWithAttachments } from "../../store/inbox.js";
import { reaches } from "../../store/outbox.js";
import type { Friend, Outgoing, Turn } from "../../store/tables.js";
import { Refusal } from "../listener.js";
import { isUnderWay, readTurns, viewChoices, viewOutgoing, viewText } from "../thread.js";
import { viewCorrection } from "./corrections.js";
import { summarise } from "./friend-list.js";
import { friendIn, read } from "./input.js";
import type { ConversationMessage, ConversationView, Failure } from "./views.js";

const PAGE = 100;
const NO_LIMIT = Number.MAX_SAFE_INTEGER;
const CORRECTIONS_LOOKED_AT = 1000;

/** A page starts below two ids, one in the inbox and one in the outbox. */
const paging = z.object({
  before: z
    .string()
    .regex(/^(\d{1,15}-\d{1,15})?$/)
    .default(""),
});

export function conversationRoutes(app: FastifyInstance, service: Service): void {
  app.get("/friends/:id/conversation", async (request) =>
    viewConversation(service, await friendIn(service, request), read(paging, request.query).before),
  );

  app.post("/friends/:id/replies", async (request) => {
    const friend = await friendIn(service, request);
    const { text, id } = read(z.object({ text: z.string(), id: z.string().min(16).max(64).optional() }), request.body);
    const reason = await whyNoReply(service, friend);
    if (reason) throw new Refusal(400, reason);
    await replyInPerson(service, friend.id, text, id);
    return {};
  });
}

async function viewConversation(service: Service, friend: Friend, before: string): Promise<ConversationView> {
  const { store } = service;
  const { rows, earlier } = await readPage(service, friend.id, before);
  const outgoing = rows.filter((row) => "token" in row);
  const { turns, views, isWorking, delay } = await readTurns(service, friend.id, rows);
  const pictures = await store.pictures.descriptions(outgoing.flatMap(({ pictureId }) => pictureId ?? []));
  const choices = await viewChoices(service, views);
  const corrections = await store.memories.corrections(friend.id, CORRECTIONS_LOOKED_AT);

  const said = (await store.outbox.ofTurns([...turns.keys()].map(Number))).filter(
    ({ kind, text, dealtWith }) => kind === "reply" && text && dealtWith !== "retried",
  );

  const theirs = (text: TextWithAttachments): ConversationMessage => {
    const turn = turns.get(text.turnId);
    const isLast = rows.findLast((row) => !("token" in row) && row.turnId === text.turnId) === text;
    const retry = turn && isLast && mayAnswerAgain(turn) ? failureOfTurn(turn) : null;
    return {
      ...viewText(text, isLast || turn?.state === "open" ? turn : undefined),
      ...choices.get(text.id),
      id: `in-${text.id}`,
      delivery: null,
      unsent: false,
      retry,
    };
  };
  const ours = (row: Outgoing): ConversationMessage => {
    const ofTurn = row.turnId === null ? [row] : outgoing.filter(({ turnId }) => turnId === row.turnId);
    const failed = ofTurn.filter((each) => maySendAgain(each, ofTurn));
    const retry = failed[0] && failed.at(-1) === row ? failureOfMessage(failed[0]) : null;
    return {
      ...viewOutgoing(row, pictures),
      at: row.createdAt,
      delivery: deliveryOf(row),
      unsent: !reaches(row),
      ...(row.kind === "helpline" && row.alarmId && { alarmId: row.alarmId }),
      retry,
    };
  };
  return {
    friend: summarise(service, friend),
    messages: rows.map((row) => ("token" in row ? ours(row) : theirs(row))),
    turns: views,
    replies: views.flatMap(({ id }) => {
      const bubbles = said.flatMap(({ turnId, text }) => (turnId === id ? text : []));
      return bubbles.length > 0 ? { turnId: id, reply: bubbles.join("\n") } : [];
    }),
    corrections: corrections.filter(({ turnId }) => turns.has(turnId)).map((one) => viewCorrection(service, one)),
    typing: !delay && (isWorking || rows.some((row) => !("token" in row) && isUnderWay(row))),
    delay,
    earlier,
    cannotReply: await whyNoReply(service, friend),
  };
}

/** Takes from the ends of both tables by time, so that each keeps its own order and no row falls between two pages. */
async function readPage({ store }: Service, friendId: number, before: string) {
  const [textId = NO_LIMIT, outgoingId = NO_LIMIT] = before ? before.split("-").map(Number) : [];
  const texts = await store.records.textsBefore(friendId, textId, PAGE + 1);
  const outgoing = await store.records.outgoingBefore(friendId, outgoingId, PAGE + 1);
  const rows: (TextWithAttachments | Outgoing)[] = [];
  while (rows.length < PAGE) {
    const next = (texts[0]?.receivedAt ?? -1) > (outgoing[0]?.createdAt ?? -1) ? texts.shift() : outgoing.shift();
    if (!next) break;
    rows.unshift(next);
  }
  const ends = [texts[0], outgoing[0]];
  return { rows, earlier: ends.some(Boolean) ? ends.map((row) => (row?.id ?? -1) + 1).join("-") : null };
}

export function deliveryOf({ state, delivery, problem, dealtWith }: Outgoing): string {
  const words =
    state === "sent"
      ? { accepted: "Submitted", sent: "Sent", delivered: "Delivered", read: "Read", failed: "Not delivered" }[
          delivery ?? "accepted"
        ]
      : {
          queued: "Waiting to go",
          sending: "Sending",
          unknown: "Checking whether it went",
          failed: "Failed",
          cancelled: "Cancelled",
        }[state];
  if (dealtWith === "false-alarm" && !problem) return `${words}. Marked as a false alarm.`;
  return problem ? `${words}. ${problem}${dealtWith === "retried" ? " It was sent again." : ""}` : words;
}

export function failureOfTurn({ id, problem }: Turn): Failure {
  return { kind: "turn", id, problem: problem ?? "", doubtful: false };
}

export function failureOfMessage({ id, problem, mayHaveGone }: Outgoing): Failure {
  return { kind: "message", id, problem: problem ?? "", doubtful: Boolean(mayHaveGone) };
}

async function whyNoReply(
  { channels, store, clock }: Uses<"channels" | "store" | "clock">,
  friend: Friend,
): Promise<string | null> {
  if (friend.optedOut) return "They opted out. Nothing can be sent to them until they text START.";
  if (!channels.isWelcome(friend)) return "Allow them first, and then you can reply.";
  const [address] = await store.friends.addresses(friend.id);
  return address ? (channels.whyClosed(address, clock()) ?? null) : "You can reply once they have written.";
}
