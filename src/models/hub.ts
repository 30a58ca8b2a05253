// Fetches files from a Hugging Face hub: resumed where they broke off, and checked before they take their name.

import { createHash } from "node:crypto";
import { constants, createReadStream, existsSync } from "node:fs";
import { mkdir, open, rename, rm, stat, statfs } from "node:fs/promises";
import { dirname } from "node:path";
import { EnvHttpProxyAgent, fetch, type RequestInit, type Response } from "undici";
import { z } from "zod";
import { SECOND } from "../clock.js";
import { describeError, UserError } from "../errors.js";
import { showBytes } from "../text/counted.js";
import type { HubSettings } from "./ports.js";

interface HubFile {
  /** As `owner/name`. */
  repository: string;
  revision: string;
  path: string;
}

export interface Watching {
  onProgress?(bytes: number, total: number): void;
  signal?: AbortSignal;
}

/** How many times a download that breaks after making progress is resumed. */
const RECONNECTS = 20;
const IDLE_TIMEOUT = 60 * SECOND;
const dispatcher = new EnvHttpProxyAgent({ headersTimeout: IDLE_TIMEOUT, bodyTimeout: IDLE_TIMEOUT });

export async function listFiles(hub: HubSettings, repository: string, revision: string, signal?: AbortSignal) {
  const path = `api/models/${repository}/tree/${encodeURIComponent(revision)}?recursive=true`;
  const listing = await (await ask(hub, repository, path, { signal })).json().catch(() => undefined);
  const { data } = z.array(z.object({ path: z.string(), size: z.number().catch(0) })).safeParse(listing);
  if (!data) throw new UserError(`${hub.url} sent no list of files. Check HF_ENDPOINT.`);
  return data;
}

export async function fetchFile(hub: HubSettings, file: HubFile, target: string, watching: Watching = {}) {
  const { size, checksum } = await describeFile(hub, file, watching.signal);
  // Named by its checksum, so that the rest of one version never follows the start of another.
  const partial = `${target}.${checksum.slice(0, 12)}.partial`;
  const held = async (): Promise<number> => (await stat(partial).catch(() => undefined))?.size ?? 0;
  await mkdir(dirname(target), { recursive: true, mode: 0o700 });
  const { bavail, bsize } = await statfs(dirname(target));
  if (bavail * bsize < size - (await held()))
    throw new UserError(`${dirname(target)} has no room for ${showBytes(size)}. Free some, or set MODEL_DIR.`);

  for (let tries = 0, from = await held(); from < size; tries++) {
    const broke = await fetchRest(hub, file, partial, { from, size }, watching).catch((error: unknown) => error);
    watching.signal?.throwIfAborted();
    // Another process has finished the same download.
    if (existsSync(target)) return;
    if (broke instanceof UserError) throw broke;
    const before = from;
    from = await held();
    if (from < size && (from === before || tries === RECONNECTS)) {
      throw new UserError(
        `The download of ${file.path} broke off at ${showBytes(from)}${broke ? ` (${causeOf(broke)})` : ""}. Try again to go on from there.`,
      );
    }
  }
  try {
    if ((await checksumOf(partial, checksum.length)) === checksum) return await rename(partial, target);
  } catch (error) {
    if (existsSync(target)) return;
    throw error;
  }
  await rm(partial, { force: true });
  throw new UserError(`${file.path} arrived damaged: its checksum is wrong. It has been deleted, so try again.`);
}

/** The hub answers for a large file with a redirect to its storage, and the redirect carries the size and checksum. */
async function describeFile(hub: HubSettings, file: HubFile, signal?: AbortSignal) {
  const head = (redirect: RequestInit["redirect"]) =>
    ask(hub, file.repository, pathOf(file), { method: "HEAD", redirect, signal });
  let { headers, ok } = await head("manual");
  if (!ok && !headers.has("x-linked-size")) ({ headers } = await head("follow"));
  const size = Number(headers.get("x-linked-size") ?? headers.get("content-length"));
  const checksum = /\b(?:[\da-f]{64}|[\da-f]{40})\b/.exec(headers.get("x-linked-etag") ?? headers.get("etag") ?? "");
  if (!checksum || !(size > 0))
    throw new UserError(`${hub.url} gives no size and checksum for ${file.path}. Check HF_ENDPOINT.`);
  return { size, checksum: checksum[0] };
}

async function fetchRest(
  hub: HubSettings,
  file: HubFile,
  partial: string,
  { from, size }: { from: number; size: number },
  { onProgress, signal }: Watching,
): Promise<void> {
  const headers = from > 0 ? { range: `bytes=${from}-` } : undefined;
  const response = await ask(hub, file.repository, pathOf(file), { headers, signal });
  let position = response.status === 206 ? from : 0;
  // Written by position, so that two processes that fetch it at once write the same bytes to the same places.
  const handle = await open(partial, constants.O_WRONLY | constants.O_CREAT, 0o600);
  try {
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      if (position + chunk.length > size) throw new UserError(`${hub.url} sent more of ${file.path} than there is.`);
      position += (await handle.write(chunk, 0, chunk.length, position)).bytesWritten;
      onProgress?.(position, size);
    }
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/** Large files go by SHA-256, and small ones by their name in git. */
async function checksumOf(path: string, digits: number): Promise<string> {
  const hash = digits === 64 ? createHash("sha256") : createHash("sha1").update(`blob ${(await stat(path)).size}\0`);
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(chunk);
  return hash.digest("hex");
}

function pathOf({ repository, revision, path }: HubFile): string {
  return `${repository}/resolve/${[revision, ...path.split("/")].map(encodeURIComponent).join("/")}`;
}

/** `fetch` leaves the token behind when it follows a redirect to another host. */
async function ask(hub: HubSettings, repository: string, path: string, init: RequestInit): Promise<Response> {
  const headers = {
    "accept-encoding": "identity",
    ...(hub.token && { authorization: `Bearer ${hub.token}` }),
    ...init.headers,
  };
  const response = await fetch(`${hub.url}/${path}`, { ...init, headers, dispatcher }).catch((error) => {
    init.signal?.throwIfAborted();
    throw new UserError(`${hub.url} cannot be reached (${causeOf(error)}). Check the connection, or HF_ENDPOINT.`);
  });
  if (response.status < 400) return response;
  await response.body?.cancel();
  const fix = [401, 403, 404].includes(response.status)
    ? "Check the name, and set HF_TOKEN if the model is gated or private."
    : "Try again later.";
  throw new UserError(`${hub.url} answered ${response.status} for ${repository}. ${fix}`);
}

function causeOf(error: unknown): string {
  return describeError(error instanceof Error && error.cause ? error.cause : error);
}
