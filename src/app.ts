// The life cycle of one stand-in. It leaves the process alone: no signals, no exit code, no umask.

import { writeFile } from "node:fs/promises";
import pTimeout from "p-timeout";
import { keepEncoder } from "../workers/keep-encoder.js";
import { keepStates } from "../workers/keep-states.js";
import { startWorkers, type Workers } from "../workers/workers.js";
import { SECOND } from "./clock.js";
import { describeError, UserError } from "./errors.js";
import { createLog } from "./log.js";
import { BLOCK_REASONS } from "./people/blocks.js";
import { NO_MODEL } from "./people/no-model.js";
import { warmUp } from "./reply/warm-up.js";
import type { Listeners } from "./server/listeners.js";
import type { Service, Uses } from "./service.js";
import type { SettingValues } from "./settings/fields.js";
import { readSettings, type Settings } from "./settings/settings.js";
import { whereWordsGo } from "./setup/destinations.js";
import { type Additions, openQueue, openService } from "./wiring.js";

/** With the cut-off, inside the 30 seconds that process managers usually allow. */
const LONGEST_DRAIN = 25 * SECOND;
const TIME_TO_CUT_OFF = SECOND;

export interface UnderstudyOptions extends Additions {
  /** Under their usual names, such as `DATA_DIR`. Neither the environment nor `.env` is read. */
  settings?: SettingValues;
  /** Only the listeners or only the jobs, as `understudy serve` and `understudy work` run. Both need REDIS_URL. */
  only?: "listeners" | "jobs";
}

export interface Understudy {
  /** Resolves once it is receiving. If it fails, nothing is left open. */
  start(): Promise<Started>;
  /** Finishes the work in hand, for up to 25 seconds, and closes everything. What is cut off is picked up at the next start. */
  stop(): Promise<void>;
}

export interface Started {
  personaName: string;
  /** Why texts cannot be stored, if they cannot. It recovers by itself once they can. */
  problem?: string;
  /** Where the two listeners are on this machine. Absent with `only: "jobs"`. */
  consoleUrl?: string;
  /** Opens the console in a browser, and signs it in unless that takes CONSOLE_PASSWORD. Keep it to yourself. */
  signInUrl?: string;
  publicUrl?: string;
}

/** Checks the settings, and opens nothing until `start`. */
export function createUnderstudy({ settings: values = {}, only, ...added }: UnderstudyOptions = {}): Understudy {
  const settings = readSettings(values, Object.keys(added.models ?? {}));
  if (only && !settings.redisUrl) {
    throw new UserError("`serve` and `work` reach each other through Redis. Set REDIS_URL, or use `start` for both.");
  }
  let running: Promise<Running> | undefined;
  let stopping = Promise.resolve();
  return {
    async start() {
      running ??= stopping.then(() => run(settings, added, only));
      const current = running;
      try {
        return (await current).started;
      } catch (error) {
        if (running === current) running = undefined;
        throw error;
      }
    },
    stop() {
      if (running)
        stopping = running.then(
          ({ stop }) => stop(),
          () => {},
        );
      running = undefined;
      return stopping;
    },
  };
}

interface Running {
  started: Started;
  stop(): Promise<void>;
}

async function run(settings: Settings, added: Additions, only: UnderstudyOptions["only"]): Promise<Running> {
  const startedAt = Date.now();
  const log = await createLog(settings.logLevel);
  const { queue, wake } = await openQueue(settings, log);
  const stopping = new AbortController();
  let service: Service | undefined;
  let listeners: Listeners | undefined;
  let workers: Workers | undefined;

  async function stop(): Promise<void> {
    if (workers || listeners) log.info("Stopping: finishing the work in hand.");
    stopping.abort();
    const draining = Promise.all([listeners?.close(), workers?.stop()]);
    await pTimeout(draining, { milliseconds: LONGEST_DRAIN, message: false });
    workers?.halt();
    service?.encoder.close();
    listeners?.halt();
    await pTimeout(draining, { milliseconds: TIME_TO_CUT_OFF, message: false });
    const closing = [queue, service?.store, service?.localModels, service?.channels].map((part) => part?.close());
    await pTimeout(Promise.allSettled(closing), { milliseconds: 2 * TIME_TO_CUT_OFF, message: false });
  }

  try {
    service = await openService(settings, { ...added, log, wake });
    // It stays up, since a supervisor would start it again and again, and each start would text the owner.
    const problem = await service.store.ping().then(() => undefined, describeError);
    log.info(whereWordsGo(service.settings, Object.keys(added.models ?? {})));
    warnOfGaps(service);
    if (only !== "jobs")
      listeners = await (await import("./server/listeners.js")).listen(service, queue, stopping.signal);
    if (only !== "listeners") workers = startWorkers(service, queue, wake, startedAt);
    if (workers) for (const chore of [warmUp, keepEncoder, keepStates]) void chore(service, stopping.signal);
    if (workers && settings.heartbeatFile)
      keepTouching(settings.heartbeatFile, [service.store, queue], stopping.signal);
    if (only === "jobs" && !problem) log.info("Understudy is ready to work.");
    return { started: { personaName: service.persona().profile.name, problem, ...listeners?.urls }, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** A worker has no port for a health check to ask, so the file's age stands in for /readyz. */
function keepTouching(path: string, parts: { ping(): Promise<void> }[], stopping: AbortSignal): void {
  const touch = (): Promise<void> =>
    Promise.all(parts.map((part) => part.ping()))
      .then(() => writeFile(path, "", { mode: 0o600 }))
      .catch(() => {});
  void touch();
  const timer = setInterval(touch, 10 * SECOND);
  stopping.addEventListener("abort", () => clearInterval(timer));
}

function warnOfGaps({ settings, persona, models, log }: Uses<"settings" | "persona" | "models" | "log">): void {
  if (!models.persona) log.warn(NO_MODEL);
  if (persona().isSample) log.warn(BLOCK_REASONS.sample);
  if (settings.imessage && settings.allowed === "everyone")
    log.warn("ALLOWED_NUMBERS is *, so everyone who writes to this Mac's Messages account is answered.");
  if (!settings.twilio && !settings.imessage) return;
  if (settings.allowed !== "everyone" && settings.allowed.size === 0)
    log.warn("Nobody will be answered until their number is in ALLOWED_NUMBERS.");
}
