import { randomUUID } from "node:crypto";
import type { ChannelAddress } from "../channels/channel.js";
import type { Channels } from "../channels/channels.js";
import { type Clock, HOUR, SECOND } from "../clock.js";
import { describeError } from "../errors.js";
import type { Log } from "../log.js";
import type { Queries, Store } from "../store/store.js";
import type { Alert } from "../store/tables.js";
import { quoted, untappable, visible } from "../text/quote.js";

export interface NewAlert extends Partial<Omit<Alert, "id" | "text" | "createdAt" | "textedAt" | "mendedAt">> {
  kind: Alert["kind"];
  summary: string;
  /** It waits in the console, and is not sent to the owner's phone. */
  isQuiet?: boolean;
}

/** As the console shows it. */
export function alertText(alert: NewAlert): string {
  return visible(withQuote(alert, typeof alert.quote === "string" && `"${alert.quote}"`));
}

/** On a phone it must also say who it is from, and may say `how` to answer. Nothing that a friend chose can be tapped. */
export function alertTextForPhone(alert: NewAlert, { withWords = true, how = "" } = {}): string {
  const { kind, friendId, quote } = alert;
  const summary = friendId ? untappable(alert.summary) : alert.summary;
  const words = typeof quote === "string" && (withWords ? quoted(quote) : "(their words are in the console)");
  return `Understudy: ${withQuote({ kind, summary }, words)}${how && `\n${how}`}`;
}

function withQuote({ summary }: NewAlert, words: string | false): string {
  return words ? `${summary}${summary.endsWith(".") ? "\n" : ": "}${words}` : summary;
}

/** Another process may have raised an alert on a part that works here, so that is looked for this often. */
const LOOK_FOR_MENDED = 30 * SECOND;

interface Parts {
  store: Store;
  clock: Clock;
  log: Log;
  channels: Channels;
  today(): string;
}

/** Tells the owner: in the console, in the log, and by a message that the alert job sends. */
export class OwnerAlerts {
  private toldOfStoreAt = Number.NEGATIVE_INFINITY;

  private readonly workedAt = new Map<string, number>();

  constructor(private readonly parts: Parts) {}

  /** The one message that cannot go by the outbox, since nothing can be stored. Every six hours at most, and never throws. */
  async ofUnwritableStore(problem: string): Promise<void> {
    const { store, channels, clock, log } = this.parts;
    if (clock() < this.toldOfStoreAt + 6 * HOUR) return;
    this.toldOfStoreAt = clock();
    log.error(problem);
    const [owner] = await this.lines(store).catch(() => channels.owners);
    if (!owner) return;
    const message = {
      token: randomUUID(),
      medium: owner.medium,
      from: owner.ours,
      to: owner.theirs,
      text: alertTextForPhone({ kind: "fault", summary: problem }),
    };
    try {
      await channels.of(owner)?.send(message, AbortSignal.timeout(30 * SECOND));
    } catch (error) {
      log.error(`The owner could not be told. ${describeError(error)}`);
    }
  }

  /** Once for each key, if it has one. */
  async raise(tx: Queries, { isQuiet, key = randomUUID(), ...alert }: NewAlert): Promise<void> {
    const { clock, log } = this.parts;
    const id = await tx.alerts.addOnce({ ...alert, key, text: alertTextForPhone(alert), createdAt: clock() });
    if (alert.topic) this.workedAt.delete(alert.topic);
    if (id === undefined) return alert.topic ? tx.alerts.reopen(key) : undefined;
    // Who is in trouble is not for a log.
    log.warn({ friend: alert.friendId }, alert.friendId ? `Alert for the owner: ${alert.kind}.` : alert.summary);
    if (!isQuiet && (await this.reachOwner(tx))) await tx.jobs.schedule("alert", id, clock());
  }

  /** Takes the alerts on this part out of the console. Cheap enough to call each time that it works. */
  async ofWorking(topic: string, tx: Queries = this.parts.store): Promise<void> {
    const now = this.parts.clock();
    if (now < (this.workedAt.get(topic) ?? 0) + LOOK_FOR_MENDED) return;
    this.workedAt.set(topic, now);
    if (await tx.alerts.anyWaitingOn(topic)) await tx.alerts.mend(topic, now);
  }

  /** A fault that only the owner can put right, once a day. `topic` names the part that failed. */
  ofFault(topic: string, summary: string, tx?: Queries): Promise<void> {
    const alert = { kind: "fault", key: `fault ${this.parts.today()} ${summary}`, summary, topic } as const;
    return tx ? this.raise(tx, alert) : this.parts.store.transaction((own) => this.raise(own, alert));
  }

  /** Whether an alert would go to their phone, and not only to the console. */
  async reachOwner(tx: Queries): Promise<boolean> {
    return (await this.lines(tx)).length > 0;
  }

  /** Where the owner can be written to, the best first: a paired phone, and then those that the channels give. */
  async lines(tx: Queries): Promise<(ChannelAddress & { handle: string })[]> {
    const { channels } = this.parts;
    const paired = await tx.friends.paired();
    const [address] = paired && !paired.optedOut ? await tx.friends.addresses(paired.id) : [];
    const lines = [];
    if (paired && address && channels.of(address))
      lines.push({ handle: paired.handle, medium: address.medium, theirs: address.theirs, ours: address.ours });
    for (const owner of channels.owners) if (!(await tx.friends.byHandle(owner.handle))?.optedOut) lines.push(owner);
    return lines;
  }
}
