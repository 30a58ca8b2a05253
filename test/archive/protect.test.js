import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { profileOf } from "../../src/models/profile.js";
import { prepareReply } from "../../src/reply/prompt.js";
import { readSettings } from "../../src/settings/settings.js";
import { importArchives } from "../../src/voice/archive/import.js";
import { givesAddress, hasEmail, hasLink, hasSecret } from "../../src/voice/archive/protect/secrets.js";
import { EVERYDAY } from "../meaning/everyday.js";
import { needSample } from "../support/needs.js";
import { leaksIn, ORDINARY, PLANTED, writePlanted } from "../support/planted.js";
import { cueOf, withAna, wordFor, workplace } from "../voice/support.js";

const SUBJECTS = ["affairs", "dating", "health", "money", "sex"];
const REVIEW = { exit: "review" };
const kindsOf = (leaks) =>
  [...new Set(PLANTED.filter(({ secret }) => leaks.includes(secret)).map(({ kind }) => kind))].sort();

describe("planted secrets", () => {
  test("are all in the archive, so that finding none later means something", (context) => {
    const { archive } = writePlanted(workplace(context).root);
    const found = leaksIn(readFileSync(archive));
    expect(PLANTED.map(({ secret }) => secret).filter((secret) => !found.includes(secret))).toEqual(["2025550143"]);
  });

  test("are in no file, and what is sensitive or names somebody is in no dataset or hosted prompt", async (context) => {
    const place = workplace(context);
    expect((await place.run("import", ...writePlanted(place.root).args)).code).toBe(0);
    // Four digits turn up by chance among hashes and times, so the bytes are searched for the longer ones.
    const inBytes = leaksIn(place.bytes()).filter((secret) => secret.length > 4);
    expect(kindsOf([...inBytes, ...leaksIn(place.lines().join("\n"))])).toEqual([...SUBJECTS, "label", "name"].sort());
    // A chat's name is shown to the owner, and its number is not.
    expect(inBytes.filter((secret) => /555/.test(secret))).toEqual([]);

    await place.run("dataset", "--out", "out");
    const dataset = ["train", "valid"].map((part) => readFileSync(join(place.root, "out", `${part}.jsonl`))).join("");
    expect(dataset).toContain("karaoke");
    expect(leaksIn(dataset)).toEqual([]);

    const persona = place.persona();
    const hosted = profileOf(readSettings({ OPENAI_API_KEY: "unused" }));
    const prompts = [...persona.voice.manifest.chats.keys()].flatMap((chat) =>
      PLANTED.filter(({ kind }) => SUBJECTS.includes(kind)).map(({ probe, secret }) => {
        const cue = { ...cueOf(`${probe} ${secret}`, [chat]), mayConfide: true };
        const prompt = prepareReply(persona, cue, hosted).request.messages.map(({ content }) => content);
        return prompt.join("\n").replace(`${probe} ${secret}`, "");
      }),
    );
    expect(kindsOf(leaksIn(prompts.join("\n")))).toEqual(["name"]);
    expect(place.held(REVIEW)).toEqual(expect.arrayContaining(ORDINARY.map(([friend, me]) => `${friend} > ${me}`)));
  });

  test("--keep brings back groups, makes the subjects named ordinary, and never brings a secret", async (context) => {
    const place = workplace(context);
    const { args } = writePlanted(place.root);
    const kindsShown = () => kindsOf(leaksIn(place.lines(REVIEW).join("\n"))).filter((kind) => kind !== "name");
    await place.run("import", ...args);
    await place.run("import", ...args, "--keep", "Groups, health");
    expect(kindsShown()).toEqual(["group", "health"]);
    await place.run("import", ...args, "--keep", "private");
    expect(kindsShown()).toEqual([...SUBJECTS, "group"].sort());
    await place.run("import", ...args);
    expect(kindsShown()).toEqual(["group"]);
  });
});

