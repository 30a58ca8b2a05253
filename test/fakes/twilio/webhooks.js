import { createHmac } from "node:crypto";
import { isLoopback } from "../http.js";
import { newSid } from "./api.js";

const STOP_WORDS = ["STOP", "STOPALL", "UNSUBSCRIBE", "CANCEL", "END", "QUIT", "REVOKE", "OPTOUT"];
const START_WORDS = ["START", "UNSTOP", "YES"];

/** Twilio's signature, from its published recipe and not from the SDK, so that each checks the other. */
export function sign(authToken, url, fields, hash = "sha1") {
  const hmac = createHmac(hash, authToken).update(url);
  for (const name of Object.keys(fields).sort()) {
    for (const value of [...new Set([fields[name]].flat())].sort()) hmac.update(name + value);
  }
  return hmac.digest("base64");
}

/** Twilio takes a friend's text in, whether or not its webhook then gets through. */
export function takeText(twilio, { from = "+14155550123", body = "", media = [], sid, to, at = Date.now() } = {}) {
  const isWhatsApp = from.startsWith("whatsapp:");
  sid ??= newSid(media.length > 0 ? "MM" : "SM");
  to ??= isWhatsApp ? `whatsapp:${twilio.number}` : twilio.number;
  const mediaUrls = media.map((file) => twilio.host(file, sid));
  const message = { sid, from, to, body, mediaUrls, mediaTypes: media.map(({ type }) => type), status: "received", at };
  twilio.received.push(message);
  const word = body.trim().toUpperCase();
  if (!isWhatsApp && STOP_WORDS.includes(word)) twilio.blocked.add(from);
  if (!isWhatsApp && START_WORDS.includes(word)) twilio.blocked.delete(from);
  return message;
}

/** A friend texts. Giving the `sid` of an earlier text repeats its webhook. An `extra` field set to undefined is left out. */
export async function postText(twilio, publicUrl, text = {}) {
  const { body = "", media = [], extra, via } = text;
  const message = twilio.received.find((earlier) => earlier.sid === text.sid) ?? takeText(twilio, text);
  const { sid } = message;
  const isWhatsApp = message.from.startsWith("whatsapp:");
  const attachments = message.mediaUrls.flatMap((url, index) => [
    [`MediaUrl${index}`, url],
    [`MediaContentType${index}`, media[index]?.type ?? "application/octet-stream"],
  ]);
  const fields = {
    ...commonFields(twilio, message),
    SmsMessageSid: sid,
    SmsStatus: "received",
    Body: body,
    NumSegments: "1",
    NumMedia: String(message.mediaUrls.length),
    ...Object.fromEntries(attachments),
    ...(isWhatsApp
      ? { ProfileName: "A friend", MessageType: "text" }
      : { FromCity: "", FromCountry: "US", ToCity: "" }),
    ...extra,
  };
  const path = "/twilio/messages";
  return { ...(await post(twilio, publicUrl + path, (via ?? publicUrl) + path, fields)), sid };
}

/** Reports on one of `twilio.sent` to its status callback. The message list shows the new status too. */
export function postReport(twilio, message, status, errorCode, via) {
  if (!message.statusCallback) throw new Error("This message was sent with no StatusCallback.");
  Object.assign(message, { status, errorCode });
  const fields = {
    ...commonFields(twilio, message),
    MessageStatus: status,
    SmsStatus: status,
    ErrorCode: errorCode?.toString(),
  };
  const target = via ? message.statusCallback.replace(/^.*?(?=\/twilio\/status)/, via) : message.statusCallback;
  return post(twilio, message.statusCallback, target, fields);
}

function commonFields({ accountSid }, { sid, from, to }) {
  return { MessageSid: sid, SmsSid: sid, AccountSid: accountSid, From: from, To: to, ApiVersion: "2010-04-01" };
}

async function post({ authToken }, signedUrl, target, allFields) {
  if (!isLoopback(target)) throw new Error(`${target} is not on this machine. Pass the listener's address as "via".`);
  const fields = Object.fromEntries(Object.entries(allFields).filter(([, value]) => value !== undefined));
  const response = await fetch(target, {
    method: "POST",
    headers: {
      "x-twilio-signature": sign(authToken, signedUrl, fields),
      "user-agent": "TwilioProxy/1.1",
      connection: "close",
    },
    body: new URLSearchParams(fields),
    redirect: "manual",
    signal: AbortSignal.timeout(15_000),
  });
  return { status: response.status, type: response.headers.get("content-type"), body: await response.text() };
}
