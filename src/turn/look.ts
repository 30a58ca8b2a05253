// Looks at one attachment, or listens to it.

import { isGuest } from "../channels/browser/channel.js";
import type { Channel } from "../channels/channel.js";
import { DAY } from "../clock.js";
import { unopenedKind } from "../delivery/inbox/contents.js";
import { Fault } from "../errors.js";
import { openFiles, reduceFile } from "../media/attachments.js";
import { prepareAudio } from "../media/audio.js";
import { isInventedSpeech } from "../media/silence.js";
import { soundOf } from "../media/video.js";
import { type CrisisParts, reportCrisis } from "../people/crisis.js";
import type { Uses } from "../service.js";
import type { Attachment, Text, Turn } from "../store/tables.js";
import { cut } from "../text/cut.js";
import { fillPrompt } from "../text/prompts.js";
import { oneLine } from "../text/subjects.js";
import { LIMITS } from "./record.js";

const SHORT_RECORDING = 1024 * 1024;
const DESCRIPTION_TOKENS = 220;

/** A voice note that will get no answer is still listened to for a crisis, from the money kept back, so often a day. */
const VOICE_CHECKS_A_DAY = 5;

/** With "crisis" the turn will not be answered, and nothing is paid for that could not show one. */
export type Wanted = "all" | "crisis";

type Perception = Pick<Attachment, "kind"> & Partial<Attachment>;

export type Parts = CrisisParts & Uses<"store" | "models" | "modelProfile" | "persona" | "safety" | "budget" | "log">;

interface Sent {
  attachment: Attachment;
  channel?: Channel;
  text: Text;
  wanted: Wanted;
  signal: AbortSignal;
}

export async function lookAt(service: Parts, turn: Turn, sent: Sent): Promise<Perception> {
  const { sentAs, description } = sent.attachment;
  if (!sentAs) return takeIn(service, turn, sent);
  const model = sentAs === "soundtrack" ? service.models.speech : service.models.vision;
  const perception = model && (await takeIn(service, turn, sent));
  // A sticker that is not seen still has its emoji.
  const kinds = sentAs === "sticker" ? ["photo"] : ["photo", "voice", "held", "refused"];
  return perception && kinds.includes(String(perception.kind))
    ? perception
    : { kind: unopenedKind({ sentAs }), description };
}

async function takeIn(service: Parts, turn: Turn, sent: Sent): Promise<Perception> {
  const { store, settings } = service;
  const kept = sent.attachment.pictureId && (await store.pictures.jpeg(sent.attachment.pictureId));
  if (kept) return sent.wanted === "all" ? describe(service, turn, kept, sent) : { kind: "unseen" };

  const file = await openFiles.add(async () => {
    const bytes = await download(service, sent);
    if (bytes === "too-large") return { kind: bytes };
    const reduced =
      bytes && sent.attachment.sentAs === "soundtrack"
        ? { audio: await soundOf(bytes, settings.ffmpeg, sent.signal) }
        : await reduceFile(bytes ?? Buffer.alloc(0), settings.ffmpeg, sent.signal);
    // A long recording holds its slot in the queue until it is transcribed, which limits how many are in memory.
    return "audio" in reduced && reduced.audio.length > SHORT_RECORDING
      ? listen(service, turn, reduced.audio, sent)
      : reduced;
  });
  if ("kind" in file) return file;
  if ("audio" in file) return listen(service, turn, file.audio, sent);

  const { jpeg } = file;
  const sentAs = sent.attachment.sentAs ?? file.sentAs ?? null;
  const verdict = await service.safety.checkPicture(jpeg);
  if (typeof verdict === "object") await reportCrisis(service, verdict.crisis, [sent.text]);
  const friend = await store.friends.byId(turn.friendId);
  if (verdict !== "fine" && (verdict !== "unchecked" || friend.minor)) return { kind: "refused", sentAs };
  // Anybody may hold a guest link, and an unchecked picture would go to the vision model under the owner's name.
  const isHeld = verdict === "unchecked" && isGuest(friend) && service.models.vision;
  await store.transaction(async (tx) => {
    await tx.friends.lock(turn.friendId);
    const pictureId = await tx.pictures.add({ friendId: turn.friendId, jpeg, createdAt: service.clock() });
    if (!(await tx.inbox.updateAttachment(sent.attachment.id, { pictureId, sentAs, kind: isHeld ? "held" : null })))
      await tx.pictures.remove(pictureId);
  });
  if (isHeld) return { kind: "held" };
  const attachment = { ...sent.attachment, sentAs };
  return sent.wanted === "all" ? describe(service, turn, jpeg, { ...sent, attachment }) : { kind: "unseen" };
}

