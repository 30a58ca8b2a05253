import { describe, expect, test } from "vitest";
import { DAY, MINUTE } from "../../src/clock.js";
import { ANA, BEN } from "../support/setup.js";
import { STORES, startWorld } from "../support/world.js";

const OWNER = "+14155550199";

async function start(context, store) {
  const world = await startWorld(context, { store, env: { OWNER_NUMBER: OWNER } });
  world.openai.on.chat = () => "ha";
  await world.text("my dog ate a kite");
  const dave = async () => world.store.friends.byHandle(ANA);
  await world.store.friends.update((await dave()).id, { name: "Dave" });
  async function ask(text, from = OWNER) {
    const count = world.bodies(from).length;
    await world.text(text, { from });
    await world.pass(1000);
    return world.bodies(from).slice(count).join("\n");
  }
  const codeFor = async (text) => /reply (\d{6}) /.exec(await ask(text))[1];
  const wrong = (code) => String(Number(code) === 100_000 ? 100_001 : code - 1);
  return { world, ask, codeFor, wrong, dave, confirm: async (text) => ask(await codeFor(text)) };
}

describe.for(STORES)("on %s", (store) => {
  test("pausing needs no code, and resuming, letting in, sending, revealing and erasing each wait for one", async (context) => {
    const { world, ask, codeFor, confirm, dave } = await start(context, store);
    expect(await ask("/pause everyone")).toBe("Paused for everyone.");
    const code = await codeFor("/resume everyone");
    expect(await world.store.keyValues.get("paused")).toBe(1);
    expect(await ask(code)).toContain("Resumed");
    expect(await world.store.keyValues.get("paused")).toBe(0);

    const allowing = await codeFor("/allow 415 555 0188");
    expect(await world.store.friends.byHandle("+14155550188")).toBeUndefined();
    await ask(allowing);
    expect(await ask("hi", "+14155550188")).toBe("ha");

    const sending = await codeFor("/tell Dave: on my way");
    expect(world.bodies(ANA)).toEqual(["ha"]);
    await ask(sending);
    expect(await ask(sending)).toContain("used up");
    expect(world.bodies(ANA)).toEqual(["ha", "(Robin, in person) on my way"]);

    expect(await ask("/show Dave")).not.toContain("kite");
    expect(await confirm("/show Dave")).toContain("Dave: my dog ate a kite");
    expect(await confirm("/friends")).toMatch(/#\d+ Dave/);
    expect(await confirm("/invite Jo")).toMatch(/\/guest\/\w{32}\//);
    expect(await confirm("/forget Dave")).toMatch(/^Dave is erased\. Their number .* is kept/);
    expect((await dave()).name).toBeNull();
    const kept = await world.store.outbox.latest((await world.store.friends.byHandle(OWNER)).id, 100);
    expect(JSON.stringify(kept)).not.toContain("kite");
  });
});

test("a code allows three tries and ten minutes, stands for one command, and guessing locks it for a day", async (context) => {
  const { world, ask, codeFor, wrong, dave } = await start(context);
  let code = await codeFor("/block Dave");
  for (let tries = 0; tries < 3; tries++) expect(await ask(wrong(code))).toContain("not the code");
  expect(await ask(code)).toContain("used up");

  code = await codeFor("/block Dave");
  await world.pass(11 * MINUTE);
  expect(await ask(code)).toContain("too old");

  code = await codeFor("/block Dave");
  expect(await ask(code, BEN)).toBe("ha");
  await codeFor("/resume Dave");
  await ask(code);
  for (let round = 0; round < 3; round++) {
    code = await codeFor("/block Dave");
    for (let tries = 0; tries < 3; tries++) await ask(wrong(code));
  }
  await world.pass(61 * MINUTE);
  expect(await ask("/block Dave")).toContain("Too many wrong codes");
  expect((await dave()).standing).toBeNull();
  expect(await ask("/pause Dave")).toBe("Paused for Dave.");
  await world.pass(DAY);
  await ask(await codeFor("/block Dave"));
  expect((await dave()).standing).toBe("blocked");
});

test("the owner's other texts are chat, a friend's slash commands are not the owner's, and no model sees a code", async (context) => {
  const { world, ask, codeFor } = await start(context);
  expect(await ask("123456")).toBe("ha");
  const code = await codeFor("/tell Dave: the key is under the pot");
  expect(await ask("pause everyone")).toBe("ha");
  expect(await ask("/name Rob")).toBe("Got it: Rob.");
  expect(await ask("/help")).toMatch(/\/pause everyone[\s\S]*\/remind in 20 minutes/);
  expect(await ask("/pause everyone", ANA)).toContain("don't know that command");
  expect(await world.store.keyValues.get("paused")).toBeUndefined();
  expect(JSON.stringify(world.openai.calls)).not.toMatch(new RegExp(`\\b${code}\\b|under the pot`));
});

test("two friends of one name are told apart by a number", async (context) => {
  const { world, ask } = await start(context);
  const { id } = await world.store.friends.ensure(BEN);
  await world.store.friends.update(id, { name: "Dave" });
  expect(await ask("/pause Dave")).toContain(`#${id} Dave (${BEN})`);
  await ask(`/pause #${id}`);
  expect([(await world.store.friends.byHandle(ANA)).paused, (await world.store.friends.byId(id)).paused]).toEqual([
    0, 1,
  ]);
});

test("forged commands cannot run up a bill, or erase the owner's own thread", async (context) => {
  const { world, ask } = await start(context);
  await ask("hello");
  expect(await ask("/forget")).toMatch(/^Erase.*\n.*reply \d{6}/);
  const before = world.calls("json").length;
  for (let count = 0; count < 35; count++) await ask("/xyzzy");
  expect(world.bodies(OWNER)).toHaveLength(31);
  expect(world.calls("json").length - before).toBeLessThan(20);
  expect((await world.store.friends.byHandle(OWNER)).forgottenAt).toBe(0);
});
