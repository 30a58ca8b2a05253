import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { importArchives } from "../../src/voice/archive/import.js";
import { runCommand } from "../support/command.js";
import { csvOf, OWNER, writePlanted } from "../support/planted.js";
import { withAna, workplace } from "../voice/support.js";

const TALK = ["tea?", "or coffee", ">tea", ">always", "jam?", ">no", ">honey", "sure?", ">k"];

/** Some of an archive's rows, as an export of part of its history would have them. */
function rowsOf(csv, from, until) {
  const [header, ...rows] = csv.trim().split("\n");
  return [header, ...rows.slice(from, until)].join("\n");
}
const voiceFiles = ({ folder }) => readdirSync(folder).filter((name) => name.endsWith(".db"));
const everything = (place) => [...place.persona().voice.seenBy({ exit: "owner" }).all()];
const FOLDER = ["persona.yaml", expect.stringMatching(/^voice-\w+\.db$/), "voice.db"];
const importText = (place, csv) => importArchives(place.folder, [place.write(csv)], { me: OWNER });

test("makes a persona, and reports what was left out, the top contacts and a sample", async (context) => {
  const place = workplace(context);
  const { code, stdout } = await place.run("import", ...writePlanted(place.root).args);
  expect(code).toBe(0);
  expect(place.persona().profile).toMatchObject({ name: OWNER, timezone: "UTC" });
  expect(stdout).toMatch(/ 4 {2}in group chats/);
  expect(stdout).toMatch(/marked as sensitive:\n(.+\n)*? +3 {2}about health \(--keep health\)/);
  expect(stdout).toMatch(/Never stored:\n(.+\n)*? +\d+ {2}with a number, address/);
  expect(stdout).toContain("Who can get what");
  expect(stdout).toMatch(/largest chats.*\n(.*\n)*? +\d+ {2}Tomasz Wrona/);
  expect(stdout).toMatch(/friend: .*\n +you: /);
  expect(stdout).toContain(`Added ${place.lines().length} messages.`);
  for (const name of voiceFiles(place)) expect(statSync(join(place.folder, name)).mode & 0o077, name).toBe(0);
});

