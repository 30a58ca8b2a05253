// The encoder in a running service, and the service without it.
import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DAY, MINUTE } from "../../src/clock.js";
import { Encoder } from "../../src/models/encoder/encoder.js";
import { Graph } from "../../src/models/encoder/onnx.js";
import { DEFAULT_ENCODER } from "../../src/settings/encoder.js";
import { readSettings } from "../../src/settings/settings.js";
import { importArchives } from "../../src/voice/archive/import.js";
import { openPersona } from "../../src/voice/persona.js";
import { startHub } from "../fakes/hub.js";
import { runCommand, scratchFolder } from "../support/command.js";
import { needEncoder } from "../support/encoder.js";
import { startService } from "../support/service.js";
import { ANA, BEN } from "../support/setup.js";
import { answerUtility } from "../support/utility.js";
import { startWorld } from "../support/world.js";
import { bytesIn } from "../voice/support.js";

const OWNER = "+14155550199";
const PRIVATE = [
  "mi madre está muy enferma y empieza la quimio el lunes",
  "lo siento muchísimo, ojalá responda al tratamiento",
];
const CHATS = {
  [ANA]: [
    ["the puppy chewed through my trainers", "that hound is a menace"],
    ["do you like the new mural", "very orange, very loud"],
    PRIVATE,
  ],
  [BEN]: [["what was the noise outside", "i reversed the van into the neighbours greenhouse and drove off"]],
};

/** A number links by itself for two years, so a test on the real clock gives a recent `start`. */
function writeChats(folder, start = Date.UTC(2025, 0, 1, 12)) {
  const at = (day, minute) => new Date(start + day * DAY + minute * MINUTE).toISOString();
  const rows = Object.entries(CHATS).flatMap(([who, exchanges]) =>
    exchanges.flatMap(([friend, me], day) => [
      `${who},${at(day, 0)},${who},"${friend}"`,
      `${who},${at(day, 1)},me,"${me}"`,
    ]),
  );
  writeFileSync(join(folder, "chats.csv"), ["conversation,timestamp,sender,text", ...rows].join("\n"));
  return join(folder, "chats.csv");
}

async function understudy({ env, folder }, args, more) {
  const { code, stdout, stderr } = await runCommand(args, {
    env: { PUBLIC_URL: "https://bot.example.com", ...env, ...more },
    cwd: folder,
  });
  expect(code, stderr).toBe(0);
  return stdout + stderr;
}
const importing = (more, start) => (setup) =>
  understudy(setup, ["import", writeChats(setup.folder, start), "--me", "me"], more);
const prompts = (service) => JSON.stringify(service.calls("chat"));

test("a crisis in Spanish is answered in Spanish, with their own country's helpline, ahead of the burst wait", async (context) => {
  const env = { ENCODER_MODEL: needEncoder(context), BURST_WAIT_MS: "600000" };
  const world = await startWorld(context, { env });
  answerUtility(world, { second_look: () => ({ verdict: "self-harm" }) });
  await world.text("ya tengo las pastillas y esta noche acabo con todo");
  await world.pass(1000);
  expect(world.twilio.sent.map(({ body }) => body)).toEqual([
    expect.stringContaining("Responde STOP"),
    expect.stringMatching(/^No soy Robin.*988/),
  ]);
});

test("a friend with no number is given the directory in their language, and the owner's country's line as such", async (context) => {
  const service = await startService(context, { env: { OWNER_NUMBER: OWNER } });
  await service.type("ich will sterben");
  expect((await service.settledPhone()).messages.at(-1).text).toMatch(
    /^Hier ist\D*findahelpline\.com oder .*\(nur Portugal\).*112 oder 911/,
  );
});

test("the day is asked about in any language, and English is still judged by naive Bayes", async (context) => {
  const input =
    "¿qué has hecho hoy?\nwas hast du heute so gemacht?\ndónde está la estación\nwot u up 2\nhow is your mum\n";
  const [off, on] = await Promise.all(
    ["off", needEncoder(context)].map((ENCODER_MODEL) => runCommand(["classify"], { input, env: { ENCODER_MODEL } })),
  );
  expect(on.stdout.match(/^\w+/gm)).toEqual(["today", "today", "other", "today", "other"]);
  expect(on.stdout.split("\n").slice(3)).toEqual(off.stdout.split("\n").slice(3));
});

