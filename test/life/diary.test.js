import { describe, expect, test } from "vitest";
import { daysNamed } from "../../src/life/day.js";
import { readMoments } from "../../src/life/read-moments.js";
import { runCommand } from "../support/command.js";
import { startWorld } from "../support/recorded.js";
import { instructionsIn } from "../support/reply.js";
import { startService } from "../support/service.js";
import { ANA, BEN, gate, ROBIN } from "../support/setup.js";
import { answerUtility, diaryOf, lastSystem, utilityCalls } from "../support/utility.js";
import { STORES } from "../support/world.js";

const TODAY = "what did you do today?";
const DAY = { "08:00": "burnt a pancake", "13:30": "oiled a tandem chain by the river", "19:00": "watched the bats" };

async function withDiary(context, options, days = [DAY]) {
  const world = await startWorld(context, options);
  answerUtility(world, { diary: () => diaryOf(days.length > 1 ? days.shift() : days[0]) });
  world.openai.on.chat = () => "not much";
  return world;
}

const pictures = async (world, handle) => {
  const rows = await world.store.outbox.latest((await world.store.friends.byHandle(handle)).id, 100);
  return rows.flatMap(({ pictureId }) => pictureId ?? []);
};

describe.for(STORES)("the diary on %s", (store) => {
  test("two friends at once hear of one day so far, and share its one picture", async (context) => {
    const world = await withDiary(context, { store });
    await Promise.all([world.receive(`my secret is marzipan. ${TODAY}`), world.receive(TODAY, { from: BEN })]);
    await world.pass(5000);

    const [written, ...others] = utilityCalls(world, "diary");
    expect(others).toEqual([]);
    expect(written.messages[1].content).toMatch(/Lisbon.*repairs bicycles.*Wednesday 10 June 2026.*summer north/s);
    for (const { messages } of world.calls("chat")) {
      expect(instructionsIn({ messages })).toMatch(
        /Earlier today \(08:00\): burnt a pancake.*Tell them about this.*tandem/s,
      );
      expect(instructionsIn({ messages })).not.toContain("bats");
    }
    expect(world.calls("image").map(({ prompt }) => prompt)).toEqual([
      expect.stringMatching(/tandem.*13:30 in June.*afternoon/s),
    ]);
    expect(JSON.stringify([written, world.calls("image")])).not.toMatch(/marzipan|not much/);
    expect(await pictures(world, ANA)).toHaveLength(1);
    expect(await pictures(world, BEN)).toEqual(await pictures(world, ANA));
  });

  test("no friend gets a picture twice, and one drawn from a conversation is never shared", async (context) => {
    const world = await withDiary(context, { store });
    for (const from of [ANA, ANA, ANA, BEN, BEN, BEN]) await world.text(TODAY, { from });
    const [ana, ben] = [await pictures(world, ANA), await pictures(world, BEN)];
    expect([new Set(ana).size, new Set(ben).size]).toEqual([3, 3]);
    expect(ben.filter((id) => ana.includes(id))).toEqual(ana.slice(0, 2));
    expect(world.calls("image")).toHaveLength(4);
  });

  test("yesterday stays true after midnight, and a day is written only when someone texts", async (context) => {
    const world = await withDiary(context, { store }, [DAY, { "07:45": "repotted the basil" }]);
    await world.text("hi");
    await world.passUntil("2026-06-10T23:30:00Z");
    expect(utilityCalls(world, "diary")).toHaveLength(1);

    await world.text("what did you do yesterday?");
    expect(utilityCalls(world, "diary")[1].messages[1].content).toContain("2026-06-10 19:00 watched the bats");
    expect(lastSystem(world)).toMatch(
      /Nothing much has happened yet.*Tell them about this.*Yesterday \(19:00\): watched the bats/s,
    );
    expect(lastSystem(world)).not.toContain("basil");
    expect(world.calls("image")[0].prompt).toMatch(/bats.*evening/s);

    await world.passUntil("2026-06-14T12:00:00Z");
    expect(utilityCalls(world, "diary")).toHaveLength(2);
  });

  test("the owner's account replaces a day, even one that the model is still writing", async (context) => {
    const world = await withDiary(context, { store });
    const replace = (tx) => tx.diary.replace("2026-06-10", readMoments("9am went swimming"), world.now());
    answerUtility(world, { diary: () => world.store.transaction(replace).then(() => diaryOf(DAY)) });
    await world.text(TODAY);
    expect(lastSystem(world)).toContain("(09:00): went swimming");
    expect(lastSystem(world)).not.toContain("pancake");
  });
});

