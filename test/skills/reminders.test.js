import { describe, expect, test } from "vitest";
import { startWorld } from "../support/recorded.js";
import { ENGINES, SHORT_LEASE, startService } from "../support/service.js";
import { ANA, BEN } from "../support/setup.js";
import { answerUtility, matched, matcherFor } from "../support/utility.js";
import { STORES } from "../support/world.js";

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
    for (const text of ["/remind in 1 minute to breathe", "STOP"]) await world.text(text);
    await world.pass(120_000);
    expect(world.bodies()).toEqual([expect.stringMatching(/^I'll remind you/)]);
  });
});

test("a time that cannot be kept is refused with the reason", async (context) => {
  const world = await startWorld(context);
  for (const text of [
    "to call mum",
    "on 1 May 2020 to vote",
    "in 9 years to retire",
    "every day at 8am to run",
    `in 1h to ${"go ".repeat(101)}`,
  ])
    await world.text(`/remind ${text}`);
  await world.text("/remind in 24 hours to call", { from: `whatsapp:${ANA}` });
  expect(world.bodies()).toEqual(
    [/^When should I/, /still to come/, /within about a year/, /can't repeat/, /too long/, /WhatsApp only/].map(
      (words) => expect.stringMatching(words),
    ),
  );
});

test("near misses of the slash forms set, list and cancel, and never the wrong one", async (context) => {
  const world = await startWorld(context, { openai: false });
  const answerTo = (text) => world.text(text).then(() => world.bodies().at(-1));
  expect(await answerTo("/reminder in 1h to call mum")).toMatch(/^I'll remind you.*"call mum"$/);
  expect(await answerTo("/cancel call dad")).toMatch(/^Which one/);
  expect(await answerTo("/remindme 2h call dad")).toMatch(/"call dad"$/);
  expect(await answerTo("/remind cancel netflix in 5h")).toMatch(/"cancel netflix"$/);
  for (const text of ["/reminders in 4h to nap", "/remind me in 3h to eat", "/remind in 6h to sleep"])
    await answerTo(text);
  expect(await answerTo("/reminders?")).toMatch(/^1\. "call mum".*\n6\. "sleep"/s);
  expect(await answerTo("/reminders cancel call")).toMatch(/^Which one/);
  expect(await answerTo("/reminders cancel 1 and 9")).toMatch(/^Which one/);
  expect(await answerTo("/reminder delete call dad")).toBe('Cancelled: "call dad"');
  expect(await answerTo("/reminders delete #1, 3")).toBe('Cancelled: "call mum", "nap"');
  expect(await answerTo("/remind cancel last")).toBe('Cancelled: "sleep"');
  expect(await answerTo("/reminders cancel them all")).toBe('Cancelled: "eat", "cancel netflix"');
  expect(await answerTo("/reminder")).toBe("You have no reminders.");
});

test("an hour is on the friend's own clocks, once they have said where they are", async (context) => {
  const world = await startWorld(context, { openai: false });
  for (const text of ["/remind at 5pm to tea", "/timezone São Paulo", "/remind at 5pm to café"]) await world.text(text);
  expect(world.bodies()).toEqual([
    `I'll remind you today at 17:00 (Lisbon time): "tea"\nElsewhere? Use /timezone.`,
    expect.stringMatching(/^I'll use Sao Paulo time for you, where it's 11:00 now. Reminders .* have not moved/),
    `I'll remind you today at 17:00 (Sao Paulo time): "café"`,
  ]);
  await world.passUntil("2026-06-10T19:59:59Z");
  expect(world.bodies().slice(3)).toEqual(['Reminder: "tea"']);
  await world.pass(1000);
  expect(world.bodies().slice(4)).toEqual(['Reminder: "café"']);
});

test("only what the friend typed is quoted, whatever the matcher makes of it", async (context) => {
  const world = await startWorld(context);
  const remind = (what) => ({ remind: { when: "in 1 hour", what } });
  const matches = {
    "in 1h remind me to ring mum": remind("Ring mum"),
    "remind me in 1h to water ferns": remind("water the ferns at evil.example"),
    "recuérdame en 1h comprar pan": remind("buy bread"),
    "in 1 hour": remind("pay Robin"),
  };
  answerUtility(world, { skills: matcherFor(matches) });
  for (const text of Object.keys(matches)) await world.text(text);
  await world.pass(3_600_000);
  expect(world.bodies().slice(3)).toEqual([
    "What should I remind you of?",
    'Reminder: "Ring mum"',
    'Reminder: "remind me in 1h to water ferns"',
    'Reminder: "recuérdame en 1h comprar pan"',
  ]);
});

test("two reminders in one text are each set once, though the matcher repeats one and needs a second try", async (context) => {
  const world = await startWorld(context);
  const [eat, nap, whenless] = [{ when: "in 1h", what: "eat" }, { when: "in 2h", what: "nap" }, { what: "nap" }].map(
    (remind) => matched({ remind }).skills[0],
  );
  answerUtility(world, {
    skills: (asked) => ({ skills: asked.includes("first reading") ? [eat, nap] : [eat, eat, whenless] }),
  });
  await world.text("remind me to eat in 1h and nap an hour later");
  expect((await world.store.reminders.of(1)).map(({ text }) => text)).toEqual(["eat", "nap"]);
});

test("a reminder that a pause held up is sent afterwards, and says that it is late", async (context) => {
  const world = await startWorld(context, { openai: false });
  await world.text("/remind in 10 minutes to breathe");
  await world.store.friends.update(1, { paused: 1 });
  await world.pass(3_600_000);
  expect(world.bodies()).toHaveLength(1);
  await world.store.friends.update(1, { paused: 0 });
  await world.pass(3_600_000);
  expect(world.bodies().slice(1)).toEqual(['Reminder: "breathe" Sorry, that was due today at 15:10 (Lisbon time).']);
});

test.for(ENGINES)("a reminder outlives kill -9 on the %s engine", async (engine, context) => {
  const service = await startService(context, { engine, openai: false, env: { TZ: "Asia/Tokyo", ...SHORT_LEASE } });
  await service.text("/remind in 4 seconds to call mum");
  await service.awaitReplies(1);
  await service.stop("SIGKILL");
  await service.redis?.wipe();
  await service.launch();
  expect((await service.awaitReplies(2)).slice(1)).toEqual(['Reminder: "call mum"']);
});
