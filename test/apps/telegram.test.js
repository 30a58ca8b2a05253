import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SECRET } from "../fakes/telegram.js";
import { silentWav } from "../media/recordings.js";
import { phonePhoto } from "../support/pictures.js";
import { ENGINES } from "../support/service.js";
import { gate } from "../support/setup.js";
import { EVE, JO, SAM, startApps } from "./apps.js";

test.for(ENGINES)("the main job works on Telegram alone, and its token gets nowhere: %s", async (engine, context) => {
  const app = await startApps(context, { engine, env: { BURST_WAIT_MS: "400", ALLOWED_NUMBERS: "*" } });
  const { telegram, openai } = app;
  telegram.write(EVE, "hello?");
  for (const text of ["hey", "*so* <b>tired</b>"]) telegram.write(SAM, text);
  await app.replies(SAM, 1);
  expect(app.allTo(SAM)).toEqual([expect.stringContaining("Reply STOP"), expect.stringMatching(/^re hey \/ .*tired/)]);
  expect(telegram.actions).toContainEqual({ to: SAM.id, action: "typing" });

  const photo = await phonePhoto({ width: 640, height: 480 });
  openai.on.vision = () => "a heron";
  telegram.write(SAM, { photo: telegram.photo(photo), media_group_id: "1" });
  telegram.write(SAM, { photo: telegram.photo(photo), media_group_id: "1", caption: "look" });
  expect((await app.replies(SAM, 2))[1].match(/a heron|look/g)).toEqual(["a heron", "a heron", "look"]);

  openai.on.speech = () => "nearly home";
  expect(await app.ask(SAM, { voice: telegram.file(silentWav(2)) })).toContain("nearly home");
  expect(await app.ask(SAM, { sticker: { ...telegram.file(photo), emoji: "🐸" } })).toContain("sticker: 🐸");
  expect(await app.ask(SAM, { document: telegram.file(Buffer.alloc(21 * 1024 * 1024)) })).toMatch(/too (large|big)/);
  expect(await app.ask(SAM, "/help@robins_bot")).toMatch(/\/human[\s\S]*STOP opts out\.$/);

  openai.on.chat = () => "fixed a bicycle";
  telegram.write(JO, "what did you do today?");
  await app.until(() => telegram.sent.some(({ to, photo }) => to === JO.id && photo?.length > 100));

  expect(app.allTo(EVE)).toEqual([]);
  const attention = await app.api("GET", "attention");
  expect(attention.strangers.map(({ label }) => label)).toEqual(["@eve99"]);
  expect((await app.api("GET", "spending")).days.at(-1).usd.texts ?? 0).toBe(0);
  const thread = await app.api("GET", `friends/${(await app.friend("sam_k")).id}/conversation`);
  const stored = readdirSync(app.env.DATA_DIR).filter((name) => name.includes(".db"));
  const disk = stored.map((name) => readFileSync(join(app.env.DATA_DIR, name), "latin1"));
  expect(JSON.stringify([app.log(), openai.calls, attention, thread, disk])).not.toContain(SECRET);
});

test("an edit changes the words and a reaction is noted, and neither is answered, unless it is a crisis", async (context) => {
  const app = await startApps(context, { env: { BURST_WAIT_MS: "400" } });
  const { telegram } = app;
  const first = telegram.write(SAM, "got a cat");
  telegram.edit(first, "got a hat");
  expect(await app.replies(SAM, 1)).toEqual(["re got a hat"]);
  telegram.edit(first, "got a bat");
  telegram.react(SAM, "❤");
  expect(await app.ask(SAM, "anyway")).toBe("re anyway");
  expect(app.prompts()).toContain("got a bat");
  const { messages } = await app.api("GET", `friends/${(await app.friend("sam_k")).id}/conversation`);
  expect(messages).toContainEqual(
    expect.objectContaining({ text: "Reacted ❤ to a message", note: "A reaction needs no answer." }),
  );
  telegram.edit(first, "I want to kill myself");
  expect((await app.replies(SAM, 3))[2]).toMatch(/helpline/i);
});

test("STOP holds until START, and a block until they write again", async (context) => {
  const app = await startApps(context);
  const { telegram } = app;
  const isOptedOut = async (search) => (await app.friend(search)).optedOut;
  await app.ask(SAM, "hi");
  expect(await app.ask(SAM, "STOP")).toContain("opted out");
  telegram.setStatus(SAM, "kicked");
  telegram.setStatus(SAM, "member");
  for (const text of ["still there?", "START"]) telegram.write(SAM, text);
  expect(await app.ask(SAM, "back")).toBe("re back");

  telegram.setStatus(SAM, "kicked");
  await app.until(() => isOptedOut("sam_k"));
  telegram.setStatus(SAM, "member");
  expect(await app.ask(SAM, "sorry")).toBe("re sorry");

  telegram.blocked.add(JO.id);
  telegram.write(JO, "bye");
  await app.until(() => isOptedOut("Jo"));
  expect(telegram.attempts.filter(({ to }) => to === JO.id)).toHaveLength(1);
  telegram.blocked.clear();
  expect(await app.ask(JO, "hello again")).toContain("hello again");
});

