// Each voice is written under a new name and switched to, while the service and a backup may be reading the last.
import fs, { existsSync, readdirSync, writeFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { readSettings } from "../../src/settings/settings.js";
import { writeBackup } from "../../src/setup/backup/backup.js";
import { readRecords } from "../../src/setup/backup/format.js";
import { restoreBackup } from "../../src/setup/backup/restore.js";
import { editExclusions } from "../../src/voice/archive/edit.js";
import { watchPersona } from "../../src/voice/persona.js";
import { runCommand } from "../support/command.js";
import { idlePort } from "../support/setup.js";
import { workplace } from "../voice/support.js";

const INTERFERE = `--import=${new URL("../voice/interfere.js", import.meta.url)}`;
const SESSIONS = [
  ["Ana Reis", ["seen the quokkas", ">yes so round"]],
  ["Bo Lund", ["trombone lesson?", ">at noon"]],
  ["Bo Lund", ["the biopsy found a melanoma", ">how frightening"]],
  ["Bo Lund", ["nice hat", ">ana knitted it"]],
];
const voicesIn = ({ folder }) => readdirSync(folder).filter((name) => name.startsWith("voice-"));
const removeQuokkas = ({ root }, env) =>
  runCommand(["voice", "remove", "--word", "quokka"], { cwd: root, env: { NODE_OPTIONS: INTERFERE, ...env } });

async function filled(context) {
  const place = workplace(context);
  await place.add(SESSIONS);
  const settings = readSettings({ DATA_DIR: join(place.root, "data"), PORT: await idlePort(context) });
  return { ...place, settings, backup: join(place.root, "one.backup") };
}

async function filesOf(backup) {
  const files = new Map();
  for await (const { file, bytes } of readRecords(backup)) if (file) files.set(file, (files.get(file) ?? "") + bytes);
  return files;
}

test("a switch needs to touch no open file, a backup leaves that file out, and the next switch deletes it", async (context) => {
  const place = await filled(context);
  const { voice } = place.persona();
  const OPEN_FILES = JSON.stringify([voice.fileName, "voice.db"].map((name) => join(place.folder, name)));
  expect(await removeQuokkas(place, { OPEN_FILES })).toMatchObject({ code: 0 });
  expect(voicesIn(place)).toHaveLength(2);
  expect([[...voice.seenBy({ exit: "owner" }).all()].length, place.lines().length]).toEqual([8, 6]);

  await writeBackup(place.settings, place.backup);
  expect([...(await filesOf(place.backup)).values()].join()).toSatisfy(
    (all) => /trombone/.test(all) && !/quokka/.test(all),
  );
  await place.add([["Cy", ["ham?", ">no"]]]);
  expect(voicesIn(place)).toHaveLength(1);
  expect(place.bytes().includes("quokka")).toBe(false);
});

test.for(["before its file is in place", "with its file in place"])(
  "a switch that is killed %s changes nothing",
  async (DIE, context) => {
    const place = await filled(context);
    expect((await removeQuokkas(place, { DIE })).code).not.toBe(0);
    expect(place.lines()).toHaveLength(8);
    await removeQuokkas(place);
    expect(readdirSync(place.folder)).toHaveLength(3);
    expect(place.bytes().includes("quokka")).toBe(false);
  },
);

test("a backup that a switch overtakes holds the new voice, whole", async (context) => {
  const place = await filled(context);
  const { createReadStream } = fs;
  const spy = vi.spyOn(fs, "createReadStream").mockImplementationOnce((...args) => {
    editExclusions(place.folder, "exclude", { people: [], words: ["quokka"], dates: [] });
    return createReadStream(...args);
  });
  syncBuiltinESMExports();
  await writeBackup(place.settings, place.backup).finally(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
  expect([...(await filesOf(place.backup)).keys()]).toEqual(["persona.yaml", ...voicesIn(place), "voice.db"]);
  const other = workplace(context);
  await restoreBackup({ ...place.settings, dataDir: join(other.root, "data"), personaDir: other.folder }, place.backup);
  expect(other.lines()).toEqual(SESSIONS.slice(1).flatMap(([, lines]) => lines));
});

test.for([
  [["--person", "Ana Reis"], /quokka|knitted|ana reis/i, 4],
  [["--word", "trombone"], /trombone|at noon/, 6],
  [["--dates", "2024-01-01"], /quokka/, 6],
  [["--private"], /melanoma|frighten/, 6],
])("a restore carries over the removal of %j, and so does the next import", async ([flags, gone, left], context) => {
  const place = await filled(context);
  await writeBackup(place.settings, place.backup);
  await place.run("voice", "remove", ...flags);
  writeFileSync(join(place.folder, "later.txt"), "");
  expect((await restoreBackup(place.settings, place.backup, { force: true })).removedFromVoice).toBe(8 - left);
  expect(existsSync(join(place.folder, "later.txt"))).toBe(false);
  await place.add(SESSIONS);
  expect(place.lines()).toHaveLength(left);
  expect(place.bytes().toString("latin1")).not.toMatch(gone);
});

test("a restore keeps out what was erased from a chat that the backup never had", async (context) => {
  const place = await filled(context);
  const later = [
    ["Cy Dunn", ["the biopsy found a melanoma", ">how frightening"]],
    ["Cy Dunn", ["ham?", ">no"]],
  ];
  await writeBackup(place.settings, place.backup);
  await place.add(later);
  editExclusions(place.folder, "exclude", { people: [], words: [], dates: [], sensitive: true });
  await restoreBackup(place.settings, place.backup, { force: true });
  await place.add(later);
  expect(place.lines().slice(6)).toEqual(["ham?", ">no"]);
});

test("a service takes up a removal while persona.yaml is broken", async (context) => {
  const place = await filled(context);
  const persona = watchPersona(place.folder, { warn() {} });
  writeFileSync(join(place.folder, "persona.yaml"), "name: [");
  const { voice, profile } = persona();
  editExclusions(place.folder, "exclude", { people: [], words: ["quokka"], dates: [] });
  context.onTestFinished(() => [voice, persona().voice].map((one) => one.close()));
  expect(persona().profile).toBe(profile);
  expect([...persona().voice.seenBy({ exit: "owner" }).all()]).toHaveLength(6);
});

test("a service that starts deletes the voice that the last one had open", async (context) => {
  const place = await filled(context);
  await removeQuokkas(place, { OPEN_FILES: JSON.stringify([join(place.folder, voicesIn(place)[0])]) });
  expect(place.bytes().includes("quokka")).toBe(true);
  watchPersona(place.folder, { warn() {} })().voice.close();
  expect(place.bytes().includes("quokka")).toBe(false);
});
