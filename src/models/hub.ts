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
  /** If we know it, the hub's word is not taken. */
  sha256?: string;
}

export interface Watching {
  onProgress?(bytes: number, total: number): void;
  signal?: AbortSignal;
}

/** How many times a download that breaks after making progress is resumed. */
const RECONNECTS = 20;
const MOST_REDIRECTS = 10;
const IDLE_TIMEOUT = 60 * SECOND;
const dispatcher = new EnvHttpProxyAgent({ headersTimeout: IDLE_TIMEOUT, bodyTimeout: IDLE_TIMEOUT });

export async function listFiles(hub: HubSettings, repository: string, revision: string, signal?: AbortSignal) {
  const url = `${hub.url}/api/models/${repository}/tree/${encodeURIComponent(revision)}?recursive=true`;
  const listing = await (await ask(hub, repository, url, { signal })).json().catch(() => undefined);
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

/**
 * The checksum is on the hub's last redirect, so they are followed one at a time: a renamed repository's comes before it, and
 * the storage after it has an `etag` that looks like a SHA-256 and is not. A small file's size comes only with the file.
 */
async function describeFile(hub: HubSettings, file: HubFile, signal?: AbortSignal) {
  let url = urlOf(hub, file);
  let [checksum, size]: [string | undefined, number] = [undefined, 0];
  for (let hops = 0; hops <= MOST_REDIRECTS && !(checksum && size); hops++) {
    const { headers, ok } = await ask(hub, file.repository, url, { method: "HEAD", redirect: "manual", signal });
    const own = ok && (isOnHub(hub, url) || headers.has("x-repo-commit")) ? headers.get("etag") : null;
    checksum ??= /\b(?:[\da-f]{64}|[\da-f]{40})\b/.exec(headers.get("x-linked-etag") ?? own ?? "")?.[0];
    size ||= Number(headers.get("x-linked-size") ?? (ok && headers.get("content-length")));
    const next = URL.parse(headers.get("location") ?? "", url);
    if (ok || !next) break;
    url = next.href;
  }
  if (file.sha256 && checksum && checksum !== file.sha256)
    throw new UserError(
      `${hub.url} offers another ${file.path} than the one that Understudy expects: its checksum is wrong. Check HF_ENDPOINT.`,
    );
  checksum ??= file.sha256;
  if (!checksum || !(size > 0))
    throw new UserError(`${hub.url} gives no size and checksum for ${file.path}. Check HF_ENDPOINT.`);
  return { size, checksum };
}

async function fetchRest(
  hub: HubSettings,
  file: HubFile,
  partial: string,
  { from, size }: { from: number; size: number },
  { onProgress, signal }: Watching,
): Promise<void> {
  const headers = from > 0 ? { range: `bytes=${from}-` } : undefined;
  const response = await ask(hub, file.repository, urlOf(hub, file), { headers, signal });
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

function urlOf(hub: HubSettings, { repository, revision, path }: HubFile): string {
  return `${hub.url}/${repository}/resolve/${[revision, ...path.split("/")].map(encodeURIComponent).join("/")}`;
}

function isOnHub(hub: HubSettings, url: string): boolean {
  return URL.parse(url)?.origin === URL.parse(hub.url)?.origin;
}

/** The token is for the hub alone. `fetch` too leaves it behind when it follows a redirect to another host. */
async function ask(hub: HubSettings, repository: string, url: string, init: RequestInit): Promise<Response> {
  const headers = {
    "accept-encoding": "identity",
    ...(hub.token && isOnHub(hub, url) && { authorization: `Bearer ${hub.token}` }),
    ...init.headers,
  };
  const response = await fetch(url, { ...init, headers, dispatcher }).catch((error) => {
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