test.for([
  ["Pacific/Auckland", "2026-06-10T12:30:00Z", "Thursday 11 June", []],
  ["America/Los_Angeles", "2026-06-11T03:00:00Z", "Wednesday 10 June", ["01:45", "02:30", "19:00"]],
  // The clocks skip 02:30 here, and go through 01:45 twice there.
  ["America/New_York", "2026-03-08T07:45:00Z", "Sunday 8 March", ["01:45", "02:30"]],
  ["America/New_York", "2026-11-01T06:15:00Z", "Sunday 1 November", ["01:45"]],
])("in %s at %s it is %s, and %j have happened", async ([timezone, now, date, happened], context) => {
  const day = { "01:45": "woke up", "02:30": "read", "19:00": "cooked" };
  const world = await withDiary(context, { now, persona: { ...ROBIN, timezone } }, [day]);
  await world.text("hi");
  expect(utilityCalls(world, "diary")[0].messages[1].content).toContain(date);
  expect(lastSystem(world).match(/(?<=Earlier today \()[\d:]+/g) ?? []).toEqual(happened);
});

test("with no diary to be had, replies and photos go on as before, after a short wait at most", async (context) => {
  const world = await startWorld(context);
  answerUtility(world, { diary: () => ({ status: 503, error: { code: "server_is_overloaded" } }) });
  world.openai.on.chat = () => "fixed a bell";
  await world.text("hello", { from: BEN });
  await world.text(TODAY);
  expect([world.bodies(BEN), world.bodies(ANA)]).toEqual([["fixed a bell"], []]);
  await world.pass(6100);
  expect(world.bodies(ANA)).toEqual(["fixed a bell", ""]);
  expect(world.calls("image")[0].prompt).toContain("fixed a bell");
});

test("a reply that tells of something unasked earns that moment's photo, with a cooldown", async (context) => {
  const world = await withDiary(context);
  world.openai.on.chat = () => "just got back from the river, oiled a tandem chain there";
  await world.text("morning");
  world.openai.on.chat = () => "just walked past the biggest dog in the park";
  await world.text("ha");
  expect(world.calls("image").map(({ prompt }) => prompt)).toEqual([expect.stringMatching(/diary: "oiled a tandem/)]);
  await world.pass(3 * 3_600_000);
  world.openai.on.chat = () => "just walked past the biggest dog";
  await world.text("ha!");
  expect(world.calls("image")[1].prompt).toContain("biggest dog");
});

test("across workers one diary is written, an ordinary reply does not wait for it, and it shows behind the scenes", async (context) => {
  const service = await startService(context, { engine: "scaled", workers: 2 });
  const writing = gate();
  answerUtility(service, { diary: () => writing.opened.then(() => diaryOf({ "00:00": "oiled a tandem" })) });
  await Promise.all([service.text("hello"), service.text("hello", { from: BEN })]);
  await service.until(() => service.replies(ANA).length > 0 && service.replies(BEN).length > 0);
  writing.open();
  const diary = (...args) => runCommand(["diary", ...args.slice(1)], { env: service.env, input: args[0] });
  await service.until(async () => (await diary("")).stdout === "00:00 oiled a tandem\n");
  expect(utilityCalls(service, "diary")).toHaveLength(1);

  expect(await diary("noon lunch", "--replace")).toMatchObject({ code: 1, stderr: expect.stringContaining("Line 1") });
  expect((await diary("\ufeff- 12am: really slept\r\n\r\n", "--replace")).stdout).toBe("00:00 really slept\n");
  await service.type(TODAY);
  const { steps } = (await service.settledPhone()).turns[0];
  expect(steps.map(({ label }) => label)).toEqual(["Diary", "Moment", "Photo prompt", "Picture"]);
  expect(steps[1].lines).toEqual(["00:00 really slept"]);
});

test("a day is read as people type it", () => {
  expect(
    readMoments("9:30 swam\n* 1.05pm - ate\n\n21h15, read\n7 PM\tcooked").map(({ time, text }) => `${time} ${text}`),
  ).toEqual(["09:30 swam", "13:05 ate", "21:15 read", "19:00 cooked"]);
  expect(() => readMoments("9:30 swam\n3 dogs walked")).toThrow(/Line 2/);
  expect(() => readMoments("25:00 flew")).toThrow(/Line 1/);
});

test.for([
  ["how was your weekend", ["2026-06-07", "2026-06-06"]],
  ["what did you get up to this weekend?", ["2026-06-07", "2026-06-06"]],
  ["and Monday?", ["2026-06-08"]],
  ["what'd you do yesterday", ["2026-06-09"]],
  ["what are you doing this weekend?", []],
  ["any plans for saturday?", []],
  ["how was your day? mine was bad, exam on saturday", []],
])("on a Wednesday, %j asks about %j", ([text, days]) => {
  expect(daysNamed(text, "2026-06-10")).toEqual(days);
});

test("while it waits for the diary the text is screened once", async (context) => {
  const world = await withDiary(context);
  await world.receive(TODAY);
  await world.store.jobs.claim("diary", "2026-06-10", world.now(), world.now() + 60_000);
  await world.pass(7000);
  const asked = world.calls("moderation").filter((body) => JSON.stringify(body).includes(TODAY));
  expect([world.bodies()[0], asked.length]).toEqual(["not much", 1]);
});
