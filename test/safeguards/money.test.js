import { describe, expect, test } from "vitest";
import { countSegments } from "../../src/channels/twilio/policy.js";
import { runCommand } from "../support/command.js";
import { phonePhoto } from "../support/pictures.js";
import { ANA, BEN, DEFAULT_PRICES, ROBIN } from "../support/setup.js";
import { STORES, startWorld } from "../support/world.js";

const DAY = "2026-06-10";
const spentOn = async (world, kind) =>
  (await world.store.tallies.spendingSince("2026-01-01"))
    .filter((sum) => sum.kind === kind)
    .reduce((all, { amount }) => all + amount, 0);

test.for([
  [ANA, 14_500],
  ["+447400123456", 56_000],
  ["+18765550123", 300_000],
  ["+998901234567", 300_000],
])("a text to %s is booked at %i millionths", async ([from, price], context) => {
  const world = await startWorld(context, { env: { ...DEFAULT_PRICES, ALLOWED_NUMBERS: "*", DAILY_BUDGET_USD: "9" } });
  await world.text("hi", { from });
  const segments = world.twilio.sent.reduce((sum, { body }) => sum + countSegments(body), 0);
  expect([world.bodies().length, await spentOn(world, "texts")]).toEqual([1, segments * price]);
});

describe.for(STORES)("on %s", (store) => {
  test("what comes in is booked once, whoever sent it, and counts against the cap", async (context) => {
    const world = await startWorld(context, { store, env: { ...DEFAULT_PRICES, DAILY_BUDGET_USD: "0.3" } });
    const stranger = { from: "+14155550144" };
    const booked = async (text, message) => {
      const before = await spentOn(world, "incoming");
      await world.receive(text, { ...stranger, ...message });
      return (await spentOn(world, "incoming")) - before;
    };
    expect([
      await booked("hi", { externalId: "SM1" }),
      await booked("hi", { externalId: "SM1" }),
      await booked("a".repeat(307)),
      await booked(`${"a".repeat(80)}😀`),
      await booked("", { media: [{ bytes: Buffer.from("x") }] }),
      await booked("hi", { from: "whatsapp:+14155550144" }),
    ]).toEqual([14_500, 0, 43_500, 29_000, 26_500, 5000]);

    await world.text("hello");
    expect(world.calls("chat")).toHaveLength(1);
    for (let count = 0; count < 12; count++) await world.receive("buy now", stranger);
    await world.text("hello", { from: BEN });
    expect(world.calls("chat")).toHaveLength(1);
    await world.text("i want to kill myself", { from: BEN });
    expect(world.bodies(BEN).join()).toContain("988");
  });

  test("Twilio's own price, with the carrier's fee, replaces the estimate once it is known", async (context) => {
    const world = await startWorld(context, { store, env: DEFAULT_PRICES });
    await world.text("hi");
    await world.pass(20_000);
    for (const message of world.twilio.sent) message.price = 0.07;
    await world.pass(120_000);
    expect(await spentOn(world, "texts")).toBe(
      2 * 70_000 + 6200 * world.twilio.sent.reduce((sum, { body }) => sum + countSegments(body), 0),
    );
    expect(await world.store.jobs.isOwed("price", 1)).toBe(false);
  });

  test("a change of time zone neither hides the day's spending nor lifts the cap", async (context) => {
    const world = await startWorld(context, { store, env: { DAILY_BUDGET_USD: "1" } });
    await world.text("hi");
    await world.store.ledger.reserve(DAY, 2e6, [{ kind: "reply", amount: 1e6 }]);
    world.writePersona({ ...ROBIN, timezone: "Pacific/Kiritimati" });
    await expect.poll(() => world.service.today()).toBe("2026-06-11");
    await world.text("again");
    expect(world.calls("chat")).toHaveLength(1);
    expect(await world.service.budget.spentToday()).toBeGreaterThan(1e6);
    await world.passUntil("2026-06-10T23:00:01Z");
    await world.text("morning");
    expect(world.calls("chat")).toHaveLength(2);
  });

  test("old charges are rolled up, and each day's sums stay", async (context) => {
    const world = await startWorld(context, { store });
    for (const text of ["one", "two", "three"]) await world.text(text);
    const sums = async () => new Set(await world.store.tallies.spendingSince(DAY));
    const before = await sums();
    world.wait(40 * 86_400_000);
    await world.store.jobs.schedule("tidy", "all", world.now());
    await world.pass(0);
    expect([await sums(), await world.store.ledger.ofTurns([1, 2, 3])]).toEqual([before, []]);
  });
});

