import type { MultipartFile } from "@fastify/multipart";
import type { FastifyRequest } from "fastify";
import { IANAZone } from "luxon";
import pTimeout from "p-timeout";
import type { Post } from "../channels/browser/channel.js";
import type { IncomingAttachment } from "../channels/channel.js";
import { MINUTE, SECOND } from "../clock.js";
import type { reduceFile } from "../media/attachments.js";
import { LIMITS } from "../turn/record.js";
import { Refusal } from "./listener.js";

const STALLED_AFTER = 10 * SECOND;
const LONGEST_UPLOAD = 5 * MINUTE;
const TOO_MUCH = `Send at most ${LIMITS.attachments} photos at once, of ${LIMITS.attachmentBytes / 2 ** 20} MB each.`;

/** Reads what the browser phone posts: a multipart form with `id`, `text`, the browser's `timezone` and any number of files. */
export async function readBrowserMessage(
  request: FastifyRequest,
  reduce: (bytes: Buffer) => ReturnType<typeof reduceFile>,
): Promise<Post & { timezone?: string }> {
  if (!request.isMultipart()) throw new Refusal(415, "Send the message as multipart/form-data.");
  const limits = { files: LIMITS.attachments, fileSize: LIMITS.attachmentBytes, fields: 4, fieldSize: 64 * 1024 };
  const fields = new Map<string, string>();
  const attachments: IncomingAttachment[] = [];
  let room = LIMITS.attachmentBytes;
  // Each is made small before the next is read, and nothing of a picture but its pixels is ever stored.
  async function reduced(part: MultipartFile): Promise<IncomingAttachment> {
    const file = await reduce(await bytesOf(part));
    if ("kind" in file) return file;
    if ("jpeg" in file) return { bytes: file.jpeg, sentAs: file.sentAs };
    room -= file.audio.length;
    return room < 0 ? { kind: "too-large" } : { bytes: file.audio };
  }

  async function readParts(): Promise<void> {
    for await (const part of request.parts({ limits })) {
      if (part.type === "file") attachments.push(await reduced(part));
      else fields.set(part.fieldname, String(part.value));
    }
  }

  try {
    // The parser would wait for ever on a request that was given up before its turn came.
    if (request.raw.destroyed) throw new Error("The upload was abandoned.");
    await pTimeout(readParts(), { milliseconds: LONGEST_UPLOAD });
  } catch (error) {
    const isTooMuch = (error as { statusCode?: number }).statusCode === 413;
    throw isTooMuch ? new Refusal(413, TOO_MUCH) : new Refusal(400, "The message did not arrive whole. Send it again.");
  }

  const id = fields.get("id") ?? "";
  // Browsers send a form's line breaks as CRLF.
  const text = (fields.get("text") ?? "").replaceAll("\r\n", "\n");
  if (!/^[A-Za-z0-9-]{8,64}$/.test(id)) throw new Refusal(400, "The id must be 8 to 64 letters, digits or hyphens.");
  if (text.length > LIMITS.textLength) throw new Refusal(413, `A text can be ${LIMITS.textLength} characters long.`);
  if (!text.trim() && attachments.length === 0) throw new Refusal(400, "Type something or add a photo.");
  const timezone = fields.get("timezone") ?? "";
  return { id, text, attachments, ...(IANAZone.isValidZone(timezone) && { timezone }) };
}

/** Fails as soon as the file passes its limit. By itself, `toBuffer` would first wait for all the rest of it. */
function bytesOf(part: MultipartFile): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const stalled = setTimeout(() => reject(new Error("The upload stalled.")), STALLED_AFTER);

    part.file.once("limit", () => reject(new Refusal(413, TOO_MUCH)));
    part
      .toBuffer()
      .then(resolve, reject)
      .finally(() => clearTimeout(stalled));
    part.file.on("readable", () => stalled.refresh());
  });
}
