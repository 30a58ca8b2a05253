import { describe, expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/clock.js";
import { mayBeAnswer } from "../../src/people/questions.js";
import { startApps } from "../apps/apps.js";
import { startConsole } from "../console/console.js";
import { ANA } from "../support/setup.js";
import { answerUtility, matched, matcherFor } from "../support/utility.js";
import { STORES } from "../support/world.js";
import { isPersona, JO, labelsOf, ME, PLEA, PUB, SAM, startPhone } from "./phone.js";

const OWNER = "+14155550199";

async function bySms(context) {
  const world = await startConsole(context, { env: { OWNER_NUMBER: OWNER } });
  world.openai.on.chat = () => "ha";
  const ask = (text) => world.text(text, { from: OWNER }).then(() => world.bodies(OWNER).at(-1));
  return { ...world, ask, confirm: async (text) => ask(/reply (\d{6})/.exec(await ask(text))[1]) };
}

describe("a paired Telegram account", () => {
  test("needs no code, and is asked before what destroys", async (context) => {
    const world = await startPhone(context);
    await world.say(SAM, "my dog ate a kite");
    await world.say(ME, "/pause everyone");
    expect((await world.say(ME, "/resume everyone")).me[0]).toMatch(/^Resumed/);
    expect((await world.say(ME, "/show Sam")).me[0]).toContain("Sam: my dog ate a kite");
    expect((await world.say(ME, "/tell Sam: oh no")).sam).toEqual(["(Robin, in person) oh no"]);
    expect((await world.say(ME, "/show Sam")).me[0]).toMatch(/\nYou: oh no$/);

    for (const [command, yes] of [
      ["/block Jo", "Block"],
      ["/erase Sam", "Erase"],
      ["/forget", "Erase"],
    ]) {
      const { alert } = await world.say(ME, command);
      expect(labelsOf(alert)).toEqual([yes, "Cancel"]);
      expect((await world.press(alert, "Cancel")).me).toEqual(["Nothing was done."]);
      expect([labelsOf(alert), (await world.press(alert, yes)).me[0]]).toEqual([
        [],
        expect.stringContaining("have been used"),
      ]);
    }
    const stale = (await world.say(ME, "/erase Sam")).alert;
    await world.later(11 * MINUTE);
    expect((await world.press(stale, "Erase")).me[0]).toContain("too old");
    expect([(await world.friend(SAM)).name, (await world.friend(JO)).standing]).toEqual(["Sam", null]);
    expect((await world.press((await world.say(ME, "/erase Sam")).alert, "Erase")).me[0]).toMatch(/^Sam is erased/);
    expect(world.telegram.textsTo(ME).join()).not.toMatch(/\d{6}/);
    expect(world.telegram.busyButtons.size).toBe(0);
  });

  test("is asked before words that a model has read are sent, and which of two friends is meant", async (context) => {
    const world = await startPhone(context);
    answerUtility(world, { skills: () => matched({ reply: { who: "Sam", text: "late" } }) });
    expect(await world.say(ME, "/let Sam know that I am late")).toMatchObject({
      sam: [],
      me: ["Send “late” to Sam, as yourself?"],
    });
    await world.store.friends.update((await world.friend(JO)).id, { name: "Sam", relationship: "cousin" });
    const { alert } = await world.say(ME, "/tell Sam: hello");
    expect(alert.rows.map((row) => row.length)).toEqual([1, 1, 1]);
    expect(await world.press(alert, "Sam (cousin)")).toMatchObject({ sam: [], jo: ["(Robin, in person) hello"] });
  });

  test("is the only one whose press counts", async (context) => {
    const world = await startPhone(context);
    await world.say(ME, "robin hello", PUB);
    const { alert } = await world.say(ME, "/block Sam");
    const { telegram, button } = world;
    expect(await world.press(alert, "Block", JO)).toMatchObject({ me: [], jo: [] });
    await world.after(() => telegram.press(ME, button(alert, "Block"), PUB));
    for (const callback_data of [
      "block Sam",
      `order ${"0".repeat(32)} 0`,
      button(alert, "Block").callback_data.replace(/0$/, "7"),
    ])
      await world.after(() => telegram.press(ME, { callback_data }));
    // Another phone is paired in its place.
    await world.store.friends.update((await world.friend(ME)).id, { isPaired: 0 });
    await world.store.friends.update((await world.friend(JO)).id, { isPaired: 1 });
    for (const from of [ME, JO]) await world.press(alert, "Block", from);
    expect((await world.friend(SAM)).standing).toBeNull();
  });

  test("False alarm undoes its own alarm, and those words never reach the friend", async (context) => {
    const world = await startPhone(context);
    const first = (await world.say(SAM, PLEA)).alert;
    expect(labelsOf(first)).toEqual(["False alarm"]);
    await world.later(2 * HOUR);
    const second = (await world.say(SAM, "i have taken an overdose")).alert;
    expect((await world.press(first, "False alarm")).me[0]).toContain("stays aside for another text");
    expect(await world.reply(second, "False alarm!")).toMatchObject({ sam: [], me: ["Marked as a false alarm."] });
    expect(isPersona((await world.say(SAM, "anyway")).sam)).toBe(true);
  });
});

describe("an invitation", () => {
  test.for(STORES)(
    "on %s comes in the friend's words, and Yes goes once, as the owner's own",
    async (store, context) => {
      const world = await startPhone(context, { store });
      const { alert, sam } = await world.say(SAM, "pub friday?");
      expect([isPersona(sam), alert.body.split("\n")[0], labelsOf(alert)]).toEqual([
        ...[true, 'Understudy: Sam has an invitation for you: "pub friday?"'],
        ["Yes", "No", "Leave it"],
      ]);
      expect((await world.say(SAM, "Pub Friday??")).me).toEqual([]);
      await world.store.retention.dropArchiveWords();
      const pressed = await world.after(() => {
        const update = world.telegram.press(ME, world.button(alert, "Yes"));
        world.telegram.push(update);
        for (const label of ["Yes", "No"]) world.telegram.press(ME, world.button(alert, label));
      });
      expect([pressed.sam, pressed.me.length, labelsOf(alert)]).toEqual([
        ['(Robin, in person) "pub friday?" Yes'],
        3,
        [],
      ]);
      expect(await world.say(SAM, "what time?")).toMatchObject({
        sam: [],
        me: ['Understudy: Sam wrote: "what time?"'],
      });
    },
  );

  test("can be refused in the friend's language, left, answered in words, or grow too old", async (context) => {
    const world = await startPhone(context);
    const invite = async (words) => (await world.say(SAM, words)).alert;
    const [left, worded, refused] = [
      await invite("lunch tomorrow?"),
      await invite("come over later"),
      await invite("pizza tonight?"),
    ];
    expect((await world.say(SAM, "climbing on sunday?")).me).toEqual([]);
    expect(await world.press(left, "Leave it")).toMatchObject({ sam: [], me: ["Left. Nothing was sent to Sam."] });
    expect((await world.friend(SAM)).inPersonUntil).toBe(0);
    await world.reply(worded, "maybe at nine");
    expect(await world.press(worded, "No")).toMatchObject({
      sam: [],
      me: [expect.stringContaining("dealt with that already")],
    });
    await world.store.friends.update((await world.friend(SAM)).id, { language: "es" });
    expect((await world.press(refused, "No")).sam).toEqual([
      '(Robin, en persona) "pizza tonight?" Lo siento, no puedo',
    ]);

    const old = (await world.say(JO, "dinner on saturday?")).alert;
    await world.later(8 * DAY);
    expect(await world.press(old, "Yes")).toMatchObject({ jo: [], me: [expect.stringContaining("too old")] });
  });

  test("still comes during a pause, and its buttons stay while the friend has opted out", async (context) => {
    const world = await startPhone(context);
    await world.say(ME, "/pause everyone");
    const { alert } = await world.say(SAM, "pub friday?");
    await world.say(SAM, "STOP");
    expect(await world.press(alert, "Yes")).toMatchObject({ sam: [], me: ["That was not done. They opted out."] });
    await world.say(SAM, "START");
    expect((await world.press(alert, "Yes")).sam).toHaveLength(1);
  });

  test("gets no bare no from the stand-in, and none comes of a group's plans or the owner's own", async (context) => {
    const world = await startPhone(context);
    const drafts = ["No", "ooh, food"];
    world.openai.on.chat = () => drafts.shift() ?? "nah, can't friday";
    expect((await world.say(SAM, "want to get food friday?")).sam).toEqual(["ooh, food"]);
    expect((await world.say(JO, "want to get food friday?")).jo).toEqual([
      expect.stringContaining("can't make real plans"),
    ]);
    expect((await world.say(SAM, "robin, pub friday?", PUB)).me).toEqual([]);
    expect((await world.say(ME, "pub friday?")).me.join()).not.toContain("invitation");
  });

  test("outlasts a restart, with a press made while the service was down", async (context) => {
    const app = await startApps(context);
    const [, token] = /start=([\w-]+)/.exec((await app.run("invite", "--me")).stdout);
    await app.ask(ME, `/start ${token}`);
    await app.ask(JO, "pub friday?");
    const { buttons } = await app.until(() => app.telegram.sent.find(({ buttons }) => buttons));
    await app.stop();
    app.telegram.press(ME, buttons[0]);
    await app.launch();
    expect((await app.replies(JO, 2))[1]).toBe('(Robin, in person) "pub friday?" Yes');
    await app.until(() => app.repliesTo(ME).at(-1).startsWith("Your yes"));
    await app.stop();
    await app.launch();
    expect(await app.ask(ME, "/pause everyone")).toBe("Paused for everyone.");
    expect(await app.ask(ME, "/resume everyone")).toMatch(/^Resumed/);
    const count = app.repliesTo(ME).length;
    app.write(JO, "what time?");
    expect([(await app.replies(ME, count + 1)).at(-1), app.repliesTo(JO).length]).toEqual([
      expect.stringContaining("what time?"),
      2,
    ]);
  });
});

test("a reply that laughs, asks back or puts it off is no answer", () => {
  const answers = ["no", "1987", "ha, Biscuit. why?", "not sure, maybe Leeds", "called Tiger", "Whyteleafe", "小白"];
  const others = ["😂", "lol", "hmm, hang on", "I'll tell you later", "no idea, sorry", "none of your business"];
  others.push("why do you ask", "call me", "ok one sec", "jajaja ¿por qué?", "can't remember tbh", "good question!");
  expect([...answers, ...others].filter(mayBeAnswer)).toEqual(answers);
});

test("a question is settled by a reply, which is remembered once, or left", async (context) => {
  const world = await startPhone(context);
  world.openai.on.chat = () => "[ask]";
  const cat = (await world.say(SAM, "what was your first cat called?")).alert;
  const school = (await world.say(JO, "where did you go to school?")).alert;
  expect((await world.reply(cat, "haha why do you ask?")).sam).toHaveLength(1);
  expect((await world.reply(cat, "Biscuit")).sam).toEqual(["(Robin, in person) Biscuit"]);
  await world.reply(cat, "why?");
  await world.press(school, "Leave it");
  const notes = async (who) => (await world.store.memories.of((await world.friend(who)).id)).map(({ text }) => text);
  expect([await notes(SAM), await notes(JO)]).toEqual([[expect.stringMatching(/first cat called.*Biscuit$/)], []]);
  expect((await world.owner.get("attention")).alerts).toEqual([]);
});

describe("by SMS", () => {
  test("an invitation and a question say how to answer, and each answer waits for a code", async (context) => {
    const world = await bySms(context);
    await world.text("pub friday?");
    expect(world.bodies(OWNER)).toEqual([
      expect.stringMatching(/"pub friday\?"\nSend \/yes #1, \/no #1 or \/leave #1\.$/),
    ]);
    world.openai.on.chat = () => "[ask]";
    await world.text("what was your first cat called?");
    expect(world.bodies(OWNER)[1]).toContain("/answer #1");
    await world.ask("/yes #1");
    expect(world.bodies(ANA)).toHaveLength(2);
    await world.confirm("/answer #1 Biscuit");
    await world.confirm("/no #1");
    expect(world.bodies(ANA).slice(2)).toEqual([
      "(Robin, in person) Biscuit",
      `(Robin, in person) "pub friday?" No, sorry, I can't`,
    ]);
    expect(await world.store.memories.of(1)).toHaveLength(1);
  });

  test("the owner's 'forget me' in plain words waits for a code, and a forged yes erases nothing", async (context) => {
    const world = await bySms(context);
    answerUtility(world, { skills: matcherFor({ "forget me": { forget: {} } }) });
    await world.ask("my zebra is well");
    const [, code] = /reply (\d{6})/.exec(await world.ask("forget me"));
    await world.ask("yes");
    const kept = async () => JSON.stringify(await world.store.inbox.latest(1, 10)).includes("zebra");
    expect(await kept()).toBe(true);
    await world.ask(code);
    expect(await kept()).toBe(false);
  });
});
