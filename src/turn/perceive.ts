// Turns attachments into words, which are all that the persona can take in.

import { MINUTE } from "../clock.js";
import { hasUnseen, unopenedKind } from "../delivery/inbox/contents.js";
import { gatherTurn, stageOf } from "../delivery/inbox/turns.js";
import type { Recipient } from "../delivery/outbox/outbox.js";
import { Fault } from "../errors.js";
import { blocksOn, SHUT_OUT } from "../people/blocks.js";
import type { Job } from "../service.js";
import type { TextWithAttachments } from "../store/inbox.js";
import type { Queries } from "../store/store.js";
import type { Stage, Turn } from "../store/tables.js";
import { lookAt, type Parts, type Wanted } from "./look.js";

/** A caption waits about 15 seconds for its photo, and is then answered without it. */
const FAILURES_TO_WAIT_OUT = 4;
const LONGEST_DOWNLOAD = 30 * MINUTE;

/** A turn, with its texts, whom to answer, and what an earlier run left to do. */
export interface TurnInput {
  turn: Turn;
  to: Recipient;
  texts: TextWithAttachments[];
  /** In a group, the earlier texts whose pictures these ask about. */
  askedAbout: TextWithAttachments[];
  stage: Stage;
}

/** Undefined if the turn has just been erased, or emptied by a STOP. */
export async function perceive(service: Parts, job: Job, turn: Turn): Promise<TurnInput | undefined> {
  const { store, settings, channels, clock } = service;
  const input = await readTurn(store, turn);
  if (!input || !hasUnseen([...input.askedAbout, ...input.texts])) return input;
  // Nothing is paid for that will get no answer, unless it could show a crisis.
  const blocks = await blocksOn(service, store, input.to.friend);
  if (blocks.some((block) => SHUT_OUT.includes(block))) return input;
  const isLimited = blocks.includes("aside") ? blocks.includes("paused") : turn.overLimit || blocks.length > 0;
  const hasCrisis = input.texts.some(({ crisis }) => crisis);
  const isUnanswered = isLimited || hasCrisis || blocks.includes("in-person");
  // The owner in person is told what was seen and heard.
  const wanted = !isUnanswered || (blocks.includes("in-person") && !hasCrisis) ? "all" : "crisis";
  const toLookAt = ({ askedAbout, texts }: TurnInput) => (isUnanswered ? texts : [...askedAbout, ...texts]);
  const first = toLookAt(input);

  const stopTyping = isUnanswered ? undefined : channels.showTyping(input.to.address, "text", input.texts.at(-1));
  try {
    await lookAtAll(service, job, turn, first, wanted);
    // Looking takes a while, and a caption that came meanwhile belongs to the same answer.
    await job.commit(async (tx) => {
      await tx.friends.lock(turn.friendId);
      if (await tx.turns.isOpen(turn)) await gatherTurn(tx, turn.friendId, settings, clock());
    });
    const all = toLookAt((await readTurn(store, turn)) ?? input);
    const later = all.filter(({ id }) => !first.some((text) => text.id === id));
    await lookAtAll(service, job, turn, later, wanted);
  } finally {
    stopTyping?.();
  }
  return readTurn(store, turn);
}

async function readTurn(store: Queries, turn: Turn): Promise<TurnInput | undefined> {
  const [friend, texts] = await Promise.all([store.friends.byId(turn.friendId), store.inbox.ofTurns([turn.id])]);
  const last = texts.at(-1);
  const address = last && (await store.friends.address(last.addressId));
  const askedAbout = address && friend.isGroup ? await store.inbox.askedAbout(texts) : [];
  return address && { turn, texts, askedAbout, to: { friend, address }, stage: stageOf(turn) };
}

/** What is learned is kept, so a retry pays for nothing twice. */
async function lookAtAll(
  service: Parts,
  job: Job,
  turn: Turn,
  texts: TextWithAttachments[],
  wanted: Wanted,
): Promise<void> {
  const { store, log } = service;
  for (const text of texts) {
    for (const attachment of text.attachments.filter(({ kind }) => kind === null)) {
      try {
        job.signal.throwIfAborted();
        const channel = service.channels.of(await store.friends.address(text.addressId));
        const perception = await lookAt(service, turn, { attachment, channel, text, wanted, signal: job.signal });
        await store.inbox.updateAttachment(attachment.id, perception);
      } catch (error) {
        if (job.signal.aborted || !(error instanceof Fault)) throw error;
        // A model that is still being downloaded is waited for, unless the turn may hold a crisis.
        const isWaitedFor =
          error.cause === "not-ready"
            ? wanted === "all" && service.clock() < turn.startedAt + LONGEST_DOWNLOAD
            : job.failures < FAILURES_TO_WAIT_OUT;
        if (error.retryable && isWaitedFor) throw error;
        log.error({ friend: turn.friendId }, `Answering without an attachment. ${error.message}`);
        // After a passing fault it stays open, and is tried again if the reply has to be.
        if (!error.retryable && error.cause !== "no-credit")
          await store.inbox.updateAttachment(attachment.id, { kind: unopenedKind(attachment) });
      }
    }
  }
}
