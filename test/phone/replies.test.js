import { describe, expect, test } from "vitest";
import { HOUR, MINUTE } from "../../src/clock.js";
import { startApps } from "../apps/apps.js";
import { startConsole } from "../console/console.js";
import { phonePhoto } from "../support/pictures.js";
import { ANA, gate } from "../support/setup.js";
import { dump } from "../support/tables.js";
import { STORES } from "../support/world.js";
import { isPersona, JO, labelsOf, ME, PLEA, PUB, SAM, startPhone } from "./phone.js";

const OWNER = "+14155550199";
const mine = (words) => [`(Robin, in person) ${words}`];

/** The owner has just answered Sam. */
async function steppedIn(context, options) {
  const world = await startPhone(context, options);
  const { alert } = await world.say(SAM, "/human ring me");
  return { ...world, alert, receipt: (await world.reply(alert, "here!")).alert };
}

describe("a reply to an alert", () => {
  test.for(STORES)("on %s goes to that friend alone, once, and never to a model", async (store, context) => {
    const world = await startPhone(context, { store });
    const { alert } = await world.say(SAM, "/human running late");
    await world.say(JO, "/human me too");
    const calls = world.openai.calls.length;
    let message;
    const { sam, jo, me } = await world.after(() => {
      message = world.telegram.reply(ME, alert, "no rush\nzebra");
    });
    expect([sam, jo, me]).toEqual([mine("no rush\nzebra"), [], [expect.stringMatching(/^On its way to Sam\./)]]);
    expect(await world.after(() => world.telegram.push({ message }))).toMatchObject({ sam: [], me: [] });
    expect(await world.after(() => world.telegram.edit(message, message.text))).toMatchObject({ sam: [], me: [] });
    const tooLate = { sam: [], me: [expect.stringContaining("edit was not passed on")] };
    expect(await world.after(() => world.telegram.edit(message, "stop"))).toMatchObject(tooLate);
    let told;
    await world.after(() => {
      told = world.telegram.write(ME, "/tell Sam: at six");
    });
    expect(await world.after(() => world.telegram.edit(told, "/tell Sam: at seven"))).toMatchObject(tooLate);
    expect((await world.reply(message, "ten past")).sam).toEqual(mine("ten past"));
    expect(world.openai.calls.length).toBe(calls);
    expect((await world.owner.get("attention")).alerts.map(({ text }) => text)).toEqual([expect.stringMatching(/^Jo/)]);
  });

  test("is words, even if they are a keyword, a number or a crisis", async (context) => {
    const { reply, alert, friend } = await steppedIn(context);
    for (const words of ["stop", "cancel", "yes", "help", "123456", `last year ${PLEA}`])
      expect(await reply(alert, words)).toMatchObject({ sam: mine(words), me: [] });
    expect(await friend(ME)).toMatchObject({ optedOut: 0, troubleAt: 0 });
    expect(await reply(alert, "/pause Jo")).toMatchObject({ sam: [], me: ["Paused for Jo."] });
  });

  test("to a digest, a group's alert, a question of ours or an erased friend's goes to nobody", async (context) => {
    const world = await startPhone(context);
    const erased = (await world.say(JO, "/human hello")).alert;
    await world.say(SAM, "/human hello");
    const messages = [
      erased,
      (await world.say(ME, "/digest")).alert,
      (await world.say(SAM, `robin ${PLEA}`, PUB)).alert,
    ];
    messages.push((await world.say(ME, "/erase Sam")).alert, (await world.say(ME, "/pause Sam")).alert);
    await world.say(JO, "/forget");
    await world.later(MINUTE);
    for (const message of messages)
      expect(await world.reply(message, "yes")).toMatchObject({
        sam: [],
        jo: [],
        group: [],
        me: [expect.stringMatching(/^That went to nobody/)],
      });
    expect((await world.reply(messages[3], PLEA)).me.join()).toContain("findahelpline");
  });

  test("to the stand-in's own words is chat, and a friend's reply is never routed", async (context) => {
    const world = await startPhone(context);
    const { alert } = await world.say(SAM, "/human hello");
    expect(isPersona((await world.reply((await world.say(ME, "nice weather")).alert, "indeed")).me)).toBe(true);
    const { jo, sam } = await world.after(() => world.telegram.reply(JO, alert, "psst"));
    expect([isPersona(jo), sam]).toEqual([true, []]);
  });

  test("that cannot go says why", async (context) => {
    const world = await startPhone(context);
    const { alert } = await world.say(SAM, "/human hello");
    const photo = world.telegram.photo(await phonePhoto({ width: 300, height: 200 }));
    expect(await world.reply(alert, { photo, caption: "look" })).toMatchObject({
      sam: [],
      me: [expect.stringContaining("Only words")],
    });
    expect((await world.reply(alert, "x ".repeat(900))).me[0]).toContain("1500");
    await world.say(SAM, "STOP");
    expect(await world.reply(alert, "wait")).toMatchObject({ sam: [], me: ["That was not done. They opted out."] });
    expect((await world.friend(SAM)).inPersonUntil).toBe(0);

    const other = (await world.say(JO, "/human hello")).alert;
    world.telegram.blocked.add(JO.id);
    expect((await world.reply(other, "hi")).me.join()).toContain("Your own message to Jo was not delivered");
  });

  test("on iMessage waits for a code", async (context) => {
    const app = await startApps(context, { apps: ["imessage"], env: { OWNER_NUMBER: OWNER } });
    await app.ask(ANA, "/human running late");
    await app.replies(OWNER, 1);
    const { guid } = app.imsg.sent.find(({ body }) => body.startsWith("Understudy:"));
    app.imsg.write(OWNER, "no rush", { thread_originator_guid: guid });
    const [, asked] = await app.replies(OWNER, 2);
    expect([asked, app.repliesTo(ANA).length]).toEqual([expect.stringMatching(/^Send “no rush” to/), 1]);
    app.write(OWNER, /reply (\d{6})/.exec(asked)[1]);
    expect((await app.replies(ANA, 2))[1]).toBe(mine("no rush")[0]);
  });
});

