import { fileTypeFromBuffer } from "file-type";
import { inspectAudio } from "./audio-formats.js";

export type AttachmentKind = "picture" | "audio" | "video" | "contact" | "document" | "other";

const DOCUMENTS = ["pdf", "rtf", "docx", "xlsx", "pptx", "odt", "ods", "odp", "epub", "cfb", "ics"];

/** What an attachment is, by its content: the type that a carrier declares is often wrong. */
export async function sniff(bytes: Buffer): Promise<AttachmentKind> {
  // First, because 3GP, MP4 and WebM hold voice notes as well as films, and only their tracks tell which.
  if (await inspectAudio(bytes)) return "audio";
  const type = await fileTypeFromBuffer(bytes).catch(() => undefined);
  if (!type) return "other";
  if (type.mime.startsWith("image/")) return "picture";
  if (type.mime.startsWith("video/")) return "video";
  if (type.ext === "vcf") return "contact";
  return DOCUMENTS.includes(type.ext) ? "document" : "other";
}
