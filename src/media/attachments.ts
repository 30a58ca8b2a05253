import { fileTypeFromBuffer } from "file-type";
import PQueue from "p-queue";
import type { DroppedAttachment, SentAs } from "../channels/channel.js";
import { inspectAudio } from "./audio-formats.js";
import { isAnimated, shrinkPicture, UnreadablePicture } from "./pictures.js";
import { frameOf } from "./video.js";

/** Each file can be 20 MB, so the whole process holds only a few at once. */
export const openFiles = new PQueue({ concurrency: 4 });

/** All of a file that is worth keeping: a small picture with no metadata, a recording, or only what it was. */
export async function reduceFile(
  bytes: Buffer,
  ffmpeg = "ffmpeg",
  signal?: AbortSignal,
): Promise<{ jpeg: Buffer; sentAs?: SentAs } | { audio: Buffer } | DroppedAttachment> {
  if (bytes.length === 0) return { kind: "unreadable" };
  const type = await sniff(bytes);
  if (type === "audio") return { audio: bytes };
  const frame = type === "video" && (await frameOf(bytes, ffmpeg, signal));
  if (!frame && type !== "picture") return { kind: type };
  try {
    const jpeg = await shrinkPicture(frame || bytes);
    return { jpeg, sentAs: frame ? "video" : (await isAnimated(bytes)) ? "GIF" : undefined };
  } catch (error) {
    if (!(error instanceof UnreadablePicture)) throw error;
    return { kind: error.kind, description: error.message };
  }
}

/** What an attachment is, by its content: the type that a carrier declares is often wrong. */
export async function sniff(bytes: Buffer): Promise<"picture" | "audio" | "video" | "contact" | "file"> {
  // First, because 3GP, MP4 and WebM hold voice notes as well as films, and only their tracks tell which.
  if (await inspectAudio(bytes)) return "audio";
  const type = await fileTypeFromBuffer(bytes).catch(() => undefined);
  if (type?.mime.startsWith("image/")) return "picture";
  if (type?.mime.startsWith("video/")) return "video";
  return type?.ext === "vcf" ? "contact" : "file";
}
