import { readdirSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { importArchives } from "../../src/voice/archive/import.js";
import { SKIPPED } from "../../src/voice/archive/read/archive.js";
import { scratchFolder } from "../support/command.js";
import { needSample } from "../support/needs.js";
import { csvOf, OWNER } from "../support/planted.js";
import { withAna, workplace } from "../voice/support.js";
import { createMessagesDatabase } from "./read/messages-database.js";
import { read, readContent } from "./read/reading.js";
import { metaJson } from "./read/writers.js";

const reacted = (messages) => [...messages].flatMap(({ text, reaction }) => (reaction ? `${text} ${reaction}` : []));
const stored = (place, exit = "owner") => reacted(place.persona().voice.seenBy({ exit }).all());
const readLines = (context, lines) => readContent(context, csvOf(withAna(lines)), { me: OWNER });

test("Telegram: only the owner's emoji, on the friend's message", async (context) => {
  const by = (...ids) => ids.map((id) => ({ from: "Sam", from_id: `user${id}`, date: "2024-01-01T10:00:00" }));
  const emoji = (emoji, ...ids) => ({ type: "emoji", count: ids.length, emoji, recent: by(...ids) });
  const custom = { type: "custom_emoji", count: 1, document_id: "stickers/sticker.webp", recent: by(1) };
  const messages = [
    [2, "both", [emoji("🔥", 2), emoji("❤", 2, 1)]],
    [2, "theirs", [emoji("👍", 2)]],
    [1, "mine", [emoji("👍", 1, 2)]],
    [2, "custom", [custom, { type: "paid", count: 5, recent: by(1) }]],
    [2, "second", [custom, emoji("❤‍🔥", 1)]],
    [2, "nobody's", [{ type: "emoji", count: 1, emoji: "👍" }]],
    [2, "not one emoji", [emoji("👍👍", 1), emoji("👍 ok", 1), emoji("7", 1)]],
    [2, "misshapen", "👍"],
  ].map(([id, text, reactions], at) => ({
    ...{ type: "message", date_unixtime: `${1_700_000_000 + at}`, from: "Sam", from_id: `user${id}` },
    ...{ text, reactions },
  }));
  const archive = await readContent(context, JSON.stringify({ name: "Sam", type: "personal_chat", id: 2, messages }));
  expect(reacted(archive.messages)).toEqual(["both ❤", "second ❤‍🔥"]);
  expect([archive.count, archive.skipped]).toEqual([8, {}]);
});

test("Meta: the emoji and the owner's name are repaired, and the app's line is no message", async (context) => {
  const messages = [
    ["Zoë", "Reacted 👍🏽 to your message "],
    ["Ana", "friday?", { actor: "Ana", reaction: "😮" }, { actor: "Zoë", reaction: "👍🏽" }],
    ["Ana", "tea", { actor: "Somebody who left", reaction: "😮" }],
    ["Zoë", "hi", { actor: "Ana", reaction: "❤" }],
  ].map(([sender_name, content, ...reactions], at) => ({ sender_name, content, reactions, timestamp_ms: 17e11 - at }));
  const thread = { participants: [{ name: "Ana" }, { name: "Zoë" }], messages, title: "Ana" };
  const archive = await readContent(context, metaJson(thread));
  expect(reacted(archive.messages)).toEqual(["friday? 👍🏽"]);
  expect([archive.texts, archive.skipped]).toEqual([["hi", "tea", "friday?"], { [SKIPPED.reaction]: 1 }]);
});

test.for(["messenger_e2ee/alice_1.json", "messenger_mojibake/message_1.json"])("sample %s", async (file, context) => {
  const { messages } = await read(join(needSample(context, "samples", "meta"), file));
  expect(reacted(messages)).toEqual(["café time? ❤"]);
});

test("iMessage: the owner's last tapback stands, unless it was taken back", async (context) => {
  const path = join(scratchFolder(context), "chat.db");
  const { db, addChat, addMessage } = createMessagesDatabase(path);
  const ana = addChat([{ id: "+12025550101" }]);
  const cases = {
    ...{ love: [2000], like: [2001], dislike: [2002], laugh: [2003], emphasis: [2004], question: [2005] },
    ...{ custom: [2006], removed: [2006, 3006], changed: [2001, 2003, 3001], again: [2000, 3000, 2000] },
    ...{ sticker: [2001, 2007], theirs: [2000], mine: [2004] },
  };
  for (const [place, [text, types]] of Object.entries(cases).entries()) {
    addMessage(ana, { text, guid: `G-${text}`, is_from_me: Number(text === "mine") });
    // Rows that came from another device are not in order of time.
    for (const [at, type] of [...types.entries()].reverse())
      addMessage(ana, {
        ...{ text: "generated", is_from_me: Number(text !== "theirs"), date: 700_000_001 + at },
        associated_message_type: type,
        associated_message_guid: `${["p:0/", "bp:", ""][place % 3]}G-${text}`,
        associated_message_emoji: type === 2006 ? "🇵🇹" : null,
      });
  }
  db.close();
  const { messages, texts, skipped } = await read(path);
  expect(reacted(messages).join()).toBe(
    "love ❤️,like 👍,dislike 👎,laugh 😂,emphasis ‼️,question ❓,custom 🇵🇹,changed 😂,again ❤️",
  );
  expect([texts, skipped]).toEqual([Object.keys(cases), { [SKIPPED.reaction]: 19 }]);
});

const SAID = 'a "heart" for the blue door 🎉';
test.for([
  [["Loved “X”"], "❤️"],
  [['Liked "X"'], "👍"],
  [["Disliked “X”"], "👎"],
  [["Laughed at “X”"], "😂"],
  [["Emphasised “X”"], "‼️"],
  [["Questioned “X”"], "❓"],
  [["Reacted 👨‍👩‍👧 to “X”"], "👨‍👩‍👧"],
  [["\u200A\u200B😮\u200B to “\u200AX\u200A”\u200A"], "😮"],
  [["No le gustó “X”"], "👎"],
  [["„X“ ein Herz hinzugefügt"], "❤️"],
  [["Reagerte med 😂 på «X»"], "😂"],
  [['Liked “a "heart" for the…”'], "👍"],
  [["Liked “X”", "Liked “X”"], "👍"],
  [["Liked “X”", "Loved “X”", "Removed a like from “X”"], "❤️"],
  [["Liked “X”", "Removed a like from “X”"]],
  [["Disliked “X”", "Removed a dislike from “X”"]],
  [["Removed a heart from “X”"]],
  [["😮 to “X”", "\u200AHas quitado \u200C😮\u200C de «\u200AX\u200A»\u200A"]],
  [["Reagerte med 😂 på «X»", "Fjernet 😂 fra «X»"]],
  [["Reacted with a sticker to “X”"]],
  [["Gillade ”X”"]],
  [["Liked an image"]],
  [["Liked “something else”"]],
])("SMS: %j", async ([tapbacks, emoji], context) => {
  const lines = [SAID, "and more", ...tapbacks.map((text) => `>${text.replace("X", SAID)}`)];
  // The test's CSV writer drops « and ».
  const csv = csvOf(withAna(lines.map((line) => line.replace("«", "‹").replace("»", "›"))));
  const archive = await readContent(context, csv.replaceAll("‹", "«").replaceAll("›", "»"), { me: OWNER });
  expect(reacted(archive.messages)).toEqual(emoji ? [`${SAID} ${emoji}`] : []);
  expect([archive.texts, archive.skipped]).toEqual([[SAID, "and more"], { [SKIPPED.reaction]: tapbacks.length }]);
});

test("SMS: a tapback goes on the friend's latest such message, and a friend's goes nowhere", async (context) => {
  const lines = ["bye", "bye", ">bye", ">Loved “bye”", "Liked “bye”", ">soon", ">Liked “soon”", "tea", "Liked “tea”"];
  const { messages } = await readLines(context, lines);
  expect(messages.map(({ reaction }) => reaction ?? "")).toEqual(["", "❤️", "", "", ""]);
});

test("SMS: a tapback that a backup holds twice is counted as two reactions", async (context) => {
  const sms = (type, date, body) => `<sms address="+12025550101" type="${type}" date="${date}" body="${body}"/>`;
  const twice = sms(2, 17e11 + 5000, "Liked “tea?”").repeat(2);
  const archive = await readContent(context, `<smses>${twice}${sms(1, 17e11, "tea?")}</smses>`);
  expect([reacted(archive.messages), archive.skipped]).toEqual([["tea? 👍"], { [SKIPPED.reaction]: 2 }]);
});

const [TEA, JAM] = [
  ["tea?", ">always"],
  ["jam?", ">honey"],
];
const REACTED = withAna([...TEA, ">Liked “tea?”"], [...JAM, ">Loved “jam?”"]);

test("a later import adds reactions, one without them keeps them, and they go with their message", async (context) => {
  const place = workplace(context);
  await place.add(withAna(TEA, JAM));
  expect(await place.add(REACTED)).toMatchObject({ changed: true, added: 0 });
  expect(await place.add(withAna(TEA, JAM))).toMatchObject({ changed: false });
  expect(await place.add(REACTED)).toMatchObject({ changed: false });
  for (const exit of ["owner", "dataset"]) expect(stored(place, exit)).toEqual(["tea? 👍", "jam? ❤️"]);
  expect(place.lines()).toEqual([...TEA, ...JAM]);

  expect((await place.run("voice", "remove", "--word", "jam")).code).toBe(0);
  expect(stored(place)).toEqual(["tea? 👍"]);
  expect(place.bytes().includes("❤️")).toBe(false);
});

test("a voice without the column opens, and gains it", async (context) => {
  const place = workplace(context);
  await place.add(withAna(TEA, JAM));
  const name = readdirSync(place.folder).find((one) => one.startsWith("voice-"));
  new Database(join(place.folder, name)).exec("ALTER TABLE messages DROP COLUMN reaction").close();
  expect([place.lines(), stored(place)]).toEqual([[...TEA, ...JAM], []]);
  await importArchives(place.folder, [place.write(csvOf(REACTED))], { me: OWNER });
  expect(stored(place)).toEqual(["tea? 👍", "jam? ❤️"]);
});

test("an import that adds only reactions says so", async (context) => {
  const place = workplace(context);
  await place.add(withAna(TEA, JAM));
  const { stdout } = await place.run("import", place.write(csvOf(REACTED)), "--me", OWNER);
  expect(stdout).toContain("Added 2 reactions of yours");
  expect(stdout).not.toContain("Added 0");
});
