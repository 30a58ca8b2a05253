import { describe, expect, test } from "vitest";
import { recordDelivery } from "../../src/delivery/outbox/delivery.js";
import { startWorld } from "../support/recorded.js";
import { ANA, gate, isDisclosure, lastSaid } from "../support/setup.js";
import { STORES } from "../support/world.js";

const MINUTE = 60_000;
const OVERLOADED = { status: 503, error: { code: "server_is_overloaded" } };
const TODAY = "what did you do today?";

async function outboxOf(world) {
  return world.store.outbox.latest((await world.store.friends.byHandle(ANA)).id, 50);
}

describe.for(STORES)("retries on %s", (store) => {
  test("a passing model fault is retried from about a second, for over 15 minutes", async (context) => {
    const world = await startWorld(context, { store });
    const [start, triedAt] = [world.now(), []];
    world.openai.on.chat = () => {
      triedAt.push(world.now() - start);
      return world.now() - start < 16 * MINUTE ? OVERLOADED : "at last";
    };
    await world.text("hi");
    await world.pass(20 * MINUTE);
    expect(world.bodies()).toEqual(["at last"]);
    expect(triedAt[1]).toBeGreaterThanOrEqual(1000);
    expect(triedAt[1]).toBeLessThanOrEqual(1200);
    expect(triedAt[3] - triedAt[2]).toBeGreaterThanOrEqual(4000);
  });

  test("a fault that never passes ends as a failed turn, with no money left held", async (context) => {
    const world = await startWorld(context, { store });
    world.openai.on.chat = () => OVERLOADED;
    await world.text("hi");
    await world.pass(60 * MINUTE);
    expect(world.calls("chat")).toHaveLength(40);
    expect(await world.store.turns.byIds([1])).toMatchObject([{ state: "failed", problem: expect.any(String) }]);
    expect((await world.store.ledger.ofTurns([1])).map(({ kind }) => kind)).toEqual([]);
    expect(world.twilio.attempts).toEqual([]);
  });

  test.for([
    ["a dead model", { PERSONA_MODEL: "gpt-3.5-turbo" }, /PERSONA_MODEL/],
    ["a wrong key", { OPENAI_API_KEY: "sk-wrong-key" }, /OPENAI_API_KEY/],
  ])("%s is not retried, and the log names the fix", async ([, env, fix], context) => {
    const world = await startWorld(context, { store, env });
    await world.text("hi");
    await world.pass(20 * MINUTE);
    expect(world.calls("chat")).toHaveLength(1);
    expect(world.twilio.attempts).toEqual([]);
    expect(world.log()).toMatch(fix);
    expect(world.log()).not.toContain("sk-wrong-key");
  });

  test("an empty answer is asked for again, and an overlong context is shortened", async (context) => {
    const world = await startWorld(context, { store });
    const answers = ["<think>hm</think>", { status: 400, error: { code: "context_length_exceeded" } }, "there"];
    world.openai.on.chat = () => answers.shift();
    await world.text("word ".repeat(800));
    expect(world.bodies()).toEqual(["there"]);
    const [first, , third] = world.calls("chat").map((body) => lastSaid(body).length);
    expect(third).toBeLessThan(first * 0.7);
  });

  test("a send that Twilio turned away keeps its place in line for over 15 minutes", async (context) => {
    const world = await startWorld(context, { store });
    const start = world.now();
    world.openai.on.chat = () => "one\ntwo";
    world.twilio.onSend = ({ body }) =>
      body === "one" && world.now() - start < 16 * MINUTE ? { status: 429, code: 20429 } : undefined;
    await world.text("hi");
    await world.pass(20 * MINUTE);
    expect(world.bodies()).toEqual(["one", "two"]);
  });

  test("nothing is resent while the list cannot be read, and later replies still go", async (context) => {
    const world = await startWorld(context, { store });
    world.openai.on.chat = (body) => lastSaid(body).split("\n").at(-1);
    world.twilio.onSend = ({ body }) => (body === "doubtful" ? { status: 500 } : undefined);
    world.twilio.onList = () => ({ status: 503 });
    await world.text("doubtful");
    await world.pass(60 * MINUTE);
    await world.text("next");
    expect(world.twilio.attempts.filter((send) => !isDisclosure(send)).map(({ body }) => body)).toEqual([
      "doubtful",
      "next",
    ]);
    expect((await outboxOf(world))[1]).toMatchObject({
      state: "failed",
      problem: expect.stringMatching(/may or may not/),
    });
  });

  test("a status callback settles an unknown send, and a late one does not overwrite the final one", async (context) => {
    const world = await startWorld(context, { store });
    world.twilio.onSend = (send) => (isDisclosure(send) ? undefined : { status: 500 });
    world.openai.on.chat = () => "only";
    await world.text("hi");
    const { token } = (await outboxOf(world))[1];
    for (const status of ["delivered", "sent"])
      await recordDelivery(world.service, token, { externalId: "SM1", status });
    await world.pass(MINUTE);
    expect((await outboxOf(world))[1]).toMatchObject({ state: "sent", delivery: "delivered" });
    expect(world.twilio.attempts).toHaveLength(2);
  });

  test.for([
    ["a refusal", { status: 400, error: { code: "moderation_blocked" } }, 1, 0],
    ["a dropped connection", { fault: "reset" }, 1, 0],
    ["a gateway timeout", { status: 504 }, 1, 0],
    ["a file that is no picture", Buffer.from("not a picture"), 1, 0],
    ["a rate limit", { status: 429, error: { code: "rate_limit_exceeded" } }, 2, 1],
  ])("after %s a picture is made again only if it surely was not paid for", async ([, first, calls, sent], context) => {
    const world = await startWorld(context, { store });
    const answers = [first];
    world.openai.on.image = () => answers.shift();
    await world.text(TODAY);
    await world.pass(20 * MINUTE);
    expect(world.calls("image")).toHaveLength(calls);
    expect(world.replies().filter(({ mediaUrls }) => mediaUrls.length > 0)).toHaveLength(sent);
  });

  test("a picture that Twilio refuses outright goes as a link", async (context) => {
    const world = await startWorld(context, { store });
    world.twilio.onSend = ({ mediaUrls }) => (mediaUrls.length > 0 ? { status: 400, code: 21612 } : undefined);
    await world.text(TODAY);
    expect(world.bodies().at(-1)).toMatch(/^https:\/\/bot\.example\.com\/media\/\w+\.jpg$/);
  });

  test("a worker that froze past its lease cannot answer a second time", async (context) => {
    const world = await startWorld(context, { store });
    const [frozen, thaw] = [gate(), gate()];
    world.openai.on.chat = () => {
      frozen.open();
      return thaw.opened.then(() => "stale");
    };
    await world.receive("hi");
    const firstRun = world.run("reply", 1);
    await frozen.opened;
    world.openai.on.chat = () => "fresh";
    await world.pass(11_000);
    thaw.open();
    await firstRun;
    await world.pass(MINUTE);
    expect(world.bodies()).toEqual(["fresh"]);
  });
});
