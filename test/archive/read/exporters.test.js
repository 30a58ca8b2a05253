import { join } from "node:path";
import { expect, test } from "vitest";
import { SKIPPED } from "../../../src/voice/archive/read/archive.js";
import { folderOf, local, read, readContent, refusal, zipOf } from "./reading.js";

const lines = ({ messages }) =>
  messages.map(
    ({ conversation, fromMe, text, reaction }) => `${conversation}${fromMe ? " <" : " >"} ${text}${reaction ?? ""}`,
  );

const user = (id, name, nickname, more) => ({ id, name, discriminator: "0000", nickname, isBot: false, ...more });
const [ZOE, KIT, BOT] = [
  user("1", "zoe_k", "Zoë"),
  user("2", "kit99", "Kit"),
  user("3", "dice", "Dice", { isBot: true }),
];
const post = (author, minute, content, more) => ({
  type: "Default",
  timestamp: `2025-05-04T10:${minute}:00.25+02:00`,
  content,
  author,
  ...more,
});
const channel = (id, name, messages, type = "DirectTextChat") =>
  JSON.stringify({ guild: { id: "0", name: "Chess" }, channel: { id, type, name }, messages }, null, 2);

test("Discord: what the two of them typed, with the owner worked out", async (context) => {
  const content = channel("7", "Kit", [
    post(KIT, 10, "rematch?", { reactions: [{ emoji: { name: "🔥" }, users: [ZOE] }] }),
    post(ZOE, 11, "<@2> yes <:pawn:55>", { type: "Reply", mentions: [KIT], reference: { type: "Default" } }),
    post(ZOE, 12, "Started a call that lasted 3 minutes.", { type: "Call" }),
    post(ZOE, 13, "Pinned a message.", { type: "ChannelPinnedMessage" }),
    post(ZOE, 14, "", { reference: { type: "Forward" }, forwardedMessage: { content: "club rules" } }),
    post(ZOE, 15, "", { attachments: [{}] }),
    post(BOT, 16, "You rolled 4", { type: "20" }),
  ]);
  for (const options of [{}, { me: "zoe_k" }, { me: "zoë" }]) {
    const archive = await readContent(context, content, options);
    expect(lines(archive)).toEqual(["Kit > rematch?🔥", "Kit < @Kit yes :pawn:"]);
    expect(archive).toMatchObject({ format: "Discord", owner: "Zoë" });
    expect(archive.messages[0]).toMatchObject({ at: Date.UTC(2025, 4, 4, 8, 10, 0, 250), group: false });
    expect(Object.keys(archive.skipped)).toEqual(
      ["call", "notice", "forwarded", "media", "app"].map((key) => SKIPPED[key]),
    );
  }
  await refusal(readContent(context, content.slice(0, -200)));
});

test("Discord: a folder's parts are joined, and namesakes, servers and bots kept apart", async (context) => {
  const files = {
    "a.json": channel("7", "Kit", [post(KIT, 10, "one"), post(ZOE, 11, "two")]),
    "a [part 2].json": channel("7", "Kit", [post(ZOE, 11, "two"), post(KIT, 12, "three")]),
    "b.json": channel("8", "Kit", [post(user("4", "kit_b", "Kit"), 13, "four")]),
    "c.json": channel("9", "general", [post(ZOE, 14, "five")], "GuildTextChat"),
    "d.json": channel("10", "Dice", [post(ZOE, 15, "roll"), post(BOT, 16, "4")]),
  };
  for (const archive of [await read(folderOf(context, files)), await readContent(context, zipOf(files))]) {
    expect(lines(archive)).toEqual([
      "Kit (7) > one",
      "Kit (7) < two",
      "Kit (7) > three",
      "Kit (8) > four",
      "Chess #general < five",
    ]);
    expect(archive.messages.map(({ group }) => group)).toEqual([false, false, false, false, true]);
  }
});

