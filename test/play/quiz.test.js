import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DAY, MINUTE } from "../../src/clock.js";
import { roundsToPlay } from "../../src/skills/quiz/games.js";
import { JO, SAM, startApps } from "../apps/apps.js";
import { runCommand } from "../support/command.js";
import { ENGINES, startService } from "../support/service.js";
import { ANA, BEN } from "../support/setup.js";
import { startWorld } from "../support/world.js";
import { importChats, realReplyTo } from "./chats.js";

const STAND_IN = "no idea - wasn't me";
const before = (count) => (service) => {
  service.openai.on.chat = () => "no idea — wasn’t me";
  return importChats(service, count);
};

test.for(ENGINES)(
  "a game is made once, keeps its answers until each guess, and is scored: %s",
  async (engine, context) => {
    const service = await startService(context, { engine, before: before(24) });
    const run = (...args) => runCommand(args, { env: service.env, cwd: service.folder });
    const api = async (method, path) =>
      (await fetch(`${service.consoleUrl}/api/console/${path}`, { method, headers: service.signedIn })).json();
    const link = (await run("quiz", "(415) 555-0123")).stdout.trim();
    expect(link).toMatch(new RegExp(`^${service.publicUrl}/quiz/[0-9a-f]{32}/$`));
    expect((await run("quiz", ANA)).stdout.trim()).toBe(link);
    expect(service.calls("chat")).toHaveLength(10);

    const game = async () => (await fetch(`${link}api/game`)).json();
    const guess = (round, pick) =>
      fetch(`${link}api/guesses`, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify({ round, pick }),
      });
    expect((await guess(2, 0)).status).toBe(400);
    const asked = [];
    for (let number = 1; number <= 10; number++) {
      const { round } = await game();
      const real = round.replies.indexOf(realReplyTo(round.said));
      expect(round).toEqual({
        number,
        said: expect.any(String),
        replies: real ? [STAND_IN, realReplyTo(round.said)] : [realReplyTo(round.said), STAND_IN],
      });
      asked.push(round.said);
      const pick = number <= 7 ? real : 1 - real;
      expect(await (await guess(number, pick)).json()).toMatchObject({ picked: pick, real });
      expect(await (await guess(number, 1 - pick)).json()).toMatchObject({ picked: pick, real });
    }
    expect((await game()).scoreCard).toBe("Real or stand-in? I spotted the real Robin 7/10\n🟩🟩🟩🟩🟩🟩🟩🟥🟥🟥");
    const shown = JSON.stringify(service.calls("chat"));
    for (const said of asked) expect(shown).not.toContain(`${/the \w+/.exec(said)} isn`);
    expect(shown).not.toMatch(/zither|yurt/);

    const score = { rounds: 10, fooled: 3, share: 0.3, interval: { low: 0.108, high: 0.603 } };
    const board = await api("GET", "quiz");
    expect(board).toMatchObject({ friends: [{ name: ANA, ...score }], models: [score], lost: { length: 7 } });
    await api("POST", `quiz/rounds/${board.lost[0].id}/correction`);
    await service.text(board.lost[0].said);
    await service.awaitReplies(1);
    expect(JSON.stringify(service.calls("chat").at(-1))).toContain(board.lost[0].real);

    await service.text("/quiz");
    const second = /http\S+/.exec((await service.awaitReplies(3))[2])[0];
    expect(asked).not.toContain((await (await fetch(`${second}api/game`)).json()).round.said);
    await service.text("/forget");
    await service.until(async () => (await fetch(second)).status === 404);
    expect([(await fetch(link)).status, (await api("GET", "quiz")).friends]).toEqual([404, []]);
  },
);

test("a friend cannot pay again for replies that could not be used", async (context) => {
  const world = await startWorld(context, { before: before(24) });
  world.openai.on.chat = () => "[ask]";
  for (const _ of [1, 2]) await world.text("/quiz");
  expect([world.calls("chat").length, world.bodies().at(-1)]).toEqual([30, expect.stringContaining("couldn't finish")]);
});

