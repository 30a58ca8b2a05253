import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fillPrompt } from "../../src/text/prompts.js";
import { runCommand, scratchFolder } from "../support/command.js";
import { importedOwner, modelSaying } from "./owner.js";
import { archiveOf, CASUAL, FORMAL, SUBJECTS, write } from "./writers.js";

const systemPrompts = (openAi) => openAi.calls.map(({ body }) => body.messages[0].content);

test("with no model and no terminal it prints one object, the same every time, and writes a private report", async (context) => {
  const { cwd, measure, run } = await importedOwner(context);
  const result = await measure();
  expect(result).toMatchObject({
    baseline: null,
    baselineReason: "no model is set",
    floorFrom: "friends",
    model: null,
  });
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
  const result = await measure(["--replies", "50", "--concurrency", "1"], openAi.env);
  expect(result.score).toBeGreaterThan(70);
  expect(result.baseline).toBeLessThan(15);
  expect(openAi.calls).toHaveLength(100);
  expect(result.costUsd.spent).toBeGreaterThan(0);
  expect(result.costUsd.spent).toBeLessThan(result.costUsd.limit);
});

test("held-out conversations are never examples, and the model never sees the reply it is to match", async (context) => {
  const replies = write(CASUAL, 400).map((reply, index) => ({
    ...reply,
    bubbles: [reply.session >= 68 ? `zebra${"abcde"[index % 5]} ok` : reply.bubbles[0]],
  }));
  const { measure } = await importedOwner(context, replies);
  const openAi = await modelSaying(context, () => "ok");
  expect((await measure(["--no-baseline"], openAi.env)).baselineReason).toBe("skipped by --no-baseline");
  expect(openAi.calls).toHaveLength(60);
  for (const { body } of openAi.calls) {
    const [system, ...turns] = body.messages.map(({ content }) => content);
    expect(system).toContain("Friend: ");
    expect(system).not.toContain("zebra");
    const { bubbles } = replies.findLast(({ friend }) => friend === turns.at(-1));
    expect(turns).not.toContain(bubbles[0]);
  }
});

test("--no-retrieval drops the examples and keeps the habits, and a tuned model gets its own prompt", async (context) => {
  const { measure } = await importedOwner(context);
  const openAi = await modelSaying(context, () => "ok");
  await measure(["--no-retrieval", "--no-baseline", "--replies", "5"], openAi.env);
  await measure(["--no-baseline", "--replies", "5"], { ...openAi.env, PERSONA_STYLE: "tuned" });
  const prompts = systemPrompts(openAi);
  expect(prompts.map((prompt) => prompt.includes("Friend: "))).toEqual([
    ...Array(5).fill(false),
    ...Array(5).fill(true),
  ]);
  expect(prompts.map((prompt) => prompt.includes("Your habits:"))).toEqual([
    ...Array(5).fill(true),
    ...Array(5).fill(false),
  ]);
});

test("stock replies, longer copies, empty replies and guarded ones are counted apart", async (context) => {
  const story =
    "so then we walked all the way round the lake and back over the old bridge before it got too dark to see";
  const replies = write(CASUAL, 400);
  replies[0].bubbles = ["oh nice"];
  // In every chat, or the guard would stop it.
  for (let index = 11; index < 200; index += 3) replies[index].bubbles = ["that soup was something else"];
  replies[10].bubbles = [story];
  const { measure } = await importedOwner(context, replies);
  const outputs = ["Oh nice!", "Oh nice!", "wow\nthat soup was something else", "", "", "", story];
  const openAi = await modelSaying(context, () => outputs.pop() ?? "brand new words");
  expect(await measure(["--replies", "10", "--no-baseline"], { ...openAi.env, PERSONA_STYLE: "tuned" })).toMatchObject({
    verbatim: { share: 0.3, stock: 0.2, longer: 0.1 },
    empty: 3,
    stopped: 1,
    warnings: [expect.stringContaining("--replies")],
  });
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
  const openAi = await modelSaying(context, () => script.shift() ?? "ok");
  expect(await measure(["--replies", "6", "--no-baseline"], openAi.env)).toMatchObject({ replies: 6, empty: 0 });
  expect(openAi.calls).toHaveLength(9);

  script.push("ok", "ok", { status: 401, error: "No." });
  const failed = await run(["--json", "--concurrency", "1"], openAi.env);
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
  const small = await importedOwner(context, write(CASUAL, 120));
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
