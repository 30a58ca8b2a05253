import { fileTypeFromBuffer } from "file-type";
import PQueue from "p-queue";
import type { Metadata, Sharp } from "sharp";
import { importSharp } from "../native.js";
import type { HeicResult, HeicTask } from "./heic-worker.js";

/** A picture that we cannot or will not open. The message is a few plain words, fit for a note in the conversation. */
export class UnreadablePicture extends Error {
  constructor(
    message: string,
    readonly kind: "unreadable" | "too-large" = "unreadable",
  ) {
    super(message);
  }
}

const MAX_PIXELS = 64_000_000;
/** Most pictures are decoded a strip at a time. One that has to be held whole may take this many bytes. */
const MAX_DECODED_BYTES = 160_000_000;
/** HEIC is held whole, more than once. This takes an iPhone's 24 megapixels. */
const MAX_HEIC_PIXELS = 25_000_000;
/** Even one strip of anything wider is large. */
const MAX_SIDE = 20_000;
/** Memory is the process's, so it decodes one picture at a time, whatever services it holds. */
const decoding = new PQueue({ concurrency: 1 });
const LONGEST_SIDE = 1280;
/** The tightest of the carriers' limits on an MMS. */
const MAX_BYTES = 600_000;
const DEADLINE_SECONDS = 30;
const HEIC_DEADLINE_MS = 45_000;
/** sharp would also open SVG, TIFF and more, whose decoders a stranger's file has no need to reach. */
const SHARP_OPENS = ["jpg", "png", "apng", "webp", "gif"];

/** Any picture that a phone sends, as a small upright JPEG with no metadata. */
export async function shrinkPicture(bytes: Buffer): Promise<Buffer> {
  const kind = (await fileTypeFromBuffer(bytes).catch(() => undefined))?.ext ?? "";
  if (kind !== "heic" && !SHARP_OPENS.includes(kind)) throw new UnreadablePicture("not a supported kind of picture");
  const open = kind === "heic" ? openHeic : openWithSharp;
  return decoding.add(async () =>
    toSmallJpeg(await open(bytes)).catch(() => {
      throw new UnreadablePicture("damaged");
    }),
  );
}

/** One of our own SVG drawings as such a JPEG. Never give it a file from outside. */
export async function drawPicture(svg: Buffer): Promise<Buffer> {
  const sharp = await loadSharp();
  return toSmallJpeg(sharp(svg));
}

export async function loadSharp() {
  const sharp = await importSharp();
  // No picture is opened twice, so the cache would only hold memory.
  sharp.cache(false);
  return sharp;
}

/** Of a picture that `shrinkPicture` has opened. */
export async function isAnimated(bytes: Buffer): Promise<boolean> {
  if (!/^(GIF|RIFF)/.test(bytes.toString("latin1", 0, 4))) return false;
  return ((await (await loadSharp())(bytes).metadata()).pages ?? 1) > 1;
}

async function openWithSharp(bytes: Buffer): Promise<Sharp> {
  const sharp = await loadSharp();
  // Many phones write JPEGs that raise warnings and look fine. The pixel limit is ours, so that it has its own error.
  const options = { failOn: "error", limitInputPixels: false } as const;
  const header = await sharp(bytes, options)
    .metadata()
    .catch(() => undefined);
  if (!header) throw new UnreadablePicture("damaged");
  const { width, height, pages = 1 } = header;
  const pixels = width * height;
  if (
    pixels > MAX_PIXELS ||
    pixels * bytesHeldPerPixel(header) > MAX_DECODED_BYTES ||
    Math.max(width, height) > MAX_SIDE
  )
    throw new UnreadablePicture("too many pixels", "too-large");
  // An animation's first frame is often blank. To reach a later one, all before it are decoded.
  const page = Math.min(Math.floor(pages / 2), Math.floor(MAX_PIXELS / pixels) - 1);
  return sharp(bytes, { ...options, page }).autoOrient();
}

/** A progressive JPEG keeps two bytes for each sample, an interlaced PNG its pixels, and a GIF or WebP two frames. */
function bytesHeldPerPixel({ format, isProgressive, channels, depth, chromaSubsampling }: Metadata): number {
  if (format === "gif" || format === "webp") return 8;
  if (!isProgressive) return 0;
  const samples = chromaSubsampling === "4:2:0" ? 1.5 : channels;
  return format === "jpeg" || depth === "ushort" ? 2 * samples : samples;
}

async function openHeic(bytes: Buffer): Promise<Sharp> {
  const [sharp, { runInThread }] = await Promise.all([loadSharp(), import("./thread.js")]);
  const task: HeicTask = { bytes, maxPixels: MAX_HEIC_PIXELS };
  const signal = AbortSignal.timeout(HEIC_DEADLINE_MS);
  // On Linux, webhooks get the processor first. Any lower, and a busy machine would miss the deadline.
  const decoded = await runInThread<HeicResult>("src/media/heic-worker.js", task, signal, { niceIncrement: 5 }).catch(
    (error) => {
      throw signal.aborted ? new UnreadablePicture("too slow to open") : error;
    },
  );
  if (decoded === "too-large") throw new UnreadablePicture("too many pixels", "too-large");
  if (decoded === "damaged") throw new UnreadablePicture("damaged");
  return sharp(decoded.data, { raw: { width: decoded.width, height: decoded.height, channels: 4 } });
}

async function toSmallJpeg(picture: Sharp): Promise<Buffer> {
  const sharp = await loadSharp();
  // Going through bare pixels decodes only once, however many encodings it takes, and leaves all metadata behind.
  const { data, info } = await picture
    .resize(LONGEST_SIDE, LONGEST_SIDE, { fit: "inside", withoutEnlargement: true })
    .flatten({ background: "white" })
    .toColourspace("srgb")
    .timeout({ seconds: DEADLINE_SECONDS })
    .raw()
    .toBuffer({ resolveWithObject: true });
  const pixels = sharp(data, { raw: { width: info.width, height: info.height, channels: info.channels } });
  return toJpegUnderLimit(pixels);
}

export async function toJpegUnderLimit(pixels: Sharp): Promise<Buffer> {
  // Photos fit at the first quality. Black and white noise, the worst case, fits well before the last.
  for (const quality of [82, 65, 45, 25, 12]) {
    const jpeg = await pixels.clone().jpeg({ quality }).toBuffer();
    if (jpeg.length < MAX_BYTES) return jpeg;
  }
  return pixels.jpeg({ quality: 1 }).toBuffer();
}
