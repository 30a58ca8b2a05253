// Numbers that WhatsApp writes differently from their owners.
import { describe, expect, test } from "vitest";
import { numbers } from "../../src/store/migrations/013-numbers.js";
import { openDatabase } from "../../src/store/store.js";
import { toE164 } from "../../src/text/phone-numbers.js";
import { importArchives } from "../../src/voice/archive/import.js";
import { startConsole } from "../console/console.js";
import { csvOf, OWNER } from "../support/planted.js";
import { STORES, startWorld } from "../support/world.js";
import { workplace } from "../voice/support.js";

const PAIRS = [
  ["+523312345678", "+5213312345678"],
  ["+543514567890", "+5493514567890"],
  ["+5531998765432", "+553198765432"],
  ["+2250748123456", "+22548123456"],
  ["+2290197123456", "+22997123456"],
];
const [[USUAL, OTHER]] = PAIRS;
const EITHER_WAY = PAIRS.flatMap((pair) => [pair, pair.toReversed()]);

test.for(PAIRS)("%s and WhatsApp's %s are one friend, answered where they wrote", async ([sms, app], context) => {
  const world = await startWorld(context, { env: { ALLOWED_NUMBERS: sms } });
  world.openai.on.chat = () => "hello";
  for (const from of [`whatsapp:${app}`, sms]) {
    await world.text("hi", { from });
    expect(world.bodies(from)).toContain("hello");
  }
  expect(await world.store.records.friends()).toHaveLength(1);
  expect(toE164(app, "US")).toBe(toE164(sms, "US"));
});

test("a Brazilian landline is not the mobile that has a 9 before the same digits", () => {
  expect(["+55 11 3456 7890", "+55 11 93456 7890"].map((one) => toE164(one, "US"))).toEqual([
    "+551134567890",
    "+5511934567890",
  ]);
});

test.for([
  ["+52 1 33 1234 5678", "+5213312345678", "+523312345678"],
  ["+54 351 456 7890", "+5493514567890", "+543514567890"],
])("OWNER_NUMBER %s is the owner at %s, and is texted at %s", async ([OWNER_NUMBER, app, sms], context) => {
  const world = await startWorld(context, { env: { OWNER_NUMBER } });
  await world.receive("hi", { from: `whatsapp:${app}` });
  const { channels } = world.service;
  expect(channels.isOwnersPhone(await world.store.friends.byId(1))).toBe(true);
  expect(channels.owners[0].theirs).toBe(sms);
});

test("a number added in the console is answered in its other spelling", async (context) => {
  const world = await startConsole(context);
  world.openai.on.chat = () => "hello";
  await world.owner.done("POST", "friends", { name: "Lupe", number: "+52 33 1234 5678" });
  await world.text("hi", { from: `whatsapp:${OTHER}` });
  expect(world.bodies(`whatsapp:${OTHER}`)).toContain("hello");
});

test("a chat links in either spelling, and to nobody else", async (context) => {
  const place = workplace(context);
  for (const side of [0, 1]) {
    const folder = `${place.folder}-${side}`;
    const chats = PAIRS.map((pair, index) => [pair[side], [`tea at ${index}?`, `>table ${index}`]]);
    const world = await startWorld(context, {
      env: { PERSONA_DIR: folder },
      before: () => importArchives(folder, [place.write(csvOf(chats))], { me: OWNER }),
    });
    const linked = EITHER_WAY.map(([handle]) => world.service.persona().voice.directory().matching(handle, "US"));
    expect(linked).toEqual(PAIRS.flatMap((_, index) => [[index], [index]]));
  }
});

describe.for(STORES)("on %s, a friend stored under WhatsApp's spelling", (store) => {
  async function upgraded(context, rows) {
    const world = await startWorld(context, { store, env: { ALLOWED_NUMBERS: USUAL } });
    world.openai.on.chat = () => "hello";
    for (const row of rows) await world.store.friends.update((await world.store.friends.ensure(row.handle)).id, row);
    const { db, engine } = await openDatabase(world.service.settings);
    // As the table was then.
    await db.schema.alterTable("friends").addColumn("linkedChats", "text").execute();
    await numbers(db, engine).finally(() => db.destroy());
    for (const from of [`whatsapp:${OTHER}`, USUAL]) await world.text("hi", { from });
    return world;
  }

  test("keeps their thread", async (context) => {
    const world = await upgraded(context, [{ handle: OTHER, name: "Lupe" }]);
    expect(await world.store.records.friends()).toMatchObject([{ id: 1, handle: USUAL, name: "Lupe" }]);
    expect(await world.store.inbox.latest(1, 9)).toHaveLength(2);
  });

  test("and under the usual one too carries on in the latest thread", async (context) => {
    const world = await upgraded(context, [
      { handle: USUAL, name: "Lupe" },
      { handle: OTHER, lastTextAt: 5 },
    ]);
    expect(await world.store.friends.joined(2)).toMatchObject([{ handle: OTHER }, { handle: USUAL, name: "Lupe" }]);
    expect(await world.store.inbox.latest(2, 9)).toHaveLength(2);
  });

  test.for(
    [
      [{ handle: OTHER, optedOut: 1 }],
      [{ handle: OTHER, standing: "blocked" }],
      [
        { handle: OTHER, optedOut: 1 },
        { handle: USUAL, lastTextAt: 5 },
      ],
      [
        { handle: OTHER, standing: "allowed", lastTextAt: 5 },
        { handle: USUAL, standing: "blocked" },
      ],
    ].map((rows) => ({ rows })),
  )("stays unanswered: $rows", async ({ rows }, context) => {
    expect((await upgraded(context, rows)).bodies()).toEqual([]);
  });
});
