// Builds the parts of the service from its settings.

import { trainDoingClassifier } from "../classifier/doing.js";
import { trainTodayClassifier } from "../classifier/today.js";
import { browserChannel } from "../src/channels/browser/channel.js";
import { type Clock, SECOND } from "../src/clock.js";
import { describeError } from "../src/errors.js";
import type { Log } from "../src/log.js";
import { connectModels } from "../src/models/models.js";
import { watchPersona } from "../src/persona/persona.js";
import { inProcessQueue } from "../src/queue/in-process.js";
import type { Queue } from "../src/queue/queue.js";
import type { Settings } from "../src/settings/settings.js";
import type { App } from "../src/skills/api/skill.js";
import { friendSkills } from "../src/skills/friend-skills.js";
import type { Wake } from "../src/store/jobs.js";
import { openStore } from "../src/store/store.js";

export async function openQueue({ redisUrl }: Settings, log: Log): Promise<{ queue: Queue; wake: Wake }> {
  let quietUntil = 0;
  const report = (error: unknown): void => {
    if (Date.now() < quietUntil) return;
    quietUntil = Date.now() + 30 * SECOND;
    log.error(`Redis is not answering (${describeError(error)}). Texts are kept until it is back. Check REDIS_URL.`);
  };
  const queue = redisUrl
    ? await (await import("../src/queue/bullmq.js")).bullQueue(redisUrl, report)
    : inProcessQueue();
  // Nobody waits for a wake-up: the job is in the database already.
  return { queue, wake: (kind, key, at) => void queue.wake(kind, key, at).catch(report) };
}

export async function openService(settings: Settings, log: Log, wake: Wake, clock: Clock = Date.now): Promise<App> {
  const skills = friendSkills(settings);
  const classifyDoing = onFirstUse(trainDoingClassifier);
  const persona = watchPersona(settings.personaDir, log);
  const twilio = settings.twilio && (await import("../src/channels/twilio/channel.js")).twilioChannel(settings.twilio);
  return {
    settings,
    log,
    clock,
    persona,
    store: await openStore(settings, wake),
    models: await connectModels(settings.roles),
    channels: { browser: browserChannel, sms: twilio, whatsapp: twilio },
    classifyToday: onFirstUse(trainTodayClassifier),
    tellsOfDoing: (reply) => classifyDoing(reply).label === "doing",
    skills,
  };
}

/** Training takes a few tenths of a second, which start-up need not wait for and `serve` never needs. */
function onFirstUse<Verdict>(train: () => (text: string) => Verdict): (text: string) => Verdict {
  let classify: ((text: string) => Verdict) | undefined;
  return (text) => {
    classify ??= train();
    return classify(text);
  };
}
