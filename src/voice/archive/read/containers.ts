import { opendir, stat } from "node:fs/promises";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { UserError } from "../../../errors.js";
import { damaged, problem } from "./problems.js";
import { fileSource, type Source } from "./source.js";

/** Past this, a folder is more likely a whole disk than an export. */
const MOST_FILES = 200_000;

function tooManyFiles(path: string): Error {
  const limit = MOST_FILES.toLocaleString("en");
  return problem(path, `holds more than ${limit} files, which is the limit. Give the path of its messages folder.`);
}

/** Every file in a folder, at any depth, in a fixed order. Links are not followed. */
export async function* filesIn(root: string): AsyncGenerator<Source> {
  const folders = [root];
  const files: string[] = [];
  for (const folder of folders) {
    for await (const entry of await opendir(folder, { bufferSize: 512 })) {
      if (entry.isDirectory()) folders.push(join(folder, entry.name));
      else if (entry.isFile()) files.push(join(folder, entry.name));
      if (files.length + folders.length > MOST_FILES) throw tooManyFiles(root);
    }
  }
  for (const path of files.sort()) yield fileSource(path, (await stat(path)).size);
}

/** Lends the files in a zip. None is unpacked to disk or held in memory whole. */
export async function withZip<T>(path: string, use: (files: AsyncIterable<Source>) => Promise<T>): Promise<T> {
  const zip = await yauzl.openPromise(path, { autoClose: false }).catch((error) => {
    throw zipError(path, error);
  });
  try {
    if (zip.entryCount > MOST_FILES) throw tooManyFiles(path);
    return await use(filesInZip(path, zip));
  } finally {
    zip.close();
  }
}

async function* filesInZip(path: string, zip: ZipFile): AsyncGenerator<Source> {
  try {
    for await (const entry of zip.eachEntry()) {
      if (entry.fileName.endsWith("/")) continue;
      if (entry.isEncrypted()) throw problem(path, "is protected by a password. Unzip it, and give the folder's path.");
      const name = `${path}/${entry.fileName}`;
      yield { name, size: entry.uncompressedSize, bytes: () => unpack(name, zip, entry) };
    }
  } catch (error) {
    throw zipError(path, error);
  }
}

async function* unpack(name: string, zip: ZipFile, entry: Entry): AsyncGenerator<Buffer> {
  let checksum = 0;
  try {
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
  } catch (error) {
    throw zipError(name, error);
  }
  if (checksum !== entry.crc32) throw damaged(name, "its checksum is wrong");
}

function zipError(name: string, error: unknown): unknown {
  if (error instanceof UserError || !(error instanceof Error) || "syscall" in error) return error;
  if (!error.message.startsWith("unsupported compression")) return damaged(name, `zip: ${error.message}`);
  return problem(name, "is compressed in a way that cannot be read. Unzip it, and give the folder's path.");
}
