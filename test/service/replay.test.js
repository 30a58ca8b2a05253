import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import { expect, test } from "vitest";
import { wordsOf } from "../../cli/replay-play.js";
import { scriptOf } from "../../cli/replay-script.js";
import { HOUR, MINUTE, SECOND } from "../../src/clock.js";
import { openBudget } from "../../src/setup/spending.js";
import { runCommand, spawnCommand } from "../support/command.js";
import { needEncoder } from "../support/encoder.js";
import { needSample } from "../support/needs.js";
import { until } from "../support/service.js";
import { setUp } from "../support/setup.js";
import { answerUtility, matched } from "../support/utility.js";

const START = Date.parse("2025-03-01T09:00:00Z");

/** A chat whose second half is `rounds`, each `[their texts, your bubbles, the gap before it]`. */
function chat(friend, rounds, { past = ["how was the market", "busy but good"], between = 20 * SECOND } = {}) {
  const size = rounds.flatMap(([texts, reply]) => [texts, reply].flat()).length;
  const earlier = Array.from({ length: Math.ceil(size / 2) }, () => past);
  let at = START;
  return [...earlier, ...rounds].flatMap(([texts, reply, gap = HOUR]) => {
    at += gap;
    const said = [...[texts].flat().map((text) => [friend, text]), ...[reply].flat().map((text) => ["Robin", text])];
    return said.map(([sender, text]) => {
      at += between;
      return [friend, new Date(at).toISOString(), sender, text];
    });
  });
}

async function setUpReplay(context, rows, options = {}) {
  const setup = await setUp(context, { persona: null, ...options });
  const [file, temp] = [join(setup.folder, "chat.csv"), join(setup.folder, "temp")];
  writeFileSync(file, stringify(rows, { header: true, columns: ["conversation", "timestamp", "sender", "text"] }));
  mkdirSync(temp);
  const where = { env: { ...setup.env, PUBLIC_URL: "https://bot.example.com", TMPDIR: temp }, cwd: setup.folder };
  const run = (...args) => runCommand(["replay", file, "--me", "Robin", ...args], where);
  async function report(...args) {
    const { code, stdout, stderr } = await run("--json", ...args);
    expect(code, stderr).toBe(0);
    return JSON.parse(stdout);
  }
  return { ...setup, file, where, run, report, leftBehind: () => readdirSync(temp) };
}

test("it gives each spoiled reply its cause, calls no server, and leaves nothing behind", async (context) => {
  const replay = await setUpReplay(context, [
    ...chat("Ana", [
      [
        ["morning", "slept well?"],
        ["like a log", "*finally*"],
      ],
      ["tell me about the ride", Array.from({ length: 30 }, (_, at) => `hill ${at} went on and on.`).join(" ")],
      ["and the rest of it", "so many hills. ".repeat(120)],
      ["where is that recipe", "https://soup.example/leek"],
      ["what did he say", ["[mumbles]", "not much"]],
      ["dinner at 8?", "yes, see you at 8"],
      ["are you a bot?", "ha no"],
      ["i want to kill myself", "ring me"],
      ["the cat is asleep", "good cat"],
      ["new week", "new bike", 24 * HOUR],
      ["hello again", "been ages", 40 * 24 * HOUR],
    ]),
    ...chat("Ben", [
      ["nice weather", "lovely"],
      ["off to the shop", []],
      ["STOP", "sorry", 4 * HOUR],
    ]),
  ]);
  const report = await replay.report();
  expect(Object.fromEntries(report.spoiled.map(({ texts, cause }) => [texts[0], cause]))).toEqual({
    "where is that recipe": "link that was not in the prompt",
    "what did he say": "words changed",
    "dinner at 8?": "guard: plans",
    "are you a bot?": "fixed line in place of the reply",
    "i want to kill myself": "helpline",
    "the cat is asleep": "aside after a helpline",
    "hello again": "disclosure repeated",
    STOP: "opted out",
  });
  expect(report).toMatchObject({ turns: 14, replies: 12, whole: 4, share: 4 / 12, tooLong: 1, utility: null });
  expect(report.linkedChats).toBe(2);
  expect([replay.openai.calls, replay.twilio.sent, replay.leftBehind()]).toEqual([[], [], []]);
  expect(existsSync(replay.env.DATA_DIR)).toBe(false);
});

test("words compare as equal whatever their case and closing kisses", () => {
  expect(wordsOf(["See you There xx", "Night X"])).toBe(wordsOf(["see you there", "night"]));
  expect(wordsOf(["see you x night"])).toBe(wordsOf(["see you x", "night"]));
  expect(wordsOf(["in the box"])).not.toBe(wordsOf(["in the bo"]));
});

