// A video's frame and its sound.
import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { fileTypeFromBuffer } from "file-type";

const DEADLINE_MS = 20_000;
/** An 8K frame. */
const MAX_PIXELS = 34_000_000;
/** ffmpeg's name for each container that phones send, by the extension that file-type gives. */
const DEMUXERS: Record<string, string> = {
  ...{ mp4: "mov", m4v: "mov", mov: "mov", "3gp": "mov", "3g2": "mov" },
  ...{ webm: "matroska", mkv: "matroska" },
};

/** The most typical of the first frames, since the very first is often black. Undefined with no ffmpeg. */
export function frameOf(video: Buffer, ffmpeg: string, signal?: AbortSignal): Promise<Buffer | undefined> {
  const filters = "scale='min(960,iw)':'min(960,ih)':force_original_aspect_ratio=decrease,thumbnail=20";
  return convert(video, ["-map", "0:v:0", "-vf", filters, "-frames:v", "1"], "frame.png", ffmpeg, signal);
}

/** An MP4's sound, as a recording. */
export async function soundOf(video: Buffer, ffmpeg: string, signal?: AbortSignal): Promise<Buffer> {
  const args = ["-map", "0:a:0", "-map_metadata", "-1", "-c", "copy"];
  return (await convert(video, args, "sound.m4a", ffmpeg, signal)) ?? onlySound(video);
}

/** Needs no ffmpeg: all but the sound is zeroed where it lies, so that its offsets stay true. */
function onlySound(mp4: Buffer): Buffer {
  const copy = Buffer.from(mp4);
  const chunks = [...boxesAt(copy, "moov", "trak")].flatMap((track) => {
    const isSound = track.includes("hdlr\0\0\0\0\0\0\0\0soun");
    const offsets = chunkOffsets(track.subarray(8));
    if (!isSound) blank(track);
    return offsets.map((at) => ({ at, isSound }));
  });
  // Where the frames are not listed, they cannot be told from the sound.
  if (chunks.every(({ isSound }) => isSound) || !boxesAt(copy, "moof").next().done) return Buffer.alloc(0);
  // A cover picture and the place are in these.
  for (const name of ["udta", "meta"]) for (const box of boxesAt(copy, "moov", name)) blank(box);
  chunks.sort((a, b) => a.at - b.at);
  for (const data of boxesAt(copy, "mdat")) {
    const start = data.byteOffset - copy.byteOffset;
    const end = start + data.length;
    for (const [index, { at, isSound }] of chunks.entries())
      if (!isSound && at >= start && at < end) copy.fill(0, at, Math.min(chunks[index + 1]?.at ?? end, end));
  }
  return copy;
}

/** Where each of a track's runs of samples starts in the file. */
function chunkOffsets(track: Buffer): number[] {
  return Object.entries({ stco: 4, co64: 8 }).flatMap(([name, width]) =>
    [...boxesAt(track, "mdia", "minf", "stbl", name)].flatMap((table) =>
      // No file that is fetched needs more than the low 32 bits.
      Array.from({ length: (table.length - 16) / width }, (_, index) => table.readUInt32BE(12 + (index + 1) * width)),
    ),
  );
}

/** Every reader skips a box named `free`. */
function blank(box: Buffer): void {
  box.fill(0).writeUInt32BE(box.length);
  box.write("free", 4);
}

/** The boxes at this path. Each begins with its size and its name. */
function* boxesAt(bytes: Buffer, name?: string, ...inner: string[]): Generator<Buffer> {
  for (let at = 0; at + 16 <= bytes.length; ) {
    const short = bytes.readUInt32BE(at);
    const size = short === 1 ? Number(bytes.readBigUInt64BE(at + 8)) : short || bytes.length - at;
    if (size < 8) return;
    const box = bytes.subarray(at, at + size);
    if (box.toString("latin1", 4, 8) === name) yield* inner.length > 0 ? boxesAt(box.subarray(8), ...inner) : [box];
    at += size;
  }
}

async function convert(video: Buffer, how: string[], name: string, ffmpeg: string, signal?: AbortSignal) {
  const demuxer = DEMUXERS[(await fileTypeFromBuffer(video).catch(() => undefined))?.ext ?? ""];
  if (!demuxer) return undefined;
  // Files rather than pipes, because an MP4 may keep its index at the end.
  const folder = await mkdtemp(join(tmpdir(), "understudy-video-"));
  const [input, output] = [join(folder, "input"), join(folder, name)];
  const args = [
    ["-nostdin", "-loglevel", "quiet", "-threads", "1", "-max_pixels", `${MAX_PIXELS}`],
    // Left to guess, ffmpeg could take a file for a playlist, and open whatever that names.
    ["-protocol_whitelist", "file", "-f", demuxer, "-i", input, ...how, output],
  ].flat();
  try {
    await writeFile(input, video);
    await promisify(execFile)(ffmpeg, args, { timeout: DEADLINE_MS, killSignal: "SIGKILL", signal });
    return await readFile(output);
  } catch {
    signal?.throwIfAborted();
    return undefined;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
