// Who gets a chat, judged by what their prompt holds.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { sql } from "kysely";
import { describe, expect, test } from "vitest";
import { DAY, MINUTE } from "../../src/clock.js";
import { chatsOfPerson, linkedChats, personOf } from "../../src/people/chats.js";
import { join as joinHandles, separate } from "../../src/people/joining.js";
import { linkChat, noteLinks, unlinkChat } from "../../src/people/linking.js";
import { erase } from "../../src/people/standing.js";
import { chatLinks } from "../../src/store/migrations/020-chat-links.js";
import { openDatabase } from "../../src/store/store.js";
import { importArchives } from "../../src/voice/archive/import.js";
import { runCommand } from "../support/command.js";
import { csvOf, OWNER } from "../support/planted.js";
import { ANA, BEN, idlePort } from "../support/setup.js";
import { STORES } from "../support/world.js";
import { databaseOfSecondRelease } from "../upgrade/released.js";
import { bytesIn } from "../voice/support.js";
import { addChats, NOW, OWNERS_PHONE, startLinking, YEAR } from "./support.js";

const CLEO = "+14155550125";
const ANAS = `Ana Reis (${ANA})`;
const CHATS = { [ANAS]: "banjo", "Cleo Marsh": "kettle" };
const run = (world, ...args) =>
  runCommand(args, { env: { ...world.env, PUBLIC_URL: "https://bot.example.com" }, cwd: world.folder });

test("a name suggests a chat under Needs you, and only the owner links it", async (context) => {
  const world = await startLinking(context, CHATS);
  await world.text("/name Cleo Marsh", { from: CLEO });
  expect(await world.asked()).toEqual([`${CLEO}: Cleo Marsh, own-name`]);
  expect(await world.hears(CLEO)).toEqual([]);

  await world.owner.name(await world.idOf(CLEO), "Cleo");
  expect(await world.asked()).toEqual(["Cleo: Cleo Marsh, name"]);
  expect((await world.owner.get("overview")).waiting).toBe(1);
  expect((await world.chatsOf(CLEO)).suggested).toMatchObject([
    { exchanges: 1, sample: [{ me: "an old kettle in the shed" }] },
  ]);
  expect(await world.hears(CLEO)).toEqual([]);

  await world.store.jobs.schedule("understand", "all", world.now() + DAY);
  await world.link(CLEO, "Cleo");
  expect(await world.store.jobs.dueBy(world.now(), 10)).toContainEqual(expect.objectContaining({ kind: "understand" }));
  expect([await world.hears(CLEO), await world.hears(ANA), await world.asked()]).toEqual([["kettle"], ["banjo"], []]);
  await world.unlink(CLEO, "Cleo");
  expect([await world.hears(CLEO), await world.asked()]).toEqual([[], []]);
});

test("nobody is asked about a stranger, the owner, a friend with a chat, or a namesake's chat", async (context) => {
  const world = await startLinking(context, CHATS, {
    env: { ALLOWED_NUMBERS: `${ANA},${BEN}`, OWNER_NUMBER: OWNERS_PHONE },
  });
  for (const [from, name] of Object.entries({ [CLEO]: "Cleo", [OWNERS_PHONE]: "Cleo", [ANA]: "Cleo", [BEN]: "Ana" })) {
    await world.text("hi", { from });
    await world.owner.name(await world.idOf(from), name);
  }
  expect(await world.asked()).toEqual([]);
});

