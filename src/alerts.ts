import type { Channels } from "./channels/channels.js";
import type { Clock } from "./clock.js";
import type { Log } from "./log.js";
import type { Queries, Store } from "./store/store.js";
import type { Alert } from "./store/tables.js";

export type NewAlert = Pick<Alert, "kind" | "key" | "text"> & { friendId?: number };

interface Parts {
  store: Store;
  clock: Clock;
  log: Log;
  channels: Channels;
  today(): string;
}

/** Tells the owner: in the console, in the log, and by a message that the alert job sends. */
export class OwnerAlerts {
  constructor(private readonly parts: Parts) {}

  /** Once for each key. */
  async raise(tx: Queries, alert: NewAlert): Promise<void> {
    const { clock, log, channels } = this.parts;
    const id = await tx.alerts.add({ ...alert, text: `Understudy: ${alert.text}`, createdAt: clock() });
    if (id === undefined) return;
    // Who is in trouble is not for a log.
    log.warn({ friend: alert.friendId }, alert.friendId ? `Alert for the owner: ${alert.kind}.` : alert.text);
    if (alert.kind !== "bot" && channels.owner) await tx.jobs.schedule("alert", id, clock());
  }

  /** A fault that only the owner can put right, once a day. */
  ofFault(text: string, tx?: Queries): Promise<void> {
    const alert = { kind: "fault", key: `fault ${this.parts.today()} ${text}`, text } as const;
    return tx ? this.raise(tx, alert) : this.parts.store.transaction((own) => this.raise(own, alert));
  }

  /** Whether an alert would go to their phone, and not only to the console. */
  async reachOwner(tx: Queries): Promise<boolean> {
    const { owner } = this.parts.channels;
    return owner !== undefined && !(await tx.friends.byHandle(owner.handle))?.optedOut;
  }
}
