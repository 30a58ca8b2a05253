// Turns attachments into words, which are all that the persona can take in.
import type { Medium } from "../channels/channel.js";
import { Fault } from "../errors.js";
import { prepareAudio } from "../media/audio.js";
import { shrinkPicture, UnreadablePicture } from "../media/pictures.js";
import { sniff } from "../media/sniff.js";
import { oneLine } from "../persona/words.js";
import { fillPrompt } from "../prompts.js";
import type { TextWithAttachments } from "../store/inbox.js";
import type { Attachment, Turn } from "../store/tables.js";
import { LIMITS } from "./receive.js";
import { raiseAlert } from "./safeguards/alerts.js";
import { flagsOn } from "./safeguards/moderation.js";
import type { Job, Service } from "./service.js";
import { spend } from "./spending.js";

/** A caption waits about 15 seconds for its photo, and is then answered without it. */
const FAILURES_TO_WAIT_OUT = 4;
const DESCRIPTION_TOKENS = 220;

type Perception = Pick<Attachment, "kind"> & Partial<Attachment>;

export function hasUnseen(texts: TextWithAttachments[]): boolean {
  return texts.some(({ attachments }) => attachments.some(({ kind }) => kind === null));
}

/** Looks at each attachment that has not been looked at. What is learned is kept, so a retry pays for nothing twice. */
export async function perceive(service: Service, job: Job, turn: Turn, texts: TextWithAttachments[]): Promise<void> {
  const { store, log } = service;
  for (const text of texts) {
    for (const attachment of text.attachments.filter(({ kind }) => kind === null)) {
      try {
        const { medium } = await store.friends.address(text.addressId);
        const perception = await lookAt(service, turn, { attachment, medium, caption: text.text });
        await store.inbox.updateAttachment(attachment.id, perception);
      } catch (error) {
        if (!(error instanceof Fault) || (error.retryable && job.failures < FAILURES_TO_WAIT_OUT)) throw error;
        log.error({ friend: turn.friendId }, `Answering without an attachment. ${error.message}`);
        // After a passing fault it stays open, and is tried again if the reply has to be.
        if (!error.retryable) await store.inbox.updateAttachment(attachment.id, { kind: "unseen" });
      }
    }
  }
}

interface Sent {
  attachment: Attachment;
  medium: Medium;
  caption: string;
}

async function lookAt(service: Service, turn: Turn, sent: Sent): Promise<Perception> {
  const { store } = service;
  const kept = sent.attachment.pictureId && (await store.pictures.jpeg(sent.attachment.pictureId));
  if (kept) return describe(service, turn, kept, sent.caption);

  const bytes = await download(service, sent);
  if (bytes === "too-large") return { kind: "too-large" };
  if (!bytes?.length) return { kind: "unreadable" };
  const type = await sniff(bytes);
  if (type === "audio") return listen(service, turn, bytes);
  if (type !== "picture") return { kind: type === "document" || type === "other" ? "file" : type };

  let jpeg: Buffer;
  try {
    jpeg = await shrinkPicture(bytes);
  } catch (error) {
    if (!(error instanceof UnreadablePicture)) throw error;
    return { kind: error.message === "too many pixels" ? "too-large" : "unreadable", description: error.message };
  }
  if ((await flagsOn(service, { jpeg })).length > 0) return { kind: "refused" };
  await store.transaction(async (tx) => {
    await tx.friends.lock(turn.friendId);
    const pictureId = await tx.pictures.add({ friendId: turn.friendId, jpeg, createdAt: service.clock() });
    if (!(await tx.inbox.updateAttachment(sent.attachment.id, { pictureId }))) await tx.pictures.remove(pictureId);
  });
  return describe(service, turn, jpeg, sent.caption);
}

async function download(service: Service, { attachment, medium }: Sent): Promise<Buffer | "too-large" | undefined> {
  if (!attachment.url) return service.store.inbox.upload(attachment.id);
  return service.channels[medium]?.fetchAttachment?.(attachment.url, LIMITS.attachmentBytes);
}

async function describe(service: Service, turn: Turn, jpeg: Buffer, caption: string): Promise<Perception> {
  const { vision } = service.models;
  if (!vision) return { kind: "unseen" };
  const content = fillPrompt(`see-${service.settings.replies.style}`, { caption: caption.trim().slice(0, 500) });
  const request = { messages: [{ role: "user" as const, content, jpeg }], maxTokens: DESCRIPTION_TOKENS };
  const seen = await spend(service, { kind: "vision", friendId: turn.friendId, turnId: turn.id }, vision, request);
  const description = oneLine(seen?.text ?? "");
  return description ? { kind: "photo", description: description.slice(0, 1000) } : { kind: "unseen" };
}

async function listen(service: Service, turn: Turn, bytes: Buffer): Promise<Perception> {
  const { speech } = service.models;
  if (!speech) return { kind: "audio" };
  const request = await prepareAudio(bytes, service.settings.ffmpeg);
  if (request === "needs-ffmpeg") {
    const text = "A voice note could not be played. Install ffmpeg, or set FFMPEG_PATH.";
    await service.store.transaction((tx) => raiseAlert(service, tx, { kind: "fault", key: "ffmpeg", text }));
  }
  if (typeof request === "string") return { kind: request === "too-long" ? "too-large" : "audio" };
  const charge = { kind: "speech", friendId: turn.friendId, turnId: turn.id } as const;
  const heard = await spend(service, charge, speech, request).catch((error) => {
    if (error instanceof Fault && !error.retryable) return undefined;
    throw error;
  });
  const description = oneLine(heard?.text ?? "").slice(0, LIMITS.textLength);
  return description ? { kind: "voice", description } : { kind: "audio" };
}
