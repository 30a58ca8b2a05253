// The life cycle of one stand-in. It leaves the process alone: no signals, no exit code, no umask.

import { writeFile } from "node:fs/promises";
import pTimeout from "p-timeout";
import { keepEncoder } from "../workers/keep-encoder.js";
import { keepMenus } from "../workers/keep-menus.js";
import { keepStates } from "../workers/keep-states.js";
import { startWorkers, type Workers } from "../workers/workers.js";
import { allowSlowHandshakes } from "./channels/connecting.js";
import { SECOND } from "./clock.js";
import { describeError, UserError } from "./errors.js";
import { createLog } from "./log.js";
import { LOCAL_ROLES, type LocalRole } from "./models/ports.js";
import { BLOCK_REASONS } from "./people/blocks.js";
import { NO_MODEL } from "./people/no-model.js";
import { warmUp } from "./reply/warm-up.js";
import type { Listeners } from "./server/listeners.js";
import type { Service, Uses } from "./service.js";
import type { SettingValues } from "./settings/fields.js";
import { readSettings, type Settings } from "./settings/settings.js";
import { whereWordsGo } from "./setup/destinations.js";
import type { Installation } from "./setup/installation.js";
import { type Additions, openQueue, openService } from "./wiring.js";

/** With the time to cut off and close, this fits in the 30 seconds that process managers usually allow. */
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
  /** The owner has no persona yet, so the sample one answers. */
  isSample: boolean;
  /** Why texts cannot be stored, if they cannot. It recovers by itself once they can. */
  problem?: string;
  /** Where the two listeners are on this machine. Absent with `only: "jobs"`. */
  consoleUrl?: string;
  /** Opens the console in a browser, and signs it in unless that takes CONSOLE_PASSWORD. Keep it to yourself. */
  signInUrl?: string;
  publicUrl?: string;
}

/** Checks the settings, and opens nothing until `start`. */
export function createUnderstudy(options: UnderstudyOptions = {}): Understudy {
  const { start, stop } = createUnderstudyIn(undefined, options);
  return { start, stop };
}

/** As the command runs it: in a folder whose settings can change, and whose console can run other commands. */
export function createUnderstudyIn(
  installation: Installation | undefined,
  { settings: values = {}, only, ...added }: UnderstudyOptions,
) {
  function check(given: SettingValues): Settings {
    const read = readSettings(given, Object.keys(added.models ?? {}));
    if (only && !read.redisUrl)
      throw new UserError("`serve` and `work` reach each other through Redis. Set REDIS_URL, or use `start` for both.");
    return read;
  }
  let settings = check(values);
  let running: Promise<Running> | undefined;
  let stopping = Promise.resolve();
  const launch = (wanted: Settings, downloads?: LocalRole[]) => run(wanted, added, { only, installation, downloads });

  async function settled(current: Promise<Running>): Promise<Started> {
    running = current;
    try {
      return (await current).started;
    } catch (error) {
      if (running === current) running = undefined;
      throw error;
    }
  }

  return {
    isRunning: (): boolean => running !== undefined,
    start: (): Promise<Started> => settled(running ?? stopping.then(() => launch(settings))),
    stop(): Promise<void> {
      if (running)
        stopping = running.then(
          ({ stop }) => stop(),
          () => {},
        );
      running = undefined;
      return stopping;
    },
    /** Goes on with these settings. If it cannot, it goes on with the old ones, and throws. */
    async reload(given: SettingValues): Promise<void> {
      const wanted = check(given);
      let failure: unknown;
      async function replace(old: Running): Promise<Running> {
        // With 0, the open pages and the printed link need the ports that were given.
        for (const each of [wanted, settings]) {
          each.port ||= old.bound.port;
          each.consolePort ||= old.bound.consolePort;
        }
        const downloads = await old.handOver();
        try {
          const next = await launch(wanted, downloads);
          settings = wanted;
          return next;
        } catch (error) {
          failure = error;
          return launch(settings, downloads);
        }
      }
      if (running) await settled(running.then(replace));
      if (failure) throw failure;
    },
  };
}

interface Running {
  started: Started;
  bound: Pick<Settings, "port" | "consolePort">;
  stop(): Promise<void>;
  /** Stops, but goes on receiving for as long as it can. Gives the roles whose downloads it cut off. */
  handOver(): Promise<LocalRole[]>;
}

async function run(
  settings: Settings,
  added: Additions,
  {
    only,
    installation,
    downloads = [],
  }: Pick<UnderstudyOptions, "only"> & { installation?: Installation; downloads?: LocalRole[] },
): Promise<Running> {
  const startedAt = Date.now();
  allowSlowHandshakes();
  const log = await createLog(settings.logLevel);
  const { queue, wake } = await openQueue(settings, log);
  const stopping = new AbortController();
  let service: Service | undefined;
  let listeners: Listeners | undefined;
  let workers: Workers | undefined;
  let drained: Promise<void> | undefined;

  async function handOver(): Promise<LocalRole[]> {
    log.info("The settings have changed: finishing the work in hand.");
    drained = workers?.stop();
    if (drained) await pTimeout(drained, { milliseconds: LONGEST_DRAIN, message: false });
    const cutOff = LOCAL_ROLES.filter((role) => {
      const download = service?.localModels.offerFor(role)?.hosted.download;
      return download && !download.problem;
    });
    await close(TIME_TO_CUT_OFF);
    return cutOff;
  }

  function stop(): Promise<void> {
    if (workers || listeners) log.info("Stopping: finishing the work in hand.");
    return close(LONGEST_DRAIN);
  }

  async function close(longestDrain: number): Promise<void> {
    stopping.abort();
    const draining = Promise.all([listeners?.close(), drained ?? workers?.stop()]);
    await pTimeout(draining, { milliseconds: longestDrain, message: false });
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
      listeners = await (await import("./server/listeners.js")).listen(service, queue, stopping.signal, installation);
    if (only !== "listeners") workers = startWorkers(service, queue, wake, startedAt);
    if (workers) for (const chore of [warmUp, keepEncoder, keepStates]) void chore(service, stopping.signal);
    if (listeners) void keepMenus(service, stopping.signal);
    for (const role of downloads)
      service.localModels
        .offerFor(role)
        ?.hosted.fetch()
        .catch(() => {});
    if (workers && settings.heartbeatFile)
      keepTouching(settings.heartbeatFile, [service.store, queue], stopping.signal);
    if (only === "jobs" && !problem) log.info("Understudy is ready to work.");
    const { profile, isSample } = service.persona();
    const started = { personaName: profile.name, isSample, problem, ...listeners?.urls };
    return { started, bound: service.settings, stop, handOver };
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