async function download(service: Parts, { attachment, channel }: Sent): Promise<Buffer | "too-large" | undefined> {
  if (!attachment.url) return service.store.inbox.upload(attachment.id);
  return channel?.fetchAttachment?.(attachment.url, LIMITS.attachmentBytes);
}

async function describe(
  service: Parts,
  turn: Turn,
  jpeg: Buffer,
  { attachment, text, signal }: Sent,
): Promise<Perception> {
  const { vision } = service.models;
  if (!vision) return { kind: "unseen" };
  const { sentAs } = attachment;
  const emoji = attachment.description ? `${attachment.description} ` : "";
  const earlier = sentAs === "sticker" ? await service.store.inbox.stickerDescriptions(turn.friendId, jpeg) : [];
  const known = earlier.find((description) => description?.startsWith(emoji));
  if (known) return { kind: "photo", description: known };

  const prompt = sentAs ? "see-frame" : service.modelProfile().followsNotes ? "see-prompted" : "see-tuned";
  const content = fillPrompt(prompt, { what: sentAs, caption: cut(text.text.trim(), 500) });
  const request = { messages: [{ role: "user" as const, content, jpeg }], maxTokens: DESCRIPTION_TOKENS };
  const charge = { kind: "vision", friendId: turn.friendId, turnId: turn.id } as const;
  const seen = await alerting(service, "vision", service.budget.spend(charge, vision, request, signal));
  const words = oneLine(seen?.text ?? "");
  // A model on this machine only describes, and cannot word that as the friend's own text.
  const description = words && vision.isLocal && prompt === "see-tuned" ? fillPrompt("seen-as-text", { words }) : words;
  return description ? { kind: "photo", description: emoji + cut(description, 1000) } : { kind: "unseen" };
}

async function listen(
  service: Parts,
  turn: Turn,
  bytes: Buffer,
  { text: { turnId }, wanted, signal }: Sent,
): Promise<Perception> {
  const { speech } = service.models;
  // Of what was only overheard in a group, pictures alone are taken in.
  if (!speech || turnId !== turn.id) return { kind: "audio" };
  const request = await prepareAudio(bytes, service.settings.ffmpeg, signal, speech.isLocal);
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
  const heard = await alerting(service, "speech", transcribe()).catch((error) => {
    if (error instanceof Fault && !error.retryable && error.cause !== "no-credit") return undefined;
    throw error;
  });
  const description = cut(oneLine(heard?.text ?? ""), LIMITS.textLength);
  return description && !isInventedSpeech(description) ? { kind: "voice", description } : { kind: "audio" };
}

/** The friend is answered without the attachment, so the owner must hear that a model on this machine cannot be had. */
async function alerting<Result>({ alerts, models }: Parts, role: "vision" | "speech", call: Promise<Result>) {
  const result = await call.catch(async (error) => {
    if (error instanceof Fault && error.cause === "not-ready" && !error.retryable)
      await alerts.ofFault(role, error.message);
    throw error;
  });
  if (models[role]?.isLocal) await alerts.ofWorking(role);
  return result;
}

function takeVoiceCheck({ store, clock }: Parts, friendId: number): Promise<boolean> {
  return store.friends.tryUse(friendId, "voice-check", clock(), [VOICE_CHECKS_A_DAY, clock() - DAY]);
}
