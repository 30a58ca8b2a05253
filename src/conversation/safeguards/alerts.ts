import { HOUR, localDay } from "../../clock.js";
import type { Queries } from "../../store/store.js";
import type { Alert, Friend } from "../../store/tables.js";
import type { Service } from "../service.js";
import { plainPunctuation } from "../sms.js";

export type NewAlert = Pick<Alert, "kind" | "key" | "text"> & { friendId?: number };

/** Tells the owner, once for each key: in the console, in the log, and by a text that the alert job sends. */
export async function raiseAlert(service: Service, tx: Queries, alert: NewAlert): Promise<void> {
  const now = service.clock();
  const text = plainPunctuation(`Understudy: ${alert.text}`);
  const id = await tx.alerts.add({ ...alert, text, createdAt: now });
  if (id === undefined) return;
  // Who is in trouble is not for a log.
  service.log.warn({ friend: alert.friendId }, alert.friendId ? `Alert for the owner: ${alert.kind}.` : alert.text);
  if (alert.kind !== "bot" && canTextOwner(service)) await tx.jobs.schedule("alert", id, now);
}

/** In the last hour. If this went by a friend's texts, one who kept asking would put off the next alert for ever. */
export async function hasAlertedLately(
  service: Service,
  tx: Queries,
  friend: Friend,
  kind: Alert["kind"],
): Promise<boolean> {
  const since = service.clock() - HOUR;
  for await (const alerts of tx.records.batches("alerts", friend.id)) {
    if (alerts.some((alert) => alert.kind === kind && alert.createdAt > since)) return true;
  }
  return false;
}

export function canTextOwner({ settings }: Service): boolean {
  return Boolean(settings.ownerNumber && settings.twilio);
}

/** A fault that only the owner can put right, raised once a day. */
export function faultAlert(service: Service, text: string): NewAlert {
  return { kind: "fault", key: `fault ${localDay(service.clock(), service.persona().profile.timezone)} ${text}`, text };
}

export async function alertOfFault(service: Service, text: string): Promise<void> {
  await service.store.transaction((tx) => raiseAlert(service, tx, faultAlert(service, text)));
}

/** How a friend is named to the owner. Not by their nickname, which they could set to "Mum". */
export function nameForOwner({ name, handle }: Friend): string {
  if (handle.startsWith("browser:")) return name ?? "Someone on the browser phone";
  return name ? `${name} (${handle})` : handle;
}
