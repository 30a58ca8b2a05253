import { join } from "node:path";
import { expect, test } from "vitest";
import { SKIPPED } from "../../../src/voice/archive/read/archive.js";
import { runCommand, scratchFolder } from "../../support/command.js";
import { readContent, refusal } from "./reading.js";
import { smsBackup, writePieces } from "./writers.js";

const AT = 1_710_450_300_000;
const [ME, ANA, BO] = ["+447700900000", "+447700900001", "+447700900002"];
const backup = (...entries) => `<?xml version="1.0"?>\n<smses count="${entries.length}">${entries.join("\n")}</smses>`;
const sms = (body, { address = ANA, type = 1, date = AT, name = "(Unknown)" } = {}) =>
  `<sms address="${address}" type="${type}" date="${date}" body="${body}" contact_name="${name}"/>`;
const mms = (text, { address = ANA, box = 1, date = AT, from = ANA } = {}) =>
  `<mms address="${address}" msg_box="${box}" date="${date}"><parts><part ct="application/smil" text="&lt;smil/>"/>
   <part ct="image/png" data="AAAA"/><part ct="text/plain" text="${text}"/></parts>
   <addrs><addr address="${from}" type="137"/></addrs></mms>`;

test("surrogate references become the emoji, and entities are decoded once", async (context) => {
  const emoji = await readContent(context, '<sms type="2" date="1" body="ok &#55357;&#56832;"/>');
  expect(emoji.messages).toMatchObject([{ at: 1, fromMe: true, text: "ok 😀" }]);
  expect((await readContent(context, backup(sms("&amp;lt; a&#10;&#x1F600; > data='x'")))).texts).toEqual([
    "&lt; a\n😀 > data='x'",
  ]);
});

test("an attachment larger than the heap is passed over", async (context) => {
  const chats = [{ friend: "Ana", number: ANA, messages: [{ at: AT, fromMe: true, text: "look" }] }];
  const pieces = smsBackup(chats, () => Array(120).fill("A".repeat(1_000_000)));
  const path = writePieces(join(scratchFolder(context), "sms.xml"), pieces);
  const { stdout } = await runCommand(["inspect", path, "--json"], {
    env: { NODE_OPTIONS: "--max-old-space-size=48" },
  });
  expect(JSON.parse(stdout).text).toBe("look");
});

test("a number is one friend with or without its country code, and the owner's own makes no group", async (context) => {
  const { messages } = await readContent(
    context,
    backup(
      sms("1", { name: "Ana" }),
      sms("2", { address: "07700 900001", date: AT + 1 }),
      mms("3", { address: `${ME}~${ANA}`, box: 2, from: ME, date: AT / 1000 + 1 }),
      mms("4", { address: `${BO}~${ANA}`, from: BO }),
      mms("5", { address: `${ANA}~${ME}~${BO}` }),
    ),
  );
  expect(messages.map(({ conversation, sender, text, group }) => [conversation, sender, text, group])).toEqual([
    ["Ana", ANA, "1", false],
    ["Ana", ANA, "2", false],
    ["Ana", "me", "3", false],
    [`Ana, ${BO}`, BO, "4", true],
    [`Ana, ${BO}`, ANA, "5", true],
  ]);
});

test("a message stored as both SMS and MMS is kept once, but one typed twice is kept twice", async (context) => {
  const entries = [
    mms("hi"),
    sms("hi", { date: AT + 250 }),
    sms("hi", { type: 2, date: AT + 300 }),
    sms("hi", { date: AT + 5000 }),
  ];
  const { texts, skipped } = await readContent(context, backup(...entries));
  expect([texts.length, skipped]).toEqual([3, { [SKIPPED.duplicate]: 1 }]);
});

test("drafts, pictures, reactions and automatic replies are counted", async (context) => {
  const entries = [
    sms("draft", { type: 3 }),
    mms("null"),
    sms("Liked “hi”"),
    sms("Auto reply: busy"),
    sms("x", { date: "null" }),
  ];
  const reasons = [SKIPPED.unsent, SKIPPED.media, SKIPPED.reaction, SKIPPED.automatic, SKIPPED.undated];
  expect(Object.keys((await readContent(context, backup(...entries))).skipped)).toEqual(reasons);
});

test("a backup that holds fewer entries than it says gets a notice", async (context) => {
  const { notices } = await readContent(context, backup(sms("hi")).replace('count="1"', 'count="9"'));
  expect(notices).toEqual(["The backup says that it has 9 entries, but it holds 1."]);
});

test("a backup cut anywhere, or with a lost quote, is refused", async (context) => {
  const whole = backup(sms("one"), mms("two"));
  for (let length = 10; length < whole.length; length += 7) await refusal(readContent(context, whole.slice(0, length)));
  expect(await refusal(readContent(context, whole.replace('one"', "one")))).toContain("damaged");
});

test("an MMS with no address is placed by its addrs, and one with neither is nobody's own chat", async (context) => {
  const bare = (text, box, from, ...to) =>
    `<mms address="null" msg_box="${box}" date="${AT}"><parts><part ct="text/plain" text="${text}"/></parts><addrs><addr address="${from}" type="137"/>${to.map((one) => `<addr address="${one}" type="151"/>`).join("")}</addrs></mms>`;
  const entries = [
    bare("a", 1, ANA, ME),
    bare("b", 2, "insert-address-token", ANA),
    bare("c", 1, BO, ME),
    bare("d", 1, BO, ME, ANA),
    bare("e", 1, ANA, BO),
    sms("f", { address: "" }),
  ];
  const { messages } = await readContent(context, backup(...entries));
  expect(messages.map(({ conversation, text, group }) => `${text} ${conversation} ${group}`)).toEqual([
    `a ${ANA} false`,
    `b ${ANA} false`,
    `c ${BO} false`,
    `d ${ANA}, ${BO} true`,
    `e ${ANA}, ${BO} true`,
    "f Unknown true",
  ]);
});

test("a tapback in any language is dropped if it quotes an earlier message of its own chat", async (context) => {
  const { texts, skipped } = await readContent(
    context,
    backup(
      sms("Gillade ”vid bron”", { date: AT + 2000 }),
      sms("vid bron", { type: 2, date: AT + 1000 }),
      sms("Du sa ”vid bron”", { date: AT + 3000 }),
      sms("Älskade ”vid bron”", { address: BO, date: AT + 4000 }),
    ),
  );
  expect([texts, skipped]).toEqual([["vid bron", "Du sa ”vid bron”", "Älskade ”vid bron”"], { [SKIPPED.reaction]: 1 }]);
});
