import { randomBytes } from "node:crypto";
import { breakOff, sendJson } from "../http.js";

export function newSid(prefix) {
  return prefix + randomBytes(16).toString("hex");
}

export function hasCredentials({ accountSid, authToken }, request) {
  return request.headers.authorization === `Basic ${btoa(`${accountSid}:${authToken}`)}`;
}

export function refuse(response, status, code = 20000 + status) {
  sendJson(response, status, {
    code,
    message: `Twilio's own text for ${code}`,
    more_info: `https://www.twilio.com/docs/errors/${code}`,
    status,
  });
}

/** Answers as a hook's verdict says, and tells whether it did. */
export function failAsTold(response, verdict) {
  if (verdict?.status) refuse(response, verdict.status, verdict.code);
  else if (typeof verdict?.then === "number") refuse(response, verdict.then);
  else if (verdict?.then) breakOff(response, verdict.then);
  else return false;
  return true;
}

/** A message as the API shows it. Dates are RFC 2822, to the second, and counts are strings. */
export function toResource({ accountSid }, message, price = message.price) {
  const date = new Date(message.at).toUTCString().replace("GMT", "+0000");
  const isWaiting = ["accepted", "queued"].includes(message.status);
  return {
    sid: message.sid,
    account_sid: accountSid,
    api_version: "2010-04-01",
    direction: message.status === "received" ? "inbound" : "outbound-api",
    // A Messaging Service picks its sender only after accepting a message.
    from: message.status === "accepted" ? null : message.from,
    to: message.to,
    body: message.body,
    messaging_service_sid: message.messagingServiceSid ?? null,
    num_media: String(message.mediaUrls.length),
    num_segments: message.status === "accepted" ? "0" : String(Math.ceil(message.body.length / 153) || 1),
    status: message.status,
    error_code: message.errorCode ?? null,
    error_message: null,
    // Negative, and null until the message has been billed.
    price: price ? (-price).toFixed(5) : null,
    price_unit: "USD",
    date_created: date,
    date_updated: date,
    date_sent: isWaiting ? null : date,
    uri: `/2010-04-01/Accounts/${accountSid}/Messages/${message.sid}.json`,
  };
}