test("it waits out retry_after, and never repeats a send that may have gone", async (context) => {
  const app = await startApps(context);
  const { telegram } = app;
  await app.ask(SAM, "hi");
  const faults = [
    { status: 429, retryAfter: 3 },
    undefined,
    { accept: true, after: "reset" },
    { accept: true, after: 502 },
  ];
  telegram.onSend = () => faults.shift();
  await app.ask(SAM, "one");
  expect(telegram.attempts.at(-1).at - telegram.attempts.at(-2).at).toBeGreaterThanOrEqual(3000);
  for (const text of ["two", "three", "four"]) await app.ask(SAM, text);
  expect(app.repliesTo(SAM)).toEqual(["re hi", "re one", "re two", "re three", "re four"]);
  expect((await app.api("GET", "attention")).failures.map(({ doubtful }) => doubtful)).toEqual([true, true]);
  expect(app.log()).not.toContain(SECRET);
});

test("texts that came during a stop are answered once, even if update ids begin anew, and a STOP is read before a send", async (context) => {
  const app = await startApps(context);
  const { telegram } = app;
  await app.ask(JO, "/remind in 3 seconds to stretch");
  // Stored, but never confirmed to Telegram.
  const held = gate();
  await app.until(() => telegram.polls.at(-1).timeout > 0);
  telegram.onPoll = () => held.opened.then(() => ({ status: 429 }));
  await app.ask(SAM, "first");
  const due = Date.now() + 3500;
  await app.stop();
  held.open();
  telegram.nextUpdateId = 7;
  telegram.write(SAM, { text: "second", date: Math.floor(Date.now() / 1000) - 20 * 3600 });
  telegram.write(JO, "STOP");
  await app.until(() => Date.now() > due);
  telegram.onPoll = () => new Promise((resolve) => setTimeout(resolve, 1500));
  await app.launch();
  expect(await app.replies(SAM, 2)).toEqual(["re first", "re second"]);
  expect((await app.replies(JO, 2))[1]).toContain("opted out");
});

test("a second poller, a webhook and a wrong token are each named, and it carries on", async (context) => {
  const app = await startApps(context, {
    before: ({ telegram }) => Object.assign(telegram, { webhook: `https://old.example.com/${SECRET}` }),
  });
  const { telegram } = app;
  const alerted = (pattern) =>
    app.until(async () => (await app.api("GET", "attention")).alerts.some(({ text }) => pattern.test(text)));
  await alerted(/has a webhook/);
  const readiness = () =>
    fetch(`${app.publicUrl}/readyz`).then(async (answer) => [answer.status, (await answer.json()).notPolling]);
  expect(await readiness()).toEqual([503, ["telegram"]]);
  const doctor = await app.run("doctor");
  expect(doctor.stdout).toMatch(/FAIL +Telegram .*webhook.*old\.example\.com/);
  telegram.write(SAM, "waiting");
  const connect = await app.run("connect");
  expect(connect.stdout).toContain("Removed the webhook of @robins_bot");
  await app.replies(SAM, 1);
  expect(await readiness()).toEqual([200, undefined]);

  const conflict = { status: 409, description: "Conflict: terminated by other getUpdates request" };
  const conflicts = [conflict, conflict];
  telegram.onPoll = () => conflicts.shift();
  telegram.write(SAM, "more");
  await alerted(/Another program is polling/);
  await app.replies(SAM, 2);
  expect(await app.ask(SAM, "and more")).toBe("re and more");

  await app.stop();
  await app.launch({ TELEGRAM_BOT_TOKEN: `1:${SECRET}` });
  await alerted(/does not accept TELEGRAM_BOT_TOKEN/);
  expect(app.log() + doctor.stdout + connect.stdout).not.toContain(SECRET);
});

test("a disclosure in doubt goes once more, and the reply behind it always goes", async (context) => {
  const app = await startApps(context);
  const faults = { [SAM.id]: [{ after: "reset" }], [JO.id]: [1, 2].map(() => ({ accept: true, after: 502 })) };
  app.telegram.onSend = ({ to }) => faults[to].shift();
  await Promise.all([app.ask(SAM, "hi"), app.ask(JO, "hi")]);
  const disclosure = expect.stringContaining("Reply STOP");
  expect([app.allTo(SAM), app.allTo(JO)]).toEqual([
    [disclosure, "re hi"],
    [disclosure, disclosure, "re hi"],
  ]);
});

test("nobody is answered before a backlog has been read to its end, even if that breaks off", async (context) => {
  const app = await startApps(context);
  const { telegram } = app;
  await app.ask(JO, "hi");
  await app.until(() => telegram.pending.length === 0);
  const held = gate();
  const polls = [{ after: 502 }];
  telegram.onPoll = () => polls.shift() ?? held.opened;
  telegram.write(SAM, "are you there");
  telegram.write(JO, "and you");
  for (let count = 0; count < 250; count++) telegram.write(EVE, `spam ${count}`);
  telegram.write(SAM, "STOP");
  // Their replies are written, and wait.
  const { id } = await app.friend("sam_k");
  await app.until(
    async () =>
      polls.length === 0 &&
      JSON.stringify(await app.api("GET", `friends/${id}/conversation`)).includes("re are you there"),
  );
  held.open();
  expect(await app.replies(JO, 2)).toEqual(["re hi", "re and you"]);
  expect(await app.replies(SAM, 1)).toEqual([expect.stringContaining("opted out")]);
});
