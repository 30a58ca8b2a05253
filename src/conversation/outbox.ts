// The one way out. Everything here runs inside a transaction that has locked the friend.
import { randomBytes } from "node:crypto";
import { DAY } from "../clock.js";
import type { Micros } from "../models/ports.js";
import { fillPrompt } from "../prompts.js";
import { localOrigin } from "../settings/fields.js";
import type { Queries } from "../store/store.js";
import type { Address, Friend, Outgoing } from "../store/tables.js";
import type { Recipient, Service } from "./service.js";
import { plainPunctuation } from "./sms.js";
import { type BudgetTier, priceOfPicture, priceOfText, reserve } from "./spending.js";
import { isWelcome } from "./welcome.js";

export const PICTURE_LINK_LIFETIME = 7 * DAY;
/** After this long without a message, a friend is told again what they are talking to. */
const DISCLOSURE_LASTS = 30 * DAY;

export interface Draft {
  kind: Outgoing["kind"];
  text: string;
  pictureId?: number | null;
  turnId?: number | null;
  purse?: BudgetTier;
  expiresAt?: number;
}

/**
 * Queues a message behind whatever is waiting for this friend, preceded by the disclosure if they have not had it.
 * Gives undefined, and queues nothing, if they have opted out or are not let in, or the budget has no room.
 */
export async function enqueue(
  service: Service,
  tx: Queries,
  to: Recipient,
  draft: Draft,
): Promise<Outgoing | undefined> {
  if (to.friend.optedOut || (draft.kind !== "alert" && !isWelcome(service.settings, to.friend))) return undefined;
  const mustDisclose =
    draft.kind !== "disclosure" && draft.kind !== "alert" && !(await hasDisclosed(service, tx, to.friend));
  const drafts = mustDisclose ? [{ ...disclosure(service), turnId: draft.turnId }, draft] : [draft];
  const now = service.clock();
  const rows = drafts.map((each) => ({ ...asRow(service, to.address, each), changedAt: now, createdAt: now }));

  const charges = rows.map(({ friendId, turnId, ...row }) => ({
    kind: "texts" as const,
    amount: priceOf(service, to.address, row),
    friendId,
    turnId,
  }));
  const chargeIds = await reserve(service, tx, charges, draft.purse);
  if (!chargeIds) return undefined;

  let last: Outgoing | undefined;
  for (const [index, row] of rows.entries()) last = await tx.outbox.add({ ...row, chargeId: chargeIds[index] });
  await tx.jobs.schedule("deliver", to.friend.id, now);
  return last;
}

/** The words of prompts/notices/NAME.md: the service speaking for itself. */
export function notice(service: Service, name: string, values: object = {}): string {
  return fillPrompt(`notices/${name}`, { name: service.persona().profile.name, ...values });
}

export async function discloseAgain(service: Service, tx: Queries, friend: Friend, address: Address): Promise<void> {
  await enqueue(service, tx, { friend, address }, disclosure(service));
}

/** What the disclosure would add to the price of the next message. */
export async function priceOfDisclosure(
  service: Service,
  tx: Queries,
  { friend, address }: Recipient,
): Promise<Micros> {
  if (await hasDisclosed(service, tx, friend)) return 0;
  return priceOf(service, address, asRow(service, address, disclosure(service)));
}

/** Gives up on a row, and on the photo that was to follow it. Its money goes back unless it may have been sent. */
export async function withdraw(
  tx: Queries,
  row: Outgoing,
  outcome: { state: "failed" | "cancelled"; problem: string },
  now: number,
): Promise<void> {
  await tx.outbox.update(row.id, { ...outcome, changedAt: now });
  if (row.chargeId && row.state !== "unknown") await tx.ledger.settle(row.chargeId, 0);
  if (row.photoId) await tx.photos.move(row.photoId, ["wanted"], { state: "dropped", problem: outcome.problem });
}

/** Calls off the photos, tasks and messages that are on their way to a friend, or only those messages that `which` picks. */
export async function callOff(
  tx: Queries,
  friendId: number,
  problem: string,
  now: number,
  which: (row: Outgoing) => boolean = () => true,
): Promise<void> {
  await tx.photos.dropUnfinished(friendId, problem);
  await tx.tasks.dropOpen(friendId);
  for (const row of (await tx.outbox.unfinished(friendId)).filter(which)) {
    if (row.state === "queued") await withdraw(tx, row, { state: "cancelled", problem }, now);
    // It may have gone already. If it turns out not to have, it is not tried again.
    else await tx.outbox.update(row.id, { expiresAt: now });
  }
}

/** What the persona says or shows, as against the service's notices and the owner's own words. */
export function isInCharacter({ kind }: Outgoing): boolean {
  return kind === "reply" || kind === "photo" || kind === "link";
}

/** An address on the public listener. With no PUBLIC_URL it works on this machine only. */
export function publicLink({ settings: { publicUrl, host, port } }: Service, path: string): string {
  return (publicUrl ?? localOrigin(host, port)) + path;
}

export function pictureLink(service: Service, token: string): string {
  return publicLink(service, `/media/${token}.jpg`);
}

function hasDisclosed({ clock }: Service, tx: Queries, friend: Friend): Promise<boolean> {
  return tx.outbox.hasDisclosed(friend.id, clock() - DISCLOSURE_LASTS);
}

function disclosure(service: Service): Draft {
  return { kind: "disclosure", text: notice(service, "disclosure") };
}

function asRow(service: Service, address: Address, { kind, text, pictureId = null, turnId = null, expiresAt }: Draft) {
  const token = randomBytes(16).toString("hex");
  const words = address.medium === "sms" ? plainPunctuation(text) : text;
  return {
    token,
    friendId: address.friendId,
    addressId: address.id,
    state: "queued" as const,
    kind,
    text: kind === "link" ? `${words} ${pictureLink(service, token)}`.trim() : words,
    pictureId,
    turnId,
    expiresAt: expiresAt ?? null,
  };
}

function priceOf(service: Service, { medium }: Address, { kind, text }: Pick<Draft, "kind" | "text">): Micros {
  return kind === "photo" ? priceOfPicture(service, medium) : priceOfText(service, medium, text);
}
