import { randomUUID } from "node:crypto";
import { HOUR } from "../clock.js";
import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import type { Friend } from "../store/tables.js";
import { nameForOwner } from "./naming.js";

const CALLS_AN_HOUR = 3;
/** Enough for the owner's alert, the friend's notice and a disclosure. */
const TEXTS_TO_CALL_OWNER = 4;

/** Alerts the owner that a friend wants them, and gives the words that tell the friend just what was done. */
export async function callOwner(
  service: Uses<"outbox" | "alerts" | "budget" | "channels" | "clock">,
  tx: Queries,
  friend: Friend,
): Promise<string | undefined> {
  const { outbox, alerts, budget, channels } = service;
  const now = service.clock();
  if ((await tx.friends.usedSince(friend.id, "wanted", now - HOUR)) >= CALLS_AN_HOUR) return undefined;
  await tx.friends.addUse({ friendId: friend.id, kind: "wanted", count: 1, at: now });
  // By the alerts and not by their texts, or one who kept asking would put off the next alert for ever.
  const already = (await tx.alerts.about(friend.id, now - HOUR)).some(({ kind }) => kind === "wanted");
  if (already) return outbox.notice(friend, "owner-called", { already });

  const text = `${nameForOwner(service, friend)} wants to hear from the real you.`;
  await alerts.raise(tx, { kind: "wanted", key: randomUUID(), friendId: friend.id, text });
  const price = channels.owner ? TEXTS_TO_CALL_OWNER * channels.policy(channels.owner).price({ text: "ok" }) : 0;
  const isAffordable = price === 0 || (await budget.spentToday(tx)) + price <= budget.limitOf("kept-back");
  return outbox.notice(friend, "owner-called", { texted: isAffordable && (await alerts.reachOwner(tx)) });
}
