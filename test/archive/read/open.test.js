import { expect, test } from "vitest";
import { openArchive } from "../../../src/voice/archive/read/open.js";
import { fileOf, folderOf, read, readContent, refusal, zipOf } from "./reading.js";

const HEADER = "conversation,timestamp,sender,text\n";
const from = (...senders) => HEADER + senders.map((sender) => `chat,1710450300,${sender},hi\n`).join("");
const CHAT = "14/3/24, 10:00 - Ana: hello there\n";

test("--me matches whatever its case, Unicode form and invisible marks, in every spelling", async (context) => {
  const content = from("\u202AZoë\u00A0O’Neil\u202C", "Ana", "zoë o'neil");
  const { messages } = await readContent(context, content, { me: " ZOE\u0308 O'NEIL\u200E" });
  expect(messages.map(({ fromMe, group }) => [fromMe, group])).toEqual([
    [true, false],
    [false, false],
    [true, false],
  ]);
});

test.for([{}, { me: "Cy" }])("with %j the senders are listed, busiest first", async (options, context) => {
  const message = await refusal(readContent(context, from("Ana", "Bo", "Bo"), options));
  expect(message).toContain("--me");
  expect(message).toContain("\n  Bo (2 messages)\n  Ana (1 message)");
});

test('a sender called "me" or "owner" is the owner only if alone in that, and unless --me says otherwise', async (context) => {
  expect(await readContent(context, from("Ana", "Me"))).toMatchObject({
    owner: "Me",
    notices: [expect.stringContaining("--me")],
  });
  expect(await readContent(context, from("Ana", "Me"), { me: "ana" })).toMatchObject({ owner: "Ana", notices: [] });
  expect(await refusal(readContent(context, from("owner", "me")))).toContain("--me");
});

test("messages can be gone through twice, side by side, and closed half-way", async (context) => {
  const archive = await openArchive(fileOf(context, from(...Array(450).fill("me"))), {});
  const unfinished = archive.messages[Symbol.iterator]();
  unfinished.next();
  expect([[...archive.messages].length, [...archive.messages].length]).toEqual([450, 450]);
  expect(() => archive.close()).not.toThrow();
});

test("progress rises to one", async (context) => {
  const steps = [];
  await readContent(context, from(...Array(20_000).fill("me")), { onProgress: (fraction) => steps.push(fraction) });
  expect(steps.length).toBeGreaterThan(3);
  expect(steps).toEqual(steps.toSorted((a, b) => a - b));
  expect(steps.at(-1)).toBe(1);
});

test("a folder with one archive is read, and one with several lists them", async (context) => {
  expect((await read(folderOf(context, { "a/b": CHAT, "notes.txt": "milk" }), { me: "Ana" })).count).toBe(1);
  expect(await refusal(read(folderOf(context, { one: CHAT, two: CHAT })))).toMatch(/holds 2 archives.*one\n.*two/s);
  expect(await refusal(read(folderOf(context, { "message_1.html": "<html>" })))).toContain("choose JSON");
});

test.for([
  ["an empty file", "", "is empty"],
  ["prose", "Dear diary,\nnothing happened.", "known format"],
  ["a zip of something else", zipOf({ "a.txt": "milk" }), "no message export was found"],
  ["a cut-off zip", zipOf({ a: CHAT }).subarray(0, 60), "cut short or damaged"],
  [
    "a zip with a changed byte",
    Buffer.from(zipOf({ a: CHAT }, { stored: true }).toString("latin1").replace("hello", "jello"), "latin1"),
    "checksum",
  ],
  ["a chat in Latin-1", Buffer.from(`${CHAT}café`, "latin1"), "Save it as UTF-8"],
])("%s is refused with the file's name and the cause", async ([, content, cause], context) => {
  const path = fileOf(context, content);
  const message = await refusal(read(path, { me: "Ana" }));
  expect(message).toContain(path);
  expect(message).toContain(cause);
});

test.for([
  ["CSV", `${HEADER}chat,1710450300,me,"`, "a"],
  ["CSV of empty cells", HEADER, ","],
  ["a WhatsApp line", CHAT, "a"],
  ["a WhatsApp message", CHAT, "a\n"],
  ["XML", '<smses><sms body="', "a"],
  ["JSON", '{"messages":[{"text":"', "a"],
])("an endless entry is refused at the limit: %s", async ([, start, filler], context) => {
  expect(await refusal(readContent(context, start + filler.repeat(1_200_000)))).toContain("1,000,000 characters");
});

test.for([" ", "<", "\u200E", ":", '"', "&", "1.", ".ab •"])(
  "a long run of %j is read in linear time",
  async (filler, context) => {
    const run = filler.repeat(900_000 / filler.length);
    expect((await readContent(context, `14/3/24, 10:00 - Ana: a${run}z\n`, { me: "Ana" })).count).toBe(1);
    await refusal(readContent(context, `${HEADER}chat,a${run}z,me,hi`));
    await refusal(readContent(context, run));
  },
);

test("archives that are passed over in a folder are named", async (context) => {
  const thread = JSON.stringify({
    participants: [{ name: "Ana" }, { name: "Zoë" }],
    messages: [{ sender_name: "Ana", timestamp_ms: 1710450300000, content: "hi" }],
    title: "Ana",
  });
  const zip = zipOf({ "_chat.txt": CHAT });
  const noticesOf = async (files) => (await read(folderOf(context, files), { me: "Ana" })).notices.join("\n");
  expect(await noticesOf({ "message_1.json": thread, "chat.txt": CHAT })).toMatch(/Not read.*chat\.txt/s);
  expect(await noticesOf({ "chat.txt": CHAT, "Bo.zip": zip })).toMatch(/Not read.*Bo\.zip/s);
  expect(await noticesOf({ "chat.txt": CHAT, "letter.docx": zip })).not.toContain("Not read");
});
