// When the persona may use no words, and what follows when it does.
import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/clock.js";
import { answerAgain } from "../../src/people/retry.js";
import { hostFor } from "../../src/server/channel-host.js";
import { viewGuestChat } from "../../src/server/phone.js";
import { mayStayQuiet } from "../../src/turn/quiet.js";
import { startConsole } from "../console/console.js";
import { BOT, startTelegram } from "../fakes/telegram.js";
import { endQuietly, inNextTurn } from "../support/next-turn.js";
import { phonePhoto } from "../support/pictures.js";
import { ANA } from "../support/setup.js";
import { answerUtility } from "../support/utility.js";
import { STORES } from "../support/world.js";

const SAM = { id: 11, first_name: "Sam" };

/** Ana, by SMS, has been answered once. */
async function midChat(context, { reply = "it was great", ...options } = {}) {
  const world = await startConsole(context, options);
  world.openai.on.chat = () => reply;
  await world.text("how was the gig?");
  await world.pass(MINUTE);
  const { id } = await world.store.friends.byHandle(ANA);
  async function allowance(text = "ok", { hints = [], ...message } = {}) {
    if (text !== null) await world.receive(text, message);
    return inNextTurn(world, id, (input) =>
      mayStayQuiet(world.service, input, { textIds: input.texts.map((each) => each.id), hints }),
    );
  }
  async function chat(text = "the band was loud") {
    await world.text(text);
    await world.pass(MINUTE);
  }
  return { ...world, id, allowance, chat };
}

describe("it may stay quiet", () => {
  test.for(STORES)("in the middle of plain talk, and by SMS cannot react, on %s", async (store, context) => {
    expect(await (await midChat(context, { store })).allowance()).toMatchObject({ canReact: false });
  });

  test.for(["what a night", "you did well", "i know how it is"])("after %j", async (reply, context) => {
    expect(await (await midChat(context, { reply })).allowance()).toBeDefined();
  });

  test("after a sticker that it has seen", async (context) => {
    const world = await midChat(context);
    const sticker = { bytes: await phonePhoto({ width: 60, height: 40 }), sentAs: "sticker", description: "🐸" };
    expect(await world.allowance("", { attachments: [sticker] })).toBeDefined();
  });

  test("after a sticker", async (context) => {
    const world = await midChat(context);
    expect(await world.allowance("", { attachments: [{ kind: "sticker", description: "🐸" }] })).toBeDefined();
  });
});

