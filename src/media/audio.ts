import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import type { SpeechRequest } from "../models/ports.js";
import { inspectAudio, type Recording } from "./audio-formats.js";

const MAX_SECONDS = 5 * 60;
/** The speech API's limit on an upload. */
const MAX_BYTES = 25_000_000;
const FFMPEG_DEADLINE_MS = 30_000;
const SAMPLES_PER_SECOND = 16_000;
const WAV_HEADER_BYTES = 44;
/** The range of Opus, which spans those of the other lossy codecs. */
const BITS_PER_SECOND = { min: 6_000, max: 510_000 };

/** A voice note in a form that the speech model takes, with its length rounded up, or why not. Throws if aborted. */
export async function prepareAudio(
  bytes: Buffer,
  ffmpeg = "ffmpeg",
  signal?: AbortSignal,
  isForLocalModel = false,
): Promise<SpeechRequest | "needs-ffmpeg" | "not-audio" | "too-long"> {
  const recording = await inspectAudio(bytes);
  if (!recording) return "not-audio";

  // A model on this machine reads Opus, as Telegram and WhatsApp send it, and else only the WAV that is made here.
  const isOpus = recording.demuxer === "ogg" && bytes.subarray(0, 64).includes("OpusHead");
  if (isForLocalModel && isOpus) return withoutFfmpeg(bytes, recording);
  // Even a file that needs no converting is decoded, if that is possible: a header can be wrong about the length.
  const wav = await decode(bytes, recording.demuxer, ffmpeg, signal);
  if (wav === "not-audio") return wav;
  if (wav === "needs-ffmpeg") return isForLocalModel ? wav : withoutFfmpeg(bytes, recording);

  const seconds = (wav.length - WAV_HEADER_BYTES) / 2 / SAMPLES_PER_SECOND;
  if (seconds <= 0) return "not-audio";
  if (seconds > MAX_SECONDS) return "too-long";
  const asItIs = !isForLocalModel &&
    recording.upload &&
    bytes.length <= MAX_BYTES && { audio: bytes, format: recording.upload };
  return { ...(asItIs || { audio: wav, format: { ext: "wav", mime: "audio/wav" } }), seconds: Math.ceil(seconds) };
}

function withoutFfmpeg(
  audio: Buffer,
  { upload, stated, demuxer }: Recording,
): SpeechRequest | "needs-ffmpeg" | "too-long" {
  if (!upload) return "needs-ffmpeg";
  const bits = audio.length * 8;
  // Two MP3s joined end to end, and a WAV whose recorder was cut off, state too little. Their size gives them away.
  const bySize = (demuxer === "wav" || demuxer === "mp3") && stated.bitsPerSecond ? bits / stated.bitsPerSecond : 0;
  const atLeast = stated.lossless ? 0 : bits / BITS_PER_SECOND.max;
  if (audio.length > MAX_BYTES || Math.max(stated.seconds || 0, atLeast) > MAX_SECONDS) return "too-long";
  // A browser's WebM states no length at all. Then it is taken to be the longest that its size allows.
  const believed = stated.seconds && stated.seconds >= atLeast ? stated.seconds : bits / BITS_PER_SECOND.min;
  return { audio, format: upload, seconds: Math.ceil(Math.max(believed, bySize)) };
}

/** The sound as mono WAV, cut off just past the limit. */
async function decode(bytes: Buffer, demuxer: string, ffmpeg: string, signal?: AbortSignal) {
  // Files rather than pipes, because an MP4 may keep its index at the end.
  const folder = await mkdtemp(join(tmpdir(), "understudy-audio-"));
  const [input, output] = [join(folder, "input"), join(folder, "output.wav")];
  const args = [
    ["-nostdin", "-loglevel", "quiet"],
    // Left to guess, ffmpeg could take a file for a playlist, and open whatever that names.
    ["-protocol_whitelist", "file,pipe", "-f", demuxer, "-i", input],
    ["-map", "0:a:0", "-map_metadata", "-1", "-bitexact", "-ac", "1", "-ar", `${SAMPLES_PER_SECOND}`],
    ["-fs", `${(MAX_SECONDS + 1) * SAMPLES_PER_SECOND * 2}`, "-f", "wav", output],
  ].flat();
  try {
    await writeFile(input, bytes);
    // Not execFile's own `signal`, which sends SIGTERM and rejects before the child has gone.
    signal?.throwIfAborted();
    const running = promisify(execFile)(ffmpeg, args, { timeout: FFMPEG_DEADLINE_MS, killSignal: "SIGKILL" });
    const kill = () => running.child.kill("SIGKILL");
    signal?.addEventListener("abort", kill);
    const failure = await running.then(
      () => undefined,
      (error: NodeJS.ErrnoException) => error,
    );
    signal?.removeEventListener("abort", kill);
    signal?.throwIfAborted();
    if (!failure) return await readFile(output);
    return failure.code === "ENOENT" || failure.code === "EACCES" ? "needs-ffmpeg" : "not-audio";
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
