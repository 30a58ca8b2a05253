import { isLoopback, sendJson } from "../http.js";
import { failAsTold, newSid, refuse, toResource } from "./api.js";

const ADDRESS = /^((whatsapp:|rcs:)?\+[1-9]\d{6,14}|whatsapp:[A-Z]{2}\.[\w.]+)$/;
const WHATSAPP_SANDBOX = "whatsapp:+14155238886";

export async function createMessage(twilio, { bytes, headers }, response) {
  const isForm = headers["content-type"]?.startsWith("application/x-www-form-urlencoded");
  const form = new URLSearchParams(isForm ? bytes.toString() : "");
  const attempt = {
    to: form.get("To") ?? undefined,
    from: form.get("From") ?? undefined,
    body: form.get("Body") ?? "",
    mediaUrls: form.getAll("MediaUrl"),
    statusCallback: form.get("StatusCallback") ?? undefined,
    messagingServiceSid: form.get("MessagingServiceSid") ?? undefined,
    validityPeriod: Number(form.get("ValidityPeriod") ?? 36_000),
    at: Date.now(),
  };
  twilio.attempts.push(attempt);
  const code = errorCode(twilio, attempt);
  const verdict = code ? { status: 400, code } : await twilio.onSend?.(attempt);
  if (verdict?.status) attempt.refused = verdict.code;
  if (verdict?.status || verdict?.accept === false) return failAsTold(response, verdict) || refuse(response, 500);

  const message = {
    ...attempt,
    sid: newSid(attempt.mediaUrls.length > 0 ? "MM" : "SM"),
    from: attempt.from ?? twilio.number,
    status: attempt.messagingServiceSid ? "accepted" : "queued",
    media: await Promise.all(attempt.mediaUrls.map(fetchMedia)),
    at: Date.now(),
  };
  twilio.sent.push(message);
  if (!failAsTold(response, verdict)) sendJson(response, 201, toResource(twilio, message));
}

function errorCode(twilio, { to, from, body, mediaUrls, statusCallback, messagingServiceSid, validityPeriod }) {
  const isWhatsApp = (address) => address.startsWith("whatsapp:");
  const ours = [
    twilio.number,
    `whatsapp:${twilio.number}`,
    WHATSAPP_SANDBOX,
    ...twilio.received.map((message) => message.to),
  ];
  if (!to) return 21604;
  if (!ADDRESS.test(to)) return 21211;
  if (!from && !messagingServiceSid) return 21603;
  if (messagingServiceSid && !/^MG[0-9a-f]{32}$/i.test(messagingServiceSid)) return 21701;
  if (from && !ADDRESS.test(from)) return 21212;
  if (from && !ours.includes(from)) return 21606;
  if (from && isWhatsApp(from) !== isWhatsApp(to)) return 21910;
  if (!body && mediaUrls.length === 0) return 21619;
  if (body.length > 1600) return 21617;
  if (mediaUrls.length > 10) return 21623;
  if (!mediaUrls.every(isWebUrl)) return 21620;
  if (statusCallback && !(isWebUrl(statusCallback) && /^[^_]+\.[^_]+$/.test(new URL(statusCallback).hostname)))
    return 21609;
  if (!Number.isInteger(validityPeriod) || validityPeriod < 1 || validityPeriod > 36_000) return 21626;
  if (twilio.blocked.has(to)) return 21610;
}

function isWebUrl(text) {
  return /^https?:\/\/\S+$/.test(text) && URL.canParse(text);
}

/**
 * Twilio asks for each picture with HEAD and with GET. Gives `{ status, type, length, bytes }` of the GET, and both in
 * `head` and `get`. The status is 0 for a link that is dead or not on this machine.
 */
async function fetchMedia(url) {
  async function ask(method) {
    const unreachable = { status: 0, type: null, length: 0, bytes: Buffer.alloc(0) };
    if (!isLoopback(url)) return unreachable;
    try {
      const answer = await fetch(url, { method, redirect: "manual", signal: AbortSignal.timeout(5_000) });
      const { status, headers } = answer;
      return {
        status,
        type: headers.get("content-type"),
        length: Number(headers.get("content-length")),
        bytes: Buffer.from(await answer.arrayBuffer()),
      };
    } catch {
      return unreachable;
    }
  }
  const head = await ask("HEAD");
  const get = await ask("GET");
  return { ...get, head, get };
}
