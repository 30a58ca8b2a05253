import { fileTypeFromBuffer } from "file-type";
import type { SpeechRequest } from "../models/ports.js";

interface AudioFormat {
  /** ffmpeg's name for the container. */
  demuxer: string;
  /** The type under which its header can be read without ffmpeg. */
  headerType?: string;
  /** How to upload it, if the speech model takes it as it is. */
  upload?: SpeechRequest["format"];
}

function uploadable(demuxer: string, ext: string, mime: string): AudioFormat {
  return { demuxer, headerType: mime, upload: { ext, mime } };
}

const OGG = uploadable("ogg", "ogg", "audio/ogg");
const M4A = uploadable("mov", "m4a", "audio/mp4");
const THREE_GP: AudioFormat = { demuxer: "mov", headerType: "audio/mp4" };

/** By the extension that file-type gives. */
const FORMATS: Record<string, AudioFormat> = {
  ogg: OGG,
  oga: OGG,
  opus: OGG,
  m4a: M4A,
  mp4: M4A,
  mp3: uploadable("mp3", "mp3", "audio/mpeg"),
  wav: uploadable("wav", "wav", "audio/wav"),
  flac: uploadable("flac", "flac", "audio/flac"),
  webm: uploadable("matroska", "webm", "audio/webm"),
  "3gp": THREE_GP,
  "3g2": THREE_GP,
  amr: { demuxer: "amr" },
  caf: { demuxer: "caf" },
  aac: { demuxer: "aac" },
};

export interface Recording extends AudioFormat {
  /** What the header says, where it says anything. */
  stated: { seconds?: number; bitsPerSecond?: number; lossless?: boolean };
}

/** A recording's format, or undefined for anything that is not sound alone. */
export async function inspectAudio(bytes: Buffer): Promise<Recording | undefined> {
  // file-type does not know CAF, which is what an iPhone records in.
  const isCaf = bytes.toString("latin1", 0, 6) === "caff\0\x01";
  const format = FORMATS[isCaf ? "caf" : ((await fileTypeFromBuffer(bytes).catch(() => undefined))?.ext ?? "")];
  if (!format?.headerType) return format && { ...format, stated: {} };

  const { parseBuffer } = await import("music-metadata");
  const header = await parseBuffer(bytes, { mimeType: format.headerType }, { duration: true, skipCovers: true }).catch(
    () => undefined,
  );
  if (!header?.format.hasAudio || header.format.hasVideo) return undefined;
  const { duration, bitrate, lossless } = header.format;
  return { ...format, stated: { seconds: duration, bitsPerSecond: bitrate, lossless } };
}
