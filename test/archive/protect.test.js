import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { profileOf } from "../../src/models/profile.js";
import { prepareReply } from "../../src/reply/prompt.js";
import { importArchives } from "../../src/voice/archive/import.js";
import { givesAddress, hasEmail, hasLink, hasSecret } from "../../src/voice/archive/protect/secrets.js";
import { needSample } from "../support/needs.js";
import { leaksIn, ORDINARY, PLANTED, writePlanted } from "../support/planted.js";
import { cueOf, withAna, workplace } from "../voice/support.js";

describe("planted secrets", () => {
  test("are all in the archive, so that finding none later means something", (context) => {
    const { archive } = writePlanted(workplace(context).root);
    const found = leaksIn(readFileSync(archive));
    expect(PLANTED.map(({ secret }) => secret).filter((secret) => !found.includes(secret))).toEqual(["2025550143"]);
  });

  test("reach neither voice.db, its index, the dataset nor any prompt, while ordinary talk does", async (context) => {
    const place = workplace(context);
    expect((await place.run("import", ...writePlanted(place.root).args)).code).toBe(0);

    expect(leaksIn(place.held().join("\n"))).toEqual([]);
    expect(readdirSync(place.folder).sort()).toEqual(["persona.yaml", "voice.db"]);
    // Four digits turn up by chance among hashes and times, so the bytes are searched for the longer ones.
    expect(leaksIn(readFileSync(place.voicePath)).filter((secret) => secret.length > 4)).toEqual([]);
    const file = new Database(place.voicePath, { readonly: true });
    const terms = file.prepare("SELECT term FROM terms WHERE term NOT LIKE '¶%'").pluck().all();
    file.close();
    expect(terms).toContain("karaoke");
    expect(leaksIn(terms.join("\n"))).toEqual([]);

    await place.run("dataset", "--out", "out");
    const dataset = ["train", "valid"].map((part) => readFileSync(join(place.root, "out", `${part}.jsonl`))).join("");
    expect(dataset).toContain("karaoke");
    expect(leaksIn(dataset)).toEqual([]);

    const persona = place.persona();
    for (const text of PLANTED.flatMap(({ probe, secret }) => [probe, secret])) {
      const { request } = prepareReply(
        persona,
        cueOf(text),
        profileOf({ replies: { style: "prompted", historyTokens: 500 } }),
      );
      expect(leaksIn(request.messages[0].content)).toEqual([]);
    }
    expect(place.held()).toEqual(expect.arrayContaining(ORDINARY.map(([friend, me]) => `${friend} > ${me}`)));
  });

  test("--keep brings back groups and the subjects named, and never a secret", async (context) => {
    const place = workplace(context);
    const { args } = writePlanted(place.root);
    const kindsHeld = () => {
      const leaks = leaksIn(place.held().join("\n"));
      return [...new Set(PLANTED.filter(({ secret }) => leaks.includes(secret)).map(({ kind }) => kind))].sort();
    };
    await place.run("import", ...args);
    await place.run("import", ...args, "--keep", "Groups, health");
    expect(kindsHeld()).toEqual(["group", "health"]);
    await place.run("import", ...args, "--keep", "private");
    expect(kindsHeld()).toEqual(["affairs", "dating", "group", "health", "money", "sex"]);
    await place.run("import", ...args);
    expect(kindsHeld()).toEqual(["group"]);
  });
});

describe("a private subject", () => {
  const filler = (word) => [`about ${word}`, `>yes ${word}`];
  const kept = (...words) => words.map((word) => `about ${word} > yes ${word}`);
  const secret = ["how was it", ">the therapist was kind"];

  test("takes one exchange before it and two after", async (context) => {
    const place = workplace(context);
    await place.add(
      withAna([...["tea", "jam"].flatMap(filler), ...secret, ...["rye", "oats", "figs"].flatMap(filler)]),
    );
    expect(place.held()).toEqual(kept("tea", "figs"));
  });

  test("takes everything between two mentions in a session", async (context) => {
    const place = workplace(context);
    const between = ["tea", "jam", "rye", "oats", "figs", "nuts"].flatMap(filler);
    await place.add(withAna([...secret, ...between, ...secret], filler("ham")));
    expect(place.held()).toEqual(kept("ham"));
  });

  test("carries over to an answer given the next morning, but not to another chat", async (context) => {
    const place = workplace(context);
    await place.add([
      ...withAna(["are you seeing anyone?", "@tomorrow", "well?", ">a sculptor"]),
      ["Bo", filler("tea")],
    ]);
    expect(place.held()).toEqual(kept("tea"));
  });
});