describe("once the owner has stepped in", () => {
  test.for(STORES)("on %s the friend's texts go to them, until half an hour of quiet", async (store, context) => {
    const world = await steppedIn(context, { store, env: { TEXTS_PER_CONTACT_PER_HOUR: "3" } });
    for (const words of ["what time?", "are you a bot?", "pub friday?", "call me, it's urgent", "ok"]) {
      await world.later(29 * MINUTE);
      expect(await world.say(SAM, words)).toMatchObject({ sam: [], me: [`Understudy: Sam wrote: "${words}"`] });
    }
    expect(world.calls("chat")).toEqual([]);
    expect(isPersona((await world.say(JO, "hello there")).jo)).toBe(true);
    expect(await world.later(30 * MINUTE)).toMatchObject({ sam: [], me: [] });
    expect(isPersona((await world.say(ME, "just us now")).me)).toBe(true);
    for (const words of ["one", "two", "three"]) expect(isPersona((await world.say(SAM, words)).sam)).toBe(true);
    expect(JSON.stringify(world.calls("chat").at(-1))).toContain("what time?");
  });

  test("a button, a resume or the console hands back, and a pause outlasts that", async (context) => {
    const world = await steppedIn(context);
    const { id } = await world.friend(SAM);
    for (const handBack of [
      () => world.press(world.receipt, "Hand back"),
      async () => world.press((await world.say(SAM, "so")).alert, "Hand back"),
      () => world.say(ME, "/resume Sam"),
      () => world.owner.done("POST", `friends/${id}/hand-back`),
    ]) {
      await handBack();
      expect(isPersona((await world.say(SAM, "how about that")).sam)).toBe(true);
      await world.after(() => world.owner.done("POST", `friends/${id}/replies`, { text: "me again" }));
    }
    await world.say(ME, "/pause Sam");
    const { alert } = await world.say(SAM, "hello?");
    expect((await world.press(alert, "Hand back")).me).toEqual(["Sam is handed back, but it is paused."]);
    expect(await world.say(SAM, "hello??")).toMatchObject({ sam: [], me: [] });
  });

  test("a crisis still gets its helpline, the owner misses no word of it, and their answer gets no fixed line", async (context) => {
    const world = await steppedIn(context);
    const first = await world.say(SAM, PLEA);
    expect([first.sam.join(), first.me.join()]).toEqual([
      expect.stringContaining("helpline"),
      expect.stringContaining("may be in trouble"),
    ]);
    expect((await world.say(SAM, `tonight, ${PLEA}`)).me.join()).toContain("tonight");
    await world.reply(first.alert, "i'm coming over");
    expect(await world.say(SAM, "ok thanks")).toMatchObject({ sam: [], me: [expect.stringContaining("ok thanks")] });
    await world.later(HOUR);
    expect((await world.say(SAM, "where are you")).sam[0]).toContain("I'm glad you wrote");
  });

  test("a text that the persona was answering is passed on, and its draft is dropped", async (context) => {
    const world = await startPhone(context);
    const { alert } = await world.say(SAM, "/human hello");
    const [asked, answer] = [gate(), gate()];
    world.openai.on.chat = () => {
      asked.open();
      return answer.opened.then(() => "time is a construct");
    };
    const { sam, me } = await world.after(async () => {
      world.telegram.write(SAM, "what time?");
      await world.stored();
      const turn = world.run("reply", (await world.friend(SAM)).id);
      await asked.opened;
      world.telegram.reply(ME, alert, "hi");
      await world.stored();
      await world.run("command", (await world.friend(ME)).id);
      answer.open();
      await turn;
    });
    expect([sam, me.at(-1)]).toEqual([mine("hi"), 'Understudy: Sam wrote: "what time?"']);
  });

  test("a command from before the console's reply is carried out, though more has come since", async (context) => {
    const world = await startPhone(context);
    const { id } = await world.friend(SAM);
    const { sam, me } = await world.after(async () => {
      world.telegram.write(SAM, "/name Sammy");
      await world.stored();
      await world.owner.done("POST", `friends/${id}/replies`, { text: "hi" });
      world.telegram.write(SAM, "what time?");
    });
    expect([sam, me]).toEqual([[...mine("hi"), "Got it: Sammy."], [expect.stringMatching(/wrote: "what time\?"$/)]]);
  });

  test("an answer that is not marked as a reply is asked about, and a photo comes as a photo", async (context) => {
    const world = await steppedIn(context);
    await world.say(SAM, {
      photo: world.telegram.photo(await phonePhoto({ width: 300, height: 200 })),
      caption: "zebra, which one?",
    });
    expect(world.telegram.sent.filter(({ to, photo }) => to === ME.id && photo)).toHaveLength(1);
    const asked = await world.say(ME, "the left");
    expect(asked).toMatchObject({ sam: [], me: ["Send “the left” to Sam, as yourself?"] });
    expect((await world.press(asked.alert, "Send")).sam).toEqual(mine("the left"));
    for (const words of ["bring cash", "and a coat"])
      expect((await world.say(ME, words)).me).toEqual([`Send “${words}” to Sam, as yourself?`]);
    await world.say(SAM, "/forget");
    await world.later(MINUTE);
    const { text, tables } = await dump(world);
    expect([text.includes("zebra"), tables.pictures]).toEqual([false, []]);
  });

  test("a reply to their own unmarked answer is for that friend too", async (context) => {
    const world = await steppedIn(context);
    let loose;
    const asked = await world.after(() => {
      loose = world.telegram.write(ME, "the left");
    });
    await world.press(asked.alert, "Send");
    const again = await world.reply(loose, "no, the right");
    expect(again).toMatchObject({ sam: [], me: ["Send “no, the right” to Sam, as yourself?"] });
    expect((await world.press(again.alert, "Send")).sam).toEqual(mine("no, the right"));
  });

  test("by SMS twenty are texted for each reply of the owner's, and the rest wait in the console", async (context) => {
    const world = await startConsole(context, { env: { OWNER_NUMBER: OWNER } });
    await world.text("hi");
    await world.owner.done("POST", "friends/1/replies", { text: "me here" });
    for (let count = 0; count < 22; count++) await world.pass(MINUTE).then(() => world.text(`line ${count}`));
    expect([world.bodies(OWNER).length, (await world.owner.get("attention")).alerts.length]).toEqual([20, 2]);
    await world.text("all good", { from: OWNER });
    await world.text(/reply (\d{6})/.exec(world.bodies(OWNER).at(-1))[1], { from: OWNER });
    expect([world.bodies(ANA).at(-1), (await world.owner.get("attention")).alerts]).toEqual([mine("all good")[0], []]);
  });

  test("only the first of the owner's lines gets a receipt", async (context) => {
    const world = await steppedIn(context);
    expect(labelsOf(world.receipt)).toEqual(["Hand back"]);
    expect(await world.reply(world.receipt, "7pm")).toMatchObject({ sam: mine("7pm"), me: [] });
    expect(world.telegram.reactions).toMatchObject([{ to: ME.id, emoji: "👌" }]);
    world.telegram.onReact = () => ({ status: 400, description: "Bad Request" });
    expect((await world.reply(world.receipt, "or 8")).me).toEqual(["On its way to Sam."]);
  });
});

