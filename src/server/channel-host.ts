import type { FastifyInstance } from "fastify";
import type { Channel, ChannelHost } from "../channels/channel.js";
import { asReceived, withStoredId } from "../channels/channels.js";
import { recordDelivery } from "../outbox/delivery.js";
import type { Uses } from "../service.js";
import type { ReceiveParts } from "../turn/receive.js";
import { receive } from "../turn/receive.js";

type Parts = ReceiveParts & Uses<"store" | "log">;

/** `scope` is the channel's own, since its routes are given each body as it came, whatever its type. */
export async function startChannel(
  scope: FastifyInstance,
  channel: Channel,
  host: Omit<ChannelHost, "onPost">,
): Promise<void> {
  scope.removeAllContentTypeParsers();
  scope.addContentTypeParser("*", { parseAs: "buffer" }, (_request, body, done) => done(null, body));
  await channel.start({
    ...host,
    onPost: (path, handle) =>
      void scope.post<{ Body?: Buffer }>(path, async ({ url, headers, body = Buffer.alloc(0) }, reply) => {
        const answer = await handle({ url, headers, body });
        if (answer.type) reply.type(answer.type);
        return reply.code(answer.status).send(answer.body);
      }),
  });
}

export function hostFor(service: Parts, channel: Channel, signal: AbortSignal): Omit<ChannelHost, "onPost"> {
  const { store, log } = service;
  return {
    receive: async (message, value) =>
      receive(service, asReceived(channel, message), {
        cursor: value === undefined ? undefined : { channel: channel.name, value },
      }),
    cursor: () => store.marks.cursor(channel.name),
    async report(news, token) {
      const delivery = withStoredId(channel, news);
      const known = token ?? (await store.outbox.byExternalId(delivery.externalId))?.token;
      if (known) await recordDelivery(service, known, delivery);
    },
    signal,
    log: { info: (line) => log.info(line), warn: (line) => log.warn(line) },
  };
}
