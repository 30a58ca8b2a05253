import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { importArchives } from "../../src/voice/archive/import.js";
import { runCommand } from "../support/command.js";
import { csvOf, OWNER, writePlanted } from "../support/planted.js";
import { withAna, workplace } from "../voice/support.js";

const TALK = ["tea?", "or coffee", ">tea", ">always", "jam?", ">no", ">honey", "sure?", ">k"];
const TALK_HELD = ["tea? / or coffee > tea / always", "jam? > no / honey", "sure? > k"];

/** Some of an archive's rows, as an export of part of its history would have them. */
function rowsOf(csv, from, until) {
  const [header, ...rows] = csv.trim().split("\n");
  return [header, ...rows.slice(from, until)].join("\n");
}
const importText = (place, csv) => importArchives(place.folder, [place.write(csv)], { me: OWNER });

test("makes a persona, and reports what was left out, the top contacts and a sample", async (context) => {
  const place = workplace(context);
  const { code, stdout } = await place.run("import", ...writePlanted(place.root).args);
  expect(code).toBe(0);
  expect(place.persona().profile).toMatchObject({ name: OWNER, timezone: "UTC" });
  expect(stdout).toMatch(/ 4 {2}in group chats/);
  expect(stdout).toMatch(/ 3 {2}about health \(--keep health\)/);
  expect(stdout).toMatch(/Top contacts.*\n(.*\n)*? +\d+ {2}Tomasz Wrona/);
  expect(stdout).toMatch(/friend: .*\n +you: /);
  expect(stdout).toContain(`Added ${place.held().length} exchanges.`);
  expect(statSync(place.voicePath).mode & 0o077).toBe(0);
});

test("keeps turns of several bubbles and the shortest replies, and splits sessions at silences", async (context) => {
  const place = workplace(context);
  await place.add(withAna([">opening line", ...TALK, "unanswered", "@tomorrow", ">too late", "bread\nrolls", ">ok"]));
  expect(place.held()).toEqual([...TALK_HELD, "bread rolls > ok"]);
  expect(place.persona().voice.sessions()).toMatchObject([{ size: 3 }, { size: 1 }]);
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
  const [bytes, { mtimeMs }] = [readFileSync(place.voicePath), statSync(place.voicePath)];
  expect((await place.run(...args)).stdout).toContain("Nothing new");
  expect(readFileSync(place.voicePath).equals(bytes)).toBe(true);
  expect(statSync(place.voicePath).mtimeMs).toBe(mtimeMs);
});

test("says when nothing was kept, when names could not be known, and when a chat looks romantic", async (context) => {
  const place = workplace(context);
  const run = (sessions) => place.run("import", place.write(csvOf(sessions)), "--me", OWNER);
  expect((await run(withAna(["door code?", ">4821"]))).stderr).toContain("Nothing was kept");
  expect((await place.run("voice", "show")).stdout).toContain("0 exchanges");
  expect((await run([["+12025550143", TALK]])).stderr).toContain("--contacts");
  const wooing = Array(3).fill(["Bo", ["i still love you", ">i know"]]);
  expect((await run([...wooing, ["Bo", ["ham?", ">no"]]])).stderr).toContain("The chat with Bo often turns");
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
    const bytes = readFileSync(place.voicePath);
    const more = place.write(csvOf([["Bo", ["ham?", ">no"]]]));
    await expect(importArchives(place.folder, [more, place.write("junk")], { me: OWNER })).rejects.toThrow();
    const onProgress = (fraction) => {
      if (fraction > 0.9) throw new Error("disk full");
    };
    await expect(importArchives(place.folder, [more], { me: OWNER, onProgress })).rejects.toThrow("disk full");
    expect(readFileSync(place.voicePath).equals(bytes)).toBe(true);
    expect(readdirSync(place.folder).sort()).toEqual(["persona.yaml", "voice.db"]);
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
  test("add up to the whole, wherever they are cut and in either order", async (context) => {
    const csv = csvOf(withAna(TALK));
    for (const cuts of [
      [
        [0, 3],
        [0, 9],
      ],
      [
        [0, 9],
        [1, 6],
      ],
      [
        [4, 9],
        [0, 6],
      ],
      [
        [0, 6],
        [1, 9],
      ],
    ]) {
      const place = workplace(context);
      for (const [from, until] of cuts) await importText(place, rowsOf(csv, from, until));
      expect(place.held()).toEqual(TALK_HELD);
      expect(
        place
          .persona()
          .voice.rowsOf(1)
          .map(({ follows }) => follows),
      ).toEqual([0, 1, 1]);
    }
  });

  test("are matched when the contact was renamed and the seconds are gone", async (context) => {
    const place = workplace(context);
    const csv = csvOf(withAna(TALK));
    await importText(place, csv.replaceAll(":00.000Z", ":41.000Z").replaceAll("Ana Reis", "+1 202 555 0143"));
    expect(await importText(place, csv)).toMatchObject({ added: 0, alreadyHeld: 3 });
    await place.run("voice", "remove", "--person", "Ana");
    expect(place.held()).toEqual([]);
  });

  test("agree that a session turned private, though only one of them shows it", async (context) => {
    const place = workplace(context);
    const csv = csvOf(withAna(["you ok?", ">not really", "why", ">the biopsy", "oh", ">it was bad news"]));
    await importText(place, rowsOf(csv, 0, 2));
    expect(place.held()).toHaveLength(1);
    for (const part of [csv, rowsOf(csv, 4, 6), rowsOf(csv, 0, 2)]) {
      await importText(place, part);
      expect(place.held()).toEqual([]);
    }
  });
});

test("a newer or damaged voice.db is refused with the fix, and left alone", async (context) => {
  const place = workplace(context);
  await place.add(withAna(TALK));
  const file = new Database(place.voicePath);
  file.pragma("user_version = 99");
  file.close();
  await expect(place.add(withAna(TALK))).rejects.toThrow(/newer Understudy.*Upgrade/);
  expect(() => place.persona()).toThrow(/newer Understudy/);
  writeFileSync(place.voicePath, "not a database");
  await expect(place.add(withAna(TALK))).rejects.toThrow(/delete it and import again/);
  expect(readFileSync(place.voicePath, "utf8")).toBe("not a database");
});

test.for([["Owner"], ["myself"], ["User 1", "user 1"], ["Ich", "Ich"]])(
  "a sender called %s does not name the persona",
  async ([sender, me], context) => {
    const place = workplace(context);
    const csv = `conversation,timestamp,sender,text\nAna,2024-03-14 21:05,Ana,tea?\nAna,2024-03-14 21:06,${sender},yes`;
    expect(await importArchives(place.folder, [place.write(csv)], { me })).toMatchObject({ createdAs: "Me", added: 1 });
  },
);
