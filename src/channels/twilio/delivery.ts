import type { Delivery } from "../channel.js";
import { explainCode } from "./codes.js";

const STATUSES = new Map<string, Delivery["status"]>([
  ["accepted", "accepted"],
  ["scheduled", "accepted"],
  ["queued", "accepted"],
  ["sending", "accepted"],
  ["sent", "sent"],
  ["partially_delivered", "sent"],
  ["delivered", "delivered"],
  ["read", "read"],
  ["undelivered", "failed"],
  ["failed", "failed"],
  ["canceled", "failed"],
]);

export function isOutboundStatus(status: string): boolean {
  return STATUSES.has(status);
}

/** Twilio's view of a message as ours. Whatever its status is called, a message with a sid has been accepted. */
export function toDelivery(
  message: { sid: string; status: string; errorCode?: number | null },
  hasPicture = false,
): Delivery {
  const status = STATUSES.get(message.status) ?? "accepted";
  if (status !== "failed") return { externalId: message.sid, status };
  const { retryable, ...problem } = explainCode(Number(message.errorCode), hasPicture);
  return { externalId: message.sid, status, problem: retryable ? { ...problem, retryable } : problem };
}
