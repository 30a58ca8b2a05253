import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { pino } from "pino";
import sharp from "sharp";
import type { Channel, OutgoingMessage, PollHost } from "../channels/channel.js";
import { asReceived, ownId, type ReceivedMessage } from "../channels/channels.js";
import { startChannel } from "../server/channel-host.js";
import { createListener } from "../server/listener.js";
import { type Check, checksOf, eventually } from "./check.js";

/** A channel, and the far end of it. */
export interface ChannelRig {
  channel: Channel;
  /**
   * One of two friends writes. The same `id` again is the same message, delivered twice. `url` is where the channel's
   * routes are. If the channel does not acknowledge the message, this rejects, or else the message is offered again.
   */
  write(message: { friend: 0 | 1; id: number; text: string }, url: string): Promise<unknown>;
  /** The texts that have reached the first friend. Leave it out if they are not pushed to them. */
  delivered?(): string[];
  /** Has every later send refused. */
  refuseSends?(): unknown;
  close?(): unknown;
}

const AWKWARD = ' it’s "me" & <you> 🙂\n+1=2 ';
const A_MOMENT = 300;

export function channelContract(open: () => ChannelRig | Promise<ChannelRig>): Check[] {
  return checksOf(async () => hosted(await open()), {
    async "passes a text on exactly as it was typed"({ hear }) {
      assert.equal((await hear(0, 1, AWKWARD)).text, AWKWARD);
    },

    async "tells messages apart by id, and friends by handle"({ hear, write, heard }) {
      const [first, second, other] = [await hear(0, 1, "a"), await hear(0, 2, "b"), await hear(1, 3, "c")];
      assert.equal(first.handle, second.handle);
      assert.notEqual(first.handle, other.handle);
      await write(0, 1, "a");
      await sleep(A_MOMENT);
      assert.equal(new Set(heard.map(({ externalId }) => externalId)).size, 3);
    },

    async "never acknowledges a text that could not be stored"({ write, heard, store }) {
      store.failures = 1;
      const isRefused = await write(0, 1, "a").then(
        () => false,
        () => true,
      );
      if (!isRefused) await eventually("the text to be offered again", () => heard.length > 0);
    },

    async "sends texts and a picture, and never hears itself"({ rig, hear, send, heard }) {
      const to = await hear(0, 1, "a");
      const jpeg = await sharp({ create: { width: 8, height: 8, channels: 3, background: "red" } })
        .jpeg()
        .toBuffer();
      const picture = { url: "https://bot.example.com/media/1.jpg", jpeg };
      const sent = [
        await send(to, { text: "same" }),
        await send(to, { text: "same" }),
        await send(to, { text: "", picture }),
      ];
      assert.equal(new Set(sent.map(({ externalId }) => externalId)).size, 3, "Each send needs an id of its own.");
      assert.ok(sent.every(({ status }) => status !== "failed"));
      await sleep(A_MOMENT);
      if (rig.delivered) assert.deepEqual(rig.delivered().slice(0, 2), ["same", "same"]);
      assert.equal(heard.length, 1);
    },

    async "reacts to a message by the id that it gave, if it can react"({ rig, hear, heard }) {
      const { medium, from, to, externalId } = await hear(0, 1, "ok");
      if (!rig.channel.react) return;
      const reaction = { medium, from: to, to: from, messageId: ownId(rig.channel, externalId), emoji: "👍" };
      await rig.channel.react(reaction, AbortSignal.timeout(10 * A_MOMENT));
      await sleep(A_MOMENT);
      assert.equal(heard.length, 1, "Its own reaction is no message from the friend.");
    },

    async "does not pass a refusal off as a delivery"({ rig, hear, send }) {
      const to = await hear(0, 1, "a");
      await rig.refuseSends?.();
      const hasGone = await send(to, { text: "b" }).then(
        ({ status }) => status !== "failed",
        () => false,
      );
      assert.equal(hasGone, !rig.refuseSends);
    },

    async "has whole prices, and a format that keeps the words"({ rig, hear }) {
      const { medium, from: theirs, to: ours } = await hear(0, 1, "a");
      const { price, format } = rig.channel.policy({ medium, theirs, ours });
      for (const hasPicture of [false, true]) assert.match(String(price({ text: AWKWARD, hasPicture })), /^\d+$/);
      assert.equal(format("see you at 6"), "see you at 6");
    },
  });
}

/** Starts the channel on a host that only takes notes. */
async function hosted(rig: ChannelRig) {
  const { channel } = rig;
  const heard: ReceivedMessage[] = [];
  const store: { failures: number; cursor?: string } = { failures: 0 };
  const stopping = new AbortController();
  const log = pino({ level: "silent" });
  const app = createListener(log);
  const host: PollHost = {
    async receive(message, cursor) {
      if (store.failures-- > 0) throw new Error("The database is away.");
      heard.push(asReceived(channel, message));
      store.cursor = cursor ?? store.cursor;
    },
    cursor: async () => store.cursor,
    saveCursor: async (cursor) => void Object.assign(store, { cursor }),
    async behind() {},
    async caughtUp() {},
    async report() {},
    log,
    signal: stopping.signal,
  };
  await app.register((scope) => startChannel(scope, channel, host));
  const polling = (async () => {
    while (channel.poll && !stopping.signal.aborted) await channel.poll(host).catch(() => sleep(50));
  })();
  const url = await app.listen({ host: "127.0.0.1", port: 0 });
  const write = async (friend: 0 | 1, id: number, text: string) => rig.write({ friend, id, text }, url);
  let tokens = 0;
  return {
    ...{ rig, heard, store, write },
    async hear(friend: 0 | 1, id: number, text: string): Promise<ReceivedMessage> {
      const count = heard.length;
      await write(friend, id, text);
      await eventually("the text to be received", () => heard.length > count);
      return heard[count] as ReceivedMessage;
    },
    send: async ({ medium, from, to }: ReceivedMessage, content: Pick<OutgoingMessage, "text" | "picture">) =>
      channel.send({ token: `token${++tokens}`, medium, from: to, to: from, ...content }, stopping.signal),
    async close() {
      stopping.abort();
      await Promise.all([app.close(), polling]);
      await channel.close?.();
      await rig.close?.();
    },
  };
}
