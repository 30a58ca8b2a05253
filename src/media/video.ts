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
  return (await convert(video, args, "sound.m4a", ffmpeg, signal)) ?? withoutVideoTrack(video);
}

/** Needs no ffmpeg: a track's box is renamed `free`, which every reader skips. The frames' bytes stay in the file. */
function withoutVideoTrack(mp4: Buffer): Buffer {
  const copy = Buffer.from(mp4);
  for (const movie of boxesIn(copy, "moov"))
    for (const track of boxesIn(movie.subarray(8), "trak"))
      if (track.includes("hdlr\0\0\0\0\0\0\0\0vide")) track.write("free", 4);
  return copy;
}

/** Each box begins with its size and its name. */
function* boxesIn(bytes: Buffer, name: string): Generator<Buffer> {
  for (let at = 0; at + 16 <= bytes.length; ) {
    const short = bytes.readUInt32BE(at);
    const size = short === 1 ? Number(bytes.readBigUInt64BE(at + 8)) : short;
    if (size < 8) return;
    if (bytes.toString("latin1", at + 4, at + 8) === name) yield bytes.subarray(at, at + size);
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
