// Inputs that are far larger than the memory which the program is given.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { constants, crc32, deflateRawSync } from "node:zlib";
import sharp from "sharp";
import { zipOf } from "../archive/read/reading.js";
import { MAIN, scratchFolder } from "../support/command.js";

export const MB = 2 ** 20;
export const MEMORY_CAP = 590 * MB;
export const HUGE = 3000 * MB;

/** The cap is on top of this, since Node 24 reserves over 500 MB before it runs anything, and never touches most of it. */
function kilobytesOfEmptyNode() {
  if (process.platform !== "linux") return 0;
  const status = execFileSync(process.execPath, ["-p", 'fs.readFileSync("/proc/self/status", "utf8")']);
  return Number(/VmData:\s*(\d+)/.exec(status)[1]);
}

/** A program that runs `script` under the cap. Linux counts all writable memory: the heap, buffers and native code's. */
export function capped(context, script = MAIN) {
  const path = join(scratchFolder(context), "capped");
  const kilobytes = kilobytesOfEmptyNode() + MEMORY_CAP / 1024;
  const lines = ["#!/bin/sh", `ulimit -d ${kilobytes}`, `exec "${process.execPath}" "${script}" "$@"`];
  writeFileSync(path, lines.join("\n"), { mode: 0o755 });
  return path;
}

/** A stream of `head` and then HUGE letters, whose `taken` says how many bytes of those its reader came for. */
export function flood(head = "") {
  const piece = Buffer.alloc(MB / 4, "a");
  const stream = Readable.from(pieces(), { objectMode: false });
  function* pieces() {
    yield Buffer.from(head);
    for (; stream.taken < HUGE; stream.taken += piece.length) yield piece;
  }
  return Object.assign(stream, { taken: 0 });
}

/** Posts the beginning of a body and never the rest, so only an early refusal answers it. Gives `{ status, error }`. */
export async function postBeginning(url, headers, beginning) {
  const posting = request(url, { method: "POST", headers }).on("error", () => {});
  posting.write(beginning);
  const [response] = await once(posting, "response");
  const body = JSON.parse(await text(response));
  posting.destroy();
  return { status: response.statusCode, ...body };
}

/** A few megabytes of raw deflate that unpack to `head` and then HUGE letters. */
export function deflateBomb(head) {
  const block = (bytes) => deflateRawSync(bytes, { finishFlush: constants.Z_FULL_FLUSH });
  return Buffer.concat([block(head), ...Array(HUGE / MB).fill(block(Buffer.alloc(MB, "a"))), deflateRawSync("")]);
}

export function zipBomb(name, head) {
  const zip = zipOf({ [name]: deflateBomb(head) }, { stored: true });
  const entry = zip.lastIndexOf("PK\x01\x02", undefined, "latin1");
  zip.writeUInt16LE(8, entry + 10); // Deflated after all,
  zip.writeUInt32LE(HUGE + Buffer.byteLength(head), entry + 24); // to this size.
  return zip;
}

/** Small files whose headers say 16,000 by 16,000 pixels, in the forms that have to be decoded whole. */
export async function pixelBombs() {
  const plain = () => sharp({ create: { width: 64, height: 64, channels: 3, background: "teal" } });
  const jpeg = await plain().jpeg({ progressive: true }).toBuffer();
  const frame = jpeg.indexOf(Buffer.from([0xff, 0xc2]));
  for (const offset of [5, 7]) jpeg.writeUInt16BE(16_000, frame + offset);
  const png = await plain().png({ progressive: true }).toBuffer();
  for (const offset of [16, 20]) png.writeUInt32BE(16_000, offset);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  return [jpeg, png];
}
