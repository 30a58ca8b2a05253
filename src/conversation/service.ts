import type { Channel, Medium } from "../channels/channel.js";
import type { Clock } from "../clock.js";
import type { Log } from "../log.js";
import type { Models } from "../models/ports.js";
import type { Persona } from "../persona/persona.js";
import type { Settings } from "../settings/settings.js";
import type { CommitMode, Queries, Store } from "../store/store.js";
import type { Address, Friend, Trace } from "../store/tables.js";

/** The parts of a running service, wired together once in cli/ and passed down from there. */
export interface Service {
  settings: Settings;
  store: Store;
  clock: Clock;
  log: Log;
  persona(): Persona;
  models: Models;
  /** A medium is absent while its channel is not set up. */
  channels: Partial<Record<Medium, Channel>>;
  classifyToday(typed: string): NonNullable<Trace["intent"]>;
  /** Whether a reply tells of something that the persona did or saw. */
  tellsOfDoing(reply: string): boolean;
}

/** One run of a job, under a lease. */
export interface Job {
  key: string;
  /** How often in a row it has failed before. */
  failures: number;
  /** A transaction that is rolled back if the lease has passed to another worker. */
  commit<Result>(work: (tx: Queries) => Promise<Result>, mode?: CommitMode): Promise<Result>;
}

/** A friend, and the address at which to answer them. */
export interface Recipient {
  friend: Friend;
  address: Address;
}