const KITS = "+12025550142";
const at = (minute) => `May 04, 2025  9:${minute}:00 PM`;
const said = (minute, ...rest) => `${[at(minute), ...rest].join("\n")}\n\n`;
const nested = (minute, ...rest) => [at(minute), ...rest].map((line) => `    ${line}\n`).join("");
const REPLIED = "This message responded to an earlier message.";
const CHAT = [
  `${at(10)} (Read by you after 1 hour, 4 seconds)\n${KITS}\ndinner?\nTapbacks:\nLoved by Me\n\n`,
  said(11, "Me", "yes\n\nwhere", "Sent with Confetti", nested(13, KITS, "mine"), nested(59, KITS, "only here")),
  said(12, "Me", "/Users/zoe/Library/Messages/Attachments/0a/10/AB/IMG 1.HEIC", "this place"),
  said(13, KITS, "mine", REPLIED),
  said(14, "Me", `${at(14)} at ate\nEdited 5 seconds later: at eigth\nEdited 1 minute, 2 seconds later: at eight\n`),
  `${at(15)} You unsent a message!\n\n`,
  said(16, "Me", "attachments/3/41.caf", "Transcription: running late"),
  said(17, "Me", "https://example.org/menu", "Our menu", "Fresh every day"),
  said(18, "Me", "This message was deleted from the conversation!", "oops"),
  said(19, "Me", "Outline Sticker from Me: attachments/3/42.heic"),
  said(20, "Me", "GamePigeon message:", "Your move."),
  said(21, "Me", "FaceTime", "Call Ended"),
  said(22, `${KITS}(filtered)`, "Reactions:", "mixed"),
  said(23, "Me", "Sent with love\n/shrug"),
].join("");

test.for(["\n", "\r\n"])(
  "imessage-exporter: only what was typed, once, with lines ending in %j",
  async (end, context) => {
    const archive = await read(join(folderOf(context, { [`${KITS}.txt`]: CHAT.replaceAll("\n", end) }), `${KITS}.txt`));
    expect(lines(archive).map((line) => line.replace(`${KITS} `, ""))).toEqual([
      "> dinner?❤️",
      "< yes\n\nwhere",
      "< this place",
      "> mine",
      "< at eight",
      "> Reactions:\nmixed",
      "< Sent with love\n/shrug",
      "> only here",
    ]);
    expect(archive.messages[0]).toMatchObject({ at: local("2025-05-04T21:10"), group: false });
  },
);

test("imessage-exporter: a folder, with its groups and messages that have no chat", async (context) => {
  const { messages } = await read(
    folderOf(context, {
      "Kit Oduya.txt": said(10, "Kit Oduya", "a") + said(11, "Me", "b"),
      "Walkers - 12.txt": `${at(10)} You named the conversation Walkers\n\n${said(11, "Kit Oduya", "c")}`,
      "orphaned.txt": said(10, "Unknown", "d"),
      "attachments/1/2.jpeg": Buffer.alloc(50),
    }),
  );
  expect(messages.map(({ conversation, text, group }) => `${conversation} ${text} ${group}`)).toEqual([
    "Kit Oduya a false",
    "Kit Oduya b false",
    "Walkers c true",
    "orphaned d true",
  ]);
});

test("imessage-exporter: an owner under a name of their own", async (context) => {
  const content = said(10, "Kit", "a") + said(11, "Zoë", "b");
  expect(lines(await read(folderOf(context, { "Kit.txt": content })))).toEqual(["Kit > a", "Kit < b"]);
  expect(await refusal(readContent(context, content))).toContain("--me");
});

test.for([
  ['[{"ID":1,"Timestamp":"2025-05-04 10:00:00","Contents":"hi"}]', "Discord's own data package"],
  ["AuthorID,Author,Date,Content,Attachments,Reactions\n", "DiscordChatExporter's CSV"],
  [`${"=".repeat(62)}\nGuild: Direct Messages\nChannel: Kit\n`, "DiscordChatExporter's text"],
  ['<html><div class="message"><div class="sent iMessage">', "imessage-exporter's HTML"],
  ['[{"type":"message","user":"U1","text":"hi","ts":"1746352800.1"}]', "Slack"],
  ['{"messages":[{"creator":{"name":"Kit"},"created_date":"Sunday","text":"hi"}]}', "Google Chat"],
  ['{"messages":[{"type":"m.room.message","origin_server_ts":1}]}', "Matrix"],
  ["[LINE] Chat history with Kit\nSaved on: 04/05/2025", "LINE"],
])("%j is refused by name, alone or in a folder", async ([content, name], context) => {
  expect(await refusal(readContent(context, content))).toContain(name);
  expect(await refusal(read(folderOf(context, { inner: content })))).toContain(name);
});

test("JSON that only has a list of messages is not taken for Telegram's", async (context) => {
  expect(await refusal(readContent(context, '{"messages":[{"type":"text","text":"hi"}]}'))).toContain(
    "not from Telegram",
  );
});
