// Opens the two listeners, and starts the channels on the public one.

import type { AddressInfo } from "node:net";
import type { FastifyInstance } from "fastify";
import pTimeout from "p-timeout";
import { SECOND } from "../clock.js";
import type { Queue } from "../delivery/queue/queue.js";
import { describeError, UserError } from "../errors.js";
import type { Service } from "../service.js";
import { localOrigin } from "../settings/fields.js";
import type { Installation } from "../setup/installation.js";
import { ownerListener } from "./owner.js";
import { consoleToken } from "./owner-guard.js";
import { keepPolling } from "./polling.js";
import { publicListener } from "./public.js";

/** So that "ready" means that it is receiving, unless a channel is slow. */
const WAIT_FOR_POLLERS = 2 * SECOND;

export interface Listeners {
  urls: { consoleUrl: string; signInUrl: string; publicUrl: string };
  close(): Promise<unknown>;
  /** Drops the requests that `close` is still waiting for. */
  halt(): void;
}

export async function listen(
  service: Service,
  queue: Queue,
  stopping: AbortSignal,
  installation?: Installation,
): Promise<Listeners> {
  const { settings, log } = service;
  const token = settings.consolePassword ? undefined : consoleToken(settings.dataDir);
  const failing = new Set<string>();
  const publicApp = await publicListener(service, queue, stopping, failing);
  const ownerApp = await ownerListener(service, token, installation);
  const close = () => Promise.all([publicApp.close(), ownerApp.close()]);
  try {
    await publicApp.ready();
    const consoleUrl = await bind(ownerApp, settings.consoleHost, settings.consolePort, "CONSOLE_");
    const publicUrl = await bind(publicApp, settings.host, settings.port, "");
    // With PORT=0, links need the one that was given, and so does a reload.
    settings.consolePort = (ownerApp.server.address() as AddressInfo).port;
    settings.port = (publicApp.server.address() as AddressInfo).port;
    log.info(`Webhooks and pictures are on port ${settings.port}.`);
    const polling: Promise<void>[] = [];
    const tries = service.channels.all
      .filter(({ poll }) => poll)
      .map(
        (channel) =>
          new Promise<void>((onTried) => polling.push(keepPolling(service, channel, stopping, { onTried, failing }))),
      );
    await pTimeout(Promise.all(tries), { milliseconds: WAIT_FOR_POLLERS, message: false });
    return {
      urls: { consoleUrl, signInUrl: `${consoleUrl}/${token ? `?token=${token}` : ""}`, publicUrl },
      close: () => Promise.all([close(), ...polling]),
      halt: () => [publicApp, ownerApp].forEach((app) => void app.server.closeAllConnections()),
    };
  } catch (error) {
    await close();
    throw error;
  }
}

async function bind(app: FastifyInstance, host: string, port: number, prefix: string): Promise<string> {
  await app.listen({ host, port }).catch((error: NodeJS.ErrnoException) => {
    const why = error.code === "EADDRINUSE" ? "something else is using it" : describeError(error);
    throw new UserError(`Cannot listen on ${host} port ${port}: ${why}. Change ${prefix}PORT or ${prefix}HOST.`);
  });
  return localOrigin(host, (app.server.address() as AddressInfo).port);
}