describe.for(STORES)("on %s", (store) => {
  test("a chat is refused to a second person, and moves only on the owner's word", async (context) => {
    const world = await startLinking(context, CHATS, { store });
    expect(await world.hears(ANA)).toEqual(["banjo"]);
    await world.owner.name(await world.idOf(ANA), "Ana");
    expect(await world.link(BEN, "Ana")).toMatchObject({
      status: 400,
      error: expect.stringContaining("linked to Ana"),
    });
    const added = { name: "Cleo", number: CLEO, chat: await world.keyOf("Ana") };
    expect((await world.owner.call("POST", "friends", added)).error).toContain("linked to Ana");
    expect(await world.store.friends.byHandle(CLEO)).toBeUndefined();
    expect(await world.hears(BEN)).toEqual([]);

    await world.link(BEN, "Ana", { move: true });
    expect([await world.hears(ANA), await world.hears(BEN)]).toEqual([[], ["banjo"]]);
    await world.unlink(BEN, "Ana");
    expect([await world.hears(ANA), await world.hears(BEN), await world.asked()]).toEqual([[], [], []]);
  });

  test("/forget unlinks a chat that matched, says so, and only the owner links it again", async (context) => {
    const world = await startLinking(context, CHATS, { store });
    expect(await world.hears(ANA)).toEqual(["banjo"]);
    for (const from of [ANA, BEN]) await world.text("/forget", { from }).then(() => world.pass(MINUTE));
    expect(world.bodies(ANA).at(-1)).toContain("Your old chat with Robin stays in their archive. I won't use it");
    expect(world.bodies(BEN).at(-1)).toMatch(/^Done: .*backups\.$/s);
    await addChats(world, { [ANA]: "turnip" });
    expect([await world.hears(ANA), await world.asked()]).toEqual([[], []]);
    await world.link(ANA, "Ana");
    expect(await world.hears(ANA)).toEqual(["banjo"]);
  });

  test("of what 0.2.0 stored, a link is kept, and a chat that two people shared is nobody's until the owner says", async (context) => {
    const world = await startLinking(context, { ...CHATS, Dev: "turnip" }, { store });
    const [cleos, devs] = [await world.keyOf("Cleo"), await world.keyOf("Dev")];
    const [ben, cleo] = [await world.idOf(BEN), await world.idOf(CLEO)];
    const { db, engine } = await openDatabase(world.service.settings);
    await db.schema.dropTable("chatLinks").execute();
    await db.schema.alterTable("invitations").dropColumn("chat").execute();
    await db.schema.alterTable("friends").dropColumn("talkedBeforeUpgradeAt").execute();
    await db.schema.alterTable("friends").addColumn("linkedChats", "text").execute();
    await sql`update friends set "linkedChats" = ${`${cleos} ${devs}`} where id = ${ben}`.execute(db);
    await sql`update friends set "linkedChats" = ${cleos} where id = ${cleo}`.execute(db);
    await chatLinks(db, engine).finally(() => db.destroy());

    expect([await world.hears(BEN), await world.hears(CLEO)]).toEqual([["turnip"], []]);
    expect(await world.asked()).toEqual([`${CLEO}: Cleo Marsh, shared`, `${BEN}: Cleo Marsh, shared`]);
    await world.link(CLEO, "Cleo");
    expect([await world.hears(BEN), await world.hears(CLEO), await world.asked()]).toEqual([
      ["turnip"],
      ["kettle"],
      [],
    ]);
  });
});

test("a number does not take a chat that the owner gave away, even once that person is erased", async (context) => {
  const world = await startLinking(context, CHATS);
  await world.owner.done("POST", "friends", { name: "Ben", number: BEN, chat: await world.keyOf("Ana") });
  expect([await world.hears(ANA), await world.hears(BEN)]).toEqual([[], ["banjo"]]);
  expect((await world.owner.get("attention")).links).toMatchObject([{ chat: { linkedTo: { label: "Ben" } } }]);
  await world.owner.done("POST", `friends/${await world.idOf(BEN)}/erase`);
  expect([await world.hears(ANA), await world.hears(BEN), await world.asked()]).toEqual([[], [], []]);
});

test("joined handles share a chat, which stays with its own when they are separated", async (context) => {
  const world = await startLinking(context, CHATS);
  const [ana, ben] = [await world.idOf(ANA), await world.idOf(BEN)];
  await world.owner.done("PUT", `friends/${ana}/joined/${ben}`);
  for (const chat of ["Ana", "Cleo"]) expect((await world.link(BEN, chat)).status).toBe(200);
  for (const from of [ANA, BEN]) expect(await world.hears(from)).toEqual(["banjo", "kettle"]);
  await world.owner.done("DELETE", `friends/${ben}/joined`);
  expect([await world.hears(ANA), await world.hears(BEN)]).toEqual([["banjo"], ["kettle"]]);
});

test("a chat under two keys is still one chat", async (context) => {
  const talk = ["how was the gig", ">so loud", "did it rain", ">all day", "what did you find", ">an old banjo"];
  const world = await startLinking(
    context,
    {},
    {
      async before({ folder, personaDir }) {
        for (const label of ["Ana Reis", ANA]) {
          writeFileSync(join(folder, "chat.csv"), csvOf([[label, talk]], NOW - DAY));
          await importArchives(personaDir, [join(folder, "chat.csv")], { me: OWNER });
        }
      },
    },
  );
  const { chats } = world.service.persona().voice.manifest;
  expect(chats[1].sameAs).toBe(0);
  const put = async (who, { key }, linked) =>
    world.owner.call("PUT", `friends/${await world.idOf(who)}/chats`, { key, linked });
  expect((await put(BEN, chats[1], true)).status).toBe(200);
  expect((await put(CLEO, chats[0], true)).status).toBe(400);
  expect([await world.hears(ANA), await world.hears(BEN)]).toEqual([[], ["banjo"]]);
  await put(BEN, chats[0], false);
  expect(await world.hears(BEN)).toEqual([]);
});