describe("it may not stay quiet", () => {
  test.for([
    "good, you?",
    "were you there?\nit was packed",
    "好玩吗？",
    "great. did u go",
    "fine wbu",
    "so how was yours",
  ])("after asking %j", async (reply, context) => {
    const world = await midChat(context, { reply });
    expect(world.bodies()).toEqual(reply.split("\n"));
    expect(await world.allowance()).toBeUndefined();
  });

  const change = (changes) => (world) => world.store.friends.update(world.id, changes);
  test.for([
    ["with a hint", () => {}, { hints: ["low"] }],
    ["at a video", () => {}, { attachments: [{ kind: "video" }] }],
    ["beside a command", (world) => world.receive("/help")],
    ["after a command's answer", (world) => world.chat("/help")],
    ["after /reset", (world) => world.chat("/reset")],
    ["after /forget", (world) => world.chat("/forget me")],
    ["after hours of silence", (world) => world.pass(4 * HOUR)],
    ["while a yes is awaited", change({ awaitingYes: "{}" })],
    ["in a group", change({ isGroup: 1 })],
    [
      "after the owner's own question",
      ({ owner, id }) => owner.done("POST", `friends/${id}/replies`, { text: "dinner?" }),
    ],
    [
      "while the disclosure is owed",
      async ({ store, id }) => store.outbox.update((await store.outbox.latest(id, 9))[0].id, { delivery: "failed" }),
    ],
    ...[undefined, "👍"].map((emoji) => [
      `twice running, after ${emoji ?? "silence"}`,
      async (world) => {
        await world.receive("lol");
        await endQuietly(world, world.id, emoji);
      },
    ]),
  ])("%s", async ([, before, message], context) => {
    const world = await midChat(context);
    await before(world);
    expect(await world.allowance("ok", message)).toBeUndefined();
  });

  test("at a first text", async (context) => {
    const world = await startConsole(context);
    await world.receive("ok");
    const { id } = await world.store.friends.byHandle(ANA);
    const ask = (input) => mayStayQuiet(world.service, input, { textIds: [input.texts[0].id], hints: [] });
    expect(await inNextTurn(world, id, ask)).toBeUndefined();
  });

  test("when the owner has the turn tried again", async (context) => {
    const world = await midChat(context);
    await world.receive("ok");
    const failed = await inNextTurn(world, world.id, ({ turn }) => turn);
    await world.store.turns.update(failed.id, { state: "failed" });
    await answerAgain(world.service, failed.id);
    expect(await world.allowance(null)).toBeUndefined();
  });

  const verdict =
    (verdict) =>
    async ({ store, id }) =>
      store.inbox.update(await store.inbox.latest(id, 1), { verdict });
  describe.for([
    ["a verdict of low", verdict("low")],
    ["a false alarm", verdict("false-alarm")],
    ["a helpline", (world) => world.chat("i want to kill myself")],
    [
      "a low that only moderation led to",
      async (world) => {
        world.openai.on.moderation = (body) => (/heavy/.test(JSON.stringify(body)) ? ["self-harm"] : []);
        answerUtility(world, { second_look: () => ({ verdict: "low" }) });
        await world.chat("it has been a heavy week");
      },
    ],
  ])("for a day after %s", ([, happen]) => {
    test.for([
      [DAY - HOUR, undefined],
      [DAY, { canReact: false, ownWords: "ok" }],
    ])("%j", async ([later, allowed], context) => {
      const world = await midChat(context);
      await happen(world);
      await world.pass(later);
      await world.chat();
      expect(await world.allowance()).toEqual(allowed);
    });
  });

  test.for(STORES)("while a text on another of their apps is unread, on %s", async (store, context) => {
    const world = await midChat(context, { store });
    await world.text("the band was loud", { from: "+14155550123", handle: "+14155550123" });
    const other = await world.store.friends.byHandle("+14155550123");
    for (const id of [world.id, other.id]) await world.store.friends.update(id, { personId: world.id });
    await verdict("unread")({ ...world, id: other.id });
    expect(await world.allowance()).toBeUndefined();
  });
});

test.for(STORES)("silence costs nothing, troubles nobody and shows as a choice, on %s", async (store, context) => {
  const world = await midChat(context, { store });
  const spent = await world.service.budget.spentToday();
  await world.receive("ok");
  await endQuietly(world, world.id);
  await world.pass(0);
  expect(world.bodies()).toEqual(["it was great"]);
  expect(await world.service.budget.spentToday()).toBe(spent);
  expect(await world.owner.get("overview")).toMatchObject({ waiting: 0 });
  const { messages, turns, typing } = await world.owner.conversation(world.id);
  expect(messages.at(-1)).toMatchObject({ text: "ok", note: "The stand-in chose to say nothing.", retry: null });
  expect(turns.at(-1)).toMatchObject({ state: "answered", chose: "silence", steps: [{ label: "Chose" }] });
  expect(typing).toBe(false);
});

test("a removal from the voice takes a turn's recalled words, and leaves its choice", async (context) => {
  const world = await midChat(context);
  const { id } = (await world.owner.conversation(world.id)).turns.at(-1);
  const trace = { intent: null, chose: "silence", heldBack: "plans", steps: [{ label: "Recalled", lines: ["banjo"] }] };
  await world.store.turns.update(id, { trace: JSON.stringify(trace) });
  await world.store.retention.dropArchiveWords();
  expect(JSON.parse((await world.store.turns.byId(id)).trace)).toEqual({ ...trace, steps: [] });
});

test("a guest sees a reaction on their bubble, and no word of why", async (context) => {
  const world = await startConsole(context);
  const { id } = await world.invite("Sam");
  const guest = await world.store.friends.byId(id);
  const host = hostFor(world.service, world.service.channels.of({ medium: "browser" }));
  const write = (text) => host.receive({ externalId: randomUUID(), from: guest.handle, handle: guest.handle, text });
  await write("how was the gig?");
  await world.pass(MINUTE);
  for (const [text, emoji] of [["lol", "🤣"], ["bye"]]) {
    await write(text);
    await endQuietly(world, id, emoji);
    await world.pass(MINUTE);
  }
  const { messages, typing, status } = await viewGuestChat(world.service, guest);
  expect(messages.slice(-2)).toMatchObject([
    { text: "lol", reaction: "🤣", note: null },
    { text: "bye", reaction: undefined, note: null },
  ]);
  expect({ typing, status }).toEqual({ typing: false, status: null });
});

