import PQueue from "p-queue";
import type { DroppedAttachment } from "../channels/channel.js";
import { shrinkPicture, UnreadablePicture } from "./pictures.js";
import { sniff } from "./sniff.js";

/** Each file can be 20 MB, so the whole process holds only a few at once. */
export const openFiles = new PQueue({ concurrency: 4 });

/** All of a file that is worth keeping: a small picture with no metadata, a recording, or only what it was. */
export async function reduceFile(bytes: Buffer): Promise<{ jpeg: Buffer } | { audio: Buffer } | DroppedAttachment> {
  if (bytes.length === 0) return { kind: "unreadable" };
  const type = await sniff(bytes);
  if (type === "audio") return { audio: bytes };
  if (type !== "picture") return { kind: type === "document" || type === "other" ? "file" : type };
  try {
    return { jpeg: await shrinkPicture(bytes) };
  } catch (error) {
    if (!(error instanceof UnreadablePicture)) throw error;
    return { kind: error.message === "too many pixels" ? "too-large" : "unreadable", description: error.message };
  }
}
