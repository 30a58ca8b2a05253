import { expect, test } from "vitest";
import { SKIPPED } from "../../../src/voice/archive/read/archive.js";
import { folderOf, local, read, readContent, refusal, zipOf } from "./reading.js";
import { metaJson } from "./writers.js";

const AT = 1_710_450_300_000;
const json = (context, value, options) => readContent(context, JSON.stringify(value), options);
const said = (from, id, text, more) => ({
  type: "message",
  date_unixtime: `${AT / 1000}`,
  from,
  from_id: `user${id}`,
  text,
  ...more,
});
const personal = (name, id, ...messages) => ({ name, type: "personal_chat", id, messages });
const wrote = (sender_name, content, more) => ({ sender_name, timestamp_ms: AT, content, ...more });
const thread = (title, names, messages, thread_path = `inbox/${title}_1`) =>
  metaJson({ participants: names.map((name) => ({ name })), messages, title, thread_path });

test("Telegram: pieces of text are joined, and a deleted account still has a conversation", async (context) => {
  const pieces = ["see ", { type: "link", text: "example.com" }];
  const { messages, owner } = await json(context, personal(null, 2, said(null, 2, pieces), said("Zoe", 1, "ok")));
  expect(owner).toBe("Zoe");
  expect(messages[0]).toMatchObject({ conversation: "Deleted account", fromMe: false, text: "see example.com" });
});

test("Telegram: \\x escapes are repaired, and a typed backslash is left alone", async (context) => {
  const content = JSON.stringify(personal("Ana", 2, said("Zoe", 1, "a\x01b C:\\x01"))).replace("\\u0001", "\\x01");
  expect((await readContent(context, content)).texts).toEqual(["a\x01b C:\\x01"]);
});

test("Telegram: an older export's dates are local", async (context) => {
  const message = said("Zoe", 1, "hi", {
    date_unixtime: undefined,
    date: "2024-03-14T21:05:00",
    from_id: 1,
    type: "Message",
  });
  expect((await json(context, personal("Ana", 2, message))).messages[0].at).toBe(local("2024-03-14T21:05"));
});

test("Telegram: an account's namesakes stay apart, and what nobody typed to a friend is counted", async (context) => {
  const list = [
    personal("Alex", 2, said("Alex", 2, "a"), said("Alex", 1, "mine"), said("Alex", 2, "fw", { forwarded_from: null })),
    personal("Alex", 3, said("Alex", 3, "b"), said("Alex", 3, "", { photo: "1.jpg" }), { type: "service" }),
    { name: "Climbers", type: "private_group", id: 4, messages: [said("Alex", 1, "c")] },
    { name: "News", type: "public_channel", id: 5, messages: [said("News", 5, "d")] },
  ];
  const { messages, skipped } = await json(
    context,
    { personal_information: { user_id: 1 }, chats: { list } },
    { me: "alex" },
  );
  expect(messages.map(({ conversation, fromMe, group }) => [conversation, fromMe, group])).toEqual([
    ["Alex (2)", false, false],
    ["Alex (2)", true, false],
    ["Alex (3)", false, false],
    ["Climbers", true, true],
  ]);
  expect(Object.keys(skipped)).toEqual([SKIPPED.forwarded, SKIPPED.media, SKIPPED.notice, SKIPPED.notAChat]);
});

test.for([
  ['{"messages":[{"sender_name":"Ana","timestamp_ms":1,"content":"ol\\u00c3\\u00a9"}]}', "olé", 1],
  ['{"messages":[{"sender_name":"Ana","timestamp_ms":1,"content":"hi"}]}', "hi", 1],
  ['{"threadName":"Ana","messages":[{"senderName":"Ana","text":"hi","timestamp":1}]}', "hi", 1],
  ['{"messages":[{"senderName":"Ana","text":"déjà vu","timestamp":1710450300}]}', "déjà vu", AT],
])("Meta: %s is one message", async ([content, text, at], context) => {
  expect((await readContent(context, content, { me: "Ana" })).messages).toMatchObject([{ text, at }]);
});

test("Meta: generated lines are dropped, and sentences like them kept", async (context) => {
  const generated = [
    "Liked a message",
    "Reacted 😂 to your message ",
    "Ana sent an attachment.",
    "Ana Li left the group.",
  ];
  const typed = ["Bo sent an attachment.", "You left the group chat open lol"];
  const messages = [...generated, ...typed].map((text) => wrote("Ana Li", text));
  const content = thread("Ana Li", ["Ana Li", "Zoë"], [...messages, wrote("Zoë", "oops", { is_unsent: true })]);
  expect((await readContent(context, content)).texts).toEqual(typed);
});