describe("a typed answer", () => {
  test("is asked about if the name is found in a group's title", async (context) => {
    const world = await startPhone(context);
    await world.say(SAM, "robin hello", { ...PUB, title: "Presents for Mum" });
    const asked = await world.say(ME, "/tell Mum: the scan was clear");
    expect(asked).toMatchObject({ group: [], me: [expect.stringContaining("Presents for Mum (group), as yourself?")] });
    expect((await world.press(asked.alert, "Send")).group).toEqual(mine("the scan was clear"));
  });

  test("with no name finds who is waiting, and asks first", async (context) => {
    const world = await startPhone(context);
    expect((await world.say(ME, "/yes")).me).toEqual(["No invitation is waiting."]);
    await world.say(SAM, "pub friday?");
    expect(await world.say(ME, "/yes")).toMatchObject({ sam: [], me: ["Say yes to Sam, as yourself?"] });
    await world.say(JO, "coffee tomorrow?");
    const { alert } = await world.say(ME, "/No");
    const labels = labelsOf(alert);
    expect(labels).toEqual([expect.stringMatching(/^Sam/), expect.stringMatching(/^Jo/), "Cancel"]);
    const sent = await world.press((await world.press(alert, labels[1])).alert, "Send");
    expect(sent).toMatchObject({ sam: [], jo: [expect.stringContaining('"coffee tomorrow?"')] });
    expect((await world.say(ME, "/leave it")).me).toEqual(["Left. Nothing was sent to Sam."]);
  });
});

test("an invitation that the stand-in pleads ignorance of comes once, and is no fact to remember", async (context) => {
  const world = await startPhone(context);
  world.openai.on.chat = () => "no idea, ask the real me";
  expect((await world.say(SAM, "are you free on friday?")).me).toEqual([expect.stringContaining("an invitation")]);
  expect((await world.say(SAM, "what was your first cat called?")).me).toEqual([
    expect.stringContaining("does not know"),
  ]);
});

test("a stranger who has opted out is not listed as waiting, as in the console", async (context) => {
  const world = await startPhone(context);
  const [eve, max] = [
    { id: 71, first_name: "Eve", username: "eve71" },
    { id: 72, first_name: "Max", username: "max72" },
  ];
  for (const stranger of [eve, max]) await world.say(stranger, "hello");
  await world.say(max, "STOP");
  await world.say(ME, "/strangers");
  expect(
    world.telegram
      .textsTo(ME)
      .at(-1)
      .match(/Not let in: .*/g),
  ).toEqual([expect.stringContaining("@eve71")]);
});
