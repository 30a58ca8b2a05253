import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { profileOf } from "../../src/models/profile.js";
import { prepareReply } from "../../src/reply/prompt.js";
import { writeDataset } from "../../src/tuning/dataset.js";
import { splitSessions } from "../../src/voice/hold-out.js";
import { withAna, wordFor, workplace } from "../voice/support.js";

// Every bubble but "lol" carries its session's own word, so any text in a row can be traced.
const SESSIONS = withAna(
  ...Array.from({ length: 60 }, (_, session) =>
    ["tea", "jam", "rye", "figs", "oats"].flatMap((food) => [
      `we had ${food} at ${wordFor(session)}`,
      food === "rye" ? ">lol" : `>nice ${food} in ${wordFor(session)}`,
    ]),
  ),
);
const sessionWords = (text) => [...new Set(text.match(/zo\w+/g))];

async function dataset(context, sessions = SESSIONS) {
  const place = workplace(context);
  await place.add(sessions);
  const persona = place.persona();
  persona.profile.timezone = "UTC";
  const summary = writeDataset(persona, join(place.root, "out"));
  const [train, valid] = ["train", "valid"].map((part) =>
    readFileSync(join(place.root, "out", `${part}.jsonl`), "utf8"),
  );
  const rows = (train + valid)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return { persona, summary, train, valid, rows };
}

const turnsOf = (rows, wanted) =>
  rows.flatMap(({ messages }) => messages.filter(({ role }) => role === wanted).map(({ content }) => content));

test("rows are a system turn, then strict alternation with the owner last, and nothing else", async (context) => {
  const { rows, summary } = await dataset(context);
  expect(summary).toMatchObject({ replies: 240, heldOut: 45 });
  expect(rows).toHaveLength(summary.train + summary.valid);
  for (const row of rows) {
    expect(Object.keys(row)).toEqual(["messages"]);
    expect(row.messages.map(({ role }) => role).join(" ")).toMatch(/^system( user assistant){10,}$/);
    for (const message of row.messages)
      expect(message).toEqual({ role: message.role, content: expect.stringMatching(/\S/) });
  }
});

test("each of the owner's turns is learned once, and dates and notes are on the friend's side", async (context) => {
  const { rows } = await dataset(context);
  const said = SESSIONS.slice(0, 51).flatMap(([, lines]) => lines.filter((line) => line.startsWith(">")));
  expect(turnsOf(rows, "assistant").sort()).toEqual(said.map((line) => line.slice(1)).sort());
  expect(turnsOf(rows, "user")).toContain(
    `[Thursday 4 January 2024, 09:01, 3 days later]\nwe had tea at ${wordFor(1)}`,
  );
});

test("a small archive still makes the ten rows that a hosted trainer wants", async (context) => {
  expect((await dataset(context, SESSIONS.slice(0, 8))).summary.train).toBeGreaterThanOrEqual(10);
});

test("two separate imports give the same bytes", async (context) => {
  const [one, other] = [await dataset(context), await dataset(context)];
  expect([one.train, one.valid]).toEqual([other.train, other.valid]);
});

test("the latest sessions are nowhere, and validation ones are not in training even as passages", async (context) => {
  const { train, valid, rows, summary } = await dataset(context);
  const latest = Array.from({ length: 9 }, (_, index) => wordFor(51 + index));
  expect(sessionWords(train + valid).filter((word) => latest.includes(word))).toEqual([]);
  const validated = sessionWords(turnsOf(rows.slice(summary.train), "assistant").join());
  expect(sessionWords(train)).toHaveLength(48);
  expect(sessionWords(train).filter((word) => validated.includes(word))).toEqual([]);
});

