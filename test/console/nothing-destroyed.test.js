import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse as parseCsv } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { MINUTE } from "../../src/clock.js";
import { changeProposals, proposal } from "../../src/voice/proposals.js";
import { runCommand } from "../support/command.js";
import { ANA, BEN, idlePort, ROBIN } from "../support/setup.js";
import { STORES } from "../support/world.js";
import { startConsole } from "./console.js";

const pathIn = ({ personaDir }) => join(personaDir, "persona.yaml");
const profileIn = (world) => parse(readFileSync(pathIn(world), "utf8"));
const exported = (world, id, format) => world.owner.fetch(`/api/console/friends/${id}/export.${format}`);

async function withTwo(context, options) {
  const world = await startConsole(context, options);
  for (const from of [ANA, BEN]) await world.text(`hello from ${from}`, { from }).then(() => world.pass(MINUTE));
  const [ana, ben] = [await world.owner.idOf(ANA), await world.owner.idOf(BEN)];
  const page = (id) => world.owner.get(`friends/${id}`);
  async function correct(id, body) {
    const [turn] = (await world.owner.conversation(id)).turns;
    return world.owner.call("PUT", `turns/${turn.id}/correction`, body);
  }
  const uncorrect = async (id) =>
    world.owner.done("DELETE", `friends/${id}/corrections/${(await page(id)).corrections[0].id}`);
  return { ...world, ana, ben, page, correct, uncorrect };
}

describe.for(STORES)("on %s", (store) => {
  test("each handle gets its own details back when it is separated, and an erasure keeps none", async (context) => {
    const { owner, ana, ben, page, invite, ...world } = await withTwo(context, { store });
    const { id: cy } = await invite("Cy");
    await owner.name(ana, "Ana", { relationship: "my sister" });
    await owner.name(ben, "Ben", { relationship: "my boss", tone: "dry", timezone: "Tokyo", minor: true });
    const all = async () => (await Promise.all([ana, ben, cy].map(page))).map(({ details, minor }) => [details, minor]);
    const before = await all();

    for (const id of [ben, cy]) await owner.done("PUT", `friends/${ana}/joined/${id}`);
    expect(await page(cy)).toMatchObject({ details: { name: "Ana", tone: "dry" }, minor: true });
    await owner.done("PUT", `friends/${ana}`, { ...(await page(ana)).details, minor: true });
    await owner.done("DELETE", `friends/${ana}/joined`);
    expect((await all()).map(([{ name }]) => name)).toEqual(["Ana", "Ben", "Ben"]);
    await owner.done("DELETE", `friends/${cy}/joined`);
    expect(await all()).toEqual(before);

    await owner.done("PUT", `friends/${ana}/joined/${ben}`);
    await owner.done("POST", `friends/${ana}/erase`);
    expect(JSON.stringify(await world.store.friends.joined(ana))).not.toMatch(/Ben|boss/);
  });

  test("an export holds all that Erase deletes: a joined thread, and their words in a group", async (context) => {
    const world = await withTwo(context, { store });
    const { owner, ana, ben } = world;
    await world.text("/remind me in 2 hours to feed the newt", { from: BEN });
    const group = await world.store.friends.ensure("group:pub");
    await world.store.friends.update(group.id, { isGroup: 1, name: "Pub" });
    const [{ id: addressId }] = await world.store.friends.addresses(ben);
    for (const [speaker, text] of [
      [BEN, "my round"],
      ["+14155550177", "somebody else's words"],
    ]) {
      const row = { externalId: text, friendId: group.id, addressId, state: "skipped", reason: "overheard" };
      await world.store.inbox.add({ ...row, text, speaker, speakerName: "B", receivedAt: world.now() + 1 }, []);
    }
    await owner.done("PUT", `friends/${ana}/joined/${ben}`);

    const json = await (await exported(world, ana, "json")).json();
    const theirs = json.messages.filter(({ from }) => from === "friend" || from === "B");
    expect(theirs.map(({ thread, text }) => `${thread}: ${text}`)).toEqual([
      `${ANA}: hello from ${ANA}`,
      `${BEN}: hello from ${BEN}`,
      `${BEN}: /remind me in 2 hours to feed the newt`,
      "Pub (group): my round",
    ]);
    expect(json).toMatchObject({ joined: [{ handle: BEN }], addresses: { length: 2 }, reminders: { length: 1 } });
    expect(json.turns).toHaveLength(3);
    const rows = parseCsv(await (await exported(world, ana, "csv")).text(), { columns: true, bom: true });
    expect(rows.map(({ text }) => text)).toEqual(json.messages.map(({ text }) => text));
    expect(rows.map(({ time }) => time)).toEqual(rows.map(({ time }) => time).sort());
  });

  test("a correction for everyone follows its rewording and removal", async (context) => {
    const world = await withTwo(context, { store });
    const { ana, ben, page, correct, uncorrect } = world;
    const shared = () => JSON.stringify(profileIn(world)).match(/an ark|a raft|a boat/g);
    await correct(ana, { reply: "build an ark", forEveryone: true });
    await correct(ana, { reply: "build a raft\nquick", forEveryone: true, when: "so wet" });
    expect(shared()).toEqual(["a raft"]);
    expect((await page(ana)).corrections).toMatchObject([{ forEveryone: true, when: "so wet" }]);
    await correct(ana, { reply: "build a raft\nquick" });
    expect([shared(), (await page(ana)).corrections[0].forEveryone]).toEqual([null, false]);

    for (const id of [ana, ben]) await correct(id, { reply: "hire a boat", forEveryone: true });
    await uncorrect(ana);
    expect(shared()).toEqual(["a boat"]);
    await uncorrect(ben);
    expect(shared()).toBeNull();
  });
});

