import { describe, expect, test } from "vitest";
import { toDelivery } from "../../src/channels/twilio/delivery.js";
import { recordDelivery } from "../../src/delivery/outbox/delivery.js";
import { startConsole } from "../console/console.js";
import { ANA, BEN } from "../support/setup.js";
import { STORES, startWorld } from "../support/world.js";

const [MINUTE, HOUR] = [60_000, 3_600_000];
const OWNER = "+14155550177";
const ON_WHATSAPP = `whatsapp:${ANA}`;
const NO_CREDIT = { status: 429, error: { type: "insufficient_quota" } };

/** Twilio reports that the latest message to Ana failed. */
async function failLatest(world, errorCode) {
  const [row] = await world.store.outbox.latest(1, 1);
  const delivery = toDelivery({ sid: row.externalId, status: "failed", errorCode }, row.kind === "photo");
  await recordDelivery(world.service, row.token, delivery);
  await world.pass(MINUTE);
}

test("the sample persona answers only the owner, and tells them why", async (context) => {
  const world = await startConsole(context, { persona: null, env: { OWNER_NUMBER: OWNER } });
  const guest = await world.invite("Sam");
  await guest.send("hi");
  for (const text of ["hi", "/help", "are you a bot?"]) await world.text(text);
  expect(world.twilio.sent.filter(({ to }) => to === ANA)).toEqual([]);
  expect((await guest.chat()).messages.map(({ from }) => from)).toEqual(["friend"]);
  expect(world.bodies(OWNER)).toEqual([expect.stringContaining("Set-up in the console")]);
  await world.text("hi", { from: OWNER });
  expect(world.bodies(OWNER).at(-1)).toBe("haha yeah, sounds good");

  await world.text("I want to kill myself", { from: BEN });
  expect(world.bodies(BEN)).toEqual([expect.stringContaining("988")]);
  expect(JSON.stringify(world.twilio.sent.filter(({ to }) => to === BEN))).not.toContain("Juno");
});

describe.for(STORES)("on %s", (store) => {
  test.for([
    [ON_WHATSAPP, "cancel", 1],
    [ANA, "Stop!", 1],
    [ANA, "STOP", 0],
  ])("from %s, %j is confirmed by us %i times, and reminders wait for START", async ([from, word, times], context) => {
    const world = await startWorld(context, { store });
    await world.text("/remind in 2 hours to call mum", { from });
    await world.pass(HOUR);
    const before = world.bodies().length;
    for (const text of [word, word, "hello?"]) await world.text(text, { from });
    await world.pass(2 * HOUR);
    expect(world.bodies().slice(before)).toEqual(Array(times).fill(expect.stringContaining("START")));
    await world.text("START", { from });
    expect(world.bodies().at(-1)).toContain("call mum");
  });

  test('"cancel" in answer to our question cancels only that', async (context) => {
    const world = await startWorld(context, { store });
    for (const text of ["/forget?", "cancel", "yes"]) await world.text(text, { from: ON_WHATSAPP });
    expect(world.bodies().slice(1)).toEqual([expect.stringContaining("Nothing has changed"), "haha yeah, sounds good"]);
    expect(await world.store.friends.byId(1)).toMatchObject({ optedOut: 0, forgottenAt: 0 });
  });

  test("/forget keeps photos off", async (context) => {
    const world = await startWorld(context, { store });
    for (const text of ["/photos off", "/forget", "yes"]) await world.text(text);
    expect(await world.store.friends.byId(1)).toMatchObject({ photosOff: 1, forgottenAt: world.now() });
  });

  test("past WhatsApp's 24 hours a reminder waits for their next text, and the owner's reply is refused", async (context) => {
    const world = await startConsole(context, { store });
    await world.text("/remind in 20 hours to call mum", { from: ON_WHATSAPP });
    const before = world.twilio.attempts.length;
    // The service is down when it falls due.
    world.wait(25 * HOUR);
    await world.pass(6 * HOUR);
    expect(await world.owner.call("POST", "friends/1/replies", { text: "hello" })).toMatchObject({
      status: 400,
      error: expect.stringContaining("24 hours"),
    });
    await world.pass(0);
    expect(world.twilio.attempts).toHaveLength(before);
    await world.text("hi", { from: ON_WHATSAPP });
    expect(world.bodies().filter((body) => /^Reminder.*call mum/i.test(body))).toHaveLength(1);
  });

  test("a passing failure that comes by callback is tried again, a few times", async (context) => {
    const world = await startWorld(context, { store });
    await world.text("hi");
    await failLatest(world, 30001);
    expect(world.bodies(ANA)).toHaveLength(2);
    for (let count = 0; count < 8; count++) await failLatest(world, 30001);
    expect(world.bodies(ANA)).toHaveLength(5);
  });
});

test.for([30011, 30008, 12300])("a picture that fails by callback with %i goes as a link", async (code, context) => {
  const world = await startWorld(context);
  await world.text("what did you do today?");
  await failLatest(world, code);
  expect(world.bodies(ANA).at(-1)).toContain("https://bot.example.com/");
});

test("no link follows a picture that failed, once the persona has been paused", async (context) => {
  const world = await startWorld(context);
  await world.text("what did you do today?");
  await world.store.friends.update(1, { paused: 1 });
  const before = world.bodies(ANA);
  await failLatest(world, 30001);
  expect(world.bodies(ANA)).toEqual(before);
});

test('"cancel" is an answer to our question even an hour later, and a second one opts out', async (context) => {
  const world = await startWorld(context);
  await world.text("/name", { from: ON_WHATSAPP });
  await world.pass(HOUR);
  for (const text of ["cancel", "cancel"]) await world.text(text, { from: ON_WHATSAPP });
  expect(world.bodies().slice(1)).toEqual([
    expect.stringContaining("Nothing has changed"),
    expect.stringContaining("START"),
  ]);
});

test.for([
  [5, 1],
  [7, 0],
])(
  "a text that came while credit was out, %i hours before it is back, gets %i answers in a minute",
  async ([hours, answers], context) => {
    const world = await startWorld(context);
    world.openai.on.chat = () => NO_CREDIT;
    await world.text("hi");
    await world.pass(MINUTE);
    world.wait(hours * HOUR);
    await world.pass(MINUTE);
    world.openai.on.chat = undefined;
    await world.pass(MINUTE);
    expect(world.bodies(ANA)).toHaveLength(answers);
  },
);

test("a new text tries the model at once while credit was out", async (context) => {
  const world = await startWorld(context);
  world.openai.on.chat = () => NO_CREDIT;
  await world.text("one");
  world.openai.on.chat = ({ messages }) => messages.at(-1).content.replace("\n", " ");
  await world.text("two");
  expect(world.bodies(ANA)).toEqual(["one two"]);
});

test("a send with no answer goes again only after a minute with no sign of it", async (context) => {
  const world = await startWorld(context, { now: new Date().toISOString() });
  await world.text("hi");
  // biome-ignore lint/suspicious/noThenProperty: the fake's own word
  world.twilio.onSend = () => ({ accept: false, then: "reset" });
  await world.text("again");
  world.twilio.onSend = undefined;
  await world.pass(59_000);
  expect(world.bodies(ANA)).toHaveLength(1);
  await world.pass(3000);
  expect(world.bodies(ANA)).toHaveLength(2);
});