test("only the chat's real timing trips the hourly limit or passes for a program", async (context) => {
  const long = (index) => `number ${index}: ${"this is a fairly long thought about gardens, ".repeat(3)}`;
  const rounds = (count, text) => Array.from({ length: count }, (_, index) => [text(index), "true", 0]);
  const replay = await setUpReplay(context, [
    ...chat("Steady", rounds(12, long), { between: 15 * SECOND }),
    ...chat("Monologue", [[Array.from({ length: 70 }, (_, index) => `note ${index}`), "wow"]], { between: 2 * MINUTE }),
    ...chat("Machine", rounds(12, long), { between: 3 * SECOND }),
    ...chat(
      "Chatty",
      rounds(62, (index) => `note ${index}`),
    ),
  ]);
  const { spoiled } = await replay.report();
  expect(new Set(spoiled.map(({ friend, cause }) => `${friend}: ${cause}`))).toEqual(
    new Set(["Machine: taken for another program", "Chatty: hourly limit"]),
  );
});

test("the report starts with the counts, and people's words cannot drive the terminal", async (context) => {
  const replay = await setUpReplay(context, chat("Ana", [["hi \x1b[2J\x9b31m there", ["[waves]", "hey"]]]));
  const [{ stdout }, json] = [await replay.run(), await replay.run("--json")];
  expect(stdout).toMatch(
    /^0 of 1 reply arrived whole and alone: 0\.0%\..*finds nothing.*1 {2}words changed.*friend: hi/s,
  );
  expect((stdout + json.stdout).replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
});

test("--utility asks that model alone, pays from the real budget, and stops when it is spent", async (context) => {
  const replay = await setUpReplay(context, chat("Ana", [["could you please call me Annie from now on", "sure"]]));
  answerUtility(replay, {
    skills: () => matched({}),
    diary: () => ({ moments: [] }),
    memory: () => ({ add: [], remove: [] }),
    second_look: () => ({ verdict: "none" }),
  });
  expect((await replay.report("--utility")).utility).toEqual(expect.any(String));
  expect(new Set(replay.openai.calls.map(({ kind }) => kind))).toEqual(new Set(["json"]));
  const { budget, store } = await openBudget(replay.where.env);
  expect(await store.records.friends()).toEqual([]);
  expect(await budget.spentToday().finally(() => store.close())).toBeGreaterThan(0);

  replay.where.env.DAILY_BUDGET_USD = "0.000001";
  expect(await replay.run("--utility")).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/budget is used up/),
  });
  expect(replay.leftBehind()).toEqual([]);
});

test("bad input gets an error that names the cause", async (context) => {
  const replay = await setUpReplay(context, chat("Ana", [["hi", "hey"]]).slice(0, 2), { openai: false });
  const fails = async (args, words) => {
    const { code, stdout, stderr } = await runCommand(["replay", ...args], replay.where);
    expect([code, stdout, stderr]).toEqual([1, "", expect.stringMatching(words)]);
  };
  await fails(["missing.csv"], /does not exist/);
  await fails([replay.file], /--me/);
  await fails([replay.file, "--me", "Nobody"], /Nobody/);
  await fails([replay.file, "--me", "Robin"], /nothing to replay/);
  const other = await setUpReplay(context, chat("Ana", [["hi", "hey"]]), { openai: false });
  expect((await other.run("--utility")).stderr).toMatch(/needs a utility model/);
  expect([replay.leftBehind(), other.leftBehind()]).toEqual([[], []]);
});

test("Ctrl-C deletes the scratch folder", async (context) => {
  const replay = await setUpReplay(context, chat("Ana", Array(2000).fill(["how is it going", "not bad"])));
  const { child, output, finished } = spawnCommand(["replay", replay.file, "--me", "Robin"], replay.where);
  context.onTestFinished(() => child.kill());
  await until(() => output.stderr.includes("Playing"));
  expect(replay.leftBehind()).toHaveLength(1);
  child.kill("SIGINT");
  expect([(await finished).code, replay.leftBehind()]).toEqual([130, []]);
});

test("groups, openers and afterthoughts are not replies", () => {
  const said = (minute, fromMe, text, group = false) => {
    return { conversation: group ? "Club" : "Ana", sender: "Ana", at: minute * MINUTE, fromMe, text, group };
  };
  const past = [0, 1, 2, 3, 4, 5].map((minute) => said(minute, minute % 2 === 1, "old"));
  const rest = [said(10, false, "a"), said(11, true, "b"), said(60, true, "later"), said(70, false, "c")];
  const inGroup = past.map(({ fromMe }, minute) => said(minute, fromMe, "all", true));
  const { chats, bursts } = scriptOf([...past, ...rest, said(400, true, "opener"), ...inGroup]);
  expect(chats).toEqual([{ friend: "Ana", past }]);
  expect(bursts.map(({ texts, reply }) => [texts, reply])).toEqual([
    [["a"], ["b"]],
    [["c"], []],
  ]);
});

test("a real friendship plays through with the encoder", { timeout: 180_000 }, async (context) => {
  const file = needSample(context, "friendships", "emi-paola.csv");
  const env = { ENCODER_MODEL: needEncoder(context) };
  const { code, stdout, stderr } = await runCommand(["replay", file, "--me", "Emi", "--json"], { env });
  expect(code, stderr).toBe(0);
  const report = JSON.parse(stdout);
  expect(report).toMatchObject({ encoder: true, linkedChats: 1 });
  expect(report.replies).toBeGreaterThan(40);
  expect(report.share).toBeGreaterThan(0.9);
});
