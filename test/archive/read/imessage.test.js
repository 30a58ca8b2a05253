import { copyFileSync, mkdirSync, readdirSync, readFileSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { SKIPPED } from "../../../src/voice/archive/read/archive.js";
import { explainFileError } from "../../../src/voice/archive/read/problems.js";
import { runCommand, scratchFolder } from "../../support/command.js";
import { attributedBody, createMessagesDatabase } from "./messages-database.js";
import { folderOf, read, refusal } from "./reading.js";

const BACKUP_FILE = "3d/3d0d7e5fb2ce288813306e4d4636395e047a3d28";
const ANA = "+12025550101";

function database(context) {
  const folder = scratchFolder(context);
  const path = join(folder, "chat.db");
  const made = createMessagesDatabase(path);
  context.onTestFinished(() => made.db.close());
  const ana = made.addChat([{ id: ANA, person_centric_id: "ana" }]);
  return { ...made, folder, path, ana, add: (columns) => made.addMessage(ana, columns) };
}

test("text comes from the blob when the column is null or empty, at any length", async (context) => {
  const { path, add } = database(context);
  const texts = ["omw", "a".repeat(300), "ц😀".repeat(20_000)];
  for (const [index, text] of texts.entries()) add({ text: index ? "" : null, attributedBody: attributedBody(text) });
  expect(attributedBody(texts[1]).includes(Buffer.from("84012b812c01", "hex"))).toBe(true);
  expect((await read(path)).texts).toEqual(texts);
});

test("dates are read as nanoseconds or seconds, value by value", async (context) => {
  const { path, add } = database(context);
  add({ text: "new", date: 700_000_000_000_000_000n });
  add({ text: "old", date: 400_000_000 });
  const { messages } = await read(path);
  expect(messages.map(({ at }) => at)).toEqual(["2013-09-04T15:06:40Z", "2023-03-08T20:26:40Z"].map(Date.parse));
});

test("rows that nobody typed are counted by reason", async (context) => {
  const { path, add, insert, ana } = database(context);
  add({ text: "\uFFFCour\rview" });
  add({ text: "Loved “x”", associated_message_type: 2000 });
  add({ text: "Liked “by SMS”" });
  add({ text: "renamed", item_type: 2 });
  add({ text: "game", balloon_bundle_id: "com.example.game" });
  add({ text: "\uFFFD" });
  add({ text: "\uFFFC" });
  add({ is_empty: 1 });
  add({ text: "unsent", date_retracted: 1 });
  add({ text: "driving", is_auto_reply: 1 });
  add({ text: "when?", date: 0 });
  add({ attributedBody: attributedBody("cut off in the middle").subarray(0, 85) });
  insert("chat_recoverable_message_join", { chat_id: ana.id, message_id: insert("message", { text: "bin", date: 1 }) });
  const { texts, skipped } = await read(path);
  expect(texts).toEqual(["our\nview"]);
  const counts = { reaction: 2, notice: 1, app: 2, media: 1, deleted: 3, automatic: 1, undated: 1, unreadable: 1 };
  expect(skipped).toEqual(Object.fromEntries(Object.entries(counts).map(([key, count]) => [SKIPPED[key], count])));
});

test("one person's handles and chats make one conversation, apart from groups", async (context) => {
  const { path, add, addChat, addMessage, insert, ana } = database(context);
  const first = add({ text: "by phone" });
  const byEmail = addChat([{ id: "Ana@example.com", person_centric_id: "ana" }]);
  insert("chat_message_join", { chat_id: byEmail.id, message_id: first });
  addMessage(byEmail, { text: "by email", is_from_me: 1 });
  addMessage(addChat([{ id: "(202) 555-0101" }]), { text: "by SMS" });
  insert("message", { text: "in no chat", date: 800_000_000, handle_id: ana.handleIds[0] });
  addMessage(addChat([{ id: ANA }, { id: "+12025550102" }], { display_name: "Climbers" }), { text: "all" });
  expect((await read(path)).messages.map((one) => [one.conversation, one.sender, one.text, one.group])).toEqual([
    [ANA, ANA, "by phone", false],
    [ANA, "me", "by email", false],
    [ANA, ANA, "by SMS", false],
    [ANA, ANA, "in no chat", false],
    ["Climbers", ANA, "all", true],
  ]);
});

test("an old schema is read", async (context) => {
  const path = join(scratchFolder(context), "sms.db");
  new Database(path)
    .exec(`
      CREATE TABLE message (text, date, is_from_me, handle_id); INSERT INTO message VALUES ('hi', 400000000, 1, 0);
      CREATE TABLE handle (id); CREATE TABLE chat (chat_identifier); INSERT INTO chat VALUES ('${ANA}');
      CREATE TABLE chat_message_join (chat_id, message_id); INSERT INTO chat_message_join VALUES (1, 1)`)
    .close();
  expect((await read(path)).messages).toMatchObject([{ conversation: ANA, fromMe: true, text: "hi" }]);
});

test("the write-ahead log is read, and nothing is changed or left behind", async (context) => {
  const { db, path, folder, add } = database(context);
  const contents = () => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "base64")]);
  db.pragma("journal_mode = WAL");
  add({ text: "only in the log" });
  for (const moment of ["while Messages runs", "after it has quit"]) {
    const [before, temporary] = [contents(), scratchFolder(context)];
    const { stdout } = await runCommand(["inspect", path, "--json"], { env: { TMPDIR: temporary } });
    expect(JSON.parse(stdout).text, moment).toBe("only in the log");
    expect(contents(), moment).toEqual(before);
    expect(readdirSync(temporary), moment).toEqual([]);
    db.close();
  }
});

test("the Messages folder and an iPhone backup are read by their folder", async (context) => {
  const { path, folder, add } = database(context);
  add({ text: "hi" });
  const backup = folderOf(context, { "Manifest.plist": "" });
  expect(await refusal(read(backup))).toContain("without a Messages database");
  mkdirSync(join(backup, "3d"));
  copyFileSync(path, join(backup, BACKUP_FILE));
  expect([(await read(folder)).texts, (await read(backup)).texts]).toEqual([["hi"], ["hi"]]);
});

test("an encrypted backup is named as such", async (context) => {
  expect(await refusal(read(folderOf(context, { [BACKUP_FILE]: Buffer.alloc(4096, 0x9c) })))).toContain("encrypted");
});

test("a cut-off database and another program's are refused", async (context) => {
  const { path, folder, add } = database(context);
  add({ text: "long ".repeat(9000) });
  truncateSync(path, statSync(path).size - 8192);
  expect(await refusal(read(path))).toContain("cut short or damaged");
  new Database(join(folder, "other")).exec("CREATE TABLE notes (body)").close();
  expect(await refusal(read(join(folder, "other")))).toContain("not that of Messages");
});

test("only a refusal by the system is blamed on Full Disk Access", async (context) => {
  const folder = scratchFolder(context);
  const [forFolder, forMissing] = [await refusal(read(folder)), await refusal(read(join(folder, "chat.db")))];
  expect(forFolder).toContain("is a folder, not a database");
  expect(forMissing).toContain("does not exist");
  expect(forFolder + forMissing).not.toContain("Full Disk Access");
  expect(explainFileError("chat.db", { code: "EPERM" }).message).toContain("Full Disk Access");
});
