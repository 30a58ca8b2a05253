import { join } from "node:path";
import { expect, test } from "vitest";
import { SKIPPED } from "../../../src/voice/archive/read/archive.js";
import { folderOf, local, read, readContent, refusal, zipOf } from "./reading.js";

const chat = (context, lines, options) => readContent(context, `${lines.join("\n")}\n`, { me: "Ana", ...options });
const android = (...bodies) => bodies.map((body) => `14/3/24, 10:00 - ${body}`);
const ios = (...bodies) => bodies.map((body) => `[14/3/24, 10:00:00] ${body}`);
const onDays = (...days) => days.map((day) => `${day}, 10:00 - Ana: hi`);

test.for([
  "3/14/24, 9:05\u202FPM -",
  "3/14/24, 9:05\u00A0pm -",
  "14/3/2024 9:05 p.\u00A0m. -",
  "14.03.24, 9:05 nachm. -",
  "14.3.2024 klo 21.05 -",
  "14-03-2024 21:05 -",
  "2024/3/14 下午9:05 -",
  "2024. 3. 14. 오후 9:05 -",
  "١٤\u200F/٣\u200F/٢٠٢٤، ٩:٠٥ م -",
  "\uFEFF\u200E[14/03/2024 à 21:05:00]",
  "[2024-03-14, 9:05:00\u202FPM]",
])("%j is five past nine in the evening", async (stamp, context) => {
  const { messages } = await chat(context, [`${stamp} Ana: hi`]);
  expect(messages).toMatchObject([{ sender: "Ana", at: local("2024-03-14T21:05"), text: "hi" }]);
});

test("no-break spaces, as in a chat copied from a web page, lose no message", async (context) => {
  const { messages } = await chat(context, [android("Ana: hi")[0].replaceAll(" ", "\u00A0")]);
  expect(messages).toMatchObject([{ sender: "Ana", text: "hi" }]);
});

test("a chat pasted in the other style stays inside its message", async (context) => {
  const { messages } = await chat(context, ["14/3/24, 10:00 - Ana: look", "[1/2/24, 09:00:00] Zed: hey"]);
  expect(messages).toMatchObject([{ sender: "Ana", text: "look\n[1/2/24, 09:00:00] Zed: hey" }]);
});

test("so does one pasted in the same style, with a notice", async (context) => {
  const pasted = ["[1/2/24, 09:00:00] Zed: hey", "[1/2/24, 09:01:00] Ana: yo"];
  const { messages, notices } = await chat(context, [...ios("Ana: look"), ...pasted, ...ios("Bo: wow")]);
  expect(messages).toMatchObject([{ text: `look\n${pasted.join("\n")}`, group: false }, { sender: "Bo" }]);
  expect(notices).toEqual([expect.stringContaining("pasted")]);
});

test("the order that keeps time rising is taken, and said", async (context) => {
  const { messages, notices } = await chat(context, onDays("1/11/24", "1/12/24", "2/1/24"));
  expect(messages.at(-1).at).toBe(local("2024-02-01T10:00"));
  expect(notices).toEqual([expect.stringContaining("month first")]);
});

test("days that could as well be years are not guessed", async (context) => {
  const lines = onDays("24/03/14", "24/03/15");
  expect(await refusal(chat(context, lines))).toContain("--date-order ymd (14 March 2024)");
  expect((await chat(context, lines, { dateOrder: "ymd" })).messages[1].at).toBe(local("2024-03-15T10:00"));
});

test("a date that is the same either way needs no flag", async (context) => {
  expect((await chat(context, onDays("5/5/24"))).messages[0].at).toBe(local("2024-05-05T10:00"));
});

test("Android's own words are dropped, and captions and edited texts kept", async (context) => {
  const { texts, skipped } = await chat(
    context,
    android(
      'Ana changed the subject from "a" to "Plan: B"',
      "Ana: <Media omitted>",
      "Ana: <Multimedia omitido>",
      "Ana: IMG-20240314-WA0001.jpg (file attached)\nour view",
      "Ana: plan.pdf (file attached)\nplan.pdf",
      "Ana: null",
      "Ana: You deleted this message",
      "Ana: Ce message a été supprimé.",
      "Ana: Missed voice call",
      "Ana: POLL:\nLunch?\nOPTION: yes (1 vote)",
      "Ana: location: https://maps.google.com/?q=1.5,-2.5",
      "Ana: at 8 <This message was edited>",
      "Ana: <3 you >",
      'Bo "Bear" Li: note: the image omitted a lot',
    ),
  );
  expect(texts).toEqual(["our view", "at 8", "<3 you >", "note: the image omitted a lot"]);
  expect(skipped).toEqual({
    [SKIPPED.notice]: 1,
    [SKIPPED.media]: 4,
    [SKIPPED.deleted]: 2,
    [SKIPPED.call]: 1,
    [SKIPPED.app]: 2,
  });
});

test("what iOS marks as generated is dropped in any language", async (context) => {
  const { messages } = await chat(
    context,
    ios(
      "Climbers: \u200EMeddelanden är krypterade",
      "Ana: \u200Ebild utesluten",
      "Ana: our view \u200Eimage omitted",
      "Ana: plan.pdf • \u200E2 pages \u200Edocument omitted",
      "~\u202FBo: hej @\u2068Ana\u2069 \u200E<Meddelandet har redigerats>",
    ),
  );
  expect(messages).toMatchObject([
    { conversation: "Climbers", group: true, text: "our view" },
    { sender: "Bo", text: "hej @Ana" },
  ]);
});

