import type { FastifyInstance } from "fastify";
import type { Channel, ChannelHost, IncomingMessage } from "../channels/channel.js";
import { asReceived, withStoredId } from "../channels/channels.js";
import { DAY, MINUTE } from "../clock.js";
import { recordDelivery } from "../delivery/outbox/delivery.js";
import type { Uses } from "../service.js";
import { type ReceiveParts, receive } from "../turn/receive.js";

export type Parts = ReceiveParts & Uses<"store" | "log">;

const ANSWER_WITHIN = 2 * DAY;

/** `scope` is the channel's own, since its routes are given each body as it came, whatever its type. */
export async function startChannel(
  scope: FastifyInstance,
  channel: Channel,
  host: Omit<ChannelHost, "onPost">,
): Promise<void> {
  scope.removeAllContentTypeParsers();
  scope.addContentTypeParser("*", { parseAs: "buffer" }, (_request, body, done) => done(null, body));
  await channel.start?.({
    ...host,
    onPost: (path, handle) =>
      void scope.post<{ Body?: Buffer }>(path, async ({ url, headers, body = Buffer.alloc(0) }, reply) => {
        const answer = await handle({ url, headers, body });
        if (answer.type) reply.type(answer.type);
        return reply.code(answer.status).send(answer.body);
      }),
  });
}

/** A poller's fresh messages come in their order, which times in whole seconds would only blur. */
function inOrder({ clock }: Parts, message: IncomingMessage): IncomingMessage {
  return clock() - (message.sentAt ?? 0) < MINUTE ? { ...message, sentAt: undefined } : message;
}

/** What came before a restore may have been answered already. */
async function isTooOld({ store, clock }: Parts, sentAt: number | undefined): Promise<boolean> {
  return (
    sentAt !== undefined && sentAt < Math.max(clock() - ANSWER_WITHIN, (await store.keyValues.get("restored-at")) ?? 0)
  );
}

export function hostFor(service: Parts, channel: Channel, signal: AbortSignal): Omit<ChannelHost, "onPost"> {
  const { store, log } = service;
  return {
    receive: async (message, value) =>
      receive(service, asReceived(channel, channel.poll ? inOrder(service, message) : message), {
        cursor: value === undefined ? undefined : { channel: channel.name, value },
        skip: (await isTooOld(service, message.sentAt)) ? "late" : undefined,
      }),
    cursor: () => store.keyValues.cursor(channel.name),
    async report(news, token) {
      const delivery = withStoredId(channel, news);
      const known = token ?? (await store.outbox.byExternalId(delivery.externalId))?.token;
      if (known) await recordDelivery(service, known, delivery);
    },
    signal,
    log: { info: (line) => log.info(line), warn: (line) => log.warn(line) },
  };
}
