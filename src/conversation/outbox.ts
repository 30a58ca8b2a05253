// The one way out. Everything here runs inside a transaction that has locked the friend.
import { randomBytes } from "node:crypto";
import { DAY } from "../clock.js";
import type { Micros } from "../models/ports.js";
import { fillPrompt } from "../prompts.js";
import type { Queries } from "../store/store.js";
import type { Address, Friend, Outgoing } from "../store/tables.js";
import type { Service } from "./service.js";
import { plainPunctuation } from "./sms.js";
import { priceOfPicture, priceOfText, reserve } from "./spending.js";

export const PICTURE_LINK_LIFETIME = 7 * DAY;

export interface Draft {
  kind: Outgoing["kind"];
  text: string;
  pictureId?: number | null;
  turnId?: number | null;
}

export interface Recipient {
  friend: Friend;
  address: Address;
}

/**
 * Queues a message behind whatever is waiting for this friend, preceded by the disclosure if they have not had it.
 * Gives undefined, and queues nothing, if they have opted out or the budget has no room.
 */
export async function enqueue(
  service: Service,
  tx: Queries,
  to: Recipient,
  draft: Draft,
): Promise<Outgoing | undefined> {
  if (to.friend.optedOut) return undefined;
  const mustDisclose = draft.kind !== "disclosure" && !(await tx.outbox.hasDisclosed(to.friend.id));
  const drafts = mustDisclose ? [{ ...disclosure(service), turnId: draft.turnId }, draft] : [draft];
  const now = service.clock();
  const rows = drafts.map((each) => ({ ...asRow(service, to.address, each), changedAt: now, createdAt: now }));

  const charges = rows.map(({ friendId, turnId, ...row }) => ({
    kind: "texts" as const,
    amount: priceOf(service, to.address, row),
    friendId,
    turnId,
  }));
  const chargeIds = await reserve(service, tx, charges);
  if (!chargeIds) return undefined;

  let last: Outgoing | undefined;
  for (const [index, row] of rows.entries()) last = await tx.outbox.add({ ...row, chargeId: chargeIds[index] });
  await tx.jobs.owe("deliver", to.friend.id, now);
  return last;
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
  if (await tx.outbox.hasDisclosed(friend.id)) return 0;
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

export function pictureLink({ settings }: Service, token: string): string {
  return `${settings.publicUrl ?? ""}/media/${token}.jpg`;
}

function disclosure(service: Service): Draft {
  return { kind: "disclosure", text: fillPrompt("notices/disclosure", service.persona().profile) };
}

function asRow(service: Service, address: Address, { kind, text, pictureId = null, turnId = null }: Draft) {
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
  };
}

function priceOf(service: Service, { medium }: Address, { kind, text }: Pick<Draft, "kind" | "text">): Micros {
  return kind === "photo" ? priceOfPicture(service, medium) : priceOfText(service, medium, text);
}