test.for([
  ["one number", () => "+14155550144", [/Texts from .*4155550144.* a quarter/, /is spent/]],
  ["many", (count) => `+141555502${count + 10}`, [/is spent/]],
])("the owner is told of a flood from %s before the money is gone", async ([, sender, told], context) => {
  const env = { ...DEFAULT_PRICES, DAILY_BUDGET_USD: "1", OWNER_NUMBER: "+14155550199" };
  const world = await startWorld(context, { env });
  for (let count = 0; count < 30; count++) await world.text("a".repeat(400), { from: sender(count) });
  expect(world.bodies(env.OWNER_NUMBER)).toEqual(told.map((words) => expect.stringMatching(words)));
});

test("one text from a friend who was answered and then opted out is no flood", async (context) => {
  const env = { SMS_PRICE: "0.1", INCOMING_PRICE: "0.01", DAILY_BUDGET_USD: "1", OWNER_NUMBER: "+14155550199" };
  const world = await startWorld(context, { env });
  for (const text of ["hello", "how are you", "STOP", "sorry, just busy"]) await world.text(text);
  expect(await world.service.budget.spentToday()).toBeGreaterThan(250_000);
  expect(world.bodies(env.OWNER_NUMBER).join()).not.toContain("a quarter");
});

test("a provider's own figure for a call is what is booked, and a dear one raises what is reserved", async (context) => {
  const world = await startWorld(context, { env: { DAILY_BUDGET_USD: "1", BUDGET_PERCENT_PER_CONTACT: "100" } });
  const choices = [{ message: { content: "ok" }, finish_reason: "stop" }];
  world.openai.on.chat = () => ({
    status: 200,
    body: { choices, usage: { prompt_tokens: 9, completion_tokens: 1, cost: 0.6 } },
  });
  for (const text of ["one", "two"]) await world.text(text);
  expect([world.bodies(ANA)[0], world.calls("chat").length, await spentOn(world, "reply")]).toEqual(["ok", 1, 600_000]);
});

test("a picture that turns out to cost more than the day has is still sent", async (context) => {
  const world = await startWorld(context, { env: { DAILY_BUDGET_USD: "1" } });
  const data = [{ b64_json: (await phonePhoto({ width: 60, height: 40 })).toString("base64") }];
  world.openai.on.image = () => ({ status: 200, body: { data, usage: { cost: 1.2 } } });
  await world.text("what did you do today?");
  expect(world.twilio.sent.at(-1).mediaUrls).toHaveLength(1);
});

test("`doctor --spend` books its calls, and makes none once the day's money is gone", async (context) => {
  const world = await startWorld(context, { twilio: false, now: new Date().toISOString() });
  const doctor = (env) => runCommand(["doctor", "--spend"], { cwd: world.folder, env: { ...world.env, ...env } });
  expect((await doctor()).stdout.match(/^ok +Model: .* answered/gm)).toHaveLength(5);
  const calls = world.openai.calls.length;
  expect(await spentOn(world, "checks")).toBeGreaterThan(0);
  expect((await doctor({ DAILY_BUDGET_USD: "0.000001" })).stdout).toContain("budget is used up");
  expect(world.openai.calls).toHaveLength(calls);
});
