// A skill's own code cannot hold the store, or act after its time is up.
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { defineSkill } from "../../src/index.js";
import { runChange } from "../../src/skills/change.js";
import { ANA } from "../support/setup.js";
import { STORES, startWorld } from "../support/world.js";

const FAILED = "Sorry, that didn't work. Try again later.";

async function ask(context, store, handle) {
  const slash = { usage: "/try", pattern: /^\/try$/ };
  const skills = [defineSkill({ key: "try", about: "For a test.", examples: [], slash, handle })];
  const world = await startWorld(context, { store, openai: false, added: { skills } });
  await world.text("/try");
  const nickname = async () => (await world.store.friends.byHandle(ANA)).nickname;
  return { world, answer: world.bodies().at(-1), nickname };
}

describe.for(STORES)("on %s", (store) => {
  test("a Change that waits for something else is undone, and its sender then refuses", async (context) => {
    let release;
    let late;
    const { world, answer, nickname } = await ask(context, store, () => async (sender) => {
      await sender.setNickname("Early");
      late = new Promise((resolve) => (release = resolve)).then(() => sender.setNickname("Late"));
      await late;
    });
    expect(answer).toBe(FAILED);
    expect(world.log()).toContain("awaited something other than `sender`");
    release();
    await expect(late).rejects.toThrow("after its Change had ended");
    expect(await nickname()).toBeNull();
  });

  test("a call that is not awaited counts, and a sender that is kept refuses", async (context) => {
    let kept;
    const { answer, nickname } = await ask(context, store, () => async (sender) => {
      kept = sender;
      void sender.setNickname("Quick");
      return "Done.";
    });
    // Left unawaited, a refusal must not end the process.
    void kept.setNickname("Late");
    await expect(kept.erase()).rejects.toThrow("after its Change had ended");
    expect([answer, await nickname()]).toEqual(["Done.", "Quick"]);
  });

  test.for([0, 15])("a Change that calls sender for ever, %i ms apart, is stopped", async (gap, context) => {
    const { answer, nickname } = await ask(context, store, () => async (sender) => {
      for (;;) await sender.setNickname("Again").then(() => gap && sleep(gap));
    });
    expect([answer, await nickname()]).toEqual([FAILED, null]);
  });
});

test("a slow database and a busy processor fail no Change that awaits only sender", async () => {
  const change = async (sender) => {
    for (let count = 0; count < 6; count++) {
      await sender.setNickname("Sam");
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60);
    }
    return "Done.";
  };
  expect(await runChange(change, { setNickname: () => sleep(120) })).toBe("Done.");
});

test("a waiting Change is given up before a timer of one second fires", async () => {
  await expect(runChange(() => sleep(1000, "Done."), {})).rejects.toThrow("something other than");
});

test("a handle that answers after its timeout reads nothing, changes nothing and says nothing", async (context) => {
  let release;
  let reading;
  const { world, answer, nickname } = await ask(context, "sqlite", async (_, { notes }) => {
    await new Promise((resolve) => (release = resolve));
    reading = notes().catch((error) => error.name);
    return (sender) => sender.setNickname("Late").then(() => "Done.");
  });
  release();
  await world.pass(1000);
  expect([answer, world.bodies().at(-1), await nickname(), await reading]).toEqual([
    FAILED,
    FAILED,
    null,
    "TimeoutError",
  ]);
});
