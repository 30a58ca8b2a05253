import type { Judge } from "./care/judge.js";
import type { Safety } from "./care/safety.js";
import type { BrowserChannel } from "./channels/browser/channel.js";
import type { Channels } from "./channels/channels.js";
import type { Clock } from "./clock.js";
import type { OwnerAlerts } from "./delivery/alerts.js";
import type { Budget } from "./delivery/budget.js";
import type { Outbox } from "./delivery/outbox/outbox.js";
import type { Log } from "./log.js";
import type { Encoder } from "./models/encoder/encoder.js";
import type { LocalModels } from "./models/local/local-models.js";
import type { Models } from "./models/ports.js";
import type { ModelProfile } from "./models/profile.js";
import type { Settings } from "./settings/settings.js";
import type { SkillRegistry } from "./skills/api/registry.js";
import type { Skill } from "./skills/api/skill.js";
import type { CommitMode, Queries, Store } from "./store/store.js";
import type { Persona } from "./voice/persona.js";
import type { ThreadIndexes } from "./voice/thread-index.js";

/** The parts of a running service, put together in wiring.ts. A function takes only those that it `Uses`. */
export interface Service {
  settings: Settings;
  store: Store;
  clock: Clock;
  log: Log;
  persona(): Persona;
  /** The persona's day, which is also the budget's, as `2026-12-25`. */
  today(): string;
  startOfToday(): number;
  models: Models;
  /** Those of them that run in this process. */
  localModels: LocalModels;
  /** What kind of model the persona is. */
  modelProfile(): ModelProfile;
  encoder: Encoder;
  /** The live threads that are long enough to be searched. */
  threads: ThreadIndexes;
  channels: Channels;
  /** The channel that the chat pages post to. */
  browser: BrowserChannel;
  safety: Safety;
  judge: Judge;
  alerts: OwnerAlerts;
  budget: Budget;
  outbox: Outbox;
  skills: SkillRegistry<Skill>;

  /** Whether a reply tells of something that the persona did or saw. */
  tellsOfDoing(reply: string): boolean;
}

export type Uses<Part extends keyof Service> = Pick<Service, Part>;

/** One run of a job, under a lease. */
export interface Job {
  key: string;
  /** How often in a row it has failed before. */
  failures: number;
  /** Aborted once the lease is lost, or the service can wait no longer to stop. */
  signal: AbortSignal;
  /** Lets whatever is ready go first, such as a request that has just been made. */
  yieldToWebhooks(): Promise<void>;
  /** A transaction that is rolled back if the lease has been lost. */
  commit<Result>(work: (tx: Queries) => Promise<Result>, mode?: CommitMode): Promise<Result>;
}
