import { randomBytes } from "node:crypto";
import type { Channels } from "../../channels/channels.js";
import { type Clock, DAY, MINUTE, SECOND } from "../../clock.js";
import type { Micros } from "../../models/ports.js";
import type { Queries } from "../../store/store.js";
import type { Address, Friend, Outgoing } from "../../store/tables.js";
import { fillNotice, type OwnWording } from "../../text/prompts.js";
import type { Persona } from "../../voice/persona.js";
import type { Budget, BudgetTier } from "../budget.js";
import { type Listening, pictureLink } from "./links.js";

/** After this long without a message, a friend is told again what they are talking to. */
const DISCLOSURE_LASTS = 30 * DAY;

/** A helpline or a crisis alert in doubt is sent again after each of these, since twice is better than never. */
export const RESEND_WAITS = [10 * SECOND, 20 * SECOND, 2 * MINUTE];

/** A friend, and the address at which to answer them. */
export interface Recipient {
  friend: Friend;
  address: Address;
}

export interface NewMessage
  extends Partial<
    Pick<
      Outgoing,
      | "token"
      | "pictureId"
      | "turnId"
      | "expiresAt"
      | "aboutFriendId"
      | "alertId"
      | "isAnswerable"
      | "isDigest"
      | "orders"
      | "buttons"
      | "words"
      | "awaitsAnswer"
      | "alarmId"
      | "contacts"
      | "resendsLeft"
    >
  > {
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
    const messages = mustDisclose ? [{ ...this.disclosure(friend), turnId: message.turnId }, message] : [message];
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
    const { kind, pictureId, turnId, buttons, words, awaitsAnswer, alarmId, contacts, resendsLeft } = row;
    // Not `orders`: the buttons name the first row, which keeps them.
    const { aboutFriendId, alertId, isAnswerable, isDigest } = row;
    // The new row gets a link of its own.
    const text = kind === "link" ? (words ?? "") : row.text;
    const again = await this.enqueue(
      tx,
      { friend, address: await tx.friends.address(row.addressId) },
      {
        ...{ kind, text, pictureId, turnId, buttons, words, awaitsAnswer, alarmId, contacts, resendsLeft, tier },
        ...{ aboutFriendId, alertId, isAnswerable, isDigest },
      },
    );
    if (again) await tx.outbox.update(row.id, { dealtWith: "retried" });
    return again;
  }

  /** The service speaking for itself, in their language. */
  notice(friend: Friend, name: string, values: object = {}): string {
    return fillNotice(name, friend.language, values, this.wordingFor(friend));
  }

  /** The sample persona's name is nobody's, so a friend who must be answered never hears it. */
  wordingFor(friend: Friend): OwnWording {
    const { isSample, profile } = this.parts.persona();
    const isNameless = isSample && !this.parts.channels.isOwner(friend);
    return { name: isNameless ? fillNotice("the-owner", friend.language) : profile.name, fallbacks: profile.fallbacks };
  }

  disclosure(friend: Friend): NewMessage {
    const text = this.notice(friend, friend.isGroup ? "group-disclosure" : "disclosure");
    const isOwnSample = this.parts.persona().isSample && this.parts.channels.isOwner(friend);
    return { kind: "disclosure", text: isOwnSample ? `${text} ${this.notice(friend, "sample")}` : text };
  }

  /** What the disclosure would add to the price of the next message. */
  async priceOfDisclosure(tx: Queries, { friend, address }: Recipient): Promise<Micros> {
    if (await this.hasDisclosed(tx, friend)) return 0;
    return this.parts.channels.policy(address).price(this.asRow(address, this.disclosure(friend)));
  }

  hasDisclosed(tx: Queries, friend: Friend): Promise<boolean> {
    return tx.outbox.hasDisclosed(friend.id, this.parts.clock() - DISCLOSURE_LASTS);
  }

  private asRow(address: Address, { tier: _, ...message }: NewMessage) {
    const { channels, settings, clock } = this.parts;
    const token = message.token ?? randomBytes(16).toString("hex");
    const policy = channels.policy(address);
    const text = message.kind === "reaction" ? message.text : policy.format(message.text);
    return {
      ...message,
      token,
      friendId: address.friendId,
      addressId: address.id,
      turnId: message.turnId ?? null,
      state: "queued" as const,
      ...(message.kind === "link"
        ? { text: `${text} ${pictureLink(settings, token)}`.trim(), words: text }
        : { text, words: message.words && policy.format(message.words) }),
      changedAt: clock(),
      createdAt: clock(),
    };
  }
}

/** What the persona says or shows, as against the service's notices and the owner's own words. */
export function isInCharacter({ kind }: Outgoing): boolean {
  return kind === "reply" || kind === "photo" || kind === "link" || kind === "reaction";
}

/** These go ahead of the friend's other messages, with no pause before them. */
export function isUrgent({ kind }: Pick<Outgoing, "kind">): boolean {
  return kind === "helpline" || kind === "alert";
}
