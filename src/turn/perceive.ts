// Turns attachments into words, which are all that the persona can take in.

import { isGuest } from "../channels/browser/channel.js";
import type { Channel } from "../channels/channel.js";
import { DAY } from "../clock.js";
import { hasUnseen } from "../delivery/inbox/contents.js";
import { gatherTurn, stageOf } from "../delivery/inbox/turns.js";
import type { Recipient } from "../delivery/outbox/outbox.js";
import { Fault } from "../errors.js";
import { openFiles, reduceFile } from "../media/attachments.js";
import { prepareAudio } from "../media/audio.js";
import { isInventedSpeech } from "../media/silence.js";
import { blocksOn, SHUT_OUT } from "../people/blocks.js";
import { type CrisisParts, reportCrisis } from "../people/crisis.js";
import type { Job, Uses } from "../service.js";
import type { TextWithAttachments } from "../store/inbox.js";
import type { Queries } from "../store/store.js";
import type { Attachment, Stage, Text, Turn } from "../store/tables.js";
import { cut } from "../text/cut.js";
import { fillPrompt } from "../text/prompts.js";
import { oneLine } from "../text/subjects.js";
import { LIMITS } from "./record.js";

/** A caption waits about 15 seconds for its photo, and is then answered without it. */
const FAILURES_TO_WAIT_OUT = 4;
const SHORT_RECORDING = 1024 * 1024;
const DESCRIPTION_TOKENS = 220;

/** A voice note that will get no answer is still listened to for a crisis, from the money kept back, so often a day. */
const VOICE_CHECKS_A_DAY = 5;

/** With "crisis" the turn will not be answered, and nothing is paid for that could not show one. */
type Wanted = "all" | "crisis";

type Perception = Pick<Attachment, "kind"> & Partial<Attachment>;

type Parts = CrisisParts & Uses<"store" | "models" | "modelProfile" | "persona" | "safety" | "budget" | "log">;

/** A turn, with its texts, whom to answer, and what an earlier run left to do. */
export interface TurnInput {
  turn: Turn;
  to: Recipient;
  texts: TextWithAttachments[];
  stage: Stage;
}

/** Undefined if the turn has just been erased, or emptied by a STOP. */
export async function perceive(service: Parts, job: Job, turn: Turn): Promise<TurnInput | undefined> {
  const { store, settings, channels, clock } = service;
  const input = await readTurn(store, turn);
  if (!input || !hasUnseen(input.texts)) return input;
  // Nothing is paid for that will get no answer, unless it could show a crisis.
  const blocks = await blocksOn(service, store, input.to.friend);
  if (blocks.some((block) => SHUT_OUT.includes(block))) return input;
  const isLimited = blocks.includes("aside") ? blocks.includes("paused") : turn.overLimit || blocks.length > 0;
  const isUnanswered = isLimited || input.texts.some(({ crisis }) => crisis);
  const wanted = isUnanswered ? "crisis" : "all";

  const stopTyping = isUnanswered ? undefined : channels.showTyping(input.to.address, "text", input.texts.at(-1));
  try {
    await lookAtAll(service, job, turn, input.texts, wanted);
    // Looking takes a while, and a caption that came meanwhile belongs to the same answer.
    await job.commit(async (tx) => {
      await tx.friends.lock(turn.friendId);
      if (await tx.turns.isOpen(turn)) await gatherTurn(tx, turn.friendId, settings, clock());
    });
    await lookAtAll(service, job, turn, (await store.inbox.ofTurns([turn.id])).slice(input.texts.length), wanted);
  } finally {
    stopTyping?.();
  }
  return readTurn(store, turn);
}

async function readTurn(store: Queries, turn: Turn): Promise<TurnInput | undefined> {
  const [friend, texts] = await Promise.all([store.friends.byId(turn.friendId), store.inbox.ofTurns([turn.id])]);
  const last = texts.at(-1);
  const address = last && (await store.friends.address(last.addressId));
  return address && { turn, texts, to: { friend, address }, stage: stageOf(turn) };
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
        if (job.signal.aborted || !(error instanceof Fault) || (error.retryable && job.failures < FAILURES_TO_WAIT_OUT))
          throw error;
        log.error({ friend: turn.friendId }, `Answering without an attachment. ${error.message}`);
        // After a passing fault it stays open, and is tried again if the reply has to be.
        if (!error.retryable && error.cause !== "no-credit")
          await store.inbox.updateAttachment(attachment.id, { kind: "unseen" });
      }
    }
  }
}

interface Sent {
  attachment: Attachment;
  channel?: Channel;
  text: Text;
  wanted: Wanted;
  signal: AbortSignal;
}

