import { randomBytes } from "node:crypto";
import type { Channels } from "../../channels/channels.js";
import { type Clock, DAY } from "../../clock.js";
import type { Micros } from "../../models/ports.js";
import type { Queries } from "../../store/store.js";
import type { Address, Friend, Outgoing } from "../../store/tables.js";
import { fillNotice } from "../../text/prompts.js";
import type { Persona } from "../../voice/persona.js";
import type { Budget, BudgetTier } from "../budget.js";
import { type Listening, pictureLink } from "./links.js";

/** After this long without a message, a friend is told again what they are talking to. */
const DISCLOSURE_LASTS = 30 * DAY;

/** A friend, and the address at which to answer them. */
export interface Recipient {
  friend: Friend;
  address: Address;
}

export interface NewMessage
  extends Partial<Pick<Outgoing, "token" | "pictureId" | "turnId" | "expiresAt" | "aboutFriendId" | "buttons">> {
  kind: Outgoing["kind"];
  text: string;
  tier?: BudgetTier;
}

interface Parts {
  settings: Listening;
  clock: Clock;
  channels: Channels;
  budget: Budget;
  persona(): Pick<Persona, "isSample" | "profile">;
}

/** The one way out. Its methods run inside a transaction that has locked the friend. */
export class Outbox {
  constructor(private readonly parts: Parts) {}

  /**
   * Queues a message behind whatever is waiting for this friend, preceded by the disclosure if they have not had it.
   * Gives undefined, and queues nothing, if they have opted out or are not let in, their app takes no reply now, or the budget has no room.
   */
  async enqueue(tx: Queries, to: Recipient, message: NewMessage): Promise<Outgoing | undefined> {
    const { channels, budget, clock } = this.parts;
    const { friend, address } = to;
    const isShutOut =
      (friend.optedOut && message.kind !== "opt-out") || (message.kind !== "alert" && !channels.isWelcome(friend));
    if (isShutOut || channels.whyClosed(address, clock())) return undefined;
    const mustDisclose =
      !["disclosure", "alert", "opt-out"].includes(message.kind) && !(await this.hasDisclosed(tx, friend));
    const messages = (mustDisclose ? [{ ...this.disclosure(friend), turnId: message.turnId }, message] : [message]).map(
      (each) => this.underSample(friend, each),
    );
    const rows = messages.map((each) => this.asRow(address, each));

    const charges = rows.map(({ friendId, turnId, kind, text, pictureId }) => ({
      kind: "texts" as const,
      amount: channels.policy(address).price({ text, hasPicture: Boolean(pictureId) && kind !== "link" }),
      friendId,
      turnId,
    }));
    const chargeIds = await budget.reserve(tx, charges, message.tier);
    if (!chargeIds) return undefined;

    let last: Outgoing | undefined;
    for (const [index, row] of rows.entries()) last = await tx.outbox.add({ ...row, chargeId: chargeIds[index] });
    await tx.jobs.schedule("deliver", friend.id, clock(), isUrgent(message));
    return last;
  }

  /** Queues the same again, for a row that failed. */
  async enqueueAgain(tx: Queries, friend: Friend, row: Outgoing, tier: BudgetTier): Promise<Outgoing | undefined> {
    const { kind, pictureId, turnId, aboutFriendId, buttons } = row;
    const text = kind === "link" ? row.text.replace(pictureLink(this.parts.settings, row.token), "").trim() : row.text;
    const again = await this.enqueue(
      tx,
      { friend, address: await tx.friends.address(row.addressId) },
      { kind, text, pictureId, turnId, aboutFriendId, buttons, tier },
    );
    if (again) await tx.outbox.update(row.id, { dealtWith: "retried" });
    return again;
  }

  /** The service speaking for itself, in their language. */
  notice({ language }: Pick<Friend, "language">, name: string, values: object = {}): string {
    return fillNotice(name, language, { name: this.parts.persona().profile.name, ...values });
  }

  disclosure(friend: Friend): NewMessage {
    return { kind: "disclosure", text: this.notice(friend, friend.isGroup ? "group-disclosure" : "disclosure") };
  }

  /** What the disclosure would add to the price of the next message. */
  async priceOfDisclosure(tx: Queries, { friend, address }: Recipient): Promise<Micros> {
    if (await this.hasDisclosed(tx, friend)) return 0;
    return this.parts.channels.policy(address).price(this.asRow(address, this.disclosure(friend)));
  }

  /** The sample persona's name is nobody's. The owner is told what it is, and a friend who must be answered never hears it. */
  private underSample(friend: Friend, message: NewMessage): NewMessage {
    const { isSample, profile } = this.parts.persona();
    if (!isSample) return message;
    if (!this.parts.channels.isOwner(friend))
      return { ...message, text: message.text.replaceAll(profile.name, "the owner") };
    return message.kind === "disclosure"
      ? { ...message, text: `${message.text} ${this.notice({ language: "en" }, "sample")}` }
      : message;
  }

  hasDisclosed(tx: Queries, friend: Friend): Promise<boolean> {
    return tx.outbox.hasDisclosed(friend.id, this.parts.clock() - DISCLOSURE_LASTS);
  }

  private asRow(address: Address, { tier: _, ...message }: NewMessage) {
    const { channels, settings, clock } = this.parts;
    const token = message.token ?? randomBytes(16).toString("hex");
    const words = channels.policy(address).format(message.text);
    return {
      ...message,
      token,
      friendId: address.friendId,
      addressId: address.id,
      turnId: message.turnId ?? null,
      state: "queued" as const,
      text: message.kind === "link" ? `${words} ${pictureLink(settings, token)}`.trim() : words,
      changedAt: clock(),
      createdAt: clock(),
    };
  }
}

/** What the persona says or shows, as against the service's notices and the owner's own words. */
export function isInCharacter({ kind }: Outgoing): boolean {
  return kind === "reply" || kind === "photo" || kind === "link";
}

/** These go ahead of the friend's other messages, with no pause before them. */
export function isUrgent({ kind }: Pick<Outgoing, "kind">): boolean {
  return kind === "helpline" || kind === "alert";
}
