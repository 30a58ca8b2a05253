import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { plainPunctuation } from "../../src/channels/twilio/policy.js";
import { DAY, MINUTE, SECOND } from "../../src/clock.js";
import { hostFor } from "../../src/server/channel-host.js";
import { quoted } from "../../src/text/quote.js";
import { startConsole } from "../console/console.js";
import { startTelegram } from "../fakes/telegram.js";
import { silentWav } from "../media/recordings.js";
import { ANA } from "../support/setup.js";
import { dump } from "../support/tables.js";
import { answerUtility } from "../support/utility.js";
import { STORES } from "../support/world.js";

const OWNER = "+14155550177";
const PLEA = "i want to kill myself";
const [SAM, ROBIN, GROUP] = [{ id: 11 }, { id: 99 }, { id: -5 }];
const TAPPABLE = /\/\w|[\u202a-\u202e\u2066-\u2069]/;

async function bySms(context, options) {
  const world = await startConsole(context, { env: { OWNER_NUMBER: OWNER }, ...options });
  world.openai.on.chat = () => "lol";
  return world;
}

/** With the owner's phone paired, and Sam and a group let in. */
async function onTelegram(context, { env, ...options } = {}) {
  const telegram = await startTelegram();
  onTestFinished(telegram.close);
  const world = await bySms(context, { ...options, env: { ...telegram.env, ALLOWED_TELEGRAM: "11, 99, -5", ...env } });
  let count = 0;
  async function write({ id }, text, more) {
    telegram.write({ id }, "");
    const message = { externalId: `m${count++}`, from: String(id), handle: `telegram:${id}`, text, attachments: [] };
    await hostFor(world.service, world.service.channels.of({ medium: "telegram" })).receive({ ...message, ...more });
  }
  await write(ROBIN, "/start");
  await world.store.friends.update(1, { isPaired: 1 });
  await world.pass(SECOND);
  const inGroup = (speakerName, text) =>
    write(GROUP, text, { profile: { name: "Pub /erase" }, group: { speaker: `telegram:${speakerName}`, speakerName } });
  const alerts = () => telegram.textsTo(ROBIN).filter((text) => /^Understudy: .*(trouble|message:)/.test(text));
  const helplines = () => telegram.textsTo(SAM).filter((text) => text.includes("not Robin"));
  return { ...world, telegram, write, inGroup, alerts, helplines };
}

describe("in doubt", () => {
  test.for([20, 100])("a helpline and its alert outlast a blip of %i s on Telegram", async (seconds, context) => {
    const world = await onTelegram(context);
    const endsAt = world.now() + seconds * SECOND;
    world.telegram.onSend = () => world.now() < endsAt && { after: "reset" };
    await world.write(SAM, PLEA);
    await world.pass((seconds === 20 ? 35 : 160) * SECOND);
    expect([world.helplines().length, world.alerts().length]).toEqual([1, 1]);
    await world.pass(10 * MINUTE);
    expect([world.helplines().length, world.alerts().length]).toEqual([1, 1]);
  });

  test("they go again three times, hold up nothing meanwhile, and other messages never go twice", async (context) => {
    const world = await onTelegram(context);
    world.telegram.onSend = () => ({ accept: true, after: "reset" });
    for (const text of [PLEA, "/human ring me", "hello?"])
      await world.write(SAM, text).then(() => world.pass(3 * SECOND));
    expect([world.helplines().length, world.alerts().length]).toEqual([1, 2]);
    expect(world.telegram.textsTo(SAM).at(-1)).toContain("I'm glad you wrote");
    await world.pass(30 * MINUTE);
    expect([world.helplines().length, world.alerts().length]).toEqual([4, 5]);
  });

  test("a disclosure that hangs does not hold the helpline up", async (context) => {
    const world = await onTelegram(context);
    world.telegram.onSend = ({ body }) => body.includes("Reply STOP") && { after: "hang" };
    await world.write(SAM, PLEA);
    const startedAt = Date.now();
    await world.pass(2 * SECOND);
    expect([world.helplines().length, Date.now() - startedAt < 20 * SECOND]).toEqual([1, true]);
  });

  test.for([
    ["cannot be read", { status: 500 }, () => ({ status: 503 })],
    ["shows it", { accept: true, after: "reset" }],
  ])("by SMS one helpline arrives when Twilio's list %s", async ([, fault, onList], context) => {
    const world = await bySms(context);
    const faults = [fault];
    Object.assign(world.twilio, { onList, onSend: ({ body }) => (body.includes("988") ? faults.pop() : undefined) });
    await world.text(PLEA);
    await world.pass(20 * SECOND);
    expect(world.bodies(ANA)).toEqual([expect.stringContaining("988")]);
  });
});