const EXPORT = {
  "meta/profile.json": '{"name":"Zoë"}',
  "meta/messages/inbox/ana_1/photos/1.jpg": Buffer.alloc(100),
  "meta/messages/inbox/ana_1/message_1.json": thread(
    "Ana",
    ["Ana", "Zoë"],
    [wrote("Zoë", "2", { timestamp_ms: AT + 1 })],
  ),
  "meta/messages/inbox/ana_1/message_2.json": thread("Ana", ["Ana", "Zoë"], [wrote("Ana", "1")]),
  "meta/messages/inbox/bo_1/message_1.json": thread("Bo", ["Bo", "Zoë"], [wrote("Bo", "4")]),
  "meta/messages/inbox/bo_2/message_1.json": thread("Bo", ["Bo", "Zoë"], [wrote("Bo", "5")], "inbox/Bo_2"),
  "meta/messages/inbox/club_1/message_1.json": thread("Club", ["Ana", "Bo", "Zoë"], [wrote("Bo", "6")]),
  "secure/Ana_7.json": JSON.stringify({
    participants: ["Ana", "Zoë"],
    threadName: "Ana_7",
    messages: [{ senderName: "Ana", text: "3", timestamp: AT + 2 }],
  }),
};

test("Meta: a whole export reads the same as a folder and as a zip", async (context) => {
  for (const archive of [await read(folderOf(context, EXPORT)), await readContent(context, zipOf(EXPORT))]) {
    expect(archive.owner).toBe("Zoë");
    expect(archive.messages.map(({ conversation, text, group }) => `${conversation} ${text} ${group}`)).toEqual([
      "Ana 1 false",
      "Ana 2 false",
      "Ana 3 false",
      "Bo (Bo_1) 4 false",
      "Bo (Bo_2) 5 false",
      "Club 6 true",
    ]);
  }
});

test("Meta: one damaged file fails the export, by name", async (context) => {
  const name = "meta/messages/inbox/ana_1/message_2.json";
  for (const content of ["", EXPORT[name].slice(0, 40), EXPORT[name].slice(0, -5)]) {
    expect(await refusal(read(folderOf(context, { ...EXPORT, [name]: content })))).toContain(`${name} is cut short`);
  }
});

test("JSON cut anywhere is refused", async (context) => {
  const whole = JSON.stringify(personal("Ana", 2, said("Ana", 2, "one"), said("Zoe", 1, "two")));
  for (let length = 1; length < whole.length; length += 5) await refusal(readContent(context, whole.slice(0, length)));
});

test.for([
  ['{"messages":[{"role":"user","content":"hi"}]}', "not from Telegram, Messenger"],
  ['{"messages":[{"type":"message","text":7}]}', "text is wrong"],
  ['{"messages":[{"type":"message",}]}', "not valid JSON"],
  ['```json\n{"messages": []}\n```', "other text before its JSON"],
  ["<!DOCTYPE html><html><title>Exported Data</title>", "choose JSON"],
])("%j is refused with its cause", async ([content, cause], context) => {
  expect(await refusal(readContent(context, content))).toContain(cause);
});

test("Meta: an edited message is its last wording alone", async (context) => {
  const newestFirst = [
    wrote("Zoë", "um acht am Hafen (bearbeitet)"),
    wrote("Ana", "um acht am Hafen?"),
    wrote("Zoë", "bring Brot (bitte)"),
    wrote("Zoë", "um acht am Hafne (bearbeitet)"),
    wrote("Zoë", "um acht am Hfane"),
    wrote("Zoë", "um acht im Hafen"),
  ].map((message, index) => ({ ...message, timestamp_ms: AT - index * 1000 }));
  const { texts } = await readContent(context, thread("Ana", ["Ana", "Zoë"], newestFirst));
  expect(texts).toEqual(["um acht im Hafen", "bring Brot (bitte)", "um acht am Hafen?", "um acht am Hafen"]);
});

test("Meta: namesakes and accounts that are gone stay apart, whichever folders they are in", async (context) => {
  const GONE = "Utilisateur Facebook";
  const threads = [
    ["Bo", "inbox/bo_1"],
    ["Bo", "archived_threads/bo_2"],
    [GONE, "inbox/u_3"],
    [GONE, "e2ee_cutover/u_4"],
    ["Cy", "inbox/cy_5"],
    ["Cy", "inbox/cy_6"],
  ];
  const files = threads.map(([name, path]) => [
    `${path}/message_1.json`,
    thread(name, [name, "Zoë"], [wrote(name, "hi")], name === "Cy" ? null : path),
  ]);
  const { messages } = await read(folderOf(context, Object.fromEntries(files)));
  expect(messages.map(({ conversation }) => conversation).sort()).toEqual([
    "Bo (bo_1)",
    "Bo (bo_2)",
    "Cy (cy_5)",
    "Cy (cy_6)",
    `${GONE} (u_3)`,
    `${GONE} (u_4)`,
  ]);
});