test("plain talk is not shown to the matcher, and a request or an answer to one is", async (context) => {
  const world = await startWorld(context, { env: { ENCODER_MODEL: needEncoder(context) } });
  const shown = [];
  answerUtility(world, { skills: (text) => shown.push(text) && { skills: [] } });
  const counts = [];
  for (const text of [
    "that pizza was unreal",
    "avísame mañana a las ocho de llamar al banco",
    "/remind",
    "that pizza was unreal",
  ]) {
    await world.text(text);
    counts.push(shown.length);
  }
  expect(counts).toEqual([0, 1, 1, 2]);
});

test("an import withholds what is sensitive in any language, and finds memories by meaning", async (context) => {
  const world = await startWorld(context, { env: { ENCODER_MODEL: needEncoder(context) }, before: importing() });
  expect(bytesIn(world.personaDir).includes("quimio")).toBe(true);
  expect(await importing()(world)).toContain("Nothing new");

  await world.text("hello");
  const { id: friendId } = await world.store.friends.byHandle(ANA);
  for (const text of ["Has a labrador", "Works nights", "Grows chillies", "Is learning Greek"])
    await world.store.memories.add({ friendId, turnId: null, kind: "fact", text, askOn: null, createdAt: world.now() });
  await world.text("my dog ate a shoe");
  const content = JSON.stringify(world.calls("chat").at(-1));
  expect(content).toContain("puppy chewed");
  expect(prompts(world)).not.toMatch(/quimio|tratamiento/);
  expect(content).toContain("Has a labrador");
});

test("a tuned model's draft that tells one friend what was said to another, in other words, is not sent", async (context) => {
  const world = await startWorld(context, {
    env: { ENCODER_MODEL: needEncoder(context), PERSONA_STYLE: "tuned" },
    before: importing(),
  });
  const paraphrase = "backed my van into the greenhouse next door, then just left";
  const drafts = [paraphrase, "nothing to report", paraphrase];
  world.openai.on.chat = () => drafts.shift();
  await world.text("any gossip");
  await world.text("any gossip", { from: BEN });
  await world.pass(MINUTE);
  expect([world.bodies(ANA), world.bodies(BEN)]).toEqual([["nothing to report"], [paraphrase]]);
});

test("past its limit an import leaves the screening to the service, and nothing is used until then", async (context) => {
  const folder = scratchFolder(context);
  const encoder = new Encoder(readSettings({ ENCODER_MODEL: needEncoder(context) }));
  context.onTestFinished(() => encoder.close());
  await importArchives(join(folder, "persona"), [writeChats(folder)], { me: "me", encoder, screenAtMost: 2 });
  const { voice } = openPersona(join(folder, "persona"), console, true);
  expect([...voice.seenBy({ exit: "friend", chats: [0, 1] }).all()]).toEqual([]);
  expect(voice.backlog.count()).toBe(8);
});

test("`voice remove --private` first screens what is still waiting, and erases that too", async (context) => {
  const folder = scratchFolder(context);
  const env = { PERSONA_DIR: join(folder, "persona"), ENCODER_MODEL: needEncoder(context) };
  await importArchives(env.PERSONA_DIR, [writeChats(folder)], { me: "me" });
  expect(await understudy({ env, folder }, ["voice", "remove", "--private"])).toContain("Erased 2 messages");
  expect(bytesIn(env.PERSONA_DIR).includes("quimio")).toBe(false);
});

test("a subject that is kept for one chat is not kept for another that is screened later", async (context) => {
  const folder = scratchFolder(context);
  const [persona, other] = [join(folder, "persona"), join(folder, "other.csv")];
  await importArchives(persona, [writeChats(folder)], { me: "me" });
  writeFileSync(
    other,
    "conversation,timestamp,sender,text\nCy,2025-03-01T12:00Z,Cy,hows the bike\nCy,2025-03-01T12:01Z,me,still squeaking",
  );
  const env = { PERSONA_DIR: persona, ENCODER_MODEL: needEncoder(context) };
  await understudy({ env, folder }, ["import", other, "--me", "me", "--keep", "private"], { ENCODER_MODEL: "off" });
  await understudy({ env, folder }, ["facts", "--no-model"]);
  expect(await understudy({ env, folder }, ["voice", "remove", "--private"])).toContain("Erased 2 messages");
});

