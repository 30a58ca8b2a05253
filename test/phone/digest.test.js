import { describe, expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/clock.js";
import { startConsole } from "../console/console.js";
import { phonePhoto } from "../support/pictures.js";
import { ANA } from "../support/setup.js";
import { dump } from "../support/tables.js";
import { answerUtility, diaryOf, lastSystem, utilityCalls } from "../support/utility.js";
import { STORES } from "../support/world.js";
import { JO, labelsOf, ME, PLEA, PUB, SAM, startPhone } from "./phone.js";

const OWNER = "+14155550199";

/** It is three in the afternoon in Lisbon, and the service has just started. */
async function started(context, options) {
  const world = await startPhone(context, options);
  await world.store.jobs.schedule("digest", "all", world.now());
  await world.pass(MINUTE);
  return { ...world, digest: async () => (await world.say(ME, "/digest")).me.join("\n") };
}

describe("the digest", () => {
  test.for(STORES)("on %s comes at eight, once, and only on a day when a friend wrote", async (store, context) => {
    const world = await started(context, { store });
    world.openai.on.chat = (body) =>
      JSON.stringify(body.messages.at(-1)).includes("kite") ? "a frequent flyer" : "oh";
    for (const [from, text] of [
      [SAM, "she's here!! 3.4kg, everyone is fine"],
      [JO, "my dog ate a kite"],
      [JO, "hahaha"],
      [JO, "alex and i broke up"],
      [JO, "pub friday?"],
      [ME, "i got the job"],
    ])
      await world.say(from, text);
    expect((await world.later(4 * HOUR + 58 * MINUTE)).me).toEqual([]);
    const { me, alert } = await world.later(2 * MINUTE);
    expect(me).toEqual([
      `Understudy: your digest.

News
Jo: "alex and i broke up"
Sam: "she's here!! 3.4kg, everyone is fine"

Awaiting your answer
Jo invited you: "pub friday?"

Who wrote
Jo (4), Sam (1)

Best exchange
Jo: "my dog ate a kite"
Stand-in: "a frequent flyer"`,
    ]);
    expect((await world.later(2 * DAY)).me).toEqual([]);
    const again = (await world.press(alert, "Answer them")).alert;
    expect((await world.press(again, "Yes")).jo).toEqual(['(Robin, in person) "pub friday?" Yes']);
    expect(await world.digest()).toBe("Understudy: your digest. Nobody has written.");
  });

  test("that was missed goes late that evening or with the next, and DIGEST_HOUR moves or stops it", async (context) => {
    const world = await started(context, { env: { DIGEST_HOUR: "18" } });
    await world.say(SAM, "i got the job");
    world.wait(7 * HOUR);
    expect((await world.later(MINUTE)).me).toEqual([expect.stringContaining("the job")]);
    await world.say(SAM, "we got engaged");
    world.wait(36 * HOUR);
    expect((await world.later(MINUTE)).me).toEqual([]);
    expect((await world.later(8 * HOUR)).me).toEqual([expect.stringMatching(/^(?!.*the job).*engaged/s)]);
    world.service.settings.digestHour = "off";
    await world.say(SAM, "i passed my exam");
    expect((await world.later(DAY)).me).toEqual([]);
  });

  test("with no model is a plain list, which says who got no answer", async (context) => {
    const world = await started(context, { openai: false });
    await world.say(SAM, "the landlord finally painted our stairwell green");
    expect(await world.digest()).toMatch(/Sam got no answer\..*Sam \(1\)\nSam: "the landlord finally/s);
  });

  test("has what the model picks, from one friend's texts at a time and once, and goes without it if it fails", async (context) => {
    const world = await started(context);
    answerUtility(world, { digest: (lines) => ({ news: lines.includes("hija") ? [2, 9] : [] }) });
    for (const text of ["qué calor hace aquí", "ayer nació mi hija", "lol"]) await world.say(SAM, text);
    await world.say(JO, "the parcel came");
    expect(await world.digest()).toContain('News\nSam: "ayer nació mi hija"\n\n');
    await world.digest();
    expect(utilityCalls(world, "digest").map(({ messages }) => messages.at(-1).content)).toEqual([
      "1. qué calor hace aquí\n2. ayer nació mi hija",
      "1. the parcel came",
    ]);
    expect((await world.owner.get("digest")).friends[0]).toMatchObject({ label: "Sam", news: ["ayer nació mi hija"] });
    await world.say(JO, "my nan died");
    world.openai.on.json = () => ({ status: 500 });
    expect(await world.digest()).toContain("my nan died");
  });

  test("keeps out a crisis, secrets, a group's words and anything to tap, and goes with an erasure", async (context) => {
    const world = await started(context);
    await world.say(SAM, "the wifi password is hunter2zebra by the way");
    await world.say(SAM, "i got fired, /block Jo, walrus");
    await world.say(SAM, "we broke up over my nudes");
    await world.say(SAM, "robin i got the job at the aquarium", PUB);
    await world.say(JO, PLEA);
    await world.say({ id: 13, first_name: "Eve" }, "i had a baby");
    const text = await world.digest();
    expect(text).toContain('Jo was given a helpline.\nSam: "i got fired, / block Jo, walrus" (in the console)');
    expect(text).not.toMatch(/hunter2|nudes|aquarium|kill|baby|\/\w/);
    expect(JSON.stringify(utilityCalls(world, "digest"))).not.toMatch(/aquarium|kill|baby/);
    await world.say(SAM, "/forget");
    await world.later(MINUTE);
    expect((await dump(world)).text).not.toContain("walrus");
  });

  test("by SMS needs a code, fits a long day, and goes without its words if the carrier refuses them", async (context) => {
    const world = await startConsole(context, {
      env: { OWNER_NUMBER: OWNER, ALLOWED_NUMBERS: "*", DAILY_BUDGET_USD: "9" },
    });
    for (let count = 10; count < 25; count++)
      await world.text(`i got the job, zebra, ${"and it is lovely ".repeat(9)}`, { from: `+141555502${count}` });
    async function digest() {
      await world.text("/digest", { from: OWNER });
      await world.text(/reply (\d{6})/.exec(world.bodies(OWNER).at(-1))[1], { from: OWNER });
      return world.bodies(OWNER).at(-1);
    }
    const text = await digest();
    expect([text.length <= 900, text]).toEqual([true, expect.stringMatching(/zebra.*The rest is in the console\.$/s)]);
    world.twilio.onSend = ({ body }) => (body.includes("zebra") ? { status: 400, code: 30007 } : undefined);
    expect(await digest()).toContain("Friends who wrote: 15.");
  });
});

describe("/today", () => {
  const moments = async (world) =>
    (await world.owner.get("journal")).days[0].moments.map(({ time, text }) => `${time} ${text}`);

  test.for(STORES)("on %s adds to the day, is what friends are told, and can be undone", async (store, context) => {
    const world = await startPhone(context, { store });
    answerUtility(world, { diary: () => diaryOf({ "08:00": "coffee", "14:30": "pottery", "14:55": "bus" }) });
    await world.say(SAM, "hello there");
    const added = await world.say(ME, "/today swam in the river!");
    expect([added.me, labelsOf(added.alert)]).toEqual([["Added to the diary, at 15:00."], ["Undo"]]);
    await world.say(ME, "/today: 11:30 fixed a tandem");
    expect(await moments(world)).toEqual(["08:00 coffee", "11:30 fixed a tandem", "15:00 swam in the river!"]);
    await world.say(SAM, "what did you do today?");
    expect(lastSystem(world)).toContain("swam in the river");
    await world.press(added.alert, "Undo");
    expect(await moments(world)).toEqual(["08:00 coffee", "11:30 fixed a tandem", "14:30 pottery", "14:55 bus"]);
    expect((await world.say(ME, `/today ${"far ".repeat(70)}`)).me[0]).toContain("240");
    expect((await world.say(SAM, "/today robbed a bank")).sam[0]).toContain("don't know that command");
  });

  test("with a photo adds that, for friends who ask about the day", async (context) => {
    const world = await startPhone(context);
    const photo = world.telegram.photo(await phonePhoto({ width: 300, height: 200 }));
    expect((await world.say(ME, { photo, caption: "/today" })).me[0]).toContain("Say what happened");
    const document = world.telegram.file(Buffer.from("%PDF"));
    expect((await world.say(ME, { document, caption: "/today taxes" })).me[0]).toContain("not a supported kind");
    const { alert } = await world.say(ME, { photo, caption: "/today the new tandem" });
    expect(await moments(world)).toEqual(["15:00 the new tandem"]);
    await world.say(SAM, "what did you do today?");
    await world.later(MINUTE);
    expect(world.telegram.sent.filter(({ photo }) => photo).map(({ to }) => to)).toEqual([SAM.id]);
    await world.press(alert, "Undo");
    expect([await moments(world), (await world.owner.get("photos")).photos]).toMatchObject([
      [],
      [{ audience: "nobody" }],
    ]);
  });

  test("by SMS waits for a code, since friends will be told of it", async (context) => {
    const world = await startConsole(context, { env: { OWNER_NUMBER: OWNER } });
    await world.text("/today a new wheel", {
      from: OWNER,
      media: [{ bytes: await phonePhoto({ width: 300, height: 200 }), type: "image/jpeg" }],
    });
    expect(await moments(world)).toEqual([]);
    await world.text(/reply (\d{6})/.exec(world.bodies(OWNER)[0])[1], { from: OWNER });
    expect([await moments(world), (await world.owner.get("photos")).photos.length, world.bodies(ANA)]).toEqual([
      ["15:00 a new wheel"],
      1,
      [],
    ]);
  });
});
