import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Mustache from "mustache";
import { expect, test } from "vitest";
import { fillNotice, fillPrompt } from "../../src/text/prompts.js";
import { runCommand, scratchFolder } from "../support/command.js";
import { writeModel } from "../support/gguf.js";
import { importedOwner, modelSaying } from "./owner.js";
import { archiveOf, CASUAL, FORMAL, SUBJECTS, write } from "./writers.js";

const prompts = (openAi) => openAi.calls.map(({ body }) => body.messages.map(({ content }) => content).join("\n"));
/** Each reply is a word of its own, which gives its place in the archive. */
const numbered = (count) =>
  write(CASUAL, count).map((reply, index) => ({ ...reply, bubbles: [`zebra${inLetters(index)} ok`] }));
const inLetters = (number) => String(number).replace(/\d/g, (digit) => "bcdfghjklm"[digit]);
const placesIn = (text) =>
  [...text.matchAll(/zebra(\w+)/g)].map(([, word]) => Number(word.replace(/./g, (one) => "bcdfghjklm".indexOf(one))));
const ONE_DRAFT = { DRAFTS: "1" };

test("with no model and no terminal it prints one object, the same every time, and writes a private report", async (context) => {
  const { cwd, measure, run } = await importedOwner(context);
  const result = await measure();
  expect(result).toMatchObject({
    baseline: null,
    baselineReason: "no model is set",
    floorFrom: "friends",
    model: null,
    bitsPerCharacter: null,
  });
  expect(result).not.toHaveProperty("sense");
  expect(result.ceiling).toBeGreaterThan(result.floor + 30);
  expect(result.score).toBeLessThan(result.ceiling);
  expect(result.interval.low).toBeLessThanOrEqual(result.score);
  expect(result.interval.high).toBeGreaterThanOrEqual(result.score);
  expect(await measure()).toEqual(result);
  expect(statSync(join(cwd, "data/likeness.html")).mode & 0o077).toBe(0);
  expect((await run()).stdout).toMatch(new RegExp(`Ceiling +${result.ceiling.toFixed(1)}`));
});

test("the floor is measured on --against: low for another manner, high for the same", async (context) => {
  const { cwd, measure } = await importedOwner(context);
  const voice = readFileSync(join(cwd, "data/persona/voice.db"));
  const floorFrom = async (manner) => {
    writeFileSync(join(cwd, "other.csv"), archiveOf(write(manner, 300, { seed: 9, subject: SUBJECTS.bikes })));
    return (await measure(["--against", "other.csv", "--against-me", "owner"])).floor;
  };
  expect(await floorFrom(FORMAL)).toBeLessThan(15);
  expect(await floorFrom(CASUAL)).toBeGreaterThan(80);
  expect(readFileSync(join(cwd, "data/persona/voice.db")).equals(voice)).toBe(true);
});

test("a persona in the owner's manner nears the ceiling, and the bare model does not", async (context) => {
  const { measure } = await importedOwner(context);
  const [casual, formal] = [CASUAL, FORMAL].map((manner) => write(manner, 100, { seed: 5, subject: SUBJECTS.bikes }));
  const openAi = await modelSaying(context, ({ system }) =>
    (system === fillPrompt("no-persona") ? formal : casual).pop().bubbles.join("\n"),
  );
  const result = await measure(["--replies", "50", "--concurrency", "1"], { ...openAi.env, ...ONE_DRAFT });
  expect(result.score).toBeGreaterThan(70);
  expect(result.baseline).toBeLessThan(15);
  expect(openAi.calls).toHaveLength(100);
  expect(result.costUsd.spent).toBeGreaterThan(0);
  expect(result.costUsd.spent).toBeLessThan(result.costUsd.limit);
});

test("a chat of 300 exchanges gives 100 replies, each from the chat as it stood then", async (context) => {
  const { measure, replies } = await importedOwner(context, numbered(300));
  const openAi = await modelSaying(context, () => "ok");
  expect(await measure(["--no-baseline"], openAi.env)).toMatchObject({
    replies: 100,
    baselineReason: "skipped by --no-baseline",
  });
  const asked = prompts(openAi).map((prompt) => {
    const place = replies.findLastIndex(({ friend }) => prompt.includes(friend));
    // Within a conversation that is the reply before, and at its start the last of that chat's previous one.
    expect(Math.max(...placesIn(prompt))).toBe(place % 5 > 0 ? place - 1 : place - 16);
    return place;
  });
  expect([...new Set(asked)].sort()).toEqual(Array.from({ length: 100 }, (_, index) => 200 + index));
});

