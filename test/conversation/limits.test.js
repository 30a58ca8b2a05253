import { describe, expect, test } from "vitest";
import { countSegments } from "../../src/channels/twilio/policy.js";
import { startWorld } from "../support/recorded.js";
import { instructionsIn, turnsIn } from "../support/reply.js";
import { ANA, BEN, lastSaid } from "../support/setup.js";
import { STORES } from "../support/world.js";

const HOUR = 3_600_000;

describe.for(STORES)("limits on %s", (store) => {
  test("steady typing is answered after four quiet times at the latest", async (context) => {
    const world = await startWorld(context, { store, env: { BURST_WAIT_MS: "1000" } });
    for (const number of [1, 2, 3, 4, 5, 6]) {
      await world.receive(`t${number}`);
      await world.pass(900);
    }
    await world.pass(100);
    expect(world.calls("chat").map(lastSaid)).toEqual(["t1\nt2\nt3\nt4\nt5", "t6"]);
  });

  test("texts over the hourly limit are skipped for good, with one notice, and only for that friend", async (context) => {
    const world = await startWorld(context, { store, env: { TEXTS_PER_CONTACT_PER_HOUR: "2" } });
    world.openai.on.chat = lastSaid;
    for (const text of ["one", "two", "three", "and more"]) await world.text(text);
    await world.text("other", { from: BEN });
    await world.pass(HOUR + 1);
    await world.text("four");
    expect(world.bodies()).toEqual(["one", "two", expect.stringMatching(/Try again in an hour/), "other", "four"]);
  });

  test("the budget starts again at the persona's midnight, and releases no backlog", async (context) => {
    const world = await startWorld(context, {
      store,
      env: { DAILY_BUDGET_USD: "0.04", BUDGET_PERCENT_PER_CONTACT: "100" },
    });
    world.openai.on.chat = lastSaid;
    await world.text("one");
    await world.text("skipped");
    // Lisbon is an hour ahead of UTC in June.
    await world.passUntil("2026-06-10T22:59:00Z");
    await world.text("skipped too");
    await world.passUntil("2026-06-10T23:01:00Z");
    await world.text("two");
    expect(world.calls("chat").map(lastSaid)).toEqual(["one", "two"]);
    expect(instructionsIn(world.calls("chat")[1])).toContain("Thursday 11 June 2026, 00:01");
  });

  test("a reply that costs more than is left is cut to fit", async (context) => {
    const world = await startWorld(context, {
      store,
      env: { DAILY_BUDGET_USD: "0.04", BUDGET_PERCENT_PER_CONTACT: "100" },
    });
    world.openai.on.chat = () => `${Array.from({ length: 50 }, (_, at) => `word 😀 word${at}`).join(" ")}\nand more`;
    await world.text("go on");
    expect(world.bodies()).toEqual([expect.stringMatching(/^word 😀 word/)]);
    const segments = world.twilio.sent.reduce((sum, { body }) => sum + countSegments(body), 0);
    expect(segments).toBe(3);
    expect(await world.store.ledger.spentOn("2026-06-10")).toBeGreaterThan(segments * 8300);
    expect(await world.store.ledger.spentOn("2026-06-10")).toBeLessThanOrEqual(30_000);
  });

  test("the ledger ends with what was really used", async (context) => {
    const env = { PERSONA_PRICE_IN: "0", PERSONA_PRICE_OUT: "0", UTILITY_PRICE_IN: "0", UTILITY_PRICE_OUT: "0" };
    const world = await startWorld(context, { store, env: { ...env, IMAGE_PRICE: "0.01" } });
    const answers = [{ status: 429, error: { code: "rate_limit_exceeded" } }];
    world.openai.on.chat = () => answers.shift() ?? "one\ntwo";
    await world.text("what did you do today?");
    await world.pass(5000);
    expect(await world.store.ledger.spentOn("2026-06-10")).toBe(3 * 8300 + 10_000 + 22_000);
  });

  test("photos stop at the daily limit or the budget, and texts go on", async (context) => {
    const env = {
      PHOTOS_PER_CONTACT_PER_DAY: "1",
      DAILY_BUDGET_USD: "0.9",
      IMAGE_PRICE: "0.5",
      BUDGET_PERCENT_PER_CONTACT: "100",
    };
    const world = await startWorld(context, { store, env });
    world.openai.on.chat = () => "cycled";
    for (const from of [ANA, ANA, BEN]) await world.text("how was your day?", { from });
    expect(world.calls("image")).toHaveLength(1);
    expect(world.bodies()).toEqual(["cycled", "", "cycled", "cycled"]);
  });

  test("history is trimmed to its token budget, newest kept", async (context) => {
    const world = await startWorld(context, { store, env: { HISTORY_TOKENS: "100", BOT_TURNS: "0" } });
    world.openai.on.chat = () => "ok";
    for (let number = 1; number <= 8; number++) await world.text(`${number} ${"some words here ".repeat(11)}`);
    const turns = turnsIn(world.calls("chat").at(-1));
    expect(turns.map(({ role }) => role)).toEqual(["user", "assistant", "user"]);
    expect(turns.map(({ content }) => content[0])).toEqual(["7", "o", "8"]);
  });
});