describe("a secret in a long turn", () => {
  const talk = Array.from({ length: 12 }, (_, at) => `>and then we walked on past the ${wordFor(at)} for a while`);

  test.for([
    [[">ring «07700 900461»"]],
    [[">its 646", ">555", ">«0173»"]],
    [[">the wifi password is", ">hang on", ">«marmalade otter»"]],
  ])("goes with its neighbours, and the rest stays: %j", async ([secret], context) => {
    const place = workplace(context);
    await place.add(withAna(["go on", ...talk, ...secret, ...talk]));
    expect(place.lines().join()).not.toMatch(/900461|0173|646|marmalade/);
    expect(place.lines().length).toBeGreaterThanOrEqual(15);
  });

  test("is still awaited after the asker has rambled on", async (context) => {
    const place = workplace(context);
    await place.add(withAna([">whats your wifi password", ...talk, "its the old dog, «marmalade», twice"]));
    expect(place.lines().join()).not.toContain("marmalade");
  });
});

describe("a sensitive message", () => {
  const long = (word) =>
    `we spent the whole of the afternoon looking for some decent ${word} in town, and then went home on the bus`;
  const shown = (place) => place.lines({ exit: "friend", chats: [0] });

  test("is kept, and withheld with the short bubbles around it", async (context) => {
    const place = workplace(context);
    const secret = ["how was it", ">the therapist was kind", "good", ">we talked about dad"];
    await place.add(withAna([`>${long("tea")}`, ...secret, `>${long("jam")}`, "nice"]));
    expect(place.lines()).toHaveLength(7);
    expect(shown(place)).toEqual([`>${long("tea")}`, `>${long("jam")}`, "nice"]);
  });

  test("takes its reply, however long and though it comes the next morning, but nothing of another chat", async (context) => {
    const place = workplace(context);
    await place.add([...withAna(["how was the biopsy", "@tomorrow", `>${long("rye")}`]), ["Bo", ["tea?", ">yes"]]]);
    expect(place.lines(REVIEW)).toEqual(["tea?", ">yes"]);
  });

  test("is not a cold, a girlfriend's name or the price of a coffee", async (context) => {
    const place = workplace(context);
    await place.add(withAna(...EVERYDAY));
    expect(shown(place)).toEqual(EVERYDAY.flat());
  });
});

describe("in a dataset, names", () => {
  const DATASET = { exit: "dataset" };
  const FRIENDS = ["Ana Reis", "Will Baker", "May", "Mum", "Pizza Place", "Don Li", "Dave Plumber", "Work"];
  async function scrubbed(context, texts) {
    const place = workplace(context);
    const sessions = texts.map((text, index) => [FRIENDS[index % FRIENDS.length], [`q${index}`, `>${text}`]]);
    await place.add([...sessions, ...FRIENDS.map((friend) => [friend, ["unanswered"]])]);
    expect(place.lines().filter((line) => line.startsWith(">"))).toHaveLength(texts.length);
    const held = new Map(place.held(DATASET).map((exchange) => exchange.split(" > ")));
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

  test("that are part of what is said take the message with them", async (context) => {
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

  test("cost only their own bubbles, and the friend keeps them all", async (context) => {
    const place = workplace(context);
    const lines = ["ana here", "lunch?", ">yes", ">reis is a nice name", ">it suits"];
    await place.add(withAna(lines));
    expect(place.lines(DATASET)).toEqual(["lunch?", ">yes", ">it suits"]);
    expect(place.lines({ exit: "friend", chats: [0] })).toEqual(lines);
  });

  test("are found across imports, whichever came first", async (context) => {
    const place = workplace(context);
    await place.add(withAna(["how was it", ">tomasz won"], ["tea?", ">please"]));
    await place.add([["Tomasz", ["who lost", ">ana did", "jam?", ">no"]]]);
    expect(place.held(DATASET).sort()).toEqual(["jam? > no", "tea? > please"]);
    expect(place.lines()).toHaveLength(8);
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
  expect((added + (leftOut.get("link") ?? 0)) / total).toBeGreaterThan(0.93);
  expect(place.lines().filter((line) => line.includes("[link]"))).toEqual([]);
});