test("a tuned model is scored only on what the dataset holds out", async (context) => {
  const { cwd, measure, replies } = await importedOwner(context, numbered(300));
  const openAi = await modelSaying(context, () => "ok");
  expect(await measure(["--no-baseline"], { ...openAi.env, PERSONA_STYLE: "tuned" })).toMatchObject({
    replies: 45,
    warnings: [expect.stringContaining("kept out of its training")],
  });
  expect((await runCommand(["dataset", "--out", "set"], { cwd })).code).toBe(0);
  const trained = placesIn(readFileSync(join(cwd, "set/train.jsonl"), "utf8"));
  const asked = prompts(openAi).map((prompt) => replies.findLastIndex(({ friend }) => prompt.includes(friend)));
  expect(Math.min(...asked)).toBeGreaterThan(Math.max(...trained));
});

test("nothing sensitive reaches a hosted model or the report, and there are still 100 replies", async (context) => {
  const replies = write(CASUAL, 400);
  for (let index = 202; index < 400; index += 10) replies[index].friend = "my chemotherapy starts on monday";
  const { cwd, measure } = await importedOwner(context, replies);
  const openAi = await modelSaying(context, () => "ok");
  expect((await measure([], openAi.env)).replies).toBe(100);
  expect([...prompts(openAi), readFileSync(join(cwd, "data/likeness.html"), "utf8")].join()).not.toContain("chemo");
});

test("--no-retrieval shows the persona only the conversation that it is in", async (context) => {
  const { measure } = await importedOwner(context, numbered(400));
  const openAi = await modelSaying(context, () => "ok");
  await measure(["--no-retrieval", "--no-baseline", "--replies", "5"], openAi.env);
  const sessions = new Set(placesIn(prompts(openAi).join()).map((place) => Math.floor(place / 5)));
  expect(sessions.size).toBe(1);
});

test("stock replies, longer copies, empty replies and fixed lines are counted apart", async (context) => {
  const replies = write(CASUAL, 400);
  replies[0].bubbles = ["oh nice"];
  replies[11].bubbles = ["that soup was something else"];
  const { cwd, measure } = await importedOwner(context, replies);
  const outputs = ["oh nice", "oh nice", "that soup was something else", "", "", "i'll send you 50 dollars tonight"];
  const given = new Map();
  const openAi = await modelSaying(context, ({ friend }) => {
    const [text] = friend.match(/What about[^?]+\?$/);
    if (!given.has(text)) given.set(text, outputs.pop() ?? `brand new words ${inLetters(given.size)}`);
    return given.get(text);
  });
  expect(await measure(["--replies", "10", "--no-baseline"], openAi.env)).toMatchObject({
    verbatim: { share: 0.3, stock: 0.2, longer: 0.1 },
    empty: 2,
    stopped: 1,
    warnings: [expect.stringContaining("--replies")],
  });
  const page = readFileSync(join(cwd, "data/likeness.html"), "utf8");
  expect(page).toContain(Mustache.escape(fillNotice("instead-of/money", null, { name: "Me" })));
  expect(page).not.toContain("50 dollars");
});

test("it asks for the drafts of a live reply, again after a guard, and within the stated cost", async (context) => {
  const { measure } = await importedOwner(context);
  const openAi = await modelSaying(context, () => "i'll send you 50 dollars tonight");
  const { stopped, costUsd } = await measure(["--replies", "5", "--no-baseline"], { ...openAi.env, DRAFTS: "3" });
  expect(stopped).toBe(5);
  expect(openAi.calls.reduce((sum, { body }) => sum + (body.n ?? 1), 0)).toBeGreaterThanOrEqual(5 * 3 + 3);
  expect(costUsd.spent).toBeLessThanOrEqual(costUsd.limit);
});

test("a model in the process gives the bits of the real replies and their ends, over their characters", async (context) => {
  const replies = write(CASUAL, 36).map((reply) => ({ ...reply, bubbles: ["xyz"] }));
  const { cwd, measure } = await importedOwner(context, replies);
  const env = { ...ONE_DRAFT, PERSONA_MODEL: writeModel(join(cwd, "model.gguf")) };
  const { bitsPerCharacter } = await measure(["--replies", "2", "--no-baseline"], env);
  // What this model's weights give each of these letters, the space before them, and the two line breaks that end a turn in a log.
  const scale = 1 / Math.sqrt(1 / 288 + 1e-6);
  const bitsEach = Math.log2(Math.exp(3 * scale) + 3 * Math.exp(1.5 * scale) + 257);
  expect(bitsPerCharacter).toBeCloseTo((6 * bitsEach) / 3, 0);
});

