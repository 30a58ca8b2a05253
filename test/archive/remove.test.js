import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { editExclusions } from "../../src/voice/archive/edit.js";
import { csvOf, OWNER } from "../support/planted.js";
import { workplace } from "../voice/support.js";

// On 1, 4, 7 and 10 January 2024.
const SESSIONS = [
  ["Ana Reis", ["seen the quokkas", ">yes so round"]],
  ["+44 7700 900123", ["trombone lesson?", ">at noon"]],
  ["bo@example.com", ["hows Project Falcon", ">slow going"]],
  ["José Luz", ["hows the project", ">like a falcon"]],
];
const CARD = "BEGIN:VCARD\nFN:Cleo Marsh\nNICKNAME:Clo\nTEL:07700 900123\nEND:VCARD\n";
const ALL = ["quokkas", "trombone", "slow", "like"];
const wordsLeft = (place) => ALL.filter((word) => place.held().join().includes(word));

test.for([
  ["people", "ana reis", "quokkas"],
  ["people", "Reis", "quokkas"],
  ["people", "(07700) 900-123", "trombone"],
  ["people", "Cleo", "trombone"],
  ["people", "clo", "trombone"],
  ["people", "BO@example.com", "slow"],
  ["people", "jose", "like"],
  ["words", "Quokka", "quokkas"],
  ["words", "project falcon", "slow"],
  ["dates", "2024-01-04", "trombone"],
  ["dates", "..2024/1/3", "quokkas"],
  ["dates", "2024-01-08 to 2024", "like"],
])("%s: %s is kept out at import, or erased later", async ([kind, value, gone], context) => {
  const exclude = { people: [], words: [], dates: [], [kind]: [value] };
  for (const atImport of [true, false]) {
    const place = workplace(context);
    await place.add(SESSIONS, { contacts: [place.write(CARD, "vcf")], ...(atImport && { exclude }) });
    if (!atImport) expect(editExclusions(place.folder, "exclude", exclude).removed).toBe(2);
    await place.add(SESSIONS);
    expect(wordsLeft(place)).toEqual(ALL.filter((word) => word !== gone));
  }
});

test("removing erases the bytes, and stores neither the name nor the word that was asked for", async (context) => {
  const place = workplace(context);
  await place.add(SESSIONS);
  expect(place.bytes().toString("latin1")).toMatch(/quokka/);
  mkdirSync(join(place.folder, ".draft-killed"));
  writeFileSync(join(place.folder, ".draft-killed", "voice.db"), "quokkas");

  const { stdout } = await place.run("voice", "remove", "--person", "Ana Reis", "--word", "trombone");
  expect(stdout).toContain("Erased 4 messages, which leaves 4.");
  expect(place.bytes().toString("latin1")).not.toMatch(/quokka|so round|trombone|ana reis/i);
  expect(readdirSync(place.folder).sort()).toEqual(["persona.yaml", expect.stringMatching(/^voice-/), "voice.db"]);
});

test("removing a person takes the groups that they are in, and mentions of them", async (context) => {
  const place = workplace(context);
  const group = [
    ["Ana Reis", "quiz?"],
    ["Bo", "yes"],
    [OWNER, "in"],
  ];
  await place.add(
    [
      ["Quiz", group],
      ["Bo", ["nice hat", ">fenwick knitted it", "tea?", ">yes"]],
    ],
    { keep: ["groups"] },
  );
  expect(place.held()).toHaveLength(3);
  const { stderr } = await place.run("voice", "remove", "--person", "Ana", "--person", "Fenwick");
  expect(stderr).toContain('No chat is with "Fenwick"');
  expect(place.held()).toEqual(["tea? > yes"]);
});

test("show prints what is held and excluded, and allow undoes an exclusion", async (context) => {
  const place = workplace(context);
  const importAll = (...flags) => place.run("import", place.write(csvOf(SESSIONS)), "--me", OWNER, ...flags);
  await importAll("--exclude-person", "Ana", "--exclude-dates", "2024-01-10");
  const { stdout } = await place.run("voice", "show");
  expect(stdout).toMatch(/4 messages in 2 chats, from 2024-01-04 to 2024-01-07[\s\S]*- 1 contact\n- 2024-01-10/);
  expect((await place.run("voice", "show", "--all")).stdout).toMatch(/trombone[\s\S]*slow going/);
  expect((await place.run("voice", "show", "--like", "my trombone")).stdout).toMatch(/^ {2}friend: trombone/m);

  expect((await place.run("voice", "allow", "--person", "ana")).code).toBe(0);
  await importAll();
  expect(wordsLeft(place)).toEqual(["quokkas", "trombone", "slow"]);
});

test("a request that cannot be met says why", async (context) => {
  const place = workplace(context);
  expect((await place.run("voice", "remove", "--word", "x")).stderr).toContain("understudy import");
  await place.add(SESSIONS);
  for (const [args, message] of [
    [["remove"], "--person, --word or --dates"],
    [["remove", "--word", "?!"], "no word"],
    [["remove", "--person", " "], "not a name"],
    [["remove", "--dates", "2024-02-30"], "not a date"],
    [["remove", "--dates", "2024..2020"], "ends before"],
    [["allow", "--word", "tea"], "not excluded"],
  ]) {
    expect(await place.run("voice", ...args)).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  }
  expect(wordsLeft(place)).toEqual(ALL);
});

test.for([
  ["--word", "quokka"],
  ["--dates", "2024-01-01"],
  ["--person", "Ana Reis"],
])("allowing %s %s lets the same file bring it back", async (flags, context) => {
  const place = workplace(context);
  await place.add(SESSIONS);
  const whole = place.lines();
  await place.run("voice", "remove", ...flags);
  expect(place.bytes().includes("quokka")).toBe(false);
  await place.run("voice", "allow", ...flags);
  await place.add(SESSIONS);
  expect(place.lines()).toEqual(whole);
});

test.for([
  [":20.000Z", ":00.000Z"],
  [":00.000Z", ":20.000Z"],
])("--private erases what is sensitive, also from an export with other seconds: %s, %s", async (seconds, context) => {
  const place = workplace(context);
  const csv = csvOf([["Ana Reis", ["the biopsy found a melanoma", ">how frightening"]], SESSIONS[0]]);
  const add = (ending) => place.run("import", place.write(csv.replaceAll(":00.000Z", ending)), "--me", OWNER);
  await add(seconds[0]);
  expect((await place.run("voice", "remove", "--private")).stdout).toContain("Erased 2 messages, which leaves 2.");
  for (const ending of seconds) await add(ending);
  expect(place.lines()).toEqual(SESSIONS[0][1]);
  expect(place.bytes().toString("latin1")).not.toMatch(/biops|melanoma|frighten/);
});