describe.for(STORES)("a reaction on Telegram, on %s", (store) => {
  async function onTelegram(context) {
    const telegram = await startTelegram();
    context.onTestFinished(telegram.close);
    const world = await startConsole(context, { store, env: { ...telegram.env, ALLOWED_TELEGRAM: "*" } });
    world.openai.on.chat = () => "it was great";
    const host = hostFor(world.service, world.service.channels.of({ medium: "telegram" }));
    async function write(text) {
      const { message_id } = telegram.write(SAM, text);
      await host.receive({ externalId: `${BOT.id}:${SAM.id}:${message_id}`, from: String(SAM.id), text });
      return message_id;
    }
    await write("how was the gig?");
    await world.pass(MINUTE);
    const { id } = await world.store.friends.byHandle(`telegram:${SAM.id}`);
    return { ...world, telegram, write, id, said: () => telegram.textsTo(SAM).slice(1) };
  }

  test("goes on their last text, and is no message in the thread, the history or the list", async (context) => {
    const world = await onTelegram(context);
    const expected = [];
    for (const emoji of ["👍", "❤", "😁", "🤣"]) {
      await world.write("ok");
      expected.push({ to: SAM.id, message_id: await world.write("bye"), emoji });
      await endQuietly(world, world.id, emoji);
      await world.pass(MINUTE);
    }
    expect(world.telegram.reactions).toEqual(expected);
    expect(world.said()).toEqual(["it was great"]);
    const { messages } = await world.owner.conversation(world.id);
    expect(messages.slice(-2).map(({ text, reaction }) => [text, reaction])).toEqual([
      ["ok", undefined],
      ["bye", "🤣"],
    ]);
    expect((await world.owner.get("friends")).friends[0].latest.text).toBe("bye");
    expect(await (await world.owner.fetch(`/api/console/friends/${world.id}/export.csv`)).text()).toContain(
      '"persona","🤣",,"A reaction. Sent"',
    );

    await world.write("who else was on?");
    await world.pass(MINUTE);
    expect(JSON.stringify([world.calls("chat").at(-1), world.calls("json").slice(-2)])).not.toMatch(/👍|❤|😁|🤣/u);
  });

  test.for([
    ["refused", "😂"],
    ["limited", "👍", { status: 429, retryAfter: 0.001 }],
    ["in doubt", "👍", { after: "reset" }],
  ])("that is %s is dropped quietly, and holds nothing up", async ([, emoji, fault], context) => {
    const world = await onTelegram(context);
    let tries = 0;
    world.telegram.onReact = () => (tries++ === 0 ? fault : undefined);
    await world.write("ok");
    await endQuietly(world, world.id, emoji);
    await world.pass(0);
    await world.write("who else was on?");
    await world.pass(MINUTE);
    expect(world.said()).toEqual(["it was great", "it was great"]);
    expect(world.telegram.reactions).toEqual([]);
    expect([await world.store.failures.count(), await world.store.alerts.latest(9)]).toEqual([0, []]);
    const { messages } = await world.owner.conversation(world.id);
    expect(messages.find(({ text }) => text === "ok")).toMatchObject({
      retry: null,
      note: expect.stringMatching(/dropped/),
    });
  });

  test("that was cut off by a crash is not tried again", async (context) => {
    const world = await onTelegram(context);
    await world.write("ok");
    await endQuietly(world, world.id, "👍");
    const [row] = await world.store.outbox.unfinished(world.id);
    await world.store.outbox.update(row.id, { state: "sending", tries: 1 });
    await world.pass(MINUTE);
    expect(await world.store.outbox.byId(row.id)).toMatchObject({ state: "cancelled", mayHaveGone: 1 });
    expect([world.telegram.reactions, await world.store.alerts.latest(9)]).toEqual([[], []]);
  });

  test.for(["STOP", "i want to kill myself"])("is called off by %j", async (text, context) => {
    const world = await onTelegram(context);
    await world.write("ok");
    await endQuietly(world, world.id, "🤣");
    await world.write(text);
    await world.pass(MINUTE);
    expect(world.telegram.reactions).toEqual([]);
    expect(world.said()).toHaveLength(2);
  });
});
