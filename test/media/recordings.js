import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "../support/command.js";
import { needProgram } from "../support/needs.js";

/** 8-bit mono at 8 kHz. `statedSeconds` is what the header claims. */
export function silentWav(seconds, statedSeconds = seconds) {
  const numbers = (...values) => Buffer.from(new Uint32Array(values).buffer);
  const format = numbers(16, 0x0001_0001, 8000, 8000, 0x0008_0001);
  const size = statedSeconds * 8000;
  const parts = [
    "RIFF",
    numbers(36 + size),
    "WAVEfmt ",
    format,
    "data",
    numbers(size),
    Buffer.alloc(seconds * 8000, 128),
  ];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

/** Fifty empty frames a second, at 12.2 kbit/s. */
export function silentAmr(seconds) {
  const frame = Buffer.concat([Buffer.from([0x3c]), Buffer.alloc(31)]);
  return Buffer.concat([Buffer.from("#!AMR\n"), ...Array(seconds * 50).fill(frame)]);
}

/** Two and a half seconds of a tone, made by ffmpeg with these further arguments. */
export function record(context, ext, args = "") {
  const file = join(scratchFolder(context), `tone.${ext}`);
  const words = `-v error -f lavfi -i sine=duration=2.5 ${args}`.trim().split(" ");
  execFileSync(needProgram(context, ["ffmpeg"]), [...words, file]);
  return readFileSync(file);
}
