// Which chats an import finds to be with a number, an address or a Telegram account.
import { expect, test } from "vitest";
import { importArchives } from "../../src/voice/archive/import.js";
import { isWithOnePerson } from "../../src/voice/links.js";
import { csvOf, OWNER } from "../support/planted.js";
import { ANA, BEN } from "../support/setup.js";
import { workplace } from "../voice/support.js";
import { telegramExport } from "./support.js";

const QUESTIONS = ["hows ur mum doing", "what are you cooking"];
const ID = 5_000_000_011;
const HANDLE = `telegram:${ID}`;

test.for([
  ["+1 (415) 555-0123", ANA, true],
  ["415-555-0123", ANA, true],
  ["Ana.Reis@example.com", "ana.reis@example.com", true],
  ["+1 (212) 555-0123", ANA, false],
  ["415-555-0123", "+444155550123", false],
  ["Ana Reis", ANA, false],
])("a chat with %s is linked to %s: %s", async ([label, handle, isLinked], context) => {
  const { add, persona } = workplace(context);
  await add([[label, ["how was the gig", ">so loud"]]]);
  expect(persona().voice.directory().matching(handle, "US")).toEqual(isLinked ? [0] : []);
});

test.for([
  [[ANA], [0]],
  [[ANA, BEN], []],
  [[ANA, "Alex"], []],
  [[ANA, "alex@example.com"], []],
])("a chat named Alex whose senders were %j is linked as %j", async ([senders, chats], context) => {
  const { add, persona } = workplace(context);
  for (const [index, sender] of senders.entries()) await add([["Alex", [[sender, QUESTIONS[index]], ">so loud"]]]);
  expect(persona().voice.directory().matching(ANA, "US")).toEqual(chats);
});

test("a chat that may be a group, as any from 0.1.0 may, cannot be linked", () => {
  const chats = [{}, { isGroup: true }, { isGroup: false }].map((chat) => ({ key: "k", ...chat }));
  expect(chats.map(isWithOnePerson)).toEqual([false, false, true]);
});

/** Each list of files is one import. */
async function imported(context, imports, options) {
  const place = workplace(context);
  for (const files of imports) {
    const paths = files.map((content) => place.write(content, content.startsWith("{") ? "json" : "csv"));
    await importArchives(place.folder, paths, { me: OWNER, ...options });
  }
  return { ...place, directory: place.persona().voice.directory() };
}

test("a Telegram export's id matches that account alone, and is stored sealed", async (context) => {
  const { directory, bytes } = await imported(context, [[telegramExport("Sam", ID, "banjo")]]);
  const handles = [HANDLE, "telegram:12", `+1${ID}`, `other:${ID}`];
  expect(handles.map((handle) => directory.matching(handle, "US"))).toEqual([[0], [], [], []]);
  expect(bytes().includes(String(ID))).toBe(false);
});

test.for([HANDLE, `user${ID}`, String(ID), `Sam (${ID})`, `account ${HANDLE}`])(
  "a chat that is only called %s matches no account",
  async (label, context) => {
    const files = [csvOf([[label, ["how was the gig", ">so loud"]]]), telegramExport(label, 77, "banjo")];
    for (const file of files) expect((await imported(context, [[file]])).directory.matching(HANDLE, "US")).toEqual([]);
  },
);

test("nor does a group, or a chat whose sides were taken the wrong way round", async (context) => {
  const group = await imported(context, [[telegramExport("Sam", ID, "banjo", "private_group")]], { keep: ["groups"] });
  const swapped = await imported(context, [[telegramExport("Sam", ID, "banjo")]], { me: "Sam" });
  for (const { directory } of [group, swapped]) {
    expect(directory.spanOf(0)).toBeDefined();
    expect(directory.matching(HANDLE, "US")).toEqual([]);
  }
});

test("two accounts of one name, exported one at a time, stay two chats", async (context) => {
  const [first, second] = [telegramExport("Sam", ID, "banjo"), telegramExport("Sam", 123_456_789, "kettle")];
  const { directory, lines } = await imported(context, [[first], [second], [first], [second]]);
  const textOf = (handle) => lines({ exit: "friend", chats: directory.matching(handle, "US") }).join();
  expect(textOf(HANDLE).match(/banjo|kettle/g)).toEqual(["banjo"]);
  expect(textOf("telegram:123456789").match(/banjo|kettle/g)).toEqual(["kettle"]);
});

const [TELEGRAM, NAMESAKE] = [telegramExport("Sam", ID, "banjo"), csvOf([["Sam", ["how was the gig", ">so loud"]]])];
test.for([
  ["before it", [[NAMESAKE], [TELEGRAM]]],
  ["after it", [[TELEGRAM], [NAMESAKE], [TELEGRAM]]],
  ["with it", [[NAMESAKE, TELEGRAM]]],
])("an account only suggests a chat that has another export of that name, read %s", async ([, imports], context) => {
  const { directory } = await imported(context, imports);
  expect([directory.matching(HANDLE, "US"), directory.partlyWith(HANDLE)]).toEqual([[], [0]]);
});

test("a name finds its whole self first, and never a namesake with another surname", async (context) => {
  const names = ["Sam Holt", "Sam", "Sam Reis at work", "Sâm Reis", "Samira"];
  const { directory } = await imported(context, [[csvOf(names.map((name) => [name, [`${name}?`, ">yes"]]))]]);
  const named = (chats) => chats.map((chat) => directory.nameOf(chat));
  expect(named(directory.called("sam reis"))).toEqual(["Sâm Reis", "Sam Reis at work", "Sam"]);
  expect(named(directory.search("mir"))).toEqual(["Samira"]);
});

test.for([
  [
    "a group",
    [
      ["Bo", "quiz night?"],
      ["Cy", "count me in"],
    ],
    [],
  ],
  ["somebody else", [[BEN, "quiz night?"]], []],
  ["the same number", [[ANA, "quiz night?"]], [0]],
])("a chat whose other label is later used for %s is linked as %j", async ([, later, chats], context) => {
  const { add, persona, lines } = workplace(context);
  const talk = ["banjo", "kettle", "canoe"].flatMap((thing) => [`seen the ${thing}`, `>my ${thing} is here`]);
  await add([[ANA, talk]]);
  await add([["Alex", talk]]);
  await add([["Alex", [...later, ">yes"]]], { keep: ["groups"] });
  expect(lines({ exit: "friend", chats: [0] })).toContain("quiz night?");
  const directory = persona().voice.directory();
  expect([directory.matching(ANA, "US"), directory.all()]).toEqual([chats, chats]);
});
