// The reply job, one for each friend: waits out the burst, looks at attachments, and has the persona answer.
import { ASSURED_LENGTH, type Composition, compose } from "../src/conversation/compose.js";
import { recallHistory, wordsFor } from "../src/conversation/history.js";
import { enqueue, type Recipient } from "../src/conversation/outbox.js";
import { hasUnseen, perceive } from "../src/conversation/perceive.js";
import { requestPhoto } from "../src/conversation/photo-request.js";
import type { Job, Service } from "../src/conversation/service.js";
import { plainPunctuation } from "../src/conversation/sms.js";
import { OVER_BUDGET } from "../src/conversation/spending.js";
import { closeTurn, endOfBurst, gatherTurn } from "../src/conversation/turns.js";
import { Fault } from "../src/errors.js";
import { cutAtWord, soundsToLooks } from "../src/persona/bubbles.js";
import type { TextWithAttachments } from "../src/store/inbox.js";
import type { Queries } from "../src/store/store.js";
import type { Outgoing, Trace, Turn } from "../src/store/tables.js";
import type { Worker } from "./runner.js";

export const reply: Worker = {
  async run(service, job) {
    const friendId = Number(job.key);
    const waiting = await service.store.inbox.waiting(friendId);
    const quietAt = waiting.length > 0 ? endOfBurst(waiting, service.settings.burstWaitMs) : 0;
    if (quietAt > service.clock()) return quietAt;

    const turn = await job.commit((tx) => gatherTurn(service, tx, friendId));
    if (!turn) return undefined;
    try {
      await answer(service, job, turn, await readTurn(service, job, turn));
    } catch (error) {
      if (error instanceof Fault) await service.store.turns.updateOpen(turn.id, { problem: error.message });
      throw error;
    }
    return undefined;
  },

  giveUp: (service, job, problem) =>
    job.commit(async (tx) => {
      const turn = await tx.turns.open((await tx.friends.lock(Number(job.key))).id);
      if (turn) await closeTurn(tx, turn, { state: "failed", problem }, service.clock());
      return undefined;
    }),
};

/** The turn's texts, with their attachments put into words. */
async function readTurn(service: Service, job: Job, turn: Turn): Promise<TextWithAttachments[]> {
  const read = (): Promise<TextWithAttachments[]> => service.store.inbox.ofTurns([turn.id]);
  const texts = await read();
  if (!hasUnseen(texts)) return texts;
  await perceive(service, job, turn, texts);

  // Looking takes a while, and a caption that came meanwhile belongs to the same answer.
  await job.commit((tx) => gatherTurn(service, tx, turn.friendId));
  const latecomers = (await read()).slice(texts.length);
  await perceive(service, job, turn, latecomers);
  return read();
}

async function answer(service: Service, job: Job, turn: Turn, texts: TextWithAttachments[]): Promise<void> {
  const { style } = service.settings.speech;
  const address = await service.store.friends.address(Number(texts.at(-1)?.addressId));
  const typed = texts.map(({ text }) => text.trim()).filter(Boolean);
  const intent = typed.length > 0 ? service.classifyToday(typed.join("\n")) : null;
  const attachments = texts.flatMap((text) => text.attachments);
  const seen = attachments.map((attachment) => wordsFor(attachment, style));

  const cue = { ...(await recallHistory(service, turn, texts)), now: service.clock() };
  const composition: Composition = (await compose(service, job, { turn, address, cue })) ?? { bubbles: [], steps: [] };
  const reactsToPhoto = style === "tuned" && attachments.some(({ kind }) => kind === "photo");
  const bubbles = reactsToPhoto ? composition.bubbles.map(soundsToLooks) : composition.bubbles;
  const trace: Trace = {
    intent,
    steps: [...(seen.length > 0 ? [{ label: "Saw", lines: seen }] : []), ...composition.steps],
  };

  await job.commit(async (tx) => {
    const friend = await tx.friends.lock(turn.friendId);
    await composition.settle?.(tx);
    // A STOP may have closed it while the persona was thinking.
    if ((await tx.turns.open(friend.id))?.id !== turn.id) return;
    await tx.ledger.releaseHeld(turn.id);

    const queued = await queueBubbles(service, tx, turn, { friend, address }, bubbles);
    if (queued[0] && intent?.label === "today") {
      await requestPhoto(service, tx, turn, queued[0], queued.map(({ text }) => text).join("\n"));
    }
    const problem = queued.length < Math.max(bubbles.length, 1) ? OVER_BUDGET : undefined;
    if (problem) service.log.warn({ friend: friend.id }, `A reply was skipped or cut short. ${problem}`);
    await closeTurn(tx, turn, { state: queued[0] ? "answered" : "skipped", problem, trace }, service.clock());
  });
}

/** Queues as many of the bubbles as the budget has room for. */
async function queueBubbles(
  service: Service,
  tx: Queries,
  turn: Turn,
  to: Recipient,
  bubbles: string[],
): Promise<Outgoing[]> {
  const queue = (text: string) => enqueue(service, tx, to, { kind: "reply", text, turnId: turn.id });
  const queued: Outgoing[] = [];
  for (const bubble of bubbles) {
    const row = await queue(bubble);
    if (row) queued.push(row);
    else if (queued.length > 0) break;
    else {
      const beginning = await queue(cutAtWord(plainPunctuation(bubble), ASSURED_LENGTH));
      return beginning ? [beginning] : [];
    }
  }
  return queued;
}
