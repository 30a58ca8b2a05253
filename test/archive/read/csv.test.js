import { expect, test } from "vitest";
import { SKIPPED } from "../../../src/voice/archive/read/archive.js";
import { local, readContent, refusal } from "./reading.js";

const HEADER = "conversation,timestamp,sender,text";
const WHEN = "2024-03-14T21:05:00Z";
const ROWS = [`Ana,${WHEN},Ana,"café, ""now""?"`, `Ana,${WHEN},me,"yes\nomw"`];
const CLEAN = [HEADER, ...ROWS].join("\n");
const withDelimiter = (mark) => CLEAN.replace(/,(?! )/g, mark);
const dated = (...dates) => [HEADER, ...dates.map((date) => `Ana,"${date}",me,hi`)].join("\n");

test.for(
  Object.entries({
    commas: CLEAN,
    semicolons: withDelimiter(";"),
    tabs: withDelimiter("\t"),
    "spaces after commas": withDelimiter(", "),
    "a sep= line and a byte order mark": `\uFEFFsep=;\r\n${withDelimiter(";")}`,
    CRLF: CLEAN.replaceAll("\n", "\r\n"),
    "bare CR": CLEAN.replaceAll("\n", "\r"),
    "a header in other words": [' Chat Name ,"Time Stamp",SENDER,Message', ...ROWS].join("\n"),
    "title rows": `My 12" phone's messages,,,\nExported on Friday\n\n${CLEAN}`,
    "empty rows": [HEADER, "", ROWS[0], ",,,", "  ", ROWS[1], "", ""].join("\n"),
    "a repeated header": [HEADER, ROWS[0], HEADER, ROWS[1]].join("\n"),
    "trailing commas": [HEADER, ...ROWS.map((row) => `${row},,`)].join("\n"),
    "extra columns in another order": `id,text,sender,"a, b",timestamp,conversation\n1,"café, ""now""?",Ana,,${WHEN},Ana\n2,"yes\nomw",me,x,${WHEN},Ana`,
  }),
)("a file with %s reads as a clean one does", async ([, content], context) => {
  const common = { conversation: "Ana", at: Date.parse(WHEN), group: false };
  expect((await readContent(context, content)).messages).toEqual([
    { ...common, sender: "Ana", fromMe: false, text: 'café, "now"?' },
    { ...common, sender: "me", fromMe: true, text: "yes\nomw" },
  ]);
});

test.for([
  "2024-03-14 21:05",
  "2024/3/14 21:05:00",
  "14/03/2024 21:05",
  "14.03.24, 21.05",
  "3/14/2024 9:05 PM",
  "3/14/24 9:05:00\u202Fp.m.",
  "14-Mar-24 21:05",
  "14th March 2024 at 21:05",
  "Thursday, March 14, 2024 9:05 pm",
  "20240314T210500",
  "45365.8784722222",
  "45365,8784722222",
])("%s is a local time", async (date, context) => {
  expect((await readContent(context, dated(date))).messages[0].at).toBe(local("2024-03-14T21:05"));
});

test.for([
  "2024-03-14T22:05:00.000+01:00",
  "2024-03-14 21:05:00 UTC",
  "2024-03-14 16:05:00-05",
  "Thu, 14 Mar 2024 21:05:00 GMT",
  "Thu Mar 14 2024 17:05:00 GMT-0400 (Eastern Daylight Time)",
  "1710450300",
  "1710450300.0",
  "1710450300000",
  "1710450300000000",
])("%s is a moment", async (date, context) => {
  expect((await readContent(context, dated(date))).messages[0].at).toBe(Date.parse(WHEN));
});

test("the date and the time may be two columns", async (context) => {
  const { messages } = await readContent(context, "chat,date,time,from,body\nAna,14/3/2024,21:05,me,hi");
  expect(messages[0].at).toBe(local("2024-03-14T21:05"));
});

test("one late date settles the order of those before it", async (context) => {
  const { messages } = await readContent(context, dated("01/02/2024 10:00", "02/13/2024 10:00"));
  expect(messages[0].at).toBe(local("2024-01-02T10:00"));
});

test("dates that could be either way need the flag", async (context) => {
  expect(await refusal(readContent(context, dated("01/02/2024 10:00")))).toContain(
    'For "01/02/2024", add --date-order dmy (1 February 2024) or --date-order mdy (2 January 2024)',
  );
  const { messages } = await readContent(context, dated("01/02/2024 10:00"), { dateOrder: "dmy" });
  expect(messages[0].at).toBe(local("2024-02-01T10:00"));
  expect(await refusal(readContent(context, dated("13/02/2024"), { dateOrder: "mdy" }))).toContain(
    "cannot be month first",
  );
});

test.for([
  [dated("13/01/2024", "01/13/2024"), "mixes date orders"],
  [dated(WHEN, "yesterday"), '"yesterday" for a date in row 3'],
  [dated("2024-02-30 10:00"), "for a date in row 2"],
  [dated("1.71045E+12"), "for a date in row 2"],
  [dated("2024-03-14 21:05 IST"), "for a date in row 2"],
  ["conversation,timestamp,text\nAna,1710450300,hi", "has no sender column"],
  [`${HEADER}\nAna,${WHEN},,hi`, "no sender in row 2"],
  [`${HEADER}\nAna,${WHEN},me,hi, you`, "more cells in row 2"],
  [CLEAN.slice(0, -3), "a quote in row 3"],
  [`${HEADER}\nAna,${WHEN},me,"hi\n${ROWS[0]}\n`, "row 2"],
  [`${HEADER}\nAna,${WHEN},me,"hi\nAna,${WHEN},me,"ok"\n`, "a quote in row 2"],
  [`${CLEAN}\nAna,${WHEN},m`, "row 4 stops half-way"],
  [Buffer.from(CLEAN, "latin1"), "Save it as UTF-8"],
  [Buffer.from(`\uFEFF${CLEAN}`, "utf16le"), "save it as UTF-8"],
])("a faulty file is refused with its cause: %#", async ([content, cause], context) => {
  expect(await refusal(readContent(context, content))).toContain(cause);
});

