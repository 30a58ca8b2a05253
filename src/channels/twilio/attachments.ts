import { setTimeout as sleep } from "node:timers/promises";
import { Fault } from "../../errors.js";
import type { IncomingAttachment } from "../channel.js";
import { readUpTo } from "../download.js";
import type { TwilioSettings } from "./settings.js";

/** For the whole download, waits and redirects included. */
const DEADLINE_MS = 30_000;
/** The webhook can arrive before its media is ready. */
const NOT_READY_WAITS_MS = [1_000, 3_000];
const MAX_REDIRECTS = 3;
const REDIRECTS = [301, 302, 303, 307, 308];
/** Twilio's API, with or without an edge and a region. */
const TWILIO_ORIGIN = /^https:\/\/api(\.[a-z0-9-]+){0,2}\.twilio\.com$/;

/** SMIL is the layout of an MMS, not something that the friend attached. WhatsApp uses WebP only for stickers. */
export function attachmentAt(url: string, type: unknown, from: string): IncomingAttachment[] {
  if (type === "application/smil") return [];
  return [type === "image/webp" && from.startsWith("whatsapp:") ? { url, sentAs: "sticker" } : { url }];
}

export async function fetchAttachment(
  settings: TwilioSettings,
  mediaUrl: string,
  maxBytes: number,
  deadlineMs = DEADLINE_MS,
): Promise<Buffer | "too-large"> {
  const url = onApiOrigin(mediaUrl, settings.apiUrl);
  const headers = credentialsFor(url, settings);
  const signal = AbortSignal.timeout(deadlineMs);
  try {
    let response = await follow(url, headers, signal);
    for (const wait of NOT_READY_WAITS_MS) {
      if (response.status !== 404) break;
      await response.body?.cancel();
      await sleep(wait, undefined, { signal });
      response = await follow(url, headers, signal);
    }
    if (response.ok) return await readUpTo(maxBytes, response);
    await response.body?.cancel();
    throw refused(response.status);
  } catch (error) {
    if (error instanceof Fault) throw error;
    const what = signal.aborted ? "took too long to download" : "could not be downloaded";
    throw new Fault(`An attachment ${what}. If this lasts, check the network, and TWILIO_API_URL if it is set.`, {
      retryable: true,
    });
  }
}

/** Where a MediaUrl is fetched from. Throws for a link that is neither ours nor on Twilio's own API. */
export function onApiOrigin(mediaUrl: string, apiUrl: string): URL {
  const { origin } = new URL(apiUrl);
  const given = URL.canParse(mediaUrl) ? new URL(mediaUrl) : undefined;
  if (!given?.protocol.startsWith("http") || (given.origin !== origin && !TWILIO_ORIGIN.test(given.origin))) {
    throw new Fault("An attachment's link is not on Twilio's API, so it was not fetched. Check TWILIO_API_URL.", {
      retryable: false,
    });
  }
  return new URL(origin + given.pathname + given.search);
}

function credentialsFor({ pathname }: URL, { accountSid, authToken }: TwilioSettings): Record<string, string> {
  // An escaped slash or dot could be read by the server as a way out of our account's path.
  if (!pathname.startsWith(`/2010-04-01/Accounts/${accountSid}/`) || pathname.includes("%")) return {};
  return { Authorization: `Basic ${Buffer.from(`${accountSid}:${authToken}`).toString("base64")}` };
}

/** Twilio redirects to hosts whose names keep changing. Any of them is followed, and none gets the credentials. */
async function follow(
  url: URL,
  headers: Record<string, string>,
  signal: AbortSignal,
  redirectsLeft = MAX_REDIRECTS,
): Promise<Response> {
  const response = await fetch(url, { headers, signal, redirect: "manual" });
  const location = response.headers.get("location");
  if (!REDIRECTS.includes(response.status) || !location) return response;
  await response.body?.cancel();
  if (redirectsLeft === 0) {
    throw new Fault(`An attachment's link redirected more than ${MAX_REDIRECTS} times. Check TWILIO_API_URL.`, {
      retryable: false,
    });
  }
  return follow(new URL(location, url), {}, signal, redirectsLeft - 1);
}

function refused(status: number): Fault {
  const retryable = status >= 500 || status === 429 || status === 408;
  const fix =
    status === 401 || status === 403
      ? "Check TWILIO_ACCOUNT_SID and TWILIO_AUTH_TOKEN."
      : retryable
        ? "If this lasts, check status.twilio.com."
        : "The friend needs to send it again.";
  return new Fault(`Twilio did not hand over an attachment (HTTP ${status}). ${fix}`, { retryable });
}