test("the summary starts with the verdict and what to do next, and names each chat as plain text", async (context) => {
  const cwd = scratchFolder(context);
  const name = "<b>Zoë</b>\u001b[2J";
  writeFileSync(join(cwd, "me.csv"), archiveOf(write(CASUAL, 300)).replaceAll("friend-1", name));
  await runCommand(["import", "me.csv", "--me", "owner"], { cwd });
  const { verdict, next, chats } = JSON.parse((await runCommand(["likeness", "--json"], { cwd })).stdout);
  expect(chats.map((chat) => chat.name)).toContain("friend-2");
  const { stdout } = await runCommand(["likeness"], { cwd });
  expect(stdout.split("\n").slice(0, 4)).toEqual([verdict, "", "What to do next:", `  ${next[0]}`]);
  expect(stdout).toMatch(/ {2}<b>Zoë<\/b>.* 25 replies: told apart/);
  expect(stdout).not.toContain("\u001b");
  expect(readFileSync(join(cwd, "data/likeness.html"), "utf8")).toContain("&lt;b&gt;Zoë");
});

test("it spends from the day's budget, and not past it", async (context) => {
  const { run } = await importedOwner(context);
  const openAi = await modelSaying(context, () => "ok");
  const env = { ...openAi.env, DAILY_BUDGET_USD: "0.0001" };
  const refused = await run(["--replies", "10"], env);
  expect(refused).toMatchObject({ code: 1, stdout: "", stderr: expect.stringMatching(/at most \$0\.\d+.*--yes/s) });
  expect(openAi.calls).toEqual([]);
  expect(await run(["--replies", "10", "--yes"], env)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("used up"),
  });
  expect(openAi.calls).toEqual([]);

  const left = async () =>
    /DAILY_BUDGET_USD \(\$([\d.]+)/.exec(
      (await run(["--replies", "10"], { ...env, DAILY_BUDGET_USD: "0.005" })).stderr,
    )[1];
  const before = await left();
  expect((await run(["--replies", "10"], openAi.env)).code).toBe(0);
  expect(Number(await left())).toBeLessThan(Number(before));
});

test("passing faults are retried, and a lasting one ends the run with what it spent", async (context) => {
  const { measure, run } = await importedOwner(context);
  const script = [{ status: 429, error: "Slow down." }, { fault: "reset" }, { status: 503 }];
  const openAi = await modelSaying(context, () => script.shift() ?? "fine by me");
  const env = { ...openAi.env, ...ONE_DRAFT };
  expect(await measure(["--replies", "6", "--no-baseline"], env)).toMatchObject({ replies: 6, empty: 0 });
  expect(openAi.calls).toHaveLength(9);

  script.push("ok", "ok", { status: 401, error: "No." });
  const failed = await run(["--json", "--concurrency", "1"], env);
  expect(failed).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/Spent \$0\.0+[1-9].*OPENAI_API_KEY/s),
  });
  expect(openAi.calls).toHaveLength(12);
});

test("no voice or too small a voice is refused, and a small one gets a warning", async (context) => {
  const none = await runCommand(["likeness"], { cwd: scratchFolder(context) });
  expect(none).toMatchObject({ code: 1, stderr: expect.stringContaining("understudy import") });
  const tiny = await importedOwner(context, write(CASUAL, 20));
  expect(await tiny.run()).toMatchObject({ code: 1, stderr: expect.stringContaining("too small to measure") });
  const small = await importedOwner(context, write(CASUAL, 50));
  expect(await small.run()).toMatchObject({ code: 0, stderr: expect.stringContaining("scores are rough") });
});

test("bad flags name the fix before anything is spent or overwritten", async (context) => {
  const { cwd, run, replies } = await importedOwner(context);
  const openAi = await modelSaying(context, () => "ok");
  writeFileSync(join(cwd, "few.csv"), archiveOf(write(FORMAL, 4)));
  for (const [args, message] of [
    [["--replies", "lots"], "--replies must be a whole number"],
    [["--concurrency", "0"], "--concurrency must be a whole number"],
    [["--against-me", "owner"], "needs --against"],
    [["--against", "missing.csv"], "missing.csv"],
    [["--against", "me.csv", "--against-me", "nobody"], "Give --against-me"],
    [["--against", "few.csv", "--against-me", "owner"], "too few"],
    [["--out", "data"], "it is a folder"],
    [["--out", "me.csv"], "not a web page"],
  ]) {
    expect(await run(args, openAi.env)).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  }
  expect(openAi.calls).toEqual([]);
  expect(readFileSync(join(cwd, "me.csv"), "utf8")).toBe(archiveOf(replies));
  expect(existsSync(join(cwd, "data/likeness.html"))).toBe(false);
});
