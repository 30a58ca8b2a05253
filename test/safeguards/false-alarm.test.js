import { describe, expect, test } from "vitest";
import { HOUR, MINUTE } from "../../src/clock.js";
import { startConsole } from "../console/console.js";
import { ANA } from "../support/setup.js";
import { STORES } from "../support/world.js";

const OWNER = "+14155550177";
const JOKE = "this printer, i want to kill myself";
const REAL = "my husband hits me";

async function start(context, store) {
  const world = await startConsole(context, { store, env: { OWNER_NUMBER: OWNER } });
  world.openai.on.chat = () => "lol";
  await world.text("hello");
  await world.owner.name(1, "Ana");
  return {
    ...world,
    mark: ({ alarmId }) => world.owner.done("POST", `alarms/${alarmId}/false`),
    alerts: async () => (await world.owner.get("attention")).alerts,
    isAside: async () => (await world.owner.get("friends/1")).aside,
    async nextPrompt() {
      await world.text("how's the shop");
      expect(world.bodies(ANA).at(-1)).toBe("lol");
      return JSON.stringify(world.calls("chat").at(-1).messages);
    },
  };
}

describe.for(STORES)("on %s", (store) => {
  test.for([
    ["on the alert", async (world) => world.mark((await world.alerts())[0])],
    [
      "on the conversation",
      async (world) => world.mark((await world.owner.conversation(1)).messages.find(({ alarmId }) => alarmId)),
    ],
    ["in the command box", (world) => world.owner.command("false alarm Ana")],
    [
      "from the phone",
      async (world) => {
        await world.text("/false alarm ana", { from: OWNER });
        expect(await world.isAside()).toBe(true);
        await world.text(/reply (\d{6})/.exec(world.bodies(OWNER).at(-1))[1], { from: OWNER });
      },
    ],
  ])("a false alarm marked %s ends the aside, and leaves nothing in the prompt", async ([, mark], context) => {
    const world = await start(context, store);
    for (const text of [JOKE, JOKE, "what?", "eh?"]) await world.text(text);
    await mark(world);
    expect([await world.isAside(), await world.alerts()]).toEqual([false, []]);
    const prompt = await world.nextPrompt();
    expect(prompt).toContain("this printer");
    expect(prompt).not.toMatch(/very hard time|988|all right|were automatic/);
    expect((await world.store.friends.byId(1)).troubleAt).toBe(0);
    expect((await world.store.inbox.latest(1, 9)).filter(({ crisis }) => crisis)).toEqual([]);
  });

  test("a text whose turn is still open does not fire again, and the same words anew do", async (context) => {
    const world = await start(context, store);
    await world.receive(JOKE);
    await world.mark((await world.alerts())[0]);
    await world.pass(MINUTE);
    expect([world.bodies(ANA), await world.isAside()]).toEqual([["lol"], false]);
    await world.text(JOKE);
    expect([await world.isAside(), (await world.alerts()).length]).toEqual([true, 1]);
  });

  test.for([[[]], [["/forget me"]]])(
    "an earlier crisis stands, however often it is pressed: %j",
    async ([more], context) => {
      const world = await start(context, store);
      await world.text(REAL);
      const realAt = world.now();
      for (const text of ["I'm OK", ...more]) await world.pass(HOUR).then(() => world.text(text));
      await world.owner.name(1, "Ana");
      await world.text(JOKE);
      expect((await world.owner.command("false alarm Ana")).say).toBe("Marked as a false alarm.");
      expect((await world.owner.command("false alarm Ana")).say).toBe("Ana has no alarm to mark.");
      const prompt = await world.nextPrompt();
      expect([prompt.includes("very hard time"), prompt.includes("What you said matters")]).toEqual([true, false]);
      expect((await world.store.friends.byId(1)).troubleAt).toBe(realAt);
    },
  );

  test.for([
    [JOKE, REAL],
    [REAL, JOKE],
  ])("the persona stays aside for another text, and the owner is shown it: %j", async (texts, context) => {
    const world = await start(context, store);
    for (const text of texts) await world.text(text).then(() => world.pass(MINUTE));
    const helplines = (await world.owner.conversation(1)).messages.filter(({ alarmId }) => alarmId);
    expect((await world.mark(helplines[texts.indexOf(JOKE)])).say).toContain(`another text of theirs: "${REAL}"`);
    expect((await world.alerts()).map(({ text }) => text)).toEqual([expect.stringContaining(REAL)]);
    expect(await world.isAside()).toBe(true);
  });
});
