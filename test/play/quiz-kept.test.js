// Scores and corrections outlast an unlinking, and the removal of anything but their own words.
import { join } from "node:path";
import { expect, test } from "vitest";
import { MINUTE } from "../../src/clock.js";
import { roundsToPlay } from "../../src/skills/quiz/games.js";
import { startConsole } from "../console/console.js";
import { runCommand } from "../support/command.js";
import { ANA, BEN, idlePort } from "../support/setup.js";
import { STORES } from "../support/world.js";
import { importChats } from "./chats.js";

/** Ana has got `played` rounds right, and the owner has made the last two into corrections. */
async function start(context, { played = 10, ...options } = {}) {
  const env = { PUBLIC_URL: "https://bot.example.com" };
  const world = await startConsole(context, { before: importChats, env, ...options });
  const { owner, store } = world;
  world.openai.on.chat = () => (world.calls("chat").length === 1 ? "ask Fenwick" : "no idea");
  await world.text("/quiz");
  const id = await owner.idOf(ANA);
  const rounds = await store.quizzes.roundsOf(id);
  for (const round of rounds.slice(0, played)) await store.quizzes.guess(round.id, round.realSide);
  for (const round of (await owner.get("quiz")).lost.slice(0, 2))
    await owner.done("POST", `quiz/rounds/${round.id}/correction`);
  async function kept() {
    const [{ friends, lost }, { corrections }] = [await owner.get("quiz"), await owner.get(`friends/${id}`)];
    return { score: friends[0]?.rounds, lost: lost.length, corrections: corrections.length };
  }
  const remove = async (...flags) =>
    expect(await runCommand(["voice", "remove", ...flags], { env: world.env })).toMatchObject({ code: 0 });
  return { ...world, id, rounds, kept, remove };
}

const thingIn = ({ said }) => /the (\w+)/.exec(said)[1];

test.for(STORES)(
  "unlinking keeps the score, and hides the words until it is linked again: %s",
  async (store, context) => {
    const { owner, id, rounds, kept, ...world } = await start(context, { store });
    const [{ key }] = (await owner.get(`friends/${id}/chats`)).linked;
    await owner.done("PUT", `friends/${id}/chats`, { key, linked: false });
    expect(await kept()).toEqual({ score: 10, lost: 0, corrections: 0 });
    await world.text(rounds[9].said);
    await world.text("/quiz");
    await world.pass(MINUTE);
    const exported = await (await owner.fetch(`/api/console/friends/${id}/export.json`)).text();
    expect(JSON.stringify(world.calls("chat").at(-1)) + exported).not.toContain("mine...");

    await owner.done("PUT", `friends/${id}/chats`, { key, linked: true });
    expect(await kept()).toEqual({ score: 10, lost: 10, corrections: 2 });
    expect((await owner.get(`friends/${id}/quiz`)).game).toMatchObject({ isOver: true, played: 10, spotted: 10 });
  },
);

test("`voice remove` erases the rounds that hold what it removed, and no others", async (context) => {
  const { rounds, kept, remove } = await start(context);
  await remove("--person", BEN);
  expect(await kept()).toEqual({ score: 10, lost: 10, corrections: 2 });
  // The first was said only by the stand-in.
  await remove("--word", "Fenwick", "--word", thingIn(rounds[9]));
  expect(await kept()).toEqual({ score: 10, lost: 8, corrections: 1 });
  await remove("--person", ANA);
  expect(await kept()).toEqual({ score: 10, lost: 0, corrections: 0 });
});

test("a restore brings back no round that quotes what has been removed since", async (context) => {
  const { rounds, kept, remove, ...world } = await start(context);
  const [backup, env] = [join(world.folder, "before.backup"), { ...world.env, PORT: await idlePort(context) }];
  expect((await runCommand(["backup", backup], { env })).code).toBe(0);
  await remove("--word", thingIn(rounds[9]));
  expect((await runCommand(["restore", backup, "--force"], { env })).code).toBe(0);
  expect(await kept()).toEqual({ score: 10, lost: 9, corrections: 1 });
});

test("a game under way ends only if it loses a round, and is made whole when asked for again", async (context) => {
  const { store, service, id, rounds, kept, remove, ...world } = await start(context, { played: 3 });
  const playable = async () => roundsToPlay(service, store, await store.quizzes.latest(id));
  await remove("--person", BEN);
  expect(await playable()).toHaveLength(10);
  await remove("--word", thingIn(rounds[9]));
  expect([await playable(), (await kept()).score]).toEqual([undefined, 3]);
  await world.text("/quiz");
  const things = (await playable()).map(thingIn);
  expect([things.length, things.includes(thingIn(rounds[9]))]).toEqual([10, false]);
});
