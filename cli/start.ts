// `start`, `serve` and `work`: the same service with its listeners, its jobs or both.
import { writeFile } from "node:fs/promises";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { FastifyInstance } from "fastify";
import { SECOND } from "../src/clock.js";
import type { Service } from "../src/conversation/service.js";
import { describeError, UserError } from "../src/errors.js";
import { createLog } from "../src/log.js";
import type { Queue } from "../src/queue/queue.js";
import { localOrigin } from "../src/settings/fields.js";
import { loadSettings } from "../src/settings/settings.js";
import { startWorkers } from "../workers/workers.js";
import { openQueue, openService } from "./wiring.js";

/** Inside the 30 seconds that process managers usually allow. What is cut off here is picked up at the next start. */
const LONGEST_DRAIN = 25 * SECOND;

export async function start(parts: { listeners: boolean; jobs: boolean }): Promise<void> {
  const settings = loadSettings();
  if (!(parts.listeners && parts.jobs) && !settings.redisUrl) {
    throw new UserError("`serve` and `work` reach each other through Redis. Set REDIS_URL, or use `start` for both.");
  }
  const log = await createLog(settings.logLevel);
  const { queue, wake } = await openQueue(settings, log);
  const service = await openService(settings, log, wake);
  warnOfGaps(service);

  const stopAsked = new Promise((resolve) => process.on("SIGTERM", resolve).on("SIGINT", resolve));
  const listeners = parts.listeners ? await listen(service, queue) : [];
  const workers = parts.jobs ? startWorkers(service, queue, wake) : undefined;
  if (workers && settings.heartbeatFile) keepTouching(settings.heartbeatFile, service, queue);
  if (!parts.listeners) log.info("Understudy is ready to work.");

  await stopAsked;
  log.info("Stopping: finishing the work in hand.");
  const drain = async (): Promise<void> => {
    await Promise.all([...listeners.map((app) => app.close()), workers?.stop()]);
    await queue.close();
    await service.store.close();
  };
  await Promise.race([drain(), sleep(LONGEST_DRAIN)]);
  process.exit(0);
}

async function listen(service: Service, queue: Queue): Promise<FastifyInstance[]> {
  const { settings, log } = service;
  const world = await (await import("../src/server/public.js")).publicListener(service, queue);
  const owner = await (await import("../src/server/owner.js")).ownerListener(service);
  const phoneUrl = await bind(owner, settings.consoleHost, settings.consolePort, "CONSOLE_");
  const publicUrl = await bind(world, settings.host, settings.port, "");

  const webhook = settings.twilio && ` Twilio should call ${settings.twilio.publicUrl}/twilio/messages`;
  log.info(`Webhooks and pictures are on port ${new URL(publicUrl).port}.${webhook ?? ""}`);
  // Not through the log, so that the link is there, and can be clicked, at any log level.
  console.error(`\nUnderstudy is ready. Text ${service.persona().profile.name} at ${phoneUrl}\n`);
  return [world, owner];
}

async function bind(app: FastifyInstance, host: string, port: number, prefix: string): Promise<string> {
  await app.listen({ host, port }).catch((error: NodeJS.ErrnoException) => {
    const why = error.code === "EADDRINUSE" ? "something else is using it" : describeError(error);
    throw new UserError(`Cannot listen on ${host} port ${port}: ${why}. Change ${prefix}PORT or ${prefix}HOST.`);
  });
  return `${localOrigin(host, (app.server.address() as AddressInfo).port)}/`;
}

/** A worker has no port for a health check to ask, so the file's age stands in for /readyz. */
function keepTouching(path: string, { store }: Service, queue: Queue): void {
  const touch = (): Promise<void> =>
    Promise.all([store.ping(), queue.ping()])
      .then(() => writeFile(path, ""))
      .catch(() => {});
  void touch();
  setInterval(touch, 10 * SECOND);
}

function warnOfGaps({ settings, persona, models, log }: Service): void {
  if (!models.persona) log.info("No model is set, so replies are picked from examples. OPENAI_API_KEY turns one on.");
  if (!settings.twilio) return;
  if (persona().isSample) {
    log.warn(`A real number is live, and it speaks as the sample persona. Make your own in ${settings.personaDir}.`);
  }
  if (settings.allowed !== "everyone" && settings.allowed.size === 0) {
    log.warn("Nobody will be answered until their number is in ALLOWED_NUMBERS.");
  }
}
