import { describe, expect, test } from "vitest";
import { browserChannel } from "../../src/channels/browser/channel.js";
import { imessageChannel } from "../../src/channels/imessage/channel.js";
import { telegramChannel } from "../../src/channels/telegram/channel.js";
import { twilioChannel } from "../../src/channels/twilio/channel.js";
import { readSettings } from "../../src/settings/settings.js";
import { channelContract, fakeChannel } from "../../src/testing/index.js";
import { startImsg } from "../fakes/imsg.js";
import { startTelegram } from "../fakes/telegram.js";
import { startTwilio } from "../fakes/twilio.js";
import { ANA, BEN } from "../support/setup.js";

const PUBLIC_URL = "https://bot.example.com";

const onTwilio = (prefix) => async () => {
  const twilio = await startTwilio();
  return {
    channel: twilioChannel(readSettings({ ...twilio.env, PUBLIC_URL }).twilio),
    async write({ friend, id, text }, via) {
      const sid = `SM${String(id).padStart(32, "0")}`;
      const { status } = await twilio.text(PUBLIC_URL, { from: prefix + [ANA, BEN][friend], body: text, sid, via });
      if (status !== 200) throw new Error(`HTTP ${status}`);
    },
    delivered: () => twilio.sent.map(({ body }) => body),
    refuseSends() {
      twilio.onSend = () => ({ status: 400, code: 30034 });
    },
    close: twilio.close,
  };
};

async function onTelegram() {
  const telegram = await startTelegram();
  return {
    channel: telegramChannel(readSettings(telegram.env).telegram),
    write: ({ friend, id, text }) =>
      telegram.write({ id: 10 + friend, first_name: "Sam" }, { text, message_id: 100 + id }),
    delivered: () => telegram.sent.map(({ body }) => body),
    refuseSends: () => telegram.blocked.add(10),
    close: telegram.close,
  };
}

async function onIMessage() {
  const imsg = await startImsg();
  return {
    channel: imessageChannel(readSettings(imsg.env).imessage),
    write: ({ friend, id, text }) => imsg.write([ANA, BEN][friend], text, { guid: `guid-${id}` }),
    delivered: () => imsg.sent.map(({ body }) => body),
    refuseSends: () => Object.assign(imsg, { onSend: () => ({ code: -32602 }) }),
    close: imsg.close,
  };
}

function inMemory(changes = () => ({})) {
  const fake = fakeChannel();
  return {
    channel: { ...fake, ...changes(fake) },
    write: ({ friend, id, text }) => fake.text(`friend${friend}`, text, { externalId: String(id) }),
    delivered: () => fake.sent.map(({ text }) => text),
  };
}

describe.for([
  ["Twilio by SMS", onTwilio("")],
  ["Twilio by WhatsApp", onTwilio("whatsapp:")],
  [
    "the browser",
    () => {
      const channel = browserChannel();
      const write = ({ friend, id, text }) =>
        channel.post(`browser:guest-${friend}`, { id: String(id), text, attachments: [] });
      return { channel, write };
    },
  ],
  ["Telegram", onTelegram],
  ["iMessage", onIMessage],
  ["the fake", () => inMemory()],
])("%s", ([, open]) => {
  for (const { name, run } of channelContract(open)) test(name, run);
});

const hearing = (change) => (fake) => ({
  start: (host) => fake.start({ ...host, receive: (message) => host.receive(change(message)) }),
});

test.for([
  ["passes a text on", hearing((message) => ({ ...message, text: message.text.trim() }))],
  ["tells messages apart", hearing((message) => ({ ...message, externalId: String(Math.random()) }))],
  ["sends texts", () => ({ send: async () => ({ externalId: "1", status: "sent" }) })],
  ["has whole prices", () => ({ policy: () => ({ price: () => 0.01, format: String }) })],
])("the check that a channel %s can fail", async ([name, flaw]) => {
  const check = channelContract(() => inMemory(flaw)).find((each) => each.name.startsWith(name));
  await expect(check.run()).rejects.toMatchObject({ code: "ERR_ASSERTION" });
});
