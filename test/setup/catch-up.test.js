import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "../../src/clock.js";
import { untilCaughtUp } from "../../workers/catch-up.js";
import { newService } from "../fakes/twilio/account.js";
import { refuse } from "../fakes/twilio/api.js";
import { ANA, BEN, lastSaid } from "../support/setup.js";
import { STORES } from "../support/world.js";
import { live } from "./live.js";

describe.for(STORES)("on %s", (store) => {
  test("answers recent missed texts once, stores older ones, and takes only keywords from beyond a day", async (context) => {
    const world = await live(context, { store });
    world.miss("ancient");
    world.miss("stop", { from: `whatsapp:${BEN}` });
    world.wait(2 * DAY);
    world.miss("this morning");
    world.wait(7 * HOUR);
    world.miss("are you there");
    world.miss("hello?");
    world.miss("for another program", { to: "+14155550199" });
    world.wait(HOUR);

    await world.restart();
    world.wait(4 * MINUTE);
    await world.restart();
    expect(await world.stored()).toEqual(["this morning: late", "are you there: taken", "hello?: taken"]);
    expect(world.calls("chat").map(lastSaid)).toEqual(["are you there\nhello?"]);
    expect(world.replies(ANA).length).toBeGreaterThan(0);
    expect(await world.isOptedOut(BEN)).toBe(true);
  });

  // A word in brackets is missed. The others come by webhook. "+" is two seconds; otherwise the second is the same.
  test.for([
    ["[STOP] + START", false],
    ["[STOP] + yes", false],
    ["[START] + STOP", true],
    ["STOP + [START] + STOP", true],
    ["STOP + [START]", false],
    ["START + [STOP]", true],
    ["[STOP] + [START]", false],
    ["[START] + [STOP]", true],
    ["[STOP] [START]", true],
    ["[START] [STOP]", true],
    ["[STOP] START", true],
    ["STOP [START]", true],
    ["STOP START", false],
  ])("%s leaves opted out: %s", async ([story, expected], context) => {
    const world = await live(context, { store });
    for (const step of story.split(" ")) {
      world.wait(step === "+" ? 2 * SECOND : 100);
      if (step.startsWith("[")) world.miss(step.slice(1, -1));
      else if (step !== "+") await world.hear(step);
    }
    for (const _ of [1, 2]) {
      world.wait(3 * MINUTE);
      await world.settle();
      expect(await world.isOptedOut()).toBe(expected);
    }
  });
});

test("a START whose webhook was slow does not outrank a STOP sent after it", async (context) => {
  const world = await live(context);
  world.wait(MINUTE);
  world.miss("STOP", { at: world.now() - 5 * SECOND });
  await world.hear("START", { late: 10 * SECOND });
  await world.restart();
  world.wait(3 * MINUTE);
  await world.settle();
  expect(await world.isOptedOut()).toBe(true);
});

test("a first start reads nothing older than itself, and then finds what a dead tunnel lost", async (context) => {
  const world = await live(context);
  world.miss("before it existed", { at: world.now() - 2 * SECOND });
  await world.hear("by webhook");
  await world.settle();
  for (const text of ["lost", "lost too"]) {
    world.miss(text);
    world.wait(3 * MINUTE);
    await world.settle();
  }
  expect(await world.stored()).toEqual(["by webhook: taken", "lost: taken", "lost too: taken"]);
  expect(world.calls("chat")).toHaveLength(3);
});

test("finds a message that the list showed late, and reads past the first page", async (context) => {
  const world = await live(context);
  const sentAt = world.now();
  world.wait(3 * MINUTE);
  await world.settle();
  world.miss("slow to be listed", { at: sentAt });
  for (let count = 0; count < 120; count++) world.miss("spam", { from: "+14155550166" });
  world.wait(3 * MINUTE);
  await world.settle();
  expect(await world.stored()).toEqual(["slow to be listed: taken"]);
  expect(await world.stored("+14155550166")).toEqual(Array(120).fill("spam: stranger"));
});

test("fetches a missed photo, on the sandbox too, and a failing media list holds up no STOP", async (context) => {
  const world = await live(context);
  const whatsApp = { from: `whatsapp:${ANA}`, to: "whatsapp:+14155238886" };
  await world.hear("hi", whatsApp);
  await world.settle();
  const bytes = await sharp({ create: { width: 80, height: 60, channels: 3, background: "red" } })
    .jpeg()
    .toBuffer();
  const media = [
    { bytes: Buffer.from("<smil/>"), type: "application/smil" },
    { bytes, type: "image/jpeg" },
  ];
  const { sid } = world.miss("look", { ...whatsApp, media });
  world.miss("STOP", { from: BEN });
  const route = `GET /2010-04-01/Accounts/${world.twilio.accountSid}/Messages/${sid}/Media.json`;
  world.twilio.routes[route] = (_, response) => refuse(response, 503);

  world.wait(HOUR);
  await world.settle();
  expect(await world.isOptedOut(BEN)).toBe(true);
  expect(await world.stored()).toEqual(["hi: taken"]);

  delete world.twilio.routes[route];
  world.wait(MINUTE);
  await world.settle();
  const [photo] = await world.store.inbox.latest((await world.store.friends.byHandle(ANA)).id, 1);
  expect(photo.attachments.map(({ kind }) => kind)).toEqual(["photo"]);
  expect(world.twilio.sent.at(-1)).toMatchObject({ to: whatsApp.from, from: whatsApp.to });
});

test("does not answer a text that a missed STOP followed, nor an old HELP", async (context) => {
  const world = await live(context);
  const from = `whatsapp:${ANA}`;
  world.miss("help", { from: `whatsapp:${BEN}` });
  world.wait(8 * HOUR);
  for (const text of ["hi", "stop", "start"]) {
    world.miss(text, { from });
    world.wait(2 * SECOND);
  }
  await world.restart();
  expect(await world.stored()).toEqual(["hi: opted-out", "stop: keyword", "start: keyword"]);
  expect(world.twilio.sent).toEqual([]);
});

test("keeps its place while the list cannot be read, however long that lasts", async (context) => {
  const world = await live(context);
  world.miss("STOP");
  world.twilio.onList = () => ({ status: 503 });
  for (let tries = 0; tries < 45; tries++) {
    world.wait(3 * MINUTE);
    await world.settle();
  }
  expect(world.log()).toContain("Could not look for missed texts");
  world.twilio.onList = undefined;
  world.wait(3 * MINUTE);
  await world.settle();
  expect(await world.isOptedOut()).toBe(true);
});

test("with only a Messaging Service, reads the numbers in it", async (context) => {
  const env = ({ twilio }) => {
    twilio.account.services.push(newService([twilio.number]));
    return { TWILIO_PHONE_NUMBER: "", TWILIO_MESSAGING_SERVICE_SID: twilio.account.services[0].sid };
  };
  const world = await live(context, { env });
  world.miss("hi");
  world.wait(MINUTE);
  await world.restart();
  expect(await world.stored()).toEqual(["hi: taken"]);
});

test("holds deliveries after a long stop until the list is read, and not after a short one", async (context) => {
  const world = await live(context);
  const { signal } = new AbortController();
  world.wait(2 * MINUTE);
  await untilCaughtUp(world.service, signal);

  world.wait(HOUR);
  const events = [];
  const held = untilCaughtUp(world.service, signal).then(() => events.push("released"));
  world.twilio.onList = () => void events.push("listed");
  await world.restart();
  await held;
  expect(events).toEqual(["listed", "listed", "released"]);
});