test("with too little history, or none that is theirs, it says so and pays for nothing", async (context) => {
  const world = await startWorld(context, { before: before(14) });
  await world.text("/quiz", { from: BEN });
  expect(world.bodies(BEN)).toEqual([expect.stringContaining("enough history")]);
  const run = (who) =>
    runCommand(["quiz", who], { env: { ...world.env, PUBLIC_URL: "https://bot.example.com" }, cwd: world.folder });
  expect((await run(BEN)).stderr).toContain("too little history");
  expect((await run("+14155550177")).stderr).toContain("No chat of your archive is linked");
  expect(world.calls("chat")).toEqual([]);
});

test("a tuned model is asked only about what is held out, and not in the dataset that it was made from", async (context) => {
  const few = await startWorld(context, { before: before(24), env: { PERSONA_STYLE: "tuned" } });
  await few.text("/quiz");
  expect(few.bodies()).toEqual([expect.stringContaining("enough history")]);

  const { withoutTrained } = await import("../../src/skills/quiz/material.js");
  const folder = join(few.service.settings.dataDir, "training", "dataset");
  mkdirSync(folder, { recursive: true });
  const messages = [
    { role: "user", content: "hi" },
    { role: "assistant", content: 'a "quote"\nand more' },
    { role: "user", content: "tea?" },
    { role: "assistant", content: "always\nan afterthought" },
    { role: "user", content: "jam?" },
    { role: "assistant", content: "honey" },
  ];
  writeFileSync(join(folder, "train.jsonl"), `${JSON.stringify({ messages })}\n`);
  const candidates = [messages[1].content, "hi", "*always*", "honey"].map((reply) => ({ reply }));
  expect(await withoutTrained(few.service.settings, candidates)).toEqual([{ reply: "hi" }]);
});

test("a fault midway costs no reply twice, and a link runs out", async (context) => {
  const world = await startWorld(context, { before: before(14) });
  const { store, service } = world;
  world.openai.on.chat = () => (world.calls("chat").length === 5 ? { status: 503 } : "not me");
  await world.text("/quiz");
  await world.pass(MINUTE);
  expect(world.calls("chat")).toHaveLength(11);
  const quiz = await store.quizzes.latest((await store.friends.byHandle(ANA)).id);
  expect(await roundsToPlay(service, store, quiz)).toHaveLength(10);
  world.wait(8 * DAY);
  expect(await roundsToPlay(service, store, quiz)).toBeUndefined();
  await world.text("/quiz");
  expect([world.calls("chat").length, world.bodies().at(-1).includes(quiz.token)]).toEqual([11, false]);
});

test("on Telegram it is played with buttons, each of which counts once and for its own friend", async (context) => {
  const app = await startApps(context, { before: before(14) });
  const { telegram } = app;
  for (const friend of [SAM, JO]) await app.ask(friend, "hi");
  const { id } = await app.api("POST", "friends", { name: "Sam", number: ANA });
  await app.api("PUT", `friends/${id}/joined/${(await app.friend("sam_k")).id}`);
  // Begun under their number, it is the same game.
  await app.api("POST", `friends/${id}/quiz`);
  telegram.write(SAM, "/quiz");
  for (let number = 1; number <= 10; number++) {
    const { body, buttons } = await app.until(() =>
      telegram.sent.find(({ body }) => body.includes(`${number}/10. You said`)),
    );
    const real = body.includes(`A: ${STAND_IN}`) ? 1 : 0;
    telegram.press(JO, buttons[1 - real]);
    for (const side of [real, 1 - real]) telegram.press(SAM, buttons[side]);
  }
  await app.until(() => app.repliesTo(SAM).at(-1).includes("the real Robin 10/10") && telegram.busyButtons.size === 0);
  expect([app.repliesTo(JO).length, app.calls("chat").length]).toEqual([1, 12]);
});
