// The pauses between a reply's bubbles.
import { describe, expect, test } from "vitest";
import { MINUTE, SECOND } from "../../src/clock.js";
import { replyInPerson, sendInPerson } from "../../src/people/in-person.js";
import { hostFor } from "../../src/server/channel-host.js";
import { viewThread } from "../../src/server/thread.js";
import { fakeChannel } from "../../src/testing/fakes.js";
import { startService } from "../support/service.js";
import { ANA, BEN } from "../support/setup.js";
import { STORES, startWorld } from "../support/world.js";

const MIDDLING = "the support act was better than the headliner tbh";
const LONG =
  "we got there early and queued in the rain for ages, then the doors opened late, and by the time they came on my feet had given up";

describe.for(STORES)("on %s", (store) => {
  /** Sam has just had the first bubble. `sent` and `typing` have times since then. */
  async function afterFirstBubble(context, bubbles, gap = "1200") {
    const [sent, typing] = [[], []];
    let start = 0;
    const fake = fakeChannel();
    const channel = {
      ...fake,
      send: (message) => sent.push([message.text, world.now() - start]) && fake.send(message),
      showTyping: async () => void typing.push(world.now() - start),
    };
    const world = await startWorld(context, { store, env: { BUBBLE_GAP_MS: gap }, added: { channels: [channel] } });
    await fake.start(hostFor(world.service, channel, new AbortController().signal));
    async function write(text, reply) {
      world.openai.on.chat = () => reply;
      await fake.text("sam", text);
      await world.pass(0);
    }
    await write("hello there", "hey");
    await world.pass(MINUTE);
    [start, sent.length, typing.length] = [world.now(), 0, 0];
    await write("how was the gig?", bubbles.join("\n"));
    return { ...world, sent, typing, write, id: (await world.store.friends.byHandle("fake:sam")).id };
  }

  test.for([
    ["1200", ["loud", MIDDLING], 50 * MIDDLING.length],
    ["1200", [LONG, "loud"], 1200],
    ["1200", ["loud", LONG], 6000],
    ["8000", ["loud", LONG], 8000],
    ["0", ["loud", LONG], 0],
  ])("the first goes at once, and the next by its own length: %#", async ([gap, bubbles, pause], context) => {
    const world = await afterFirstBubble(context, bubbles, gap);
    await world.pass(MINUTE);
    expect(world.sent).toEqual([
      [bubbles[0], 0],
      [bubbles[1], pause],
    ]);
  });

  test("typing shows throughout the pause, and not after it", async (context) => {
    const world = await afterFirstBubble(context, ["loud", LONG]);
    const whileWriting = world.typing.length;
    await world.pass(5 * SECOND);
    expect((await viewThread(world.service, world.id)).typing).toBe(true);
    await world.pass(MINUTE);
    expect(whileWriting).toBe(2);
    const times = [...world.typing, 6000];
    for (const [index, at] of world.typing.entries()) expect(times[index + 1] - at).toBeLessThan(5 * SECOND);
    expect(world.typing.at(-1)).toBeLessThan(6000);
    expect((await viewThread(world.service, world.id)).typing).toBe(false);
  });

  test("a job that starts afresh, as after a restart, keeps the pause", async (context) => {
    const world = await afterFirstBubble(context, ["loud", LONG]);
    await world.pass(2 * SECOND);
    await world.store.jobs.restart("deliver", world.id, world.now());
    await world.pass(MINUTE);
    expect(world.sent.slice(1)).toEqual([[LONG, 6000]]);
  });

  test("a new text loses nothing, and its answer waits only for the least gaps", async (context) => {
    const world = await afterFirstBubble(context, ["loud", LONG]);
    await world.write("who else was on?", MIDDLING);
    await world.pass(MINUTE);
    expect(world.sent).toEqual([
      ["loud", 0],
      [LONG, 1200],
      [MIDDLING, 2400],
    ]);
  });

  test.for([
    ["a helpline", (world) => world.write("i want to kill myself"), [/findahelpline/]],
    ["the answer to STOP", (world) => world.write("STOP"), [/START/]],
    ["the owner's reply", ({ service, id }) => replyInPerson(service, id, "me here"), [/me here/]],
    [
      "the owner's answer to a question",
      ({ service, store, id }) => store.transaction((tx) => sendInPerson(service, tx, id, "me here")),
      [/queued in the rain/, /me here/],
    ],
  ])("%s waits for no pause", async ([, happen, texts], context) => {
    const world = await afterFirstBubble(context, ["loud", LONG]);
    await happen(world);
    await world.pass(MINUTE);
    const theirs = world.sent.slice(1).filter(([text]) => !text.startsWith("Understudy:"));
    expect(theirs).toEqual(texts.map((text) => [expect.stringMatching(text), 0]));
  });
});

test("WhatsApp shows typing while it writes and between bubbles, and nothing is asked for SMS", async (context) => {
  const service = await startService(context, { env: { BUBBLE_GAP_MS: "700" } });
  const { twilio } = service;
  service.openai.on.chat = async () => {
    await service.until(() => twilio.typing.length > 0);
    return "loud\nbut good";
  };
  for (const from of [BEN, `whatsapp:${ANA}`]) await service.text("how was the gig?", { from });
  await service.awaitReplies(2, BEN);
  await service.awaitReplies(2, `whatsapp:${ANA}`);
  expect(new Set(twilio.typing)).toEqual(new Set([twilio.received[1].sid]));
  expect(twilio.typing.length).toBeGreaterThan(1);
  expect(twilio.requests.filter(({ url }) => url.pathname.includes("Typing"))).toHaveLength(twilio.typing.length);
});
