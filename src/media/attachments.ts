import { fileTypeFromBuffer } from "file-type";
import PQueue from "p-queue";
import type { DroppedAttachment } from "../channels/channel.js";
import { inspectAudio } from "./audio-formats.js";
import { shrinkPicture, UnreadablePicture } from "./pictures.js";

/** Each file can be 20 MB, so the whole process holds only a few at once. */
export const openFiles = new PQueue({ concurrency: 4 });

/** All of a file that is worth keeping: a small picture with no metadata, a recording, or only what it was. */
export async function reduceFile(bytes: Buffer): Promise<{ jpeg: Buffer } | { audio: Buffer } | DroppedAttachment> {
  if (bytes.length === 0) return { kind: "unreadable" };
  const type = await sniff(bytes);
  if (type === "audio") return { audio: bytes };
  if (type !== "picture") return { kind: type };
  try {
    return { jpeg: await shrinkPicture(bytes) };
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