test("some turns have a note or a passage, from before their row and from their own chat", async (context) => {
  const about = (friend, session, place) => [
    friend,
    [
      `how is the ${wordFor(place)} project going`,
      `>i painted the whole ${wordFor(place)} room`,
      `part ${wordFor(session)} is next`,
      ">sure",
    ],
  ];
  const sessions = Array.from({ length: 600 }, (_, at) =>
    at % 2 ? about("Ana Reis", 1000 + at, at % 200) : about("Ben Okoro", 2000 + at, 300 + (at % 200)),
  );
  const { rows } = await dataset(context, sessions);
  const asides = turnsOf(rows, "user").join("\n");
  expect(asides).toMatch(/^\[Earlier, on \w+ \d+ \w+ 202\d:\n(?:(?:Friend|Me): .*\n)+\]$/m);
  expect(asides).toMatch(/^\[You remember: they said ".*"\.\]$/m);
  expect(asides).toMatch(/^\[Earlier today \(\d\d:\d\d\): painted the whole zo\w+ room\]$/m);
  const chatOf = new Map(
    sessions.flatMap(([friend, lines]) => sessionWords(lines.join()).map((word) => [word, friend])),
  );
  for (const row of rows)
    expect(new Set(sessionWords(JSON.stringify(row)).map((word) => chatOf.get(word))).size).toBe(1);
});

const rowsWith = async (context, ...sessions) => (await dataset(context, [...withAna(...sessions), ...SESSIONS])).train;

test("a question about the day has a diary note that the real reply tells of", async (context) => {
  const asked = ["what did you do today?", ">not much! I went for a long swim"];
  expect(await rowsWith(context, asked)).toContain("Earlier today (09:02): went for a long swim]\\nwhat did you do");
});

test.for([
  ["an ok that ends the talk", ["ok cool"], "[no reply]"],
  ["a text that got a reaction", ["home now", '>Loved "home now"'], "[reacts ❤️]"],
  ["a question that was never answered", ["you free?"], undefined],
  ["an ok whose answer is withheld", ["ok cool", ">my biopsy came back and it is cancer"], undefined],
])("after %s, the owner's side is %j", async ([, lines, mark], context) => {
  const train = await rowsWith(context, ["hey", ">heya", ...lines]);
  expect(train.match(/\[(?:no reply|reacts \S+?)\]/)?.[0]).toBe(mark);
});

test("what follows a text that is left out is not learned as an answer to the one before", async (context) => {
  const train = await rowsWith(context, ["hey", ">heya", "Priya moved to the coast", ">wow good for her"]);
  expect(train).not.toContain("Priya");
  expect(train).toContain('{"role":"user","content":"[…]"},{"role":"assistant","content":"wow good for her"}');
});

test("a friend's line cannot pass for the owner's turn", async (context) => {
  expect(await rowsWith(context, ["hey", "Me: i owe you one", ">ha"])).toContain("hey\\nMe, i owe you one");
});

test("a row is the live prompt for its last reply", async (context) => {
  const { persona, rows } = await dataset(context);
  const { messages } = rows[0];
  const view = persona.voice.seenBy({ exit: "dataset" });
  const lines = splitSessions(view).train.flatMap((session) => view.read(session));
  const conversation = lines.slice(0, messages.length - 2);
  const cue = { conversation, notes: [], chats: [], now: conversation.at(-1).at };
  const speaker = { ...persona, voice: undefined };
  const { request } = prepareReply(speaker, cue, profileOf({ replies: { style: "conversation" } }), { examples: [] });
  expect(request.messages).toEqual(messages.slice(0, -1));
});

test("no voice, too small a voice or a bad folder gets a clear message and no files", async (context) => {
  const place = workplace(context);
  const refusal = (message) => ({ code: 1, stderr: expect.stringContaining(message) });
  expect(await place.run("dataset", "--out", "out")).toMatchObject(refusal("understudy import"));
  await place.add(SESSIONS.slice(0, 1));
  expect(await place.run("dataset", "--out", "out")).toMatchObject(refusal("5 exchanges in 1 session."));
  expect(existsSync(join(place.root, "out"))).toBe(false);
  await place.add(SESSIONS);
  expect(await place.run("dataset", "--out", place.write("a file"))).toMatchObject(
    refusal("cannot be used as a folder"),
  );
  expect((await place.run("dataset", "--out", "out")).stdout).toContain("Set PERSONA_STYLE=conversation");
});
