// Builds the parts of a service from its settings, and from what a program adds to them.

import { trainDoingClassifier } from "../classifier/doing.js";
import { URGENT_LANE } from "../workers/workers.js";
import { Judge } from "./care/judge.js";
import { createSafety } from "./care/safety.js";
import { browserChannel } from "./channels/browser/channel.js";
import type { Channel } from "./channels/channel.js";
import { Channels } from "./channels/channels.js";
import { type Clock, HOUR, localDay, localTime, SECOND } from "./clock.js";
import { OwnerAlerts } from "./delivery/alerts.js";
import { Budget } from "./delivery/budget.js";
import { Outbox } from "./delivery/outbox/outbox.js";
import { inProcessQueue } from "./delivery/queue/in-process.js";
import type { Queue } from "./delivery/queue/queue.js";
import { describeError } from "./errors.js";
import type { Log } from "./log.js";
import { Encoder } from "./models/encoder/encoder.js";
import { type GivenModels, guardModels } from "./models/given.js";
import { openModels } from "./models/models.js";
import { watchProfile } from "./models/profile.js";
import type { Service } from "./service.js";
import type { Settings } from "./settings/settings.js";
import type { Skill } from "./skills/api/skill.js";
import { watchSkills } from "./skills/friend-skills.js";
import type { Wake } from "./store/jobs.js";
import { openStore, type Store } from "./store/store.js";
import { watchPersona } from "./voice/persona.js";
import type { Profile } from "./voice/profile.js";
import { ThreadIndexes } from "./voice/thread-index.js";

// Trained from files that ship with the package, so every service in a process can share it.

const classifyDoing = onFirstUse(trainDoingClassifier);

/** No other limit holds a friend's second looks back. Past this one a threshold decides. */
const LOOKS_AN_HOUR = 30;

/** What a program adds to what the settings turn on. */
export interface Additions {
  channels?: Channel[];
  models?: GivenModels;
  skills?: Skill[];
  /** Hears how the encoder's download is going, in bytes. */
  onDownload?(bytes: number, total: number): void;
}

export async function openQueue({ redisUrl }: Settings, log: Log): Promise<{ queue: Queue; wake: Wake }> {
  let quietUntil = 0;
  const report = (error: unknown): void => {
    if (Date.now() < quietUntil) return;
    quietUntil = Date.now() + 30 * SECOND;
    log.error(`Redis is not answering (${describeError(error)}). Texts are kept until it is back. Check REDIS_URL.`);
  };
  const queue = redisUrl
    ? await (await import("./delivery/queue/bullmq.js")).bullQueue(redisUrl, report)
    : inProcessQueue();
  // Nobody waits for a wake-up: the job is in the database already.
  return {
    queue,
    wake: (kind, key, at, isUrgent) => void queue.wake(isUrgent ? URGENT_LANE : kind, key, at).catch(report),
  };
}

export async function openService(
  allSettings: Settings,
  { log, wake, clock = Date.now, ...added }: Additions & { log: Log; wake: Wake; clock?: Clock; encoder?: Encoder },
): Promise<Service> {
  const given = guardModels(added.models ?? {}, allSettings.deadlines);
  const notGiven = <Roles extends object>(roles: Roles) =>
    Object.fromEntries(Object.entries(roles).filter(([role]) => !(role in given))) as Roles;
  const settings = { ...allSettings, roles: notGiven(allSettings.roles), localRoles: notGiven(allSettings.localRoles) };
  const { models, local: localModels } = await openModels(settings, given, log);
  const browser = browserChannel();
  const channels = await openChannels(settings, [...(added.channels ?? []), browser]);
  const skills = watchSkills({ settings, models }, added.skills);

  const persona = watchPersona(settings.personaDir, log, settings.encoder !== undefined);
  // A turn asks for these dozens of times, and need not look at the disk for each.
  const profile = (): Profile => persona(100).profile;
  const ownerName = (): string => profile().name;
  const today = (): string => localDay(clock(), profile().timezone);
  const startOfToday = (): number => localTime(clock(), profile().timezone).startOf("day").toMillis();

  // Last of what can fail, so that nothing is left open if something does.
  const store: Store = await openStore(settings, wake, (problem) => void alerts.ofUnwritableStore(problem));
  const alerts = new OwnerAlerts({ store, clock, log, channels, today });
  async function onChange(problem?: string): Promise<void> {
    // Across restarts too, so that a server that never had moderation costs one alert.
    if (Boolean(await store.keyValues.get("unmoderated")) === Boolean(problem)) return;
    await store.keyValues.set("unmoderated", problem ? 1 : 0);
    if (problem) return alerts.ofFault("moderation", problem);
    log.info("Moderation is working again.");
    await alerts.ofWorking("moderation");
  }
  const encoder =
    added.encoder ??
    new Encoder(settings, {
      host: localModels.host,
      onProgress: added.onDownload,
      onChange(problem) {
        if (!problem) {
          alerts.ofWorking("encoder").catch(() => {});
          return log.info("The encoder is working again.");
        }
        const text = `The checks are going by English phrases alone, and imported messages that were not yet screened are not used. It keeps trying. ${problem}`;
        alerts.ofFault("encoder", text).catch(() => log.error(text));
      },
    });
  const budget = new Budget({
    settings,
    store,
    alerts,
    models,
    clock,
    timezone: () => profile().timezone,
    textPrice: channels.maxTextCost(),
  });
  return {
    ...{ settings, log, clock, persona, today, startOfToday, store, models, channels, browser, alerts, budget },
    get skills() {
      return skills();
    },
    localModels,
    modelProfile: watchProfile(settings, Object.keys(given)),
    threads: new ThreadIndexes(),
    outbox: new Outbox({ settings, clock, channels, budget, persona: () => persona(100) }),
    safety: createSafety({
      moderation: models.moderation,
      encoder,
      ownerName,
      ownWording: () => profile().fallbacks,
      log,
      clock,
      onChange,
    }),
    judge: new Judge({
      model: () =>
        models.utility && { model: models.utility, isInProcess: models.utility === localModels.of("utility") },
      async spend(friendId, model, ...call) {
        const isFree = model.maxCost(call[0]) === 0;
        if (!isFree && !(await store.friends.tryUse(friendId, "second-look", clock(), [LOOKS_AN_HOUR, clock() - HOUR])))
          return undefined;
        return budget.spend({ kind: "checks", friendId, turnId: null, tier: "second-look" }, model, ...call);
      },
      log,
    }),
    encoder,
    tellsOfDoing: (reply) => classifyDoing(reply).label === "doing",
  };
}

/** These, and those that the settings turn on. */
export async function openChannels(settings: Settings, others: Channel[]): Promise<Channels> {
  const twilio = settings.twilio && (await import("./channels/twilio/channel.js")).twilioChannel(settings.twilio);
  const telegram =
    settings.telegram && (await import("./channels/telegram/channel.js")).telegramChannel(settings.telegram);
  const imessage =
    settings.imessage && (await import("./channels/imessage/channel.js")).imessageChannel(settings.imessage);
  return new Channels([...others, ...[twilio, telegram, imessage].flatMap((channel) => channel ?? [])], settings);
}

/** Training takes a few tenths of a second, which start-up need not wait for and `serve` never needs. */
function onFirstUse<Verdict>(train: () => (text: string) => Verdict): (text: string) => Verdict {
  let classify: ((text: string) => Verdict) | undefined;
  return (text) => {
    classify ??= train();
    return classify(text);
  };
}
