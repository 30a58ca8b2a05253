import { randomUUID } from "node:crypto";
import pTimeout from "p-timeout";
import type { Channel, ChannelHost, IncomingMessage, OutgoingMessage } from "../channels/channel.js";
import { FREE } from "../channels/channels.js";
import type { ChatModel, ChatRequest } from "../models/ports.js";
import { eventually } from "./check.js";

export interface FakeChannel extends Channel {
  start(host: ChannelHost): Promise<void>;
  /** Every message that was sent, the disclosure included. */
  sent: OutgoingMessage[];
  /** A friend writes. Anybody is let in. */
  text(from: string, text: string, more?: Partial<IncomingMessage>): Promise<void>;
  /** Waits until this many messages have gone to them, and gives the texts of all that have. */
  textsTo(friend: string, count?: number): Promise<string[]>;
}

/** A channel in memory. Alerts go to the friend called "owner". */
export function fakeChannel(name = "fake"): FakeChannel {
  let host: ChannelHost | undefined;
  const sent: OutgoingMessage[] = [];
  return {
    name,
    sent,
    owner: { handle: `${name}:owner`, medium: name, theirs: "owner", ours: "" },
    isOwner: (handle) => handle.startsWith(`${name}:`),
    admits: (handle) => handle.startsWith(`${name}:`),
    policy: () => FREE,
    async start(given) {
      host = given;
    },
    async send(message) {
      sent.push(message);
      return { externalId: message.token, status: "delivered" };
    },
    async text(from, text, more) {
      if (!host || host.signal.aborted) throw new Error("Start the stand-in before texting it.");
      await host.receive({ externalId: randomUUID(), from, text, ...more });
    },
    async textsTo(friend, count = 0) {
      const texts = (): string[] => sent.filter(({ to }) => to === friend).map(({ text }) => text);
      await eventually(`${count} messages to ${friend}`, () => texts().length >= count, 30_000);
      return texts();
    },
  };
}

export interface FakeModel extends ChatModel {
  requests: ChatRequest[];
}

/** A chat model that is free, and says what `answer` gives for the last message. */
export function fakeModel(answer: (said: string, request: ChatRequest) => string | Promise<string>): FakeModel {
  const requests: ChatRequest[] = [];
  return {
    name: "fake",
    requests,
    maxCost: () => 0,
    async run(request, signal) {
      requests.push(request);
      const answering = Promise.resolve(answer(request.messages.at(-1)?.content ?? "", request));
      return {
        text: await pTimeout(answering, { milliseconds: Number.POSITIVE_INFINITY, signal }),
        truncated: false,
        cost: 0,
      };
    },
  };
}
