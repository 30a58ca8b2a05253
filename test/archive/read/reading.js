import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { crc32, deflateRawSync } from "node:zlib";
import { expect } from "vitest";
import { UserError } from "../../../src/errors.js";
import { openArchive } from "../../../src/voice/archive/read/open.js";
import { scratchFolder } from "../../support/command.js";

/** Reads an archive whole. */
export async function read(path, options = {}) {
  const archive = await openArchive(path, options);
  const messages = [...archive.messages];
  archive.close();
  expect(archive.count).toBe(messages.length);
  return {
    ...archive,
    messages,
    texts: messages.map(({ text }) => text),
    skipped: Object.fromEntries(archive.skipped),
  };
}

/** A folder that holds the given files, by their paths. */
export function folderOf(context, files) {
  const folder = scratchFolder(context);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** The file has no extension, so that only its content can tell its format. */
export function fileOf(context, content) {
  return join(folderOf(context, { archive: content }), "archive");
}

export function readContent(context, content, options) {
  return read(fileOf(context, content), options);
}

/** The message of the UserError that a read ends in. */
export async function refusal(reading) {
  const outcome = await reading.catch((error) => error);
  expect(outcome).toBeInstanceOf(UserError);
  return outcome.message;
}

/** A wall-clock time such as "2024-03-14T21:05", in the zone that the tests run in. */
export function local(time) {
  return new Date(time).getTime();
}

export function zipOf(files, { stored = false } = {}) {
  const words = (...values) => Buffer.from(Uint16Array.from(values).buffer);
  const longs = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  let body = Buffer.alloc(0);
  const directory = [];
  for (const [path, content] of Object.entries(files)) {
    const [name, bytes] = [Buffer.from(path), Buffer.from(content)];
    const packed = stored ? bytes : deflateRawSync(bytes);
    const sizes = longs(crc32(bytes), packed.length, bytes.length);
    const header = Buffer.concat([words(20, 0x800, stored ? 0 : 8, 0, 33), sizes, words(name.length, 0)]);
    directory.push(Buffer.concat([longs(0x02014b50), words(20), header, words(0, 0, 0), longs(0, body.length), name]));
    body = Buffer.concat([body, longs(0x04034b50), header, name, packed]);
  }
  const index = Buffer.concat(directory);
  const counts = words(0, 0, directory.length, directory.length);
  return Buffer.concat([body, index, longs(0x06054b50), counts, longs(index.length, body.length), words(0)]);
}