test("a number that was silent for over two years waits for the owner", async (context) => {
  const world = await startLinking(context, { [ANAS]: "banjo", [BEN]: "turnip" }, { at: NOW - 2 * YEAR - 9 * DAY });
  // The owner's own texts do not show who has the number.
  writeFileSync(join(world.folder, "more.csv"), csvOf([[ANAS, [">are you there"]]], NOW - DAY));
  await importArchives(world.personaDir, [join(world.folder, "more.csv")], { me: OWNER });
  expect([await world.hears(ANA), await world.hears(ANA)]).toEqual([[], []]);
  expect(await world.asked()).toEqual([`${ANA}: Ana Reis, old-number`]);
  await world.link(ANA, "Ana");
  expect(await world.hears(ANA)).toEqual(["banjo"]);
});

test("a link that began while the number was fresh stays as long as they keep texting", async (context) => {
  const world = await startLinking(context, { [ANAS]: "banjo", [BEN]: "turnip" }, { at: NOW - 2 * YEAR + 9 * DAY });
  expect([await world.hears(ANA), await world.hears(BEN)]).toEqual([["banjo"], ["turnip"]]);
  for (const _ of [1, 2]) {
    world.wait(1.5 * YEAR);
    expect(await world.hears(ANA)).toEqual(["banjo"]);
  }
  expect(await world.hears(BEN)).toEqual([]);
  expect(await world.asked()).toEqual([`${BEN}: Number ending 124, old-number`]);
});

test.for([
  ["was answered", { standing: "allowed" }, true],
  ["had only been added", { standing: "allowed", lastTextAt: 0 }, false],
  ["last wrote three years ago", { standing: "allowed", lastTextAt: NOW - 3 * YEAR }, false],
])("an old number that %s under 0.2.0", async ([, friend, keepsIt], context) => {
  const number = "+12025550143";
  const world = await startLinking(
    context,
    {},
    {
      async before({ env, personaDir }) {
        cpSync(new URL("../upgrade/fixtures/0.2.0/persona", import.meta.url), personaDir, { recursive: true });
        const db = await databaseOfSecondRelease({ dataDir: env.DATA_DIR });
        await db
          .insertInto("friends")
          .values({ handle: number, lastTextAt: NOW + YEAR - DAY, ...friend })
          .execute();
        await db.destroy();
      },
      now: new Date(NOW + YEAR).toISOString(),
    },
  );
  // What is imported afterwards was never theirs.
  await addChats(world, { [`Old Pat (${number})`]: "banjo" }, NOW - 5 * YEAR);
  for (const years of [0, 1.5, 1.5]) {
    world.wait(years * YEAR);
    expect(await world.hears(number)).toEqual([]);
    expect((await world.chatsOf(number)).linked).toMatchObject(keepsIt ? [{ name: null, byOwner: false }] : []);
  }
});

test("a guest gets their chat once they have written and the owner confirms, and again after a new link", async (context) => {
  const world = await startLinking(context, CHATS);
  const guest = await world.invite("Cleo");
  await world.link(guest, "Cleo", { onceConfirmed: true });
  expect(await world.asked()).toEqual([]);
  expect([await world.hears(guest, "its me"), await world.hears(guest, "hello?")]).toEqual([[], []]);
  expect(world.bodies(OWNERS_PHONE)).toEqual([expect.stringContaining("Somebody has come in as Cleo")]);
  const { links, alerts } = await world.owner.get("attention");
  expect(links).toMatchObject([{ joinedAs: null, said: ["its me", "hello?"], chat: { reason: "joined" } }]);
  expect(alerts).toEqual([]);
  await world.link(guest, "Cleo");
  await world.owner.done("PUT", `friends/${guest.id}/guest-link`);
  expect(await world.hears(guest)).toEqual(["kettle"]);

  for (const method of ["DELETE", "PUT"]) await world.owner.done(method, `friends/${guest.id}/guest-link`);
  expect(await world.chatsOf(guest)).toMatchObject({ linked: [], suggested: [{ reason: "invited" }] });
});

test("'none' is remembered, and a chat that does not exist invites nobody", async (context) => {
  const world = await startLinking(context, CHATS);
  await world.owner.done("POST", "friends", { name: "Cleo", number: CLEO, chat: "none" });
  expect([await world.hears(CLEO), await world.asked()]).toEqual([[], []]);
  expect((await world.owner.call("POST", "guests", { name: "Dev", chat: "no such key" })).error).toContain(
    "no such chat",
  );
  expect((await world.owner.get("friends?order=name&search=Dev")).friends).toEqual([]);
});

