// What an earlier release stored opens whole. `npm run fixture` adds the present version's.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { DAY, MINUTE } from "../../src/clock.js";
import { readSettings } from "../../src/settings/settings.js";
import { readHeader } from "../../src/setup/backup/format.js";
import { restoreBackup } from "../../src/setup/backup/restore.js";
import { openDatabase } from "../../src/store/store.js";
import { openPersona } from "../../src/voice/persona.js";
import { startConsole } from "../console/console.js";
import { runCommand, scratchFolder } from "../support/command.js";
import { csvOf, OWNER } from "../support/planted.js";
import { ANA, BEN, idlePort, postgresFor } from "../support/setup.js";
import { PROFILE, rowsIn, SAID } from "./story.js";

const FIXTURES = fileURLToPath(new URL("fixtures", import.meta.url));
/** A restore starts these afresh. */
const RESET_BY_RESTORE = ["jobs", "marks", "invitations", "codes", "pollers"];

describe.for(readdirSync(FIXTURES).filter((name) => /^\d/.test(name)))("what %s stored", (version) => {
  /** Even reading a database can write beside it, so each test has a copy. */
  function copy(context) {
    const dataDir = scratchFolder(context);
    cpSync(join(FIXTURES, version), dataDir, { recursive: true });
    return dataDir;
  }

  test.for(["opened in place", "restored into sqlite", "restored into postgres"])("%s", async (how, context) => {
    const old = copy(context);
    const backup = join(old, "understudy.backup");
    const before = rowsIn(join(old, "understudy.db"));
    const now = (await readHeader(backup)).takenAt + MINUTE;
    const isRestored = how.startsWith("restored");
    const DATA_DIR = isRestored ? scratchFolder(context) : old;
    const DATABASE_URL = how.endsWith("postgres") ? await (await postgresFor(context)).emptyDatabase() : undefined;
    const settings = readSettings({ DATA_DIR, DATABASE_URL, PORT: await idlePort(context) });
    if (isRestored) await restoreBackup(settings, backup, { now });

    const tables = Object.entries(before).filter(([name]) => !isRestored || !RESET_BY_RESTORE.includes(name));
    await expectRows(settings, tables);
    expect(filesIn(settings.personaDir)).toEqual(filesIn(join(FIXTURES, version, "persona")));
    const env = { DATA_DIR, DATABASE_URL };
    await expectLifeGoesOn(await startConsole(context, { now: new Date(now).toISOString(), env }), before);
  });

  test("the persona has every key and exchange, and takes a further import", async (context) => {
    const dataDir = copy(context);
    const bubbles = bubblesIn(join(dataDir, "persona"));
    const open = () => {
      const { profile, voice } = openPersona(join(dataDir, "persona"), { warn: (line) => expect.unreachable(line) });
      context.onTestFinished(voice.close);
      return { profile, voice, texts: [...voice.seenBy({ exit: "owner" }).all()].map(({ text }) => text) };
    };
    const { profile, voice, texts } = open();
    expect(profile).toMatchObject(PROFILE);
    expect(texts.toSorted()).toEqual(bubbles.toSorted());
    const [best] = voice.seenBy({ exit: "owner" }).search({ text: SAID.inTheArchive });
    expect(best.line.text).toContain("karaoke");

    const more = join(dataDir, "more.csv");
    writeFileSync(more, csvOf([["Bo", ["any good films lately", ">the one with the whale"]]], Date.UTC(2026, 0, 1)));
    const { code, stderr } = await runCommand(["import", more, "--me", OWNER], { env: { DATA_DIR: dataDir } });
    expect(code, stderr).toBe(0);
    expect(open().texts).toEqual([...texts, "any good films lately", "the one with the whale"]);
  });
});

/** From 0.3.0, voice.db names the file that has the messages. */
function bubblesIn(folder) {
  const { exchanges, current } = rowsIn(join(folder, "voice.db"));
  if (current) return rowsIn(join(folder, current[0].name)).messages.map(({ text }) => text);
  return exchanges.flatMap(({ friend, me }) => `${friend}\n${me}`.split("\n"));
}

/** Every value is as it was. Later versions may have added columns. */
async function expectRows(settings, tables) {
  const { db } = await openDatabase(settings);
  try {
    for (const [name, stored] of tables) {
      // What these held is now in `turns.stage`: see stages.test.js. Links are in `chatLinks`: see test/linking.
      const rows = stored.map(({ handled, remainder, linkedChats, ...row }) =>
        row.reason === "command" && handled !== undefined ? { ...row, answered: handled } : row,
      );
      expect(rows.length, name).toBeGreaterThan(0);
      const found = await db.selectFrom(name).select(Object.keys(rows[0])).execute();
      const sorted = (list) => list.map((row) => JSON.stringify(row)).sort();
      expect(sorted(found), name).toEqual(sorted(rows));
    }
  } finally {
    await db.destroy();
  }
}

/** The rows still mean what they did: history, memory, links, an opt-out and a reminder. */
async function expectLifeGoesOn(world, { reports, guestLinks, outbox }) {
  const fetched = (path) => fetch(world.publicUrl + path);
  expect(await (await fetched(`/reports/${reports[0].token}`)).text()).toContain(SAID.inTheReport);
  expect((await fetched(`/guest/${guestLinks[0].token}/api/phone`)).status).toBe(200);
  expect((await fetched(`/media/${outbox.find(({ pictureId }) => pictureId).token}.jpg`)).status).toBe(200);

  world.openai.on.chat = () => "still here";
  await world.text("how was karaoke", { from: `whatsapp:${BEN}` });
  await world.text("how was karaoke");
  expect(world.twilio.sent.map(({ to, body }) => [to, body])).toEqual([[ANA, "still here"]]);
  const [{ messages }] = world.calls("chat");
  const prompt = messages.map(({ content }) => content).join("\n");
  for (const words of [SAID.byAna, SAID.memory, SAID.correction, "not bad tbh", PROFILE.bio]) {
    expect(prompt).toContain(words);
  }

  // Otherwise Twilio's list would be read a thousand times in those two days.
  delete world.service.channels.of({ medium: "sms" }).listReceived;
  await world.pass(2 * DAY);
  expect(world.bodies(ANA)).toEqual(["still here", expect.stringContaining(SAID.reminder)]);
}

function filesIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return Object.fromEntries(
    files.map(({ parentPath, name }) => [name, readFileSync(join(parentPath, name), "base64")]),
  );
}
