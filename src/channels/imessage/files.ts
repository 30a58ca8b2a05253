// Attachments are files on the Mac, both ways.

import { mkdtemp, readFile, realpath, rm, stat, writeFile } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { Fault } from "../../errors.js";
import type { Imsg } from "./child.js";
import { pagesAfter } from "./rows.js";

export async function readAttachment(imsg: Imsg, url: string, maxBytes: number): Promise<Buffer | "too-large"> {
  const { id, guid, index, path } = JSON.parse(url) as { id: number; guid: string; index: number; path: string };
  const found = await readIfThere(path, maxBytes);
  if (found) return found;
  // Messages may not have downloaded it when its row came.
  for await (const [again] of pagesAfter(imsg, id - 1, 1)) {
    const late = again?.guid === guid && (await readIfThere(again.attachments?.[index]?.original_path ?? "", maxBytes));
    if (late) return late;
    break;
  }
  throw new Fault("Messages has not downloaded an attachment, or Node lacks Full Disk Access.", { retryable: true });
}

async function readIfThere(given: string, maxBytes: number): Promise<Buffer | "too-large" | undefined> {
  const path = given.replace(/^~(?=\/)/, homedir());
  const file = await stat(path).catch(() => undefined);
  if (!file?.isFile() || file.size === 0) return undefined;
  return file.size > maxBytes ? "too-large" : readFile(path).catch(() => undefined);
}

/** imsg takes its own copy, and refuses a path with a symbolic link in it. */
export async function withFile<Result>(jpeg: Buffer, use: (path: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(join(await realpath(tmpdir()), "understudy-"));
  try {
    await writeFile(join(folder, "photo.jpg"), jpeg, { mode: 0o600 });
    return await use(join(folder, "photo.jpg"));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