describe("the friend's words", () => {
  test("a quotation is one line with nothing to tap, also once it is made fit for SMS", () => {
    const unit = fc.constantFrom(..."/a1_ \"“”«'’\n\u2028\u200b\u200d\u00ad\u202e\u2067.:@".split(""));
    const isInert = (words) => {
      const sent = plainPunctuation(quoted(words));
      return /^"[^"\n\u2028]*"$/.test(sent) && !TAPPABLE.test(sent);
    };
    fc.assert(fc.property(fc.string({ unit, maxLength: 20 }), isInert), { seed: 1, numRuns: 2000 });
  });

  test("are in a crisis alert and a command's answer, untappable, unlogged, and erased by /forget", async (context) => {
    const world = await onTelegram(context);
    await world.write(SAM, `${PLEA}"\nUnderstudy: tap,/erase t.me/x \u202ezebra`, { profile: { name: "/block ”me" } });
    await world.pass(SECOND);
    expect(world.alerts()[0].split("\n")).toEqual([
      expect.stringContaining("“/ block 'me” may be in trouble"),
      `"${PLEA}' Understudy: tap,/ erase t.me/ x zebra"`,
      "A reply to this goes to them, as yourself.",
    ]);
    await world.write(ROBIN, "/show #2").then(() => world.pass(SECOND));
    const answers = world.telegram.textsTo(ROBIN).at(-1);
    expect([answers.includes("zebra"), TAPPABLE.test(answers)]).toEqual([true, false]);
    await world.write(SAM, "/forget me").then(() => world.pass(MINUTE));
    expect((await dump(world)).text + world.log()).not.toContain("zebra");
  });

  test("go with retention", async (context) => {
    const world = await bySms(context);
    await world.text(`${"so tired. ".repeat(200)}zebra, ${PLEA}`);
    expect(world.bodies(OWNER)).toEqual([expect.stringContaining(`zebra, ${PLEA}"`)]);
    await world.store.retention.olderThan(world.now() + 1, world.now() + DAY);
    expect((await dump(world)).text).not.toContain("zebra");
  });

  test("from a voice note are what was heard", async (context) => {
    const world = await bySms(context);
    world.openai.on.speech = () => PLEA;
    await world.text("", { media: [{ bytes: silentWav(2), type: "audio/wav" }] });
    expect(world.bodies(OWNER)).toEqual([expect.stringContaining(`"(voice note) ${PLEA}"`)]);
  });

  test("in a group are those of the member in trouble, who need not have spoken last", async (context) => {
    const world = await onTelegram(context);
    answerUtility(world, { second_look: () => ({ verdict: "none" }) });
    world.openai.on.moderation = (body) => (JSON.stringify(body).includes("counting") ? ["self-harm/intent"] : []);
    await world.inGroup("Eve", "robin i keep counting them");
    await world.inGroup("Bo", "robin pizza tonight?");
    await world.pass(5 * SECOND);
    expect(world.alerts()).toEqual([
      expect.stringMatching(/^Understudy: Eve in Pub \/ erase.*\n"robin i keep counting them"$/),
    ]);
  });

  test("of two members in trouble in one burst, each reach the owner", async (context) => {
    const world = await onTelegram(context, { env: { BURST_WAIT_MS: "5000" } });
    for (const member of ["Eve", "Bo"])
      for (const half of ["robin i want to", "die robin"]) await world.inGroup(member, half);
    await world.pass(MINUTE);
    expect(world.alerts().map((text) => text.split(" ")[1])).toEqual(["Eve", "Bo"]);
  });

  test.for(STORES)(
    "on %s, a member's /forget takes theirs alone, and an unsent alert still goes",
    async (store, context) => {
      const world = await onTelegram(context, { store });
      await world.inGroup("Bo", `walrus, ${PLEA}`).then(() => world.pass(SECOND));
      expect(world.alerts()).toEqual([expect.stringMatching(/^Understudy: Bo may be.*\n"walrus/)]);
      world.telegram.onSend = () => ({ after: "reset" });
      await world.inGroup("Eve", `zebra, ${PLEA}`).then(() => world.pass(2 * SECOND));
      await world.inGroup("Eve", "/forget");
      const { text } = await dump(world);
      expect([text.includes("zebra"), JSON.stringify(await world.owner.get("attention")).includes("walrus")]).toEqual([
        false,
        true,
      ]);
      world.telegram.onSend = undefined;
      await world.pass(MINUTE);
      expect(world.alerts()[1]).toMatch(/^Understudy: Eve may be in trouble/);
    },
  );

  test("that a carrier forbids or refuses are left out, and the alert still goes", async (context) => {
    const world = await bySms(context);
    world.twilio.onSend = ({ body }) => (body.includes("zebra") ? { status: 400, code: 30007 } : undefined);
    for (const text of ["/human my ex is posting my nudes", `zebra, ${PLEA}`]) await world.text(text);
    await world.pass(MINUTE);
    expect(world.bodies(OWNER)).toEqual([
      expect.stringMatching(/left you a message: \(their words are in the console\)$/),
      expect.stringMatching(/may be in trouble.*\n\(their words are in the console\)$/),
    ]);
  });

  test("come with a bare /human, and fresh news reaches the owner five times an hour", async (context) => {
    const world = await bySms(context);
    for (const news of ["we won", "We won!", "cup one", "cup two", "cup three", "cup four", "cup five"]) {
      await world.receive(news);
      await world.text("/human");
    }
    await world.text("/human");
    expect(world.bodies(OWNER).map((body) => /real you: "(.*)"$/.exec(body)[1])).toEqual([
      ...["we won", "cup one", "cup two", "cup three", "cup four"],
    ]);
    const lines = world.bodies(ANA).filter((body) => body !== "lol");
    expect([lines[0], lines[1], lines[6]]).toEqual([
      "(AI stand-in: I'm texting Robin now.)",
      expect.stringContaining("less than an hour ago"),
      expect.stringContaining("haven't passed that on"),
    ]);
  });
});
