import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { profileOf } from "../../src/models/profile.js";
import { prepareReply } from "../../src/reply/prompt.js";
import { writeDataset } from "../../src/tuning/dataset.js";
import { exchangesOf, splitSessions } from "../../src/voice/hold-out.js";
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

async function dataset(context) {
  const place = workplace(context);
  await place.add(SESSIONS);
  const persona = place.persona();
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

test("rows are a system turn, then strict alternation with the owner last, and nothing else", async (context) => {
  const { rows, summary } = await dataset(context);
  expect(summary).toEqual({ train: 240, valid: 15, heldOut: 45 });
  expect(rows).toHaveLength(255);
  for (const row of rows) {
    expect(Object.keys(row)).toEqual(["messages"]);
    expect(row.messages.map(({ role }) => role).join(" ")).toMatch(/^system( user assistant){1,4}$/);
    for (const message of row.messages)
      expect(message).toEqual({ role: message.role, content: expect.stringMatching(/\S/) });
  }
});

test("two separate imports give the same bytes", async (context) => {
  const [one, other] = [await dataset(context), await dataset(context)];
  expect([one.train, one.valid]).toEqual([other.train, other.valid]);
});

test("the latest sessions are nowhere, and validation ones are not in training even as examples", async (context) => {
  const { train, valid, rows } = await dataset(context);
  const latest = Array.from({ length: 9 }, (_, index) => wordFor(51 + index));
  expect(sessionWords(train + valid).filter((word) => latest.includes(word))).toEqual([]);
  const validated = rows.slice(240).flatMap(({ messages }) => sessionWords(messages.at(-2).content));
  expect(sessionWords(train)).toHaveLength(48);
  expect(sessionWords(train).filter((word) => validated.includes(word))).toEqual([]);
});

test("a share of rows has examples, never from their own session or with their own reply", async (context) => {
  const { rows } = await dataset(context);
  const withExamples = rows.filter(({ messages }) => messages[0].content.includes("Friend: "));
  expect(withExamples.length / rows.length).toBeCloseTo(0.5, 0.7);
  for (const { messages } of withExamples) {
    const lines = messages[0].content.split("\n").filter((line) => /^(Friend|Me): /.test(line));
    expect(lines.length).toBeLessThanOrEqual(6);
    expect(sessionWords(lines.join())).not.toContain(sessionWords(messages.at(-2).content)[0]);
    expect(lines).not.toContain(`Me: ${messages.at(-1).content}`);
  }
});

test("a share has notes, each from an earlier turn of the session that the row does not show", async (context) => {
  const { rows } = await dataset(context);
  const order = SESSIONS.flatMap(([, lines]) => lines.map((line) => line.replace(">", "")));
  const notesOf = ({ messages }) => [...messages[0].content.matchAll(/^(?:You remember|Earlier today).*"(.*)"\.$/gm)];
  expect(rows.filter((row) => notesOf(row).length > 0).length).toBeGreaterThan(30);
  for (const row of rows) {
    for (const [, said] of notesOf(row)) {
      expect(sessionWords(said)).toEqual(sessionWords(row.messages[1].content));
      expect(order.indexOf(said)).toBeLessThan(order.indexOf(row.messages[1].content));
    }
  }
});

test("a plain row is the live prompt at the time of the reply", async (context) => {
  const { persona, rows } = await dataset(context);
  const view = persona.voice.seenBy({ exit: "dataset" });
  const exchanges = [...exchangesOf(view, splitSessions(view).train)];
  const index = rows.findIndex(({ messages }) => messages.length === 3 && messages[0].content.split("\n").length === 2);
  const { at, conversation, reply } = exchanges[index];
  const cue = { conversation: conversation.slice(-1), notes: [], chats: [], now: at };
  const { request } = prepareReply(
    { ...persona, voice: undefined },
    cue,
    profileOf({ replies: { style: "tuned", historyTokens: 1500 } }),
  );
  expect(rows[index].messages).toEqual([...request.messages, { role: "assistant", content: reply.join("\n") }]);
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
});
