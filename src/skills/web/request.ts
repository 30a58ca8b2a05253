// One HTTP request: under the address rule, capped in bytes and time, and following no redirect.
import { lookup } from "node:dns";
import type { LookupFunction } from "node:net";
import { Agent, fetch, type Response } from "undici";
import { readUpTo } from "../../channels/download.js";
import { SearchError } from "../api/search-error.js";
import { isPublicAddress } from "./address-rule.js";

/** Counted after decompression. */
const MAX_BYTES = 4 * 1024 * 1024;
const READABLE_TYPES = /^$|^text\/|json|xml/i;

export interface HttpResponse {
  status: number;
  headers: Response["headers"];
  /** Empty unless the status is a success, or `readsErrors` is set. */
  bytes: Buffer;
}

interface RequestOptions {
  /** What to call the other side in an error. */
  name: string;
  headers: Record<string, string>;
  mayBeLocal: boolean;
  readsErrors?: boolean;
  timeoutMs: number;
}

export function notPublic(name: string): SearchError {
  return new SearchError(
    "unreadable",
    `${name} is not a public web address. TRUSTED_PAGE_ORIGINS can allow a local one.`,
  );
}

export async function request(url: URL, options: RequestOptions): Promise<HttpResponse> {
  const { name, headers, mayBeLocal, readsErrors, timeoutMs } = options;
  const dispatcher = new Agent({ connect: mayBeLocal ? {} : { lookup: publicOnly(name) } });
  const signal = AbortSignal.timeout(Math.max(1, Math.ceil(timeoutMs)));
  try {
    const response = await fetch(url, { headers, dispatcher, signal, redirect: "manual" });
    let bytes: Buffer = Buffer.alloc(0);
    if (response.ok) bytes = await readBody(response, name);
    else if (readsErrors) bytes = await readBody(response, name).catch(() => bytes);
    return { status: response.status, headers: response.headers, bytes };
  } catch (error) {
    const cause = (error instanceof Error && error.cause) || error;
    if (cause instanceof SearchError) throw cause;
    if (signal.aborted) throw new SearchError("unreachable", `${name} took too long to answer.`);
    const code = (cause as NodeJS.ErrnoException).code;
    throw new SearchError("unreachable", `${name} cannot be reached${code ? ` (${code})` : ""}.`, 0);
  } finally {
    await dispatcher.destroy();
  }
}

/** The socket gets the very addresses that were checked, which prevents DNS rebinding. */
function publicOnly(name: string): LookupFunction {
  return (hostname, options, done) =>
    lookup(hostname, { ...options, all: true }, (error, addresses) => {
      const allowed = error ? [] : addresses.filter(({ address }) => isPublicAddress(address));
      if (!allowed[0]) done(error ?? notPublic(name), []);
      else if (options.all) done(null, allowed);
      else done(null, allowed[0].address, allowed[0].family);
    });
}

async function readBody(response: Response, name: string): Promise<Buffer> {
  if (!READABLE_TYPES.test(response.headers.get("content-type") ?? "")) {
    throw new SearchError("unreadable", `${name} sent a file, not a page.`);
  }
  const bytes = await readUpTo(MAX_BYTES, response);
  if (bytes === "too-large") throw new SearchError("unreadable", `${name} sent more than ${MAX_BYTES / 2 ** 20} MB.`);
  return bytes;
}
