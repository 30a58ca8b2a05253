// A line that will not connect, a clock that steps back, and a machine that sleeps.
import dns from "node:dns";
import { once } from "node:events";
import { createServer } from "node:net";
import { afterEach, expect, test, vi } from "vitest";
import { z } from "zod";
import { imessageChannel } from "../../src/channels/imessage/channel.js";
import { telegramChannel } from "../../src/channels/telegram/channel.js";
import { twilioClient } from "../../src/channels/twilio/client.js";
import { withFaults } from "../../src/channels/twilio/faults.js";
import { HOUR, MINUTE } from "../../src/clock.js";
import { inProcessQueue } from "../../src/delivery/queue/in-process.js";
import { instagram } from "../../src/life/instagram.js";
import { openEndpoint } from "../../src/models/endpoint.js";
import { startImsg } from "../fakes/imsg.js";
import { startTelegram } from "../fakes/telegram.js";
import { until } from "../support/service.js";
import { startWorld } from "../support/world.js";

afterEach(() => vi.restoreAllMocks());

const sources = { baseUrl: "PERSONA_BASE_URL", apiKey: "PERSONA_API_KEY" };
const CLIENTS = {
  Telegram: (apiUrl) =>
    telegramChannel({ token: "1:a", apiUrl, allowed: [] }).send({ to: "1", text: "hi" }, AbortSignal.timeout(30_000)),
  Twilio: async (apiUrl) => {
    const client = await twilioClient({ accountSid: `AC${"0".repeat(32)}`, authToken: "a", apiUrl });
    return withFaults(() => client.messages.create({ to: "+14155550101", from: "+14155550100", body: "hi" }));
  },
  "a model": (baseUrl) =>
    openEndpoint({ role: "persona", baseUrl, sources, timeoutMs: 30_000 })(z.unknown(), (client, options) =>
      client.models.list(options),
    ),
  Instagram: (apiUrl) => instagram({ token: "a", accountId: "1", apiUrl }).publish("2"),
};

/** Each client's fault, as whether it is tried again and whether it may have been sent. */
async function outcomes(url) {
  const tries = Object.entries(CLIENTS).map(([name, call]) =>
    call(url).catch((fault) => [name, [fault.retryable, fault.mayHaveHappened]]),
  );
  return Object.fromEntries(await Promise.all(tries));
}
const ofAll = (outcome) => Object.fromEntries(Object.keys(CLIENTS).map((name) => [name, outcome]));

async function serve(context, onSocket) {
  const server = createServer((socket) => onSocket(socket.on("error", () => {})));
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.onTestFinished(() => void server.close());
  return server.address().port;
}

const timedOut = () =>
  Object.assign(new Error("connect ETIMEDOUT 127.0.0.1:443"), { code: "ETIMEDOUT", syscall: "connect" });

// Loopback never loses a handshake, so Node's errors for one are given to the socket through its lookup.
test.for([
  ["its one address", timedOut],
  ["each of its addresses", () => Object.assign(new AggregateError([timedOut(), timedOut()]), { code: "ETIMEDOUT" })],
])("a host that times out at %s is a plain retry", async ([, error], context) => {
  const port = await serve(context, (socket) => socket.destroy());
  vi.spyOn(dns, "lookup").mockImplementation((_host, _options, done) => setImmediate(done, error()));
  expect(await outcomes(`https://localhost:${port}`)).toEqual(ofAll([true, false]));
});

test("so is a handshake that is cut off or hangs, but not a connection that breaks after the request", async (context) => {
  const cutOff = await serve(context, (socket) => socket.once("data", () => socket.end()));
  expect(await outcomes(`https://127.0.0.1:${cutOff}`)).toEqual(ofAll([true, false]));
  expect(await outcomes(`http://127.0.0.1:${cutOff}`)).toEqual(ofAll([true, true]));
  expect(await outcomes(`https://127.0.0.1:${await serve(context, (socket) => socket.resume())}`)).toEqual(
    ofAll([true, false]),
  );
});

test("Telegram is still polled when the clock steps back", async (context) => {
  const telegram = await startTelegram();
  const [stopping, heard] = [new AbortController(), []];
  const nothing = async () => {};
  const host = {
    cursor: nothing,
    caughtUp: nothing,
    log: console,
    signal: stopping.signal,
    receive: async ({ text }) => heard.push(text),
  };
  const channel = telegramChannel({
    token: telegram.env.TELEGRAM_BOT_TOKEN,
    apiUrl: telegram.env.TELEGRAM_API_URL,
    allowed: [],
  });
  const polling = channel.poll(host).catch(nothing);
  context.onTestFinished(() => Promise.all([stopping.abort(), polling, telegram.close()]));
  await until(() => telegram.polls.at(-1)?.timeout > 0);
  const { now } = Date;
  vi.spyOn(Date, "now").mockImplementation(() => now() - HOUR);
  // It wakes the poll, which then ends empty.
  const { length } = telegram.polls;
  telegram.write({ id: 5 }, "never given");
  telegram.pending.length = 0;
  await until(() => telegram.polls.length > length);
  telegram.write({ id: 5 }, "hello");
  await until(() => heard.length > 0);
  expect(heard).toEqual(["hello"]);
});

test("iMessage notices a database that was replaced between two watches, under a child that lived on", async (context) => {
  const imsg = await startImsg();
  const channel = imessageChannel({ command: imsg.env.IMESSAGE_COMMAND, country: "US" });
  context.onTestFinished(() => channel.close().then(imsg.close));
  const heard = [];
  const nothing = async () => {};
  function readOnce() {
    const stopping = new AbortController();
    const host = { cursor: nothing, saveCursor: nothing, log: { warn: nothing }, signal: stopping.signal };
    const receive = async ({ text }) => heard.push(text);
    return channel.poll({ ...host, receive, caughtUp: async () => stopping.abort() });
  }
  await readOnce();
  imsg.replaceDatabase([]);
  imsg.write("+14155550101", "in the new file");
  await readOnce();
  await readOnce();
  expect(heard).toContain("in the new file");
});

test("a poller's lease is taken after the clock steps back, and is behind after a sleep", async (context) => {
  const { pollers } = (await startWorld(context)).store;
  const hold = (holder, now) => pollers.hold("app", holder, now, now + MINUTE);
  expect([await hold("a", 2 * HOUR), await hold("b", 2 * HOUR), await hold("b", HOUR)]).toEqual([true, false, true]);
  await pollers.update("app", "b", { isCaughtUp: 1 });
  await hold("b", HOUR + 1);
  expect(await pollers.of(["app"])).toMatchObject([{ isCaughtUp: 1 }]);
  await hold("b", 9 * HOUR);
  expect(await pollers.of(["app"])).toMatchObject([{ isCaughtUp: 0 }]);
});

test("after a sleep, a sweep's wake-up does not wait for the old timer", async (context) => {
  const [queue, woken, { now }] = [inProcessQueue(), [], Date];
  context.onTestFinished(() => queue.close());
  queue.work("remind", 1, async (key) => void woken.push(key));
  const at = now() + HOUR;
  await queue.wake("remind", "7", at);
  vi.spyOn(Date, "now").mockImplementation(() => now() + 2 * HOUR);
  await queue.wake("remind", "7", at);
  await until(() => woken.length > 0);
  expect(woken).toEqual(["7"]);
});
