import { describe, expect, test } from "vitest";
import { countSegments } from "../../src/channels/twilio/policy.js";
import { phonePhoto } from "../support/pictures.js";
import { ANA, BEN, ROBIN } from "../support/setup.js";
import { STORES, startWorld } from "../support/world.js";

const OWNER = "+14155550177";
const DAY = 86_400_000;

describe.for(STORES)("on %s", (store) => {
  test("one friend cannot use up the day; each is told once, the owner is warned once, all inside the cap", async (context) => {
    const world = await startWorld(context, {
      store,
      env: { OWNER_NUMBER: OWNER, DAILY_BUDGET_USD: "0.6", TEXTS_PER_CONTACT_PER_HOUR: "99" },
    });
    world.openai.on.chat = () => "a\nb\nc";
    for (const from of [ANA, BEN]) {
      for (let count = 0; count < 16; count++) await world.text(`text ${count}`, { from });
      expect(world.bodies(from).filter((body) => body === "a").length).toBeGreaterThan(6);
      expect(world.bodies(from).filter((body) => body.length > 1)).toEqual([expect.stringMatching(/limit for today/)]);
      expect(world.bodies(OWNER)).toHaveLength(from === ANA ? 0 : 1);
    }
    expect(world.bodies(OWNER)[0]).toMatch(/\$0\.(4[89]|50) of today's \$0\.60/);
    const segments = world.twilio.sent.reduce((sum, { body }) => sum + countSegments(body), 0);
    expect(segments * 8300).toBeLessThan(await world.store.ledger.spentOn("2026-06-10"));
    expect(await world.store.ledger.spentOn("2026-06-10")).toBeLessThanOrEqual(600_000);
  });

  test.for([
    ["reply", "chat", ["ok"]],
    ["picture", "image", ["ok", ""]],
  ])(
    "a %s that was paid for goes out, though notices to others use the money kept back",
    async ([, call, sent], context) => {
      const world = await startWorld(context, { store, env: { DAILY_BUDGET_USD: "1" } });
      world.openai.on.chat = () => "ok";
      world.openai.on[call] = async () => {
        const amount = 990_000 - (await world.store.ledger.spentOn("2026-06-10"));
        await world.store.ledger.reserve("2026-06-10", 1e6, [{ kind: "texts", amount }]);
        return call === "chat" ? "ok" : undefined;
      };
      await world.text(call === "chat" ? "hello" : "what did you do today?");
      expect(world.bodies(ANA)).toEqual(sent);
      expect(await world.store.ledger.spentOn("2026-06-10")).toBeLessThanOrEqual(1e6);
    },
  );

  test("RETENTION_DAYS removes old messages and pictures, and leaves new ones and consent", async (context) => {
    const world = await startWorld(context, { store, env: { RETENTION_DAYS: "7" } });
    await world.store.jobs.schedule("tidy", "all", world.now());
    await world.text("old. what did you do today?", {
      media: [{ bytes: await phonePhoto({ width: 60, height: 40 }) }],
    });
    await world.text("STOP", { from: BEN });
    await world.pass(6 * DAY);
    await world.text("new");
    expect(await world.store.pictures.descriptions([1, 2])).toHaveLength(2);
    await world.pass(DAY + 3_600_000);

    expect((await world.store.inbox.latest(1, 10)).map(({ text }) => text)).toEqual(["new"]);
    expect(await world.store.pictures.descriptions([1, 2])).toHaveLength(0);
    expect(new Set((await world.store.outbox.latest(1, 20)).map(({ kind, turnId }) => `${kind} ${turnId}`))).toEqual(
      new Set(["disclosure 1", "reply 2"]),
    );
    expect(await world.store.friends.byHandle(BEN)).toMatchObject({ optedOut: 1 });
  });
});

test.for([
  [
    "a dead model",
    (world) => Object.assign(world.openai.on, { chat: () => ({ status: 404, error: { code: "model_not_found" } }) }),
    /PERSONA_MODEL/,
  ],
  [
    "no credit",
    (world) => Object.assign(world.openai.on, { chat: () => ({ status: 429, error: { type: "insufficient_quota" } }) }),
    /credit/,
  ],
  [
    "an unregistered number",
    (world) =>
      Object.assign(world.twilio, { onSend: ({ to }) => (to === ANA ? { status: 400, code: 30034 } : undefined) }),
    /regist/,
  ],
])("the owner is told of %s, once a day", async ([, arrange, words], context) => {
  const world = await startWorld(context, { env: { OWNER_NUMBER: OWNER } });
  arrange(world);
  for (const text of ["one", "two"]) await world.text(text);
  expect(world.bodies(OWNER)).toEqual([expect.stringMatching(words)]);
  await world.pass(DAY);
  await world.text("three");
  expect(world.bodies(OWNER)).toHaveLength(2);
});

test.for(["/help", "/forget", "are you a bot?"])("nor can one friend use up the day with %j", async (text, context) => {
  const world = await startWorld(context, { env: { DAILY_BUDGET_USD: "0.5", BOT_TURNS: "0" } });
  for (let count = 0; count < 45; count++) await world.text(text);
  await world.text("hi", { from: BEN });
  expect(world.bodies(BEN)).toEqual(["haha yeah, sounds good"]);
  expect(await world.store.ledger.spentOnFriend("2026-06-10", 1)).toBeLessThan(350_000);
});

test("a command that could not be confirmed is not carried out, and the friend is told", async (context) => {
  const world = await startWorld(context, { env: { DAILY_BUDGET_USD: "0.5" } });
  const spent = { kind: "reply", amount: 470_000, friendId: null, turnId: null };
  await world.store.transaction((tx) => tx.ledger.reserve("2026-06-10", 500_000, [spent]));
  await world.text("/remind in 10 minutes to call mum");
  expect([world.bodies(), await world.store.reminders.of(1)]).toEqual([[expect.stringMatching(/limit for today/)], []]);
});

test("a photo that is called off between tries holds no money", async (context) => {
  const world = await startWorld(context);
  world.openai.on.image = () => ({ status: 429, error: { code: "rate_limit_exceeded" } });
  for (const text of ["what did you do today?", "STOP"]) await world.text(text);
  const held = async () => (await world.store.ledger.ofTurns([1])).filter(({ kind }) => kind === "held");
  expect(await held()).toHaveLength(1);
  await world.pass(60_000);
  expect(await held()).toEqual([]);
});

describe("two programs texting each other", () => {
  /** Has `answer` reply to each of the stand-in's turns after `ms`, and gives the number of turns until it fell silent. */
  async function rally(world, answer, ms) {
    for (let turn = 0; turn < 12; turn++) {
      const before = world.twilio.sent.length;
      await world.text(answer(turn));
      if (world.twilio.sent.length === before) return turn;
      await world.pass(ms);
    }
    return "never";
  }
  const essay = (turn) =>
    `That is fascinating, number ${turn}! Tell me more about how that made you feel, and what came next.`;

  test.for([
    ["a chatbot", essay, 3000, 7],
    ["a slower one", essay, 8000, 7],
    ["an auto-responder", () => "Thanks for your message", 2000, 7],
    ["a person who writes at length", essay, 25_000, "never"],
    ["a person who is quick", (turn) => `haha ${turn}`, 1000, "never"],
  ])("with %s", async ([, answer, ms, turns], context) => {
    expect(await rally(await startWorld(context), answer, ms)).toBe(turns);
  });

  test("two stand-ins stop at the first disclosure, and a person is answered again soon", async (context) => {
    const [robin, sam] = [await startWorld(context), await startWorld(context, { persona: { ...ROBIN, name: "Sam" } })];
    await robin.text("hello");
    for (const { body } of robin.twilio.sent) await sam.text(body);
    expect(sam.twilio.sent).toEqual([]);
    await sam.pass(6 * 60_000);
    await sam.text("it is really me now");
    expect(sam.bodies().length).toBeGreaterThan(0);
  });
});