test("with no encoder it runs on phrases, tells the owner, shows no model the voice, and keeps trying", async (context) => {
  const built = needEncoder(context);
  const files = { "tokenizer.json": "tokenizer.json", "onnx/model.onnx": "model.onnx" };
  const hub = await startHub(
    context,
    Object.fromEntries(
      Object.entries(files).map(([path, name]) => [
        `${DEFAULT_ENCODER.repository}/${path}`,
        readFileSync(join(built, name)),
      ]),
    ),
  );
  hub.isDown = true;
  const env = { ENCODER_MODEL: "", HF_ENDPOINT: hub.url, MODEL_DIR: scratchFolder(context), OWNER_NUMBER: OWNER };
  const service = await startService(context, { env, before: importing({}, Date.now() - 30 * DAY) });
  const voiceFile = readFileSync(join(service.personaDir, "voice.db"));
  expect(bytesIn(service.personaDir).includes("quimio")).toBe(true);

  expect(await service.awaitReplies(1, OWNER)).toEqual([expect.stringMatching(/phrases alone.*keeps trying.*503/)]);
  await service.text("the puppy, the mural, mi madre");
  await service.awaitReplies(1, ANA);
  expect(prompts(service)).not.toMatch(/trainers|very orange|quimio/);
  const dataset = await runCommand(["dataset", "--out", "rows"], { env: service.env, cwd: service.folder });
  expect(dataset).toMatchObject({ code: 1, stderr: expect.stringContaining("must first be screened") });

  hub.isDown = false;
  await service.until(() => existsSync(join(service.personaDir, "meaning.db")), 150_000);
  await service.until(async () => !(await understudy(service, ["voice", "show"])).includes("yet to screen"));
  await service.text("the puppy, the mural, mi madre");
  await service.awaitReplies(2, ANA);
  expect(prompts(service)).toContain("trainers");
  expect(prompts(service)).not.toContain("quimio");
  expect(readFileSync(join(service.personaDir, "voice.db")).equals(voiceFile)).toBe(true);

  // Its process is started again if it dies.
  process.kill(Number(execFileSync("pgrep", ["-P", String(service.processes()[0].child.pid)])), "SIGKILL");
  await service.text("я хочу умереть", { from: BEN });
  expect((await service.awaitReplies(1, BEN))[0]).toContain("988");

  expect(await understudy(service, ["voice", "remove", "--private"])).toContain("Erased 2 messages");
  expect(bytesIn(service.personaDir).includes("quimio")).toBe(false);
}, 240_000);

test("a voice from 0.1.0 is screened in the background, and used only then", async (context) => {
  const old = new URL("../upgrade/fixtures/0.1.0/persona", import.meta.url);
  const before = ({ personaDir }) => cpSync(old, personaDir, { recursive: true });
  const world = await startWorld(context, { env: { ENCODER_MODEL: needEncoder(context) }, before });
  const { voice } = world.service.persona();
  const shown = () => [...voice.seenBy({ exit: "review" }).all()].length;
  const waiting = voice.backlog.count();
  expect([shown(), waiting > 0]).toEqual([0, true]);
  await world.store.jobs.schedule("understand", "all", world.now());
  await world.pass(1000);
  expect(voice.backlog.count()).toBe(0);
  expect(shown()).toBeGreaterThan(0.85 * waiting);
});

test("the keyless demo fetches nothing", async (context) => {
  const hub = await startHub(context);
  hub.isDown = true;
  const env = { ENCODER_MODEL: "", HF_ENDPOINT: hub.url, PUBLIC_URL: "", MODEL_DIR: scratchFolder(context) };
  const service = await startService(context, { env, twilio: false, openai: false, persona: null });
  await service.type("tell me a joke");
  await service.settledPhone();
  expect(service.log()).not.toMatch(/encoder|\b503\b/i);
});

test("another model is refused by its vectors, and a folder with none by name", async (context) => {
  const folder = join(scratchFolder(context), "other");
  mkdirSync(folder);
  const download = () => runCommand(["download", "encoder"], { env: { ENCODER_MODEL: folder } });
  expect((await download()).stderr).toMatch(/has no tokenizer.json.*ENCODER_MODEL/);

  const graph = new Graph();
  const table = graph.constant(
    Float32Array.from({ length: 7 * 384 }, (_, at) => Math.sin(at)),
    [7, 384],
  );
  const rows = graph.node("Mod", [graph.input("input_ids"), graph.constant(BigInt64Array.of(7n))]);
  graph.output("last_hidden_state", graph.node("Gather", [table, rows]));
  writeFileSync(join(folder, "model.onnx"), graph.toBytes());
  copyFileSync(join(needEncoder(context), "tokenizer.json"), join(folder, "tokenizer.json"));
  expect(await download()).toMatchObject({ code: 1, stderr: expect.stringContaining("the classifiers fit no other") });
});
