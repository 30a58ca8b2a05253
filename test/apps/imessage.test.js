import { chmodSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { OUR_ADDRESS } from "../fakes/imsg.js";
import { silentWav } from "../media/recordings.js";
import { phonePhoto } from "../support/pictures.js";
import { ENGINES } from "../support/service.js";
import { ANA, BEN, gate, lastSaid } from "../support/setup.js";
import { OWNER, startApps } from "./apps.js";

const apps = ["imessage"];
const CY = "cy@example.com";
const ago = (ms) => ({ created_at: new Date(Date.now() - ms).toISOString() });

test.for(ENGINES)("the main job works on iMessage alone: %s", async (engine, context) => {
  const app = await startApps(context, { apps, engine, env: { BURST_WAIT_MS: "400", OWNER_NUMBER: "Me@Example.com" } });
  const { imsg, openai } = app;
  imsg.write("Cy@example.com", "hey", { chat_guid: `any;-;${CY}` });
  imsg.write(CY, "two\u2028lines");
  expect(await app.replies(CY, 2)).toEqual(["re hey / two", "lines"]);
  expect(app.allTo(CY)[0]).toContain("Reply STOP");

  openai.on.vision = () => "a heron";
  const photo = await phonePhoto({ width: 640, height: 480 });
  const late = imsg.file("IMG_2.jpeg");
  imsg.write(ANA, "\uFFFC\uFFFClook", { attachments: [imsg.file("IMG_1.jpeg", photo), late] });
  await app.until(() => app.log().includes("has not downloaded"));
  writeFileSync(late.original_path, photo);
  expect((await app.replies(ANA, 1))[0].match(/a heron|look|\uFFFC/g)).toEqual(["a heron", "a heron", "look"]);

  openai.on.speech = () => "nearly home";
  imsg.write(ANA, "\uFFFC", { attachments: [imsg.file("Audio Message.caf", silentWav(2))] });
  expect((await app.replies(ANA, 2))[1]).toContain("nearly home");

  await app.ask(ANA, "/human the quiz moved");
  expect((await app.replies("me@example.com", 1))[0]).toContain("the quiz moved");
  expect(imsg.sent.find(({ to }) => to === "me@example.com").params).toMatchObject({ service: "imessage" });

  openai.on.chat = () => "fixed a bicycle";
  imsg.write(BEN, "what did you do today?");
  await app.until(() => imsg.sent.some(({ to, photo }) => to === BEN && photo?.length > 100));
  expect(imsg.refused).toEqual([]);
  expect(imsg.environments.flatMap(Object.keys)).not.toContain("OPENAI_API_KEY");
  await app.stop();
  await app.until(() => imsg.children() === 0);
});

test("it never answers itself, an echo, a stranger, or anything from before its first start", async (context) => {
  const before = ({ imsg }) => {
    for (let count = 0; count < 1200; count++) imsg.write(count % 2 ? ANA : BEN, `old ${count}`);
  };
  const app = await startApps(context, { apps, before, env: { ALLOWED_NUMBERS: `${ANA},${BEN},${OUR_ADDRESS}` } });
  const { imsg } = app;
  imsg.write(ANA, "typed by the owner", { is_from_me: true });
  imsg.write(OUR_ADDRESS, "a note to self");
  imsg.write(BEN, "synced from iCloud", ago(3 * 365 * 24 * 3600 * 1000));
  imsg.write("+14155550177", "hello?");
  imsg.write("26787", "Your code is 123456");
  imsg.write(ANA, await app.ask(ANA, "something worth saying"));
  await app.ask(ANA, "last");
  expect(imsg.sent.slice(1).map(({ body }) => body)).toEqual(["re something worth saying", "re last"]);
  expect(JSON.stringify(app.calls("chat"))).not.toMatch(/old \d|typed by|iCloud|hello\?/);
});

test("it outlasts a dead child, a full buffer, a stop and a replaced database, and answers each text once", async (context) => {
  const app = await startApps(context, { apps });
  const { imsg } = app;
  await app.ask(ANA, "one");
  imsg.kill();
  await app.ask(ANA, "two");
  imsg.overflow();
  await app.ask(ANA, "three");
  await app.until(() => imsg.watches() === 1 && imsg.children() === 1);

  await app.stop();
  imsg.write(ANA, "four");
  await app.launch();
  await app.replies(ANA, 4);

  imsg.replaceDatabase(imsg.rows.slice(-3));
  await app.ask(ANA, "five");
  await app.stop();
  imsg.replaceDatabase(imsg.rows.slice(1));
  imsg.write(ANA, "six");
  await app.launch();
  await app.replies(ANA, 6);
  await app.ask(ANA, "seven");
  expect(app.repliesTo(ANA)).toEqual(
    ["one", "two", "three", "four", "five", "six", "seven"].map((text) => `re ${text}`),
  );
  expect(app.log()).toContain("database was replaced");
});

test("a database that is replaced just as imsg first opens it is read afresh", async (context) => {
  const app = await startApps(context, { apps });
  const { imsg } = app;
  await app.ask(ANA, "one");
  await app.stop();
  imsg.onStatus = () => {
    imsg.onStatus = undefined;
    imsg.replaceDatabase(imsg.rows);
    imsg.write(ANA, "two");
  };
  await app.launch();
  await app.replies(ANA, 2);
  expect(app.repliesTo(ANA)).toEqual(["re one", "re two"]);
});

test("a send in doubt is looked for and never repeated, and one that was not begun is tried again", async (context) => {
  const app = await startApps(context, { apps, env: { RESEND_AFTER_MS: "1000" } });
  const { imsg } = app;
  await app.ask(ANA, "hi");
  const faults = {
    "re safe": { code: -32603, data: { retry_safe: true, disposition: "not_started" } },
    "re stuck": { accept: true, code: -32001, data: { retry_safe: false, disposition: "still_in_flight" } },
    "re died": { accept: true, after: "die" },
    "re lost": { code: -32001, data: { retry_safe: false, disposition: "may_have_completed" } },
  };
  imsg.onSend = ({ body }) => imsg.attempts.filter((one) => one.body === body).length === 1 && faults[body];
  for (const text of ["safe", "stuck", "died"]) await app.ask(ANA, text);
  imsg.write(ANA, "lost");
  const [failure] = await app.until(async () => {
    const { failures } = await app.api("GET", "attention");
    return failures.length > 0 && failures;
  });
  expect(failure).toMatchObject({ text: "re lost", doubtful: true });
  await app.ask(ANA, "bye");
  expect(app.repliesTo(ANA)).toEqual(["re hi", "re safe", "re stuck", "re died", "re bye"]);

  imsg.onSend = () => ({ code: -32603, data: { retry_safe: true, detail: "AppleScript error -1743" } });
  imsg.write(ANA, "again");
  await app.until(async () =>
    (await app.api("GET", "attention")).alerts.some(({ text }) => text.includes("Automation")),
  );
});

test("after a restore, what came before it is not answered again", async (context) => {
  const app = await startApps(context, { apps });
  await app.ask(ANA, "one");
  await app.run("backup", "saved.backup");
  await app.ask(ANA, "two");
  await app.stop();
  expect((await app.run("restore", "saved.backup", "--force")).code).toBe(0);

  await app.launch();
  await app.ask(ANA, "three");
  expect(app.repliesTo(ANA)).toEqual(["re one", "re two", "re three"]);
});

test("doctor names each missing permission, an old imsg and a wrong path", async (context) => {
  const app = await startApps(context, {
    apps,
    env: { OWNER_NUMBER: OWNER },
    before: ({ imsg }) => Object.assign(imsg, { isReady: false }),
  });
  await app.until(() => app.log().includes("Full Disk Access"));
  const osascript = join(app.folder, "osascript");
  writeFileSync(osascript, "#!/bin/sh\necho 'Not authorized to send Apple events to Messages. (-1743)' >&2\nexit 1\n");
  chmodSync(osascript, 0o700);
  app.env.PATH = app.folder;
  const { stdout, code } = await app.run("doctor");
  expect([code, stdout]).toEqual([
    1,
    expect.stringMatching(/FAIL +iMessage .*Full Disk Access.*\nFAIL +iMessage sends .*Automation/),
  ]);

  app.imsg.isReady = true;
  expect(await app.ask(ANA, "now?")).toBe("re now?");
  app.imsg.version = "0.13.4";
  expect((await app.run("doctor")).stdout).toMatch(/FAIL +iMessage .*0\.14\.0 or later/);
  app.env.IMESSAGE_COMMAND = join(app.folder, "missing");
  expect((await app.run("doctor")).stdout).toMatch(/FAIL +iMessage .*IMESSAGE_COMMAND cannot be run/);
});

test("a row is read once it has its chat, even after a restart, and a filtered sender is the same friend", async (context) => {
  const app = await startApps(context, { apps });
  const { imsg } = app;
  const rows = [ANA, CY].map((from) => imsg.write(from, "early", { isUnjoined: true }));
  await app.ask(BEN, "after them");
  imsg.join(rows[0]);
  expect(await app.replies(ANA, 1)).toEqual(["re early"]);
  expect(imsg.debounces()).toEqual([500]);
  await app.stop();
  imsg.join(rows[1]);
  await app.launch();
  expect(await app.replies(CY, 1)).toEqual(["re early"]);

  for (const category of ["filtered", "smsft_rm"]) imsg.write(`${ANA}(${category})`, category);
  expect(await app.replies(ANA, 3)).toEqual(["re early", "re filtered", "re smsft_rm"]);
  imsg.write(`${ANA}(smsft)(filtered)`, "both");
  expect((await app.replies(ANA, 4)).at(-1)).toBe("re both");
  expect(app.prompts()).toContain("early");
  expect(imsg.refused).toEqual([]);
});

test("a reply carries its quote, a card and a poll are named, and an effect, an edit and an unsend are no texts", async (context) => {
  const app = await startApps(context, { apps });
  const { imsg } = app;
  let count = 0;
  app.openai.on.chat = () => `ha ${count++}`;
  async function say(text, more) {
    const before = app.repliesTo(ANA).length;
    const row = imsg.write(ANA, text, more);
    await app.replies(ANA, before + 1);
    return row;
  }
  const told = () => lastSaid(app.calls("chat").at(-1));
  const secret = await say("i bought her a theremin");
  await say("come again", { thread_originator_guid: imsg.sent.at(-1).guid });
  expect(told()).toBe('[Replying to your earlier message: "ha 0"]\ncome again');
  await say("in teal", { thread_originator_guid: secret.guid });
  const typo = await say("the train is at nein");
  expect(told()).toBe("the train is at nein");
  await say("bring the bleu cheese");
  await say("\uFFFD\uFFFC", {
    balloon_bundle_id: "com.apple.messages.MSMessageExtensionBalloonPlugin:0:org.example.chess",
  });
  expect(told()).toBe("[They sent something that you cannot open: a card from org.example.chess]");
  await say("\uFFFD", { poll: { kind: "created", question: "Lunch?", options: [{ id: "a", text: "pho" }] } });
  expect(told()).toBe("[They sent a poll: Lunch? (pho)]");

  secret.text = "";
  typo.text = "the train is at nine";
  imsg.write(ANA, "(Sent with Confetti)");
  imsg.write(ANA, " ", { poll: { kind: "vote" } });
  imsg.write(ANA, "Edited to “bring the blue cheese”");
  await say("anyway (Sent with Slam Effect)");
  expect([told(), count]).toEqual(["anyway", 8]);
  expect(app.prompts()).toMatch(/at nine.*blue cheese/);
  expect(app.prompts()).not.toMatch(/theremin|nein|bleu|Edited|Sent with|\uFFFD/);
});

test("a text that is unsent while it is being answered gets no answer", async (context) => {
  const app = await startApps(context, { apps });
  const held = gate();
  app.openai.on.chat = (body) => (lastSaid(body) === "oops" ? held.opened.then(() => "too late") : "hello");
  const row = app.imsg.write(ANA, "oops");
  await app.until(() => app.calls("chat").length === 1);
  row.text = "";
  await app.ask(BEN, "hi");
  held.open();
  await app.ask(ANA, "hi");
  expect(app.repliesTo(ANA)).toEqual(["hello"]);
});

test('the owner is told of a reply that Messages marks "Not Delivered"', async (context) => {
  const app = await startApps(context, { apps });
  await app.ask(ANA, "one");
  app.imsg.sendState = "sent";
  await app.ask(ANA, "two");
  app.imsg.rows.at(-1).sendState = "failed";
  const { failures, alerts } = await app.until(() =>
    app.api("GET", "attention").then((view) => view.failures[0] && view.alerts[0] && view),
  );
  expect(failures.map(({ text }) => text)).toEqual(["re two"]);
  expect(JSON.stringify(alerts)).toContain("Not Delivered");
});
