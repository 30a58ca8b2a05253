// A voice of exchanges becomes one of chats. In fixtures/set-aside, 0.2.0 imported chats.csv with no encoder, removed
// Fenwick Orr, and then screened it, which set the Spanish exchange aside.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { importArchives } from "../../src/voice/archive/import.js";
import { runCommand } from "../support/command.js";
import { workplace } from "../voice/support.js";

const OLD = fileURLToPath(new URL("fixtures/set-aside", import.meta.url));
const INTERFERE = `--import=${new URL("../voice/interfere.js", import.meta.url)}`;
const FRIEND = { exit: "friend", chats: [0] };
const KARAOKE = ["how was karaoke", "did you sing", ">karaoke was great", ">three whole songs"];
const SET_ASIDE = [
  "mi madre está muy enferma y empieza la quimio el lunes",
  ">lo siento muchísimo",
  ">ojalá responda al tratamiento",
];
const HELD = [...KARAOKE, ...SET_ASIDE, "thanks for the lift", ">any time!"];
const FOLDER = ["persona.yaml", expect.stringMatching(/^voice-\w+\.db$/), "voice.db"];

function oldPlace(context) {
  const place = workplace(context);
  cpSync(OLD, place.folder, { recursive: true, filter: (path) => !path.endsWith(".csv") });
  const importAgain = () => importArchives(place.folder, [join(OLD, "chats.csv")], { me: "Robin" });
  return { ...place, importAgain, files: () => readdirSync(place.folder).sort() };
}

test("it opens whole, what was set aside is sensitive, and the migration runs once", (context) => {
  const place = oldPlace(context);
  expect(place.lines()).toEqual(HELD);
  expect(place.lines(FRIEND)).toEqual(HELD.filter((line) => !SET_ASIDE.includes(line)));
  expect(place.files()).toEqual(FOLDER);
  expect(readFileSync(join(place.folder, "voice.db")).includes("karaoke")).toBe(false);
  const bytes = place.bytes();
  place.lines();
  expect(place.bytes().equals(bytes)).toBe(true);
});

test("importing again restores what was dropped, doubles nothing, and keeps out the removed person and mentions", async (context) => {
  const place = oldPlace(context);
  await place.importAgain();
  const restored = ["how is your girlfriend", ">Maya is learning the tuba", "thanks for the lift", ">any time, Ana!"];
  expect(place.lines()).toEqual([...KARAOKE, "brave", ...SET_ASIDE, ...restored]);
  expect(place.bytes().toString("latin1")).not.toMatch(/fenwick|quokka|knitted/i);
  expect((await place.importAgain()).changed).toBe(false);
  // Though no encoder has read it since.
  expect(place.lines(FRIEND)).toEqual([...KARAOKE, "brave", ...restored]);

  await place.run("voice", "allow", "--person", "Fenwick Orr");
  await place.importAgain();
  expect(place.lines()).toEqual(expect.arrayContaining([">fenwick knitted it", "seen the quokkas"]));
});

test("what --private erases from it does not come back with its true times", async (context) => {
  const place = oldPlace(context);
  await place.run("voice", "remove", "--private");
  await place.importAgain();
  expect(place.bytes().toString()).not.toMatch(/quimio|siento|tratamiento/);
  expect(place.lines()).toContain(">Maya is learning the tuba");
});

test("several processes that open it at once all get the one voice", async (context) => {
  const place = oldPlace(context);
  const runs = await Promise.all([1, 2, 3].map(() => place.run("voice", "show", "--all")));
  expect(runs).toMatchObject(Array(3).fill({ code: 0, stdout: expect.stringContaining("three whole songs") }));
  expect([place.lines(), place.files()]).toEqual([HELD, FOLDER]);
});

test.for(["before its file is in place", "with its file in place"])(
  "one that is killed %s loses nothing",
  async (DIE, context) => {
    const place = oldPlace(context);
    const killed = await runCommand(["voice", "show"], { cwd: place.root, env: { NODE_OPTIONS: INTERFERE, DIE } });
    expect([killed.stdout, place.files()]).toEqual(["", expect.arrayContaining([".draft-upgrade"])]);
    expect([place.lines(), place.files()]).toEqual([HELD, FOLDER]);
    expect(place.lines(FRIEND)).not.toContain(SET_ASIDE[0]);
  },
);
