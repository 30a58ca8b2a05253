// A turn that 0.2.0 left half done is finished, with nothing done twice.
import { expect, test } from "vitest";
import { MINUTE } from "../../src/clock.js";
import { startConsole } from "../console/console.js";
import { ANA, lastSaid, postgresFor } from "../support/setup.js";
import { answerUtility, lastSystem, matched, utilityCalls } from "../support/utility.js";
import { STORES } from "../support/world.js";
import { databaseOfSecondRelease } from "./released.js";

const NOW = "2026-06-10T14:00:00Z";
const NEWS = "I got the job!! call me Jo";
const DONE_COMMAND = { text: "/name Sam", answered: 1, handled: 1, remainder: "" };

async function upgraded(context, store, state, texts) {
  const DATABASE_URL = store === "postgres" ? await (await postgresFor(context)).emptyDatabase() : undefined;
  async function before({ twilio, env }) {
    const db = await databaseOfSecondRelease({ dataDir: env.DATA_DIR, databaseUrl: DATABASE_URL });
    const add = (table, row) => db.insertInto(table).values(row).execute();
    const at = Date.parse(NOW);
    await add("friends", { handle: ANA, lastTextAt: at });
    await add("addresses", { friendId: 1, medium: "sms", theirs: ANA, ours: twilio.number, lastTextAt: at });
    if (state) await add("turns", { friendId: 1, state, startedAt: at });
    const place = state ? { state: "taken", turnId: 1 } : { state: "waiting" };
    for (const [index, text] of texts.entries())
      await add("inbox", { externalId: `x${index}`, friendId: 1, addressId: 1, receivedAt: at, ...place, ...text });
    await add("jobs", { kind: "reply", key: "1", dueAt: at });
    await db.destroy();
  }
  const world = await startConsole(context, { now: NOW, before, env: { DATABASE_URL } });
  world.openai.on.chat = (body) => `re ${lastSaid(body)}`;
  answerUtility(world, { skills: () => matched({ name: { name: "Jo" } }, "call me Jo") });
  return world;
}

for (const store of STORES) {
  test.for([["open"], ["failed"], [undefined]])(
    `on ${store}, a turn that is %s owes only its reply`,
    async ([state], context) => {
      const world = await upgraded(context, store, state, [
        DONE_COMMAND,
        { text: NEWS, handled: 1, remainder: "I got the job!!" },
      ]);
      if (state === "failed") await world.owner.done("POST", "turns/1/retry");
      await world.pass(MINUTE);
      expect([world.bodies(), utilityCalls(world, "skills")]).toEqual([[`re ${NEWS}`], []]);
      expect(lastSystem(world)).toContain("being seen to");
    },
  );

  test(`on ${store}, what had not been matched or read still is`, async (context) => {
    const world = await upgraded(context, store, "open", [
      DONE_COMMAND,
      { text: NEWS, handled: 1 },
      { text: "/photos off" },
    ]);
    await world.pass(MINUTE);
    expect(world.bodies()).toEqual([expect.stringContaining("Photos are off"), "Got it: Jo.", `re ${NEWS}`]);
  });
}