test("quotes typed by hand stay in the text", async (context) => {
  const { texts } = await readContent(context, `${HEADER}\nAna,${WHEN},me,he said "hi"\nAna,${WHEN},me,"hi" he said`);
  expect(texts).toEqual(['he said "hi"', '"hi" he said']);
});

test("mixed rows come out by conversation, oldest first, with ties in file order", async (context) => {
  const rows = [
    "A,1710450309,me,a3",
    "B,1710450301,Bo,b1",
    "A,1710450300,Al,z",
    "B,1710450302,Cy,b2",
    "A,1710450300,me,a",
  ];
  const { messages } = await readContent(context, [HEADER, ...rows].join("\n"));
  expect(messages.map(({ text, group }) => `${text} ${group}`)).toEqual([
    "z false",
    "a false",
    "a3 false",
    "b1 true",
    "b2 true",
  ]);
});

const IMAZING = "Chat Session,Message Date,Deleted Date,Type,Sender ID,Sender Name,Text,Attachment";

test("iMazing's rows that nobody typed are counted, and a couple's contact is no group", async (context) => {
  const rows = [
    "Mum & Dad,2024-03-14 21:05:00,,Incoming,+12025550101,Mum & Dad,hello,",
    "Mum & Dad,2024-03-14 21:05:01,,Outgoing,,,Loved “hello”,",
    "Mum & Dad,2024-03-14 21:05:02,2024-03-15 08:00:00,Outgoing,,,oops,",
    "Mum & Dad,2024-03-14 21:05:03,,Outgoing,,,,IMG_1.HEIC",
    "Al & Bo,2024-03-14 21:05:04,,Notification,,,Al left,",
    "Al & Bo,2024-03-14 21:05:05,,Outgoing,,,anyone?,",
  ];
  const { messages, skipped, owner } = await readContent(context, [IMAZING, ...rows].join("\n"), { me: "ignored" });
  expect(messages).toMatchObject([
    { conversation: "Mum & Dad", group: false, fromMe: false, text: "hello" },
    { conversation: "Al & Bo", group: true, fromMe: true, text: "anyone?" },
  ]);
  expect(skipped).toEqual({ [SKIPPED.reaction]: 1, [SKIPPED.deleted]: 1, [SKIPPED.media]: 1, [SKIPPED.notice]: 1 });
  expect(owner).toBeUndefined();
});

test("a name is one person in any case or spacing, but ids that differ in case are two chats", async (context) => {
  const rows = ["Bo Ek,BO EK", "bo\u00A0ek,ME", "Bo Ek,bo  ek", "Bo Ek,me", "xA,Cy", "Xa,Di"];
  const csv = ["conversation,sender,timestamp,text", ...rows.map((row) => `${row},2024-03-14 21:05,hi`)].join("\n");
  const { messages } = await readContent(context, csv);
  expect(messages.map(({ conversation, sender, fromMe }) => `${conversation}/${sender}/${fromMe}`)).toEqual([
    "Bo Ek/BO EK/false",
    "Bo Ek/ME/true",
    "Bo Ek/BO EK/false",
    "Bo Ek/ME/true",
    "xA/Cy/false",
    "Xa/Di/false",
  ]);
});

const sentBy = (...senders) => [HEADER, ...senders.map((sender) => `Ana,${WHEN},"${sender}",hi`)].join("\n");

test.for([
  ["Ana", "Robin", "Ana", "Robin."],
  ["Ana", "Robin.", "Ana", "Robin"],
  ["Ana:", "Robin", "Ana", "robin ,"],
])("a sender with a stray mark is the same person, and the owner is told: %j", async (senders, context) => {
  const { messages, owner, notices } = await readContent(context, sentBy(...senders), { me: "Robin" });
  const clean = await readContent(context, sentBy("Ana", "Robin", "Ana", "Robin"), { me: "Robin" });
  expect([messages, owner, clean.notices]).toEqual([clean.messages, "Robin", []]);
  expect(notices.at(-1)).toMatch(/Took the sender "robin ?[.,]" to be "Robin"/i);
});

test.for([
  ["Robn", ['Took "Ana" to be a group, since "Robin" and "Robn" both write in it.']],
  ["Ana Reis", ['Took "Ana" to be a group, since "Ana" and "Ana Reis" both write in it.']],
  ["Cleo", []],
])("a third sender called %s makes a group, with a notice if that may be a slip", async ([third, told], context) => {
  const { messages, notices } = await readContent(context, sentBy("Ana", "Robin", third), { me: "Robin" });
  expect(messages[0].group).toBe(true);
  expect(notices).toEqual(told.map((start) => expect.stringContaining(start)));
});

test("chats that differ by a stray mark stay two, since they may be two friends'", async (context) => {
  const content = [HEADER, `Sam,${WHEN},Sam,one`, `Sam.,${WHEN},Sam.,two`, `Sam.,${WHEN},me,three`].join("\n");
  const { messages, notices } = await readContent(context, content);
  expect(messages.map(({ conversation }) => conversation)).toEqual(["Sam", "Sam.", "Sam."]);
  expect(notices).toContainEqual(expect.stringContaining('Took "Sam" and "Sam." to be two chats'));
});