test("a chat is called after the friend or the group, not the file", async (context) => {
  const folder = folderOf(context, {
    "WhatsApp Chat with Old Name.txt": android("Ana: hi", "Bo: yo").join("\n"),
    "WhatsApp Chat with Climbers (2).txt": android("Ana: hi", "Bo: yo", "Cy: <Media omitted>").join("\n"),
  });
  const first = async (name) => (await read(join(folder, `WhatsApp Chat with ${name}.txt`), { me: "Ana" })).messages[0];
  expect(await first("Old Name")).toMatchObject({ conversation: "Bo", group: false });
  expect(await first("Climbers (2)")).toMatchObject({ conversation: "Climbers", group: true });
});

test("the chat is found in a zip, among media and documents", async (context) => {
  const zip = zipOf({
    "photo.jpg": Buffer.alloc(300_000),
    "sent.csv": "conversation,timestamp,sender,text\n",
    "_chat.txt": ios("Ana: hi").join("\r\n"),
  });
  expect((await readContent(context, zip, { me: "Ana" })).texts).toEqual(["hi"]);
});

test("a title above the chat is passed over, and a table inside it is text", async (context) => {
  const { texts } = await chat(context, ["Our chat", "", ...android("Ana: see\nconversation,timestamp,sender,text")]);
  expect(texts).toEqual(["see\nconversation,timestamp,sender,text"]);
});

test("a file that stops inside a timestamp is refused", async (context) => {
  expect(await refusal(readContent(context, `${ios("Ana: hi")}\n[14/3/24, 10`, { me: "Ana" }))).toContain("cut short");
});

test("Android's markers are told by their shape in any language, and people's own brackets kept", async (context) => {
  const markers = [
    "<Uten vedlegg>",
    "<Media jätettiin pois>",
    "<미디어 파일 제외됨>",
    "<Медіа пропущено>",
    "<省略影音内容>",
  ];
  const generated = [
    ...markers,
    "Leie.pdf (fil vedlagt)\nLeie.pdf",
    "ANKET:\nne zaman\nSEÇENEK: cuma (1 oy)\nSEÇENEK: pazar (0 oy)",
  ];
  const typed = [
    "<3",
    "<sigh>",
    "<Insert joke here>",
    "ask <Jo Smith>",
    "ugh <rolls eyes>",
    "see notes.txt (the new one)",
  ];
  const edited = ["hei <Denne meldingen ble redigert>", "привет <Сообщение изменено>", "好 <这条消息已经过编辑>"];
  const bodies = [...generated, ...typed, ...edited, "<Uten vedlegg>\nse her"];
  const { texts } = await chat(context, android(...bodies.map((body) => `Ana: ${body}`)));
  expect(texts).toEqual([...typed, "hei", "привет", "好", "se her"]);
});

test("iOS keeps a caption, and drops a document's name, in any language", async (context) => {
  const attached = ios(
    "Ana: min katt \u200Ebild utesluten",
    "Ana: Hyra.pdf • \u200E2 sidor \u200Edokument uteslutet",
    "Ana: \u200E画像は含まれていません",
  );
  const { texts, skipped } = await chat(context, [
    ...attached.map((line) => `\u200E${line}`),
    ...ios("Ana: call \u200E555 0100"),
  ]);
  expect([texts, skipped]).toEqual([["min katt", "call 555 0100"], { [SKIPPED.media]: 2 }]);
});

test("lines that end in LF among CRLF are pasted if they go back in time, whoever said them", async (context) => {
  const pasted = "you said\n[14/3/24, 09:59:00] Bo: never";
  const lines = [`${ios("Ana: ")}${pasted}\r`, ...ios("Bo: did I"), "[14/3/24, 10:01:00] Ana: yes\r"];
  expect((await chat(context, lines)).texts).toEqual([pasted, "did I", "yes"]);
});

test("a third name from hours ago is pasted, whatever the line endings", async (context) => {
  const { messages } = await chat(context, [
    ...ios("Bo: well?", "Ana: look"),
    "[14/3/24, 07:00:00] Zed: no",
    ...ios("Bo: oh"),
  ]);
  expect(messages.map(({ sender, group }) => [sender, group])).toEqual([
    ["Bo", false],
    ["Ana", false],
    ["Bo", false],
  ]);
});

test.for(["14/03/15 21:05:00:", "3/14/15, 9:05:00 PM:", "14.03.15, 21:05:"])(
  "%j is an old iPhone's stamp",
  async (stamp, context) => {
    const { messages } = await chat(context, [`${stamp} Ana: note: hi`, `${stamp} Ana: <\u200Eimage omitted>`], {
      dateOrder: stamp.startsWith("3") ? "mdy" : "dmy",
    });
    expect(messages).toMatchObject([{ sender: "Ana", at: local("2015-03-14T21:05"), text: "note: hi" }]);
  },
);

test("a sender's colon needs no space, and their name may be spaced in any way", async (context) => {
  const lines = android(
    "Bo\u00A0Ek:plan: soup",
    "Ana:12:30?",
    "Bo Ek: ok",
    "Ana set the timer to 10:30",
    "Bo\u202FEk:https://example.com",
  );
  expect((await chat(context, lines)).messages.map(({ sender, text, group }) => [sender, text, group])).toEqual([
    ["Bo Ek", "plan: soup", false],
    ["Ana", "12:30?", false],
    ["Bo Ek", "ok", false],
    ["Bo Ek", "https://example.com", false],
  ]);
});
