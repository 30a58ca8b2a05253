import { describe, expect, test } from "vitest";
import { readWhen, splitWhen } from "../../src/skills/when.js";
import { ENGINES, startService } from "../support/service.js";
import { ANA, BEN } from "../support/setup.js";
import { STORES, startWorld } from "../support/world.js";

// A Friday, 15:00 in New York, two days before its clocks go forward.
const NOW = Date.parse("2026-03-06T20:00:00Z");

test.for([
  ["in 20 minutes to call mum", "2026-03-06T20:20:00", "call mum"],
  ["me in 5 seconds to blink", "2026-03-06T20:00:05", "blink"],
  ["me to call mum in an hour", "2026-03-06T21:00:00", "call mum"],
  ["in 1h 30m: tea", "2026-03-06T21:30:00", "tea"],
  ["in 48 hours about the bins", "2026-03-08T20:00:00", "the bins"],
  ["in 3 days to water the fern", "2026-03-09T19:00:00", "water the fern"],
  ["in 2 weeks to pay rent", "2026-03-20T19:00:00", "pay rent"],
  ["at 5 to leave", "2026-03-06T22:00:00", "leave"],
  ["at 9 to take out the bins", "2026-03-07T02:00:00", "take out the bins"],
  ["at 9am to stretch", "2026-03-07T14:00:00", "stretch"],
  ["tomorrow at 9 to stretch", "2026-03-07T14:00:00", "stretch"],
  ["tomorrow to stretch", "2026-03-07T14:00:00", "stretch"],
  ["on Monday at 18:30 that it is Jo's birthday", "2026-03-09T22:30:00", "it is Jo's birthday"],
  ["at 5pm PST to log in", "2026-03-07T01:00:00", "log in"],
  ["to buy 2 tickets for the sun deck in 10 minutes", "2026-03-06T20:10:00", "buy 2 tickets for the sun deck"],
  ["in 10 minutes to book for friday", "2026-03-06T20:10:00", "book for friday"],
])("/remind %s", ([typed, due, quoted]) => {
  const { when, what } = splitWhen(typed);
  expect([new Date(readWhen(when, NOW, "America/New_York")).toISOString().slice(0, 19), what]).toEqual([due, quoted]);
});

describe.for(STORES)("reminders on %s", (store) => {
  test("are sent on time and once, can be listed and cancelled, and belong to their sender", async (context) => {
    const world = await startWorld(context, { store });
    for (const what of [
      "in 2 hours to feed the cat",
      "in 1 hour to call mum",
      "in 3 hours to put the bins out",
      "in 4 hours to nap",
    ]) {
      await world.text(`/remind ${what}`);
    }
    await world.text("/remind list");
    expect(world.bodies().at(-1)).toMatch(/^1\. "call mum" today at 16:00 \(Lisbon time\)\n2\. "feed the cat"/);
    await world.text("/reminders cancel all", { from: BEN });
    await world.text("/remind cancel 2");
    await world.text("/reminders cancel the bins");
    await world.text("/reminders cancel 9");
    expect(world.bodies(ANA).slice(-3)).toEqual([
      'Cancelled: "feed the cat"',
      'Cancelled: "put the bins out"',
      expect.stringMatching(/^Which one/),
    ]);

    const reminded = () => world.bodies().filter((body) => body.startsWith("Reminder"));
    await world.pass(3_599_999);
    expect(reminded()).toEqual([]);
    await world.pass(86_400_000);
    expect(reminded()).toEqual(['Reminder: "call mum"', 'Reminder: "nap"']);
  });

  test("are not sent after STOP", async (context) => {
    const world = await startWorld(context, { store });
    for (const text of ["/remind in 1 minute to breathe", "STOP", "START"]) await world.text(text);
    await world.pass(120_000);
    expect(world.bodies()).toEqual([expect.stringMatching(/^I'll remind you/)]);
  });
});

test("a time that cannot be kept is refused with the reason", async (context) => {
  const world = await startWorld(context);
  for (const text of ["to call mum", "on 1 May 2020 to vote", "in 9 years to retire"])
    await world.text(`/remind ${text}`);
  await world.text("/remind in 2 days to call", { from: `whatsapp:${ANA}` });
  expect(world.bodies()).toEqual(
    [/^When should I/, /still to come/, /within about a year/, /WhatsApp only/].map((words) =>
      expect.stringMatching(words),
    ),
  );
});

test.for(ENGINES)("a reminder outlives kill -9 on the %s engine", async (engine, context) => {
  const service = await startService(context, { engine, openai: false, env: { TZ: "Asia/Tokyo" } });
  await service.text("/remind in 4 seconds to call mum");
  await service.awaitReplies(1);
  await service.stop("SIGKILL");
  await service.redis?.wipe();
  await service.launch();
  expect((await service.awaitReplies(2)).slice(1)).toEqual(['Reminder: "call mum"']);
});