async function lookAt(service: Parts, turn: Turn, sent: Sent): Promise<Perception> {
  const { store } = service;
  const kept = sent.attachment.pictureId && (await store.pictures.jpeg(sent.attachment.pictureId));
  if (kept) return sent.wanted === "all" ? describe(service, turn, kept, sent) : { kind: "unseen" };

  const file = await openFiles.add(async () => {
    const bytes = await download(service, sent);
    const reduced = bytes === "too-large" ? ({ kind: bytes } as const) : await reduceFile(bytes ?? Buffer.alloc(0));
    // A long recording keeps its place until it has been heard.
    return "audio" in reduced && reduced.audio.length > SHORT_RECORDING
      ? listen(service, turn, reduced.audio, sent)
      : reduced;
  });
  if ("kind" in file) return file;
  if ("audio" in file) return listen(service, turn, file.audio, sent);

  const { jpeg } = file;
  const verdict = await service.safety.checkPicture(jpeg);
  if (typeof verdict === "object") await reportCrisis(service, verdict.crisis, [sent.text]);
  const friend = await store.friends.byId(turn.friendId);
  if (verdict !== "fine" && (verdict !== "unchecked" || friend.minor)) return { kind: "refused" };
  // Anybody may hold a guest link, and an unchecked picture would go to the vision model under the owner's name.
  const isHeld = verdict === "unchecked" && isGuest(friend) && service.models.vision;
  await store.transaction(async (tx) => {
    await tx.friends.lock(turn.friendId);
    const pictureId = await tx.pictures.add({ friendId: turn.friendId, jpeg, createdAt: service.clock() });
    if (!(await tx.inbox.updateAttachment(sent.attachment.id, { pictureId, kind: isHeld ? "held" : null })))
      await tx.pictures.remove(pictureId);
  });
  if (isHeld) return { kind: "held" };
  return sent.wanted === "all" ? describe(service, turn, jpeg, sent) : { kind: "unseen" };
}

async function download(service: Parts, { attachment, channel }: Sent): Promise<Buffer | "too-large" | undefined> {
  if (!attachment.url) return service.store.inbox.upload(attachment.id);
  return channel?.fetchAttachment?.(attachment.url, LIMITS.attachmentBytes);
}

async function describe(service: Parts, turn: Turn, jpeg: Buffer, { text, signal }: Sent): Promise<Perception> {
  const { vision } = service.models;
  if (!vision) return { kind: "unseen" };
  const content = fillPrompt(service.modelProfile().followsNotes ? "see-prompted" : "see-tuned", {
    caption: cut(text.text.trim(), 500),
  });
  const request = { messages: [{ role: "user" as const, content, jpeg }], maxTokens: DESCRIPTION_TOKENS };
  const charge = { kind: "vision", friendId: turn.friendId, turnId: turn.id } as const;
  const seen = await service.budget.spend(charge, vision, request, signal);
  const description = oneLine(seen?.text ?? "");
  return description ? { kind: "photo", description: cut(description, 1000) } : { kind: "unseen" };
}

async function listen(service: Parts, turn: Turn, bytes: Buffer, { wanted, signal }: Sent): Promise<Perception> {
  const { speech } = service.models;
  if (!speech) return { kind: "audio" };
  const request = await prepareAudio(bytes, service.settings.ffmpeg, signal);
  if (request === "needs-ffmpeg") {
    const text = "A voice note could not be played. Install ffmpeg, or set FFMPEG_PATH.";
    await service.store.transaction((tx) =>
      service.alerts.raise(tx, { kind: "fault", key: "ffmpeg", topic: "ffmpeg", summary: text }),
    );
  }
  if (typeof request === "string") return { kind: request === "too-long" ? "too-large" : "audio" };
  if (request.audio !== bytes) await service.alerts.ofWorking("ffmpeg");
  const charge = { kind: "speech", friendId: turn.friendId, turnId: turn.id } as const;
  const transcribe = async () =>
    (wanted === "all" ? await service.budget.spend(charge, speech, request, signal) : undefined) ??
    ((await takeVoiceCheck(service, turn.friendId))
      ? service.budget.spend({ ...charge, tier: "kept-back" }, speech, request, signal)
      : undefined);
  const heard = await transcribe().catch((error) => {
    if (error instanceof Fault && !error.retryable && error.cause !== "no-credit") return undefined;
    throw error;
  });
  const description = cut(oneLine(heard?.text ?? ""), LIMITS.textLength);
  return description && !isInventedSpeech(description) ? { kind: "voice", description } : { kind: "audio" };
}

async function takeVoiceCheck({ store, clock }: Parts, friendId: number): Promise<boolean> {
  if ((await store.friends.usedSince(friendId, "voice-check", clock() - DAY)) >= VOICE_CHECKS_A_DAY) return false;
  await store.friends.addUse({ friendId, kind: "voice-check", count: 1, at: clock() });
  return true;
}
