import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { phonePhoto } from "../support/pictures.js";
import { ANA, BEN, isDisclosure, lastSaid } from "../support/setup.js";
import { dump } from "../support/tables.js";
import { answerUtility, matcherFor } from "../support/utility.js";
import { STORES, startWorld } from "../support/world.js";

const photo = { bytes: await phonePhoto({ width: 60, height: 40 }) };

async function withSecrets(context, options) {
  const world = await startWorld(context, options);
  world.openai.on.chat = (body) => `ooh ${lastSaid(body).split("\n").at(-1)}`;
  world.openai.on.vision = () => "A marzipan pig.";
  const memory = (texts) => ({ remove: [], add: [{ kind: "fact", text: texts.match(/Friend: .*/)[0], askOn: null }] });
  answerUtility(world, { memory, skills: matcherFor({ "forget me": { forget: {} } }) });
  return { ...world, memory };
}

describe.for(STORES)("/forget on %s", (store) => {
  test("erases everything about its sender but their limits, and nobody else's", async (context) => {
    const world = await withSecrets(context, { store });
    await world.text("I love marzipan. what did you do today?", { media: [photo], externalId: "SM1" });
    for (const text of ["/name Marzipan", "/remind in 2 hours to buy marzipan"]) await world.text(text);
    await world.store.friends.update(1, { name: "Ms Marzipan", minor: 1 });
    await world.text("/human");
    await world.text("I love liquorice sticks", { from: BEN });
    await world.pass(11_000);
    expect((await dump(world)).tables.pictures).toHaveLength(2);

    await world.text("/forget");
    expect(world.bodies(ANA).at(-1)).toMatch(/erased.*opt-out.*Twilio.*backups/);
    // The same text again, by a repeated webhook and by catching up.
    await world.text("I love marzipan", { externalId: "SM1" });
    await world.text("I love marzipan", { sentAt: world.now() - 5000 });
    await world.pass(3 * 3_600_000);

    const { tables, text } = await dump(world);
    expect(text).not.toMatch(/marzipan/i);
    expect([tables.pictures, tables.attachments, tables.alerts]).toEqual([[], [], []]);
    expect(tables.memories.map(({ text }) => text)).toEqual(["Friend: I love liquorice sticks"]);
    expect(await world.store.friends.byHandle(ANA)).toMatchObject({ minor: 1 });
    expect(await world.store.friends.usedSince(1, "photo", 0)).toBe(1);
    for (const name of readdirSync(world.env.DATA_DIR).filter((file) => file.startsWith("understudy.db"))) {
      expect(readFileSync(join(world.env.DATA_DIR, name), "latin1").match(/marzipan/gi), name).toBeNull();
    }
  });

  test.for([
    ["has gone", undefined],
    ["is waiting to go", { status: 429, code: 20429 }],
    ["may have gone", { status: 500 }],
    ["has failed", { status: 400, code: 30034 }],
  ])("no table holds what they gave, though an alert about them %s", async ([, fate], context) => {
    const owner = "+14155550177";
    const world = await withSecrets(context, { store, env: { OWNER_NUMBER: owner } });
    world.twilio.onSend = ({ to }) => (to === owner ? fate : undefined);
    world.twilio.onList = () => ({ status: 503 });
    await world.store.friends.update((await world.store.friends.ensure(ANA)).id, {
      name: "Ms Marzipan’s",
      tone: "marzipan",
    });
    await world.text("/human");
    // This leaves a turn open, with words still to answer.
    world.openai.on.chat = () => ({ status: 503, error: "down" });
    await world.text("are you a bot? I made marzipan today");
    expect((await dump(world)).tables.outbox.filter(({ text }) => text.includes(ANA))).toHaveLength(1);

    await world.text("/forget");
    await world.pass(11_000);
    const { tables, text } = await dump(world);
    expect(text).not.toMatch(/marzipan/i);
    const withNumber = Object.keys(tables).filter((name) => JSON.stringify(tables[name]).includes(ANA));
    expect(withNumber.sort()).toEqual(["addresses", "friends"]);
  });

  test.for(["image", "memory"])("no %s that was being made brings anything back", async (during, context) => {
    const world = await withSecrets(context, { store });
    const forgetNow = async () => {
      await world.receive("/forget");
      await world.run("reply", 1);
    };
    if (during === "image") world.openai.on.image = forgetNow;
    else answerUtility(world, { memory: (texts) => forgetNow().then(() => world.memory(texts)) });
    await world.text("I love marzipan pigs. what did you do today?");
    await world.pass(60_000);
    const { tables, text } = await dump(world);
    expect([text.match(/marzipan/gi), tables.pictures]).toEqual([null, []]);
    expect(world.bodies().at(-1)).toMatch(/^Done/);
  });
});

test("asked for in plain words it confirms first, and only a prompt yes goes ahead", async (context) => {
  const world = await withSecrets(context);
  for (const text of ["marzipan", "forget me", "actually no", "yes", "forget me"]) await world.text(text);
  await world.pass(11 * 60_000);
  await world.text("yes");
  expect(world.bodies().filter((body) => body.includes("Reply YES"))).toHaveLength(2);
  expect((await dump(world)).text).toContain("marzipan");
  for (const text of ["forget me", "Yes!"]) await world.text(text);
  expect((await dump(world)).text).not.toContain("marzipan");
});

test("it works after STOP without a word being sent, and keeps the opt-out", async (context) => {
  const world = await withSecrets(context);
  for (const text of ["marzipan", "STOP", "/forget", "hello?"]) await world.text(text);
  expect((await dump(world)).text).not.toContain("marzipan");
  expect(world.twilio.attempts.filter((send) => !isDisclosure(send)).map(({ body }) => body)).toEqual(["ooh marzipan"]);
});

test("it works past the hourly limit, and does not lift it", async (context) => {
  const world = await withSecrets(context, { env: { TEXTS_PER_CONTACT_PER_HOUR: "1" } });
  for (const text of ["marzipan", "/forget", "hello again"]) await world.text(text);
  expect((await dump(world)).text).not.toContain("marzipan");
  expect(world.calls("chat")).toHaveLength(1);
});

test("a STOP that arrives while it is being read does not call it off", async (context) => {
  const world = await withSecrets(context);
  await world.text("marzipan");
  world.openai.on.moderation = () => world.receive("STOP").then(() => []);
  await world.text("/forget");
  expect((await dump(world)).text).not.toContain("marzipan");
});