test("a restore gives no chat back to somebody who has lost it, and takes none from its holder", async (context) => {
  const [DEV, EVE, FAY] = ["+14155550126", "+14155550127", "+14155550128"];
  const world = await startLinking(context, { ...CHATS, [DEV]: "turnip", [`Fay (${FAY})`]: "canoe" });
  await world.link(BEN, "Cleo");
  const [ana, dev, eve] = [await world.idOf(ANA), await world.idOf(DEV), await world.idOf(EVE), await world.idOf(CLEO)];
  await world.owner.done("PUT", `friends/${dev}/joined/${eve}`);
  expect([await world.hears(ANA), await world.hears(EVE)]).toEqual([["banjo"], ["turnip"]]);
  expect((await run(world, "backup", "before.backup")).code).toBe(0);

  await world.link(CLEO, "Cleo", { move: true });
  await world.link("+14155550129", "Fay");
  await world.unlink(ANA, "Ana");
  // Each is joined to somebody else now.
  await world.owner.done("DELETE", `friends/${eve}/joined`);
  await world.owner.done("PUT", `friends/${eve}/joined/${ana}`);
  await world.owner.done("PUT", `friends/${dev}/joined/${await world.idOf(BEN)}`);
  world.env.PORT = await idlePort(context);
  const { code, stderr } = await run(world, "restore", "before.backup", "--force");
  expect(code, stderr).toBe(0);
  const heard = [];
  for (const from of [ANA, BEN, CLEO, DEV, EVE, FAY]) heard.push(await world.hears(from));
  expect(heard).toEqual([[], [], ["kettle"], ["turnip"], [], []]);
});

test("/forget takes the owner's live messages out of the voice", async (context) => {
  const world = await startLinking(context, CHATS);
  const filler = Array.from({ length: 40 }, (_, at) => ["Dev", [`any news on job ${at}`, `>not yet, try day ${at}`]]);
  writeFileSync(join(world.folder, "more.csv"), csvOf(filler));
  await importArchives(world.personaDir, [join(world.folder, "more.csv")], { me: OWNER });
  await world.hears(ANA, "what are you up to");
  await world.owner.done("POST", `friends/${await world.idOf(ANA)}/replies`, { text: "polishing my trombone" });
  await world.pass(MINUTE);
  async function exits(folder) {
    const [shown, made] = [await run(world, "voice", "show", "--all"), await run(world, "dataset", "--out", folder)];
    expect([shown.code, made.code], made.stderr).toEqual([0, 0]);
    return [shown.stdout, bytesIn(join(world.folder, folder))].map((text) => text.includes("trombone"));
  }
  expect(await exits("before")).toEqual([true, true]);
  await world.text("/forget").then(() => world.pass(MINUTE));
  expect(await exits("after")).toEqual([false, false]);
});

test("whatever is done, no chat is two people's, and both ways of asking agree", async (context) => {
  const handles = [ANA, "ana@example.com", BEN, CLEO];
  const world = await startLinking(context, { ...CHATS, [`Ana ${ANA} ana@example.com`]: "turnip" });
  const { service, store } = world;
  const keys = service.persona().voice.manifest.chats.map(({ key }) => key);
  const inTx = (work) => store.transaction(work);
  const steps = {
    text: (id) => inTx(async (tx) => noteLinks(service, tx, await tx.friends.lock(id))),
    link: (id, _, key) => inTx((tx) => linkChat(service, tx, id, key)),
    move: (id, _, key) => inTx((tx) => linkChat(service, tx, id, key, { move: true })),
    unlink: (id, _, key) => inTx((tx) => unlinkChat(service, tx, id, key)),
    join: (id, other) => joinHandles(service, id, other),
    separate: (id) => separate(service, id),
    erase: (id) => erase(service, id),
  };
  const step = fc.tuple(fc.constantFrom(...Object.keys(steps)), fc.nat(3), fc.nat(3), fc.constantFrom(...keys));
  async function holds(script) {
    for (const { id } of await store.chatLinks.list()) await store.chatLinks.remove(id);
    const ids = [];
    for (const handle of handles) ids.push(await world.idOf(handle));
    for (const id of ids) await store.friends.update(id, { personId: null, forgottenAt: 0 });
    for (const [name, who, other, key] of script) {
      await steps[name](ids[who], ids[other], key).catch(({ message }) => expect(message).toMatch(/one person/));
      const people = new Map();
      for (const friend of await store.friends.byIds(ids)) {
        const chats = await chatsOfPerson(service, store, friend);
        expect(chats).toEqual(people.get(personOf(friend)) ?? chats);
        people.set(personOf(friend), chats);
        if (friend.id !== ids[who]) continue;
        if (name === "erase") expect(chats).toEqual([]);
        if (name === "move" || name === "unlink") expect(chats.includes(keys.indexOf(key))).toBe(name === "move");
      }
      expect([...people.values()].flat().sort()).toEqual((await linkedChats(service)).sort());
    }
  }
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 12 }), holds), { seed: 25, numRuns: 60 });
});