test("a correction takes away no line of the owner's own, and one from 0.2.0 is found by its words", async (context) => {
  const world = await withTwo(context);
  const { ana, ben, correct, uncorrect, store } = world;
  writeFileSync(pathIn(world), "name: Robin\nlines: [by hand]\nexamples:\n  - friend: so wet\n    me: [an ark]\n");
  await correct(ana, { reply: "by hand", forEveryone: true });
  await uncorrect(ana);
  const old = { friendId: ben, turnId: 2, said: "a", reply: "an ark", published: '{"kind":"unknown"}', createdAt: 0 };
  await store.memories.correct(old);
  expect((await world.page(ben)).corrections).toMatchObject([{ forEveryone: true, when: "so wet" }]);
  await uncorrect(ben);
  expect(profileIn(world)).toEqual({ name: "Robin", lines: ["by hand"], examples: [] });
});

test("a restore gives its own details back to a handle that has been separated since", async (context) => {
  const world = await withTwo(context);
  const { owner, ana, ben } = world;
  for (const [id, name] of [
    [ana, "Ana"],
    [ben, "Ben"],
  ])
    await owner.name(id, name);
  await owner.done("PUT", `friends/${ana}/joined/${ben}`);
  const env = { ...world.env, PUBLIC_URL: "https://bot.example.com", PORT: await idlePort(context) };
  const backup = join(world.folder, "before.backup");
  expect((await runCommand(["backup", backup], { env })).code).toBe(0);
  await owner.done("DELETE", `friends/${ben}/joined`);
  expect((await runCommand(["restore", backup, "--force"], { env })).code).toBe(0);
  expect(await world.page(ben)).toMatchObject({ label: "Ben", joined: [] });
});

describe("drafts", () => {
  function offer(world, kind, text) {
    const draft = proposal(kind, text, []);
    changeProposals(world.personaDir, ({ waiting }) => ({ waiting: [...waiting, draft] }));
    return { path: `proposals/${draft.id}`, approve: () => world.owner.done("PUT", `proposals/${draft.id}`, { text }) };
  }

  test("a drafted bio goes after the owner's own, and replaces only an earlier draft", async (context) => {
    const world = await startConsole(context);
    await offer(world, "bio", "Robin sails.").approve();
    expect(profileIn(world).bio).toBe(`${ROBIN.bio}\nRobin sails.`);
    await offer(world, "bio", "Robin sails, and has a tortoise.").approve();
    expect(profileIn(world).bio).toBe(`${ROBIN.bio}\nRobin sails, and has a tortoise.`);
    expect((await world.owner.call("PUT", "proposals/replaced", { text: "typed" })).status).toBe(409);
  });

  test("an approval or a rejection can be undone, until something else changes", async (context) => {
    const world = await startConsole(context);
    const { owner } = world;
    const before = readFileSync(pathIn(world), "utf8");
    const { path, approve } = offer(world, "fact", "Robin sails.");
    for (const decide of [approve, () => owner.done("DELETE", path)]) {
      await decide();
      await owner.done("POST", `${path}/restore`);
      expect((await owner.get("proposals")).proposals).toMatchObject([{ text: "Robin sails." }]);
      expect(readFileSync(pathIn(world), "utf8")).toBe(before);
    }
    await approve();
    writeFileSync(pathIn(world), "name: Kit\n");
    expect([(await owner.call("POST", `${path}/restore`)).status, profileIn(world)]).toEqual([409, { name: "Kit" }]);
  });

  test.for([
    { fields: { facts: "Old.\nTyped.", bio: "Retyped." } },
    { text: "# Mine.\nname: Robin\nBio: Retyped.\nFacts:\n  - Old.\n  - Typed.\n" },
  ])("what was being typed is saved beside what was approved meanwhile: %j", async (edit, context) => {
    const world = await startConsole(context);
    writeFileSync(pathIn(world), "# Mine.\nname: Robin\nbio: Mine.\nfacts:\n  - Old.\n  - Wrong.\n");
    const { version, text: base } = await world.owner.get("persona");
    await offer(world, "fact", "Approved.").approve();
    await offer(world, "bio", "Drafted.").approve();
    await offer(world, "routine", "Swims.").approve();
    const meanwhile = readFileSync(pathIn(world), "utf8");
    expect(await world.owner.done("PUT", "persona", { version, base, ...edit })).toMatchObject({
      fields: { facts: "Old.\nTyped.\nApproved.", bio: "Retyped.\nDrafted.", routine: "Swims." },
      text: expect.stringContaining("# Mine."),
      replaced: meanwhile,
    });
  });
});

test("undoing a day's save does not take what has been added to it since", async (context) => {
  const { owner, store, service } = await startConsole(context);
  const day = service.today();
  await owner.done("PUT", `journal/${day}`, { account: "8:00 swam" });
  const moments = [...(await store.diary.between(day, day)), { time: "09:00", text: "saw a seal" }];
  await store.diary.replace(day, moments, service.clock());
  expect((await owner.call("POST", `journal/${day}/restore`)).status).toBe(409);
  expect(await store.diary.between(day, day)).toHaveLength(2);
});
