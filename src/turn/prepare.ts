// Puts a model in this process to work before a turn and after it. No outcome depends on this: a turn uses what was
// written ahead only if it makes the very same request. Nobody waits for it, and it never throws.
import { setTimeout as sleep } from "node:timers/promises";
import { HOUR } from "../clock.js";
import { hasUnseen, ownWords } from "../delivery/inbox/contents.js";
import { endOfBurst } from "../delivery/inbox/turns.js";
import { describeError } from "../errors.js";
import { classifyToday } from "../life/asks-of-day.js";
import type { ChatRequest } from "../models/ports.js";
import { blocksOn } from "../people/blocks.js";
import { composeReply } from "../reply/compose.js";
import { readAheadFor, readSharedStart } from "../reply/read-ahead.js";
import type { Service } from "../service.js";
import { isTalkOnly } from "../skills/find-requests.js";
import type { TextWithAttachments } from "../store/inbox.js";
import type { Friend, Talk } from "../store/tables.js";
import { isPlain, readText } from "./assess.js";
import { mayStayQuiet } from "./quiet.js";
import { contextFor, hintNote } from "./reply.js";

/** The first bubble goes out first. */
const AFTER_A_TURN = 200;
/** In place of the id of a turn that has yet to start. */
const AFTER_EVERY_TURN = 2 ** 31 - 1;

/** While a burst is waited out, drafts the reply that it will get if no further text comes. */
export function prepareTurn(service: Service, friend: Friend, texts: TextWithAttachments[]): Promise<void> {
  return withLocalModel(service, async () => {
    const request = await expectedRequest(service, friend, texts);
    // A further text may have come, or the turn begun.
    const waiting = request && (await service.store.inbox.waiting(friend.id));
    if (request && waiting?.at(-1)?.id === texts.at(-1)?.id)
      await service.localModels.of("persona")?.writeAhead(request);
  });
}

/** Reads the thread's new end, and then the shared start again if this friend took that state. */
export function prepareNextTurn(service: Service, friendId: number): Promise<void> {
  return withLocalModel(service, async () => {
    await sleep(AFTER_A_TURN, undefined, { ref: false });
    await readAheadOfTurn(service, friendId);
    await readSharedStart(service);
  });
}

export function readAheadOfTurn(service: Service, friendId: number, { canWait = false } = {}): Promise<void> {
  const notesFor = (friend: Friend): string[] => (isTalkOnly(service, friend, "") ? [hintNote("talk-only")] : []);
  return withLocalModel(service, () => readAheadFor(service, friendId, { canWait, notesFor }));
}

async function withLocalModel({ localModels, log }: Service, work: () => Promise<void>): Promise<void> {
  if (localModels.of("persona")) await work().catch((error) => log.debug(`Not prepared. ${describeError(error)}`));
}

/** Undefined unless the persona is likely to be asked. */
async function expectedRequest(service: Service, friend: Friend, texts: TextWithAttachments[]) {
  const { store, settings } = service;
  const last = texts.at(-1);
  const startedAt = endOfBurst(texts, settings.burstWaitMs);
  if (!last || startedAt <= service.clock() || !(await isPlainTalk(service, friend, texts))) return undefined;

  const words = ownWords(texts).join("\n");
  const talk: Talk = {
    textIds: texts.map(({ id }) => id),
    hints: isTalkOnly(service, friend, words) ? ["talk-only"] : [],
  };
  const turn = { id: AFTER_EVERY_TURN, friendId: friend.id, startedAt, stage: null };
  const to = { friend, address: await store.friends.address(last.addressId) };
  const then = { ...service, clock: () => startedAt };
  const { context } = await contextFor(then, friend, texts, {
    talk,
    isAboutDay: words !== "" && (await classifyToday(service.encoder, words))?.label === "today",
    quiet: await mayStayQuiet(then, { turn, to, texts }, talk),
  });
  let expected: ChatRequest | undefined;
  const spend = async (_model: unknown, request: ChatRequest): Promise<undefined> => {
    expected ??= request;
  };
  await composeReply(then, context, { purpose: "reply", spend });
  return expected;
}

async function isPlainTalk(service: Service, friend: Friend, texts: TextWithAttachments[]): Promise<boolean> {
  const { store, settings } = service;
  if (friend.awaitingYes || hasUnseen(texts) || texts.some(({ state }) => state !== "waiting")) return false;
  const used = await store.friends.usedSince(friend.id, "text", service.clock() - HOUR);
  if (used + texts.length > (friend.isGroup ? settings.groupTextsPerHour : settings.textsPerHour)) return false;
  if ((await blocksOn(service, store, friend)).length > 0) return false;
  const read = await Promise.all(texts.map((text) => readText(service, text, false)));
  return read.every((text) => isPlain(text) && text.hasTalk);
}