describe("names", () => {
  const FRIENDS = ["Ana Reis", "Will Baker", "May", "Mum", "Pizza Place", "Don Li", "Dave Plumber", "Work"];
  async function scrubbed(context, texts) {
    const place = workplace(context);
    const sessions = texts.map((text, index) => [FRIENDS[index % FRIENDS.length], [`q${index}`, `>${text}`]]);
    await place.add([...sessions, ...FRIENDS.map((friend) => [friend, ["unanswered"]])]);
    const held = new Map(place.held().map((exchange) => exchange.split(" > ")));
    return Object.fromEntries(texts.map((text, index) => [text, held.get(`q${index}`)]));
  }

  test("that only address somebody are cut out cleanly", async (context) => {
    const expected = {
      "thanks Ana!": "thanks!",
      "hey ana how are you": "hey how are you",
      "Ana, look at this": "look at this",
      "good one, Ana.": "good one.",
      "happy birthday Ana Reis 🎉": "happy birthday 🎉",
      "hi will": "hi",
      "night May x": "night x",
      "hello Oluwaseun!": "hello!",
    };
    expect(await scrubbed(context, Object.keys(expected))).toEqual(expected);
  });

  test("that are part of what is said take the exchange with them", async (context) => {
    const texts = [
      "ana is late",
      "thats anas",
      "ANA'S car",
      "ask will",
      "I saw Will today",
      "Will is late",
      "will baker rang",
      "may's turn",
      "li knows",
      "Ana!",
      "it was Baker",
      "hi Ana, Dave is here",
    ];
    expect(Object.entries(await scrubbed(context, texts)).filter(([, held]) => held)).toEqual([]);
  });

  test("leave the same words alone where they are ordinary", async (context) => {
    const texts = [
      "i will",
      "Will do",
      "Will you come",
      "ok will try",
      "you may be right",
      "May I",
      "on 3 May",
      "Mum says hi",
      "tell mum",
      "Pizza is good",
      "at your place",
      "I don't know",
      "the baker shut",
      "need a plumber",
      "at work",
      "banana",
      "against my will",
    ];
    expect(Object.values(await scrubbed(context, texts))).toEqual(texts);
  });

  test("cost only the outer bubbles of a turn when the rest still makes an exchange", async (context) => {
    const place = workplace(context);
    await place.add(withAna(["ana here", "lunch?", ">yes", ">reis is a nice name", ">it suits"]));
    expect(place.held()).toEqual(["lunch? > yes"]);
  });

  test("are scrubbed across imports, whichever came first", async (context) => {
    const place = workplace(context);
    await place.add(withAna(["how was it", ">tomasz won"], ["tea?", ">please"]));
    const report = await place.add([["Tomasz", ["who lost", ">ana did", "jam?", ">no"]]]);
    expect(report.removed).toBe(1);
    expect(place.held()).toEqual(["jam? > no", "tea? > please"]);
    expect(readFileSync(place.voicePath, "latin1")).not.toMatch(/tomasz/i);
  });
});

test("the patterns take time in proportion to the text, however it is made", () => {
  const started = process.cpuUsage();
  for (const unit of ["1", "1 ", "a", "a.", "a@", " ", "at ", "1 a ", "one ", "[", "é", "rua "]) {
    const text = unit.repeat(200_000 / unit.length);
    for (const check of [hasEmail, hasLink, hasSecret, givesAddress]) check(`${text}7`);
  }
  expect(process.cpuUsage(started).user / 1e6).toBeLessThan(10);
});

test.for(["a", "b", "c"])("most of real voice %s is kept, with no link marks", async (letter, context) => {
  const place = workplace(context);
  const path = needSample(context, "voices", `voice-${letter}.csv`);
  const { added, leftOut } = await importArchives(place.folder, [path], { me: "owner" });
  const total = [...leftOut.values()].reduce((sum, count) => sum + count, added);
  // These people are often called by name, and those exchanges have to go.
  expect((added + leftOut.get("name")) / total).toBeGreaterThan(0.88);
  expect(added / total).toBeGreaterThan(0.8);
  expect(place.held().filter((exchange) => exchange.includes("[link]"))).toEqual([]);
});