test("keeps every message, both sides, in order and with its time, and splits sessions at silences", async (context) => {
  const place = workplace(context);
  const lines = [">opening line", ...TALK, "ok", "ok", "unanswered", "@tomorrow", ">too late", "bread\nrolls", ">ok"];
  const csv = csvOf(withAna(lines));
  await importText(place, csv);
  expect(place.lines()).toEqual(lines.filter((line) => line !== "@tomorrow").map((line) => line.replace("\n", " ")));
  expect(everything(place).map(({ at }) => new Date(at).toISOString())).toEqual(csv.match(/2024-[^"]+/g));
  expect(place.persona().voice.seenBy({ exit: "owner" }).sessions()).toMatchObject([{ size: 3 }, { size: 1 }]);
});

test("draws a progress bar on a terminal, and none in a pipe", async (context) => {
  const place = workplace(context);
  const args = ["import", place.write(csvOf(withAna(TALK))), "--me", OWNER];
  const env = { NODE_OPTIONS: "--import=data:text/javascript,process.stderr.isTTY=true" };
  expect((await runCommand(args, { cwd: place.root, env })).stderr).toMatch(/\[.+\] \d+%/);
  expect((await place.run(...args)).stderr).not.toContain("%");
});

test("never overwrites a profile, and fills an empty folder", async (context) => {
  const place = workplace(context);
  mkdirSync(place.folder, { recursive: true });
  await place.add(withAna(TALK));
  writeFileSync(join(place.folder, "persona.yaml"), "name: Bobbin # mine\n");
  await place.add([["Bo", ["ham?", ">no"]]]);
  expect(readFileSync(join(place.folder, "persona.yaml"), "utf8")).toBe("name: Bobbin # mine\n");
});

test("changes nothing when repeated", async (context) => {
  const place = workplace(context);
  const args = ["import", ...writePlanted(place.root).args, "--exclude-word", "chess"];
  await place.run(...args);
  const [bytes, { mtimeMs }] = [place.bytes(), statSync(join(place.folder, "voice.db"))];
  expect((await place.run(...args)).stdout).toContain("Nothing new");
  expect(place.bytes().equals(bytes)).toBe(true);
  expect(statSync(join(place.folder, "voice.db")).mtimeMs).toBe(mtimeMs);
});

test("fails when it finds no message, and names an empty file among others", async (context) => {
  const place = workplace(context);
  const empty = place.write("14/3/24, 10:00 - Ana: <Media omitted>\n");
  const { code, stderr } = await place.run("import", empty);
  expect([code, existsSync(place.folder)]).toEqual([1, false]);
  expect(stderr).toMatch(/No typed messages.*WhatsApp.*attachments without text: 1/s);
  const nobody = place.write('{"name":"Ana","type":"personal_chat","messages":[]}');
  const both = await place.run("import", nobody, place.write(csvOf(withAna(TALK))), "--me", OWNER);
  expect([both.code, both.stderr]).toEqual([0, expect.stringMatching(/holds no typed messages.*Telegram's terms/s)]);
});

test("fails when nothing was kept", async (context) => {
  const place = workplace(context);
  const file = place.write(csvOf(withAna(["door code?", ">4821"])));
  expect(await place.run("import", file, "--me", OWNER)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Nothing was kept"),
  });
  expect((await place.run("voice", "show")).stdout).toContain("0 messages");
});

describe("a failed import", () => {
  test("leaves no folder behind if it was the first", async (context) => {
    const place = workplace(context);
    const good = place.write(csvOf(withAna(TALK)));
    for (const [args, message] of [
      [[good, "missing.csv"], "missing.csv"],
      [[good, "--contacts", good], "vCard"],
      [[good, "--exclude-dates", "03/04/21"], "year first"],
      [[good, "--keep", "everything"], "Choose from"],
    ]) {
      const { code, stderr } = await place.run("import", ...args, "--me", OWNER);
      expect([code, stderr]).toEqual([1, expect.stringContaining(message)]);
      expect(existsSync(place.folder)).toBe(false);
    }
  });

  test("leaves the voice as it was, even if it fails while writing", async (context) => {
    const place = workplace(context);
    await place.add(withAna(TALK));
    const bytes = place.bytes();
    const more = place.write(csvOf([["Bo", ["ham?", ">no"]]]));
    await expect(importArchives(place.folder, [more, place.write("junk")], { me: OWNER })).rejects.toThrow();
    const onProgress = (fraction) => {
      if (fraction > 0.7) throw Object.assign(new Error("database or disk is full"), { code: "SQLITE_FULL" });
    };
    await expect(importArchives(place.folder, [more], { me: OWNER, onProgress })).rejects.toThrow(
      `The disk that holds ${place.folder} is full`,
    );
    expect(place.bytes().equals(bytes)).toBe(true);
    expect(readdirSync(place.folder).sort()).toEqual(FOLDER);
  });

  test("is the slower of two at once, which does not undo the other", async (context) => {
    const place = workplace(context);
    await place.add(withAna(TALK));
    const results = await Promise.allSettled(["ham", "rye"].map((word) => place.add([["Bo", [`${word}?`, ">no"]]])));
    expect(results.map(({ reason }) => reason?.message).filter(Boolean)).toEqual([
      expect.stringContaining("Run it again"),
    ]);
    expect(place.held()).toHaveLength(4);
  });
});

describe("overlapping exports of one chat", () => {
  test("add up to the whole, wherever they are cut and in any order, even within one minute", async (context) => {
    const lines = [...TALK, "ok", ">ok", "ok", "bye"];
    const cut = fc.tuple(fc.nat(lines.length - 4), fc.integer({ min: 4, max: lines.length }));
    const exact = csvOf(withAna(lines));
    const inThreeMinutes = exact.replace(/T09:(\d\d)/g, (_, minute) => `T09:0${Math.floor(minute / 5)}`);
    const addsUp = async (cuts, csv) => {
      const place = workplace(context);
      const parts = cuts.map(([from, length]) => rowsOf(csv, from, from + length));
      for (const part of [...parts, csv, parts[0]]) await importText(place, part);
      expect(place.lines()).toEqual(lines);
      expect(everything(place).filter(({ follows }) => !follows)).toEqual([]);
    };
    const exports = [fc.array(cut, { minLength: 1, maxLength: 3 }), fc.constantFrom(exact, inThreeMinutes)];
    await fc.assert(fc.asyncProperty(...exports, addsUp), { seed: 25, numRuns: 20 });
  });

  test("are matched when the contact was renamed and the seconds are gone", async (context) => {
    const place = workplace(context);
    const csv = csvOf(withAna(TALK));
    await importText(place, csv.replaceAll(":00.000Z", ":41.000Z").replaceAll("Ana Reis", "+1 202 555 0143"));
    expect(await importText(place, csv)).toMatchObject({ added: 0, alreadyHeld: TALK.length });
    expect(place.lines()).toEqual(TALK);
    await place.run("voice", "remove", "--person", "Ana");
    expect(place.lines()).toEqual([]);
  });

  test("are not two friends who said the same at midnight", async (context) => {
    const place = workplace(context);
    const midnight = ["happy new year", ">happy new year!", "happy 2024", ">you too", "merry everything", ">cheers"];
    await place.add(withAna([...midnight, "quokkas?", ">round"]));
    await place.add([["Bo", [...midnight, "trombone?", ">loud"]]]);
    expect([0, 1].map((chat) => place.lines({ exit: "friend", chats: [chat] }))).toEqual([
      [...midnight, "quokkas?", ">round"],
      [...midnight, "trombone?", ">loud"],
    ]);
  });

  test("agree that talk turned sensitive, though only one of them shows it", async (context) => {
    const place = workplace(context);
    const csv = csvOf(withAna(["you ok?", ">not really", "why", ">the biopsy", "oh", ">it was bad news"]));
    await importText(place, rowsOf(csv, 0, 2));
    expect(place.lines({ exit: "friend", chats: [0] })).toHaveLength(2);
    for (const part of [csv, rowsOf(csv, 4, 6), rowsOf(csv, 0, 2)]) {
      await importText(place, part);
      expect([place.lines().length, place.lines({ exit: "friend", chats: [0] })]).toEqual([6, []]);
    }
  });

  test("erase a word that the fuller one shows to be a password", async (context) => {
    const place = workplace(context);
    const csv = csvOf(withAna(["whats the wifi password", ">marmalade", "ta"]));
    await importText(place, rowsOf(csv, 1, 3));
    expect(place.bytes().includes("marmalade")).toBe(true);
    expect((await importText(place, csv)).removed).toBeGreaterThan(0);
    await importText(place, rowsOf(csv, 1, 3));
    expect(place.bytes().includes("marmalade")).toBe(false);
  });
});

test("a newer or damaged voice.db is refused with the fix, and left alone", async (context) => {
  const place = workplace(context);
  await place.add(withAna(TALK));
  const file = new Database(join(place.folder, "voice.db"));
  file.pragma("user_version = 99");
  file.close();
  await expect(place.add(withAna(TALK))).rejects.toThrow(/newer Understudy.*Upgrade/);
  expect(() => place.persona()).toThrow(/newer Understudy/);
  writeFileSync(join(place.folder, "voice.db"), "not a database");
  await expect(place.add(withAna(TALK))).rejects.toThrow(/delete it and import again/);
  expect(readFileSync(join(place.folder, "voice.db"), "utf8")).toBe("not a database");
});

test.for([["Owner"], ["myself"], ["User 1", "user 1"], ["Ich", "Ich"]])(
  "a sender called %s does not name the persona",
  async ([sender, me], context) => {
    const place = workplace(context);
    const csv = `conversation,timestamp,sender,text\nAna,2024-03-14 21:05,Ana,tea?\nAna,2024-03-14 21:06,${sender},yes`;
    expect(await importArchives(place.folder, [place.write(csv)], { me })).toMatchObject({ createdAs: "Me", added: 2 });
  },
);
