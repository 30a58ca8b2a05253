import { readFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/clock.js";
import { Fault } from "../../src/errors.js";
import { knownThings } from "../../src/life/things.js";
import { takenAt } from "../../src/media/exif.js";
import { writeBackup } from "../../src/setup/backup/backup.js";
import { restoreBackup } from "../../src/setup/backup/restore.js";
import { SAM, startApps } from "../apps/apps.js";
import { consoleAt, startConsole } from "../console/console.js";
import { needSample } from "../support/needs.js";
import { ANA, BEN, idlePort, ROBIN } from "../support/setup.js";
import { dump } from "../support/tables.js";
import { answerUtility, diaryOf, lastSystem, utilityCalls } from "../support/utility.js";
import { STORES } from "../support/world.js";
import { datedPhoto, upload } from "./camera-roll.js";

const TODAY = "what did you do today?";
const MORNING = "2026:06:10 09:30:00";
const HERON = "A heron on the weir.";
const persona = { ...ROBIN, timezone: "Europe/London", bio: "Robin lives with a brindle greyhound called Biscuit." };

async function start(context, { env, ...options } = {}) {
  const world = await startConsole(context, { persona, env: { IMAGE_MODEL: "off", ...env }, ...options });
  world.openai.on.chat = () => "not a lot";
  const change = (id, values) => world.owner.done("PUT", `photos/${id}`, values);
  let width = 100;
  return {
    ...world,
    change,
    list: async () => (await world.owner.get("photos")).photos,
    async add(taken, values) {
      const [id] = (await upload(world.owner, await datedPhoto(++width, taken))).ids;
      await change(id, { audience: "friends", ...values });
      return id;
    },
    async ask(text, from = ANA) {
      const count = world.replies(from).length;
      await world.text(text, { from });
      await world.pass(MINUTE);
      const replies = world.replies(from).slice(count);
      return replies.map(({ body, mediaUrls }) => `${body ?? ""}${mediaUrls.length > 0 ? "📷" : ""}`);
    },
  };
}

test("with no key and no server, a friend on Telegram gets words and a photo that agree", async (context) => {
  const telegramOnly = { persona: { ...persona, timezone: "UTC" }, openai: false };
  const app = await startApps(context, telegramOnly);
  const owner = consoleAt(app.signInUrl);
  const midnight = `${new Date().toISOString().slice(0, 10).replaceAll("-", ":")} 00:00:00`;
  const { ids } = await upload(owner, await datedPhoto(123, midnight));
  await owner.done("PUT", `photos/${ids[0]}`, { audience: "friends", caption: HERON });
  expect(await app.ask(SAM, TODAY)).toBe(HERON);
  const { photo } = await app.until(() => app.telegram.sent.find((sent) => sent.photo));
  const { width, exif } = await sharp(photo).metadata();
  expect([width, exif]).toEqual([123, undefined]);
});

test("photos keep only when they were taken, on the owner's clock, and a bad file costs no other", async (context) => {
  const world = await start(context);
  const files = await Promise.all([
    datedPhoto(1, MORNING),
    datedPhoto(2, "2026:06:09 22:15:00", { offset: "-07:00", format: "png" }),
    datedPhoto(3),
    datedPhoto(4, "2026:06:11 09:00:00"),
    datedPhoto(5, "0000:00:00 00:00:00"),
  ]);
  const answer = await upload(world.owner, Buffer.from("a list"), ...files, files[0]);
  expect(answer).toMatchObject({ ids: [1, 2, 3, 4, 5, 1], problems: [expect.stringMatching(/^0.jpg was not added/)] });
  const photos = (await world.list()).reverse();
  expect(photos.map(({ day, time }) => day && `${day} ${time}`)).toEqual([
    ...["2026-06-10 09:30", "2026-06-10 06:15"],
    ...[null, null, null],
  ]);
  const stored = Buffer.from(await (await world.owner.fetch(`/${photos[0].url}`)).arrayBuffer());
  expect(await sharp(stored).metadata()).not.toHaveProperty("exif");
  expect((await upload(world.owner, Buffer.from("a list"))).status).toBe(400);
});

test("the date is read from a real HEIC and a real JPEG", async (context) => {
  for (const name of ["arrow.heic", "exif_gps.jpg"]) {
    const bytes = readFileSync(needSample(context, "samples", "media", name));
    const written = (await takenAt(bytes, "UTC")).toFormat("yyyy:MM:dd");
    expect(bytes.toString("latin1")).toContain(written);
  }
});

test("only a private vision model captions them, once it is ready, and never over the owner's words", async (context) => {
  const hosted = await start(context);
  await hosted.add(MORNING);
  await hosted.store.jobs.schedule("captions", "all", hosted.now());
  await hosted.pass(MINUTE);
  expect(hosted.calls("vision")).toEqual([]);

  const world = await start(context, { env: { VISION_PRIVATE: "yes" } });
  world.openai.on.vision = () => "In this image we can see a heron on the weir. It is in Paris.";
  const { vision } = world.service.models;
  const run = vision.run;
  vision.run = () => Promise.reject(new Fault("Downloading.", { retryable: true, cause: "not-ready" }));
  await world.add(MORNING);
  await world.add(MORNING, { caption: "my own words" });
  await world.pass(HOUR);
  vision.run = () => Promise.reject(new Fault("The download failed.", { retryable: false, cause: "not-ready" }));
  await world.pass(HOUR);
  vision.run = run;
  await world.pass(HOUR);
  expect((await world.list()).map(({ caption }) => caption)).toEqual(["my own words", HERON]);
  expect(world.calls("vision")).toHaveLength(1);
});

test.for(STORES)(
  "the day is written around an allowed photo, which each friend gets once: %s",
  async (store, context) => {
    const world = await start(context, { store, env: { RETENTION_DAYS: "1" } });
    answerUtility(world, { diary: () => diaryOf({ "07:00": "burnt the toast", "09:45": "queued at the bank" }) });
    await world.add(MORNING, { caption: HERON });
    await world.add(MORNING, { caption: "A secret cake.", audience: "nobody" });
    world.openai.on.chat = () => "saw a heron";
    expect(await world.ask(TODAY)).toEqual(["saw a heron", "📷"]);
    expect(JSON.stringify(utilityCalls(world, "diary"))).toContain(`09:30 ${HERON}`);
    expect(lastSystem(world)).toMatch(/burnt the toast.*Tell them about this.*today \(09:30\): A heron/s);
    expect(lastSystem(world)).toContain(`make up nothing else: ${HERON}`);
    expect(lastSystem(world)).toContain(`(09:30): you took a photo of this yourself: ${HERON}`);
    expect(lastSystem(world)).not.toContain("bank");
    expect(JSON.stringify(world.openai.calls)).not.toContain("secret cake");

    world.openai.on.chat = () => "not a lot";
    expect(await world.ask(TODAY, BEN)).toEqual(["not a lot", `${HERON}📷`]);
    expect(await world.ask(TODAY)).toEqual(["not a lot"]);
    world.wait(3 * DAY);
    await world.store.retention.olderThan(world.now() - DAY, world.now());
    expect(await world.ask(TODAY)).toEqual(["not a lot"]);
    await world.ask("/forget");
    expect((await dump(world)).tables.rollSends).toHaveLength(1);
  },
);

test("an older or undated photo is never called today's, whatever the model says", async (context) => {
  const world = await start(context);
  await world.add("2026:05:03 10:00:00", { caption: HERON });
  await world.add(undefined, { caption: "A plate of noodles." });
  world.openai.on.chat = () => "not bad thanks\nsaw a heron this morning";
  expect(await world.ask(TODAY)).toEqual([
    "not bad thanks",
    `found this in my camera roll: ${HERON}`,
    "(Taken on May 3, 2026)📷",
  ]);
  expect(lastSystem(world)).not.toMatch(/today \(.*heron/);
  world.openai.on.chat = () => "found an old pic of some noodles";
  expect(await world.ask(TODAY)).toEqual(["found an old pic of some noodles", "(From my camera roll)📷"]);
  expect((await world.owner.get("journal")).days[0].moments).toEqual([]);
});

test("a photo joins a day that is written, and leaves it with what was made up around it", async (context) => {
  const world = await start(context);
  answerUtility(world, { diary: () => diaryOf({ "07:00": "burnt the toast", "12:00": "sketched the heron" }) });
  await world.ask("hello");
  const id = await world.add(MORNING, { caption: HERON });
  const day = async () => (await world.owner.get("journal")).days[0].moments.map(({ text }) => text);
  expect(await day()).toEqual(["burnt the toast", HERON, "sketched the heron"]);
  await world.change(id, { audience: "nobody" });
  expect(await day()).toEqual(["burnt the toast"]);
  expect(await world.ask(TODAY)).toEqual(["not a lot"]);
  expect(lastSystem(world)).not.toContain("heron");
});

test.for([
  ["reply", "PUT"],
  ["photo", "PUT"],
  ["photo", "DELETE"],
])("a photo that is taken back after the %s job does not go: %s", async ([last, method], context) => {
  const world = await start(context);
  const id = await world.add(MORNING, { caption: HERON });
  await world.receive(TODAY);
  const isThere = async () => {
    const { tables } = await dump(world);
    return last === "reply" ? tables.photos.length > 0 : tables.outbox.some(({ kind }) => kind === "photo");
  };
  for (let step = 0; step < 40 && !(await isThere()); step++) {
    const [job] = await world.store.jobs.dueBy(world.now(), 1);
    await (job ? world.run(job.kind, job.key) : world.wait(1000));
  }
  expect(await isThere()).toBe(true);
  await world.owner.done(method, `photos/${id}`, method === "PUT" ? { audience: "nobody" } : undefined);
  await world.pass(MINUTE);
  expect(world.replies(ANA).map(({ mediaUrls }) => mediaUrls.length)).toEqual([0]);
});

test("a guest and a minor get only what is allowed for everyone", async (context) => {
  const world = await start(context);
  const id = await world.add(MORNING, { caption: HERON });
  await world.store.friends.update((await world.store.friends.ensure(BEN)).id, { minor: 1 });
  const guest = await world.invite("Cleo");
  async function askBoth() {
    await guest.send(TODAY);
    await world.ask(TODAY, BEN);
    return (await dump(world)).tables.outbox.filter(({ pictureId }) => pictureId).length;
  }
  expect(await askBoth()).toBe(0);
  expect(world.calls("chat")).toHaveLength(2);
  expect(JSON.stringify(world.calls("chat"))).not.toContain("heron");
  await world.change(id, { audience: "everyone" });
  expect(await askBoth()).toBe(2);
});

test("what was made up around a photo is told only to those who may get it", async (context) => {
  const world = await start(context);
  answerUtility(world, { diary: () => diaryOf({ "08:00": "set off to find the big grey bird" }) });
  const id = await world.add(MORNING, { caption: HERON });
  await world.store.friends.update((await world.store.friends.ensure(BEN)).id, { minor: 1 });
  await world.ask(TODAY);
  expect(lastSystem(world)).toContain("grey bird");
  await world.ask(TODAY, BEN);
  expect(lastSystem(world)).not.toMatch(/heron|grey bird/);

  world.wait(DAY);
  answerUtility(world, { diary: () => diaryOf({ "08:00": "burnt the toast" }) });
  await world.ask(TODAY, BEN);
  expect(lastSystem(world)).toContain("burnt the toast");
  expect(JSON.stringify(utilityCalls(world, "diary").at(-1))).not.toMatch(/heron|grey bird/);
  await world.change(id, { audience: "nobody" });
  await world.ask("what did you do yesterday?");
  expect(lastSystem(world)).not.toContain("grey bird");
});

test("a backup holds the photos, and restoring it allows none again and repeats none", async (context) => {
  const world = await start(context, { env: { PORT: await idlePort(context) } });
  const { settings } = world.service;
  const add = () => world.add(MORNING, { caption: HERON });
  const [deleted, disallowed, sent] = [await add(), await add(), await add()];
  await world.ask("hello");
  const path = join(world.folder, "a.backup");
  await writeBackup(settings, path);
  await world.owner.done("DELETE", `photos/${deleted}`);
  await world.change(disallowed, { audience: "nobody" });
  expect((await world.ask(TODAY)).at(-1)).toContain("📷");

  await restoreBackup(settings, path, { force: true, now: world.now() });
  expect((await world.list()).map(({ id, audience }) => [id, audience])).toEqual([
    [sent, "friends"],
    [disallowed, "nobody"],
    [deleted, "nobody"],
  ]);
  expect((await sharp(await world.store.cameraRoll.jpeg(deleted)).metadata()).width).toBe(101);
  expect(await world.ask(TODAY)).toEqual(["not a lot"]);
});

test("yesterday's photo answers a question about yesterday, with its date", async (context) => {
  const world = await start(context);
  await world.add("2026:06:09 23:50:00", { caption: HERON });
  expect(await world.ask("what did you do yesterday?")).toEqual(["not a lot", `${HERON} (Taken on June 9, 2026)📷`]);
  expect(lastSystem(world)).toContain(`in your own words. Yesterday (23:50): ${HERON}`);
});

test("with no image model, a request gets the photo that is named so, and no other", async (context) => {
  const world = await start(context);
  await world.add(undefined, { caption: "A dog on a sofa.", name: "Biscuit" });
  await world.add(MORNING, { caption: HERON });
  expect((await world.ask("send me a pic of a giraffe")).join()).not.toContain("📷");
  expect(await world.ask("send me a picture of your dog then x")).toEqual([
    "Biscuit: A dog on a sofa. (From my camera roll)📷",
  ]);
  expect(await world.ask("/pic")).toEqual([`${HERON}📷`]);
});

test("a named photo is the reference whenever that thing is shown, once it is allowed", async (context) => {
  const world = await start(context, { env: { IMAGE_MODEL: undefined, PHOTOS_PER_CONTACT_PER_DAY: "20" } });
  answerUtility(world, { diary: () => diaryOf({ "09:00": "walked the dog by the canal" }) });
  const id = await world.add(undefined, { name: "Biscuit", audience: "nobody" });
  await world.add(undefined, { name: "my kitchen" });
  async function made(text, from) {
    const count = world.calls("image").length;
    await world.ask(text, from);
    const { prompt, image = [] } = world.calls("image")[count] ?? {};
    return { prompt, widths: await Promise.all(image.map(async ({ bytes }) => (await sharp(bytes).metadata()).width)) };
  }
  const first = await made("send me a picture of Biscuit then x");
  expect(first).toEqual({ prompt: expect.stringMatching(/"Biscuit".*Biscuit is .* brindle greyhound/), widths: [] });
  await world.change(id, { audience: "friends" });
  expect(await made(TODAY)).toEqual({ prompt: expect.stringContaining("brindle greyhound"), widths: [101] });
  expect((await made("/pic biscuit in your kitchen")).widths).toEqual([101, 102]);
  expect((await made("/pic a chocolate biscuit")).widths).toEqual([]);
  expect((await made("/pic put Biscuit in this")).widths).toEqual([expect.any(Number), 101]);

  await world.ask("how's Biscuit?", BEN);
  const him = await made("aww send a pic of him asleep pls", BEN);
  expect(him).toEqual({ prompt: expect.stringContaining('"Biscuit asleep"'), widths: [101] });
  await world.ask("and how's your brother?", BEN);
  expect((await made("send a pic of him", BEN)).prompt).toBeUndefined();
});

test("one of the owner's photos is never given to a model to change", async (context) => {
  const world = await start(context, { env: { IMAGE_MODEL: undefined } });
  await world.add(MORNING, { caption: HERON });
  expect((await world.ask(TODAY)).at(-1)).toContain("📷");
  await world.ask("/pic now at night");
  expect([world.calls("image"), world.calls("vision")]).toEqual([[], []]);
});

test("a named photo is no reference for somebody who may not be sent it", async (context) => {
  const world = await start(context, { env: { IMAGE_MODEL: undefined } });
  const id = await world.add(undefined, { name: "my kitchen" });
  await world.store.friends.update((await world.store.friends.ensure(BEN)).id, { minor: 1 });
  await world.ask("/pic your kitchen", BEN);
  await world.change(id, { audience: "everyone" });
  await world.ask("/pic your kitchen", BEN);
  expect(world.calls("image").map(({ image = [] }) => image.length)).toEqual([0, 1]);
});

test("a diary picture that is made from a photo for friends is not shared", async (context) => {
  const world = await start(context, { env: { IMAGE_MODEL: undefined } });
  answerUtility(world, { diary: () => diaryOf({ "09:00": "walked the dog by the canal" }) });
  await world.add(undefined, { name: "Biscuit" });
  await world.store.friends.update((await world.store.friends.ensure(BEN)).id, { minor: 1 });
  for (const from of [ANA, BEN]) expect((await world.ask(TODAY, from)).at(-1)).toContain("📷");
  await (await world.invite("Cleo")).send(TODAY);
  await world.pass(MINUTE);
  expect(world.calls("image").map(({ image = [] }) => image.length)).toEqual([1, 0]);
  const pictures = (await dump(world)).tables.outbox.flatMap(({ pictureId }) => pictureId ?? []);
  expect(pictures.map((id) => id === pictures[1])).toEqual([false, true, true]);
});

test("a photo that is named after somebody is no thing to be pictured", async (context) => {
  const world = await start(context, { env: { IMAGE_MODEL: undefined } });
  const people = ["Anna", "tom", "Oluwaseun", "Grace", "my sister", "aunt Flo", "Robin", "Jo and Priya", "Dmitri"];
  const captioned = [
    ["Chloe", "A day at the beach."],
    ["Emma", "A woman with a cat."],
    ["Luna", "A woman with a cat."],
    ["Max", "A spaniel on a sofa."],
  ];
  const things = ["Pickle", "the kitchen", "Anna's garden", "Oscar the cat"];
  for (const [name, caption] of [...captioned, ...[...people, ...things].map((name) => [name])])
    await world.add(undefined, { name, caption, audience: "everyone" });
  const known = (await knownThings(world.service, world.store)).flatMap(({ photos }) => photos.map(({ name }) => name));
  expect(new Set(known)).toEqual(new Set(["Luna", "Max", ...things]));
  for (const name of ["Anna", "Luna"]) await world.ask(`/pic ${name} on a horse`);
  expect(world.calls("image").map(({ prompt, image }) => [prompt.includes("Luna"), image.length])).toEqual([[true, 1]]);
});
