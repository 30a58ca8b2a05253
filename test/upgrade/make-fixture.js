// `npm run fixture`: has this version live through a short day, and keeps what it stored in fixtures/VERSION.
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DAY } from "../../dist/src/clock.js";
import { openStore } from "../../dist/src/store/store.js";
import { startWeb } from "../fakes/web/web.js";
import { runCommand } from "../support/command.js";
import { phonePhoto } from "../support/pictures.js";
import { writePlanted } from "../support/planted.js";
import { withContext } from "../support/script.js";
import { startService } from "../support/service.js";
import { BEN } from "../support/setup.js";
import { answerUtility, diaryOf } from "../support/utility.js";
import { PROFILE, rowsIn, SAID } from "./story.js";

const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const target = join("test", "upgrade", "fixtures", version);
if (existsSync(target) && !process.argv.includes("--replace")) {
  console.error(`${target} exists. If ${version} has not been released, run \`npm run fixture -- --replace\`.`);
  process.exit(1);
}

await withContext(async (context) => {
  const web = await startWeb(context);
  web.newspapers.pages = [{ title: SAID.inTheReport, date: "1909-09-13", text: "A comet is sighted." }];
  const service = await startService(context, { persona: PROFILE, env: web.env, before: learnVoice });
  const database = join(service.env.DATA_DIR, "understudy.db");
  await liveADay(service, () => rowsIn(database));
  await service.stop();
  await addTheRest(service.env.DATA_DIR);
  await understudy(service, "backup", "understudy.backup");

  const empty = Object.entries(rowsIn(database)).flatMap(([name, rows]) => (rows.length === 0 ? name : []));
  if (empty.length > 0) throw new Error(`Nothing was stored in ${empty.join(", ")}. Add to liveADay.`);
  rmSync(target, { recursive: true, force: true });
  cpSync(service.personaDir, join(target, "persona"), { recursive: true });
  cpSync(database, join(target, "understudy.db"));
  cpSync(join(service.folder, "understudy.backup"), join(target, "understudy.backup"));
  console.log(`Wrote ${target}`);
});

async function understudy({ env, folder }, ...args) {
  const { code, stderr } = await runCommand(args, { env, cwd: folder });
  if (code !== 0) throw new Error(stderr);
}

/** The rows that a day on Twilio alone does not leave. */
async function addTheRest(dataDir) {
  const store = await openStore({ dataDir }, () => {});
  const now = Date.now();
  const token = (digit) => digit.repeat(32);
  await store.keyValues.setCursor({ channel: "relay", value: "42" });
  await store.pollers.hold("relay", "a process", now, now);
  await store.invitations.add({ token: token("a"), name: "Dev", url: "https://example.org/start", expiresAt: now });
  await store.codes.set({ friendId: 1, code: "123456", command: "", triesLeft: 0, expiresAt: now });
  const quiz = await store.quizzes.add({ token: token("b"), friendId: 1, state: "ready", expiresAt: now });
  const words = { said: "coffee?", real: "always", standIn: "sure", model: "a model" };
  await store.quizzes.addRound({ quizId: quiz.id, chatKey: "a chat", saidAt: now, ...words, realSide: 1, picked: 0 });
  const story = { caption: "a true wheel", jpeg: await phonePhoto({ width: 18, height: 32 }) };
  await store.stories.add({ token: token("c"), state: "published", ...story, createdAt: now, changedAt: now });
  const jpeg = await phonePhoto({ width: 32, height: 18 });
  await store.cameraRoll.add({ hash: token("d"), audience: "nobody", caption: "a true wheel", jpeg });
  await store.cameraRoll.markSent(1, token("d"));
  const [{ chatKey }] = rowsIn(join(dataDir, "understudy.db")).chatLinks;
  await store.chatReadings.add({ friendId: 1, chatKey, state: "done", batches: "[]" });
  await store.alarms.add({ friendId: 1, crisis: "self-harm", at: now - DAY, asideUntil: now - DAY, isFalse: 1 });
  await store.close();
}

async function learnVoice(service) {
  await understudy(service, "import", ...writePlanted(service.folder).args);
  mkdirSync(join(service.personaDir, "photos"));
  writeFileSync(join(service.personaDir, "photos", "wall.jpg"), await phonePhoto({ width: 40, height: 30 }));
}

/** Leaves a row in every table. */
async function liveADay(service, stored) {
  const until = (isSo) => service.until(() => isSo(stored()), 180_000);
  const isQuiet = ({ jobs }) => !jobs.some(({ kind }) => ["reply", "deliver", "photo", "task"].includes(kind));
  const text = (...message) => service.text(...message).then(() => until(isQuiet));
  async function inConsole(method, path, body) {
    const json = { headers: { "content-type": "application/json", ...service.signedIn }, body: JSON.stringify(body) };
    const response = await fetch(`${service.consoleUrl}/api/console/${path}`, { method, ...json });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response;
  }
  const memories = [{ kind: "fact", text: SAID.memory, askOn: null }];
  answerUtility(service, {
    diary: () => diaryOf({ "00:00": "trued a wheel", "09:00": "oiled a chain", "18:00": "rode home" }),
    memory: () => ({ remove: [], add: memories.splice(0) }),
    research_plan: () => ({
      source: "chronicling-america",
      queries: [{ words: "comet", fromYear: null, toYear: null }],
    }),
    research_item: () => ({ summary: "A comet.", relevant: true }),
    research_overview: () => ({ overview: "People worried.", sections: [] }),
  });
  service.openai.on.chat = () => "ha\nnice one";

  await text(SAID.byAna, { media: [{ bytes: await phonePhoto({ width: 40, height: 30 }), type: "image/jpeg" }] });
  await until(({ memories }) => memories.length > 0);
  await text("what did you do today?");
  await text("/dig into Halley's comet");
  await text(`/remind in 2 days to ${SAID.reminder}`);
  await text("/human", { from: `whatsapp:${BEN}` });
  await text("STOP", { from: BEN });
  await inConsole("PUT", `turns/${stored().turns[0].id}/correction`, { reply: SAID.correction });
  const [{ key }] = (await (await inConsole("GET", "chats")).json()).chats;
  await inConsole("PUT", "friends/1/chats", { key, linked: true });
  await inConsole("POST", "guests", { name: "Cleo" });
  await until((tables) => tables.captions.length > 0 && isQuiet(tables));
}
