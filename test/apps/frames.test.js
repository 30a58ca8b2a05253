import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { film, nameColour, square } from "../support/clips.js";
import { ANA, BEN, lastSaid } from "../support/setup.js";
import { EVE, SAM, startApps } from "./apps.js";

const NO_FFMPEG = { FFMPEG_PATH: "/absent/ffmpeg" };
const [red, green, blue] = await Promise.all(["red", "green", "blue"].map((colour) => square(colour)));

async function start(context, options) {
  const app = await startApps(context, options);
  app.openai.on.vision = nameColour;
  return app;
}

test("Telegram's GIFs, videos and stickers are seen by their thumbnails, with no ffmpeg", async (context) => {
  const app = await start(context, { env: NO_FFMPEG });
  const { clip } = app.telegram;
  const [huge, lottie] = [Buffer.alloc(21 * 2 ** 20), gzipSync('{"tgs":1}')];
  const gif = clip(huge, red);
  const sent = [
    [{ animation: gif, document: gif }, "GIF: All red."],
    [{ video: clip(huge, blue) }, "video: All blue."],
    [{ video: clip(huge) }, "video that you cannot play"],
    [
      { sticker: clip(lottie, await square("green", "webp"), { emoji: "🐸", is_animated: true }) },
      "sticker: 🐸 All green.",
    ],
    [{ sticker: clip(await square("red", "webp"), undefined, { emoji: "🍅" }) }, "sticker: 🍅 All red."],
    [{ sticker: clip(lottie, undefined, { emoji: "🦊", is_animated: true }) }, "sticker: 🦊"],
  ];
  for (const [message, words] of sent) expect(await app.ask(SAM, message)).toContain(`They sent a ${words}`);
});

test.for([
  ["with", {}],
  ["without", NO_FFMPEG],
])("a video note is seen and heard %s ffmpeg, and checked for a crisis", async ([, env], context) => {
  const bytes = film(context);
  const app = await start(context, { env });
  const note = () => ({ video_note: app.telegram.clip(bytes, red, { length: 240, duration: 2 }) });
  app.openai.on.speech = () => "nearly home";
  expect(await app.ask(SAM, note())).toMatch(/video note: All red\..*nearly home/);
  app.openai.on.speech = () => "i want to kill myself";
  expect(await app.ask(SAM, note())).toMatch(/988|findahelpline|116/);
});

test("iMessage's stickers and videos are seen from their files", async (context) => {
  const bytes = film(context, "mov");
  const app = await start(context, { apps: ["imessage"] });
  const send = (...file) => app.imsg.write(ANA, "\uFFFC", { attachments: [app.imsg.file(...file)] });
  send("a.png", await square("blue", "png"), { is_sticker: true, mime_type: "image/png" });
  await app.replies(ANA, 1);
  send("b.mov", bytes, { mime_type: "video/quicktime" });
  expect((await app.replies(ANA, 2)).join()).toMatch(/sticker: All blue\..*video: All red\./);
});

async function startGroup(context, name, group, first) {
  const app = await start(context, { apps: [name] });
  first(app);
  await app.friend("Pub quiz");
  await app.api("POST", "commands", { text: "allow pub quiz" });
  await app.until(() => app.allTo(group).length === 1);
  let count = 0;
  app.openai.on.chat = () => `answer ${count}`;
  /** Waits for a reply, and gives what the persona last read. */
  async function next() {
    await app.replies(group, ++count);
    return lastSaid(app.calls("chat").at(-1)).replaceAll("\n", " / ");
  }
  return Object.assign(app, { next });
}

test("in a Telegram group a photo is fetched only when the stand-in is asked about it", async (context) => {
  const group = { id: -1_001_234_567_890, title: "Pub quiz" };
  const app = await startGroup(context, "telegram", group, ({ telegram }) => telegram.write(EVE, "hello", group));
  const { telegram } = app;
  const say = (who, text, more) => telegram.write(who, { text, ...more }, group);
  const post = (bytes, more) => telegram.write(EVE, { photo: telegram.photo(bytes), ...more }, group);

  post(green, { date: Math.floor(Date.now() / 1000) - 200 });
  say(SAM, "Robin, who won last week?");
  await app.next();
  const old = post(red);
  say(SAM, "what is that?", { reply_to_message: old });
  say(SAM, "Robin, good morning");
  await app.next();
  say(SAM, "Robin, are you coming?");
  await app.next();
  expect([telegram.fetched, app.calls("vision")]).toEqual([[], []]);

  say(SAM, "Robin, nice one", { reply_to_message: old });
  expect(await app.next()).toMatch(/Eve: .*photo: All red\..*Sam: Robin, nice one/);
  post(blue);
  say(SAM, "Robin what is that");
  expect(await app.next()).toMatch(/Eve: .*photo: All blue\./);
  post(green, { caption: "@robins_bot" });
  expect(await app.next()).toContain("All green.");
  say(SAM, "Robin, again?", { reply_to_message: old });
  expect(await app.next()).toContain("All red.");
  expect(telegram.fetched).toHaveLength(3);

  const album = [red, blue].map((bytes) => post(bytes, { media_group_id: "7" }));
  say(SAM, "Robin, lovely", { reply_to_message: album[1] });
  expect(await app.next()).toMatch(/All red\..*All blue\./);

  say(EVE, "Robin /forget");
  await app.next();
  say(SAM, "Robin, and now?", { reply_to_message: old });
  await app.next();
  expect(app.prompts()).not.toContain("All red");
});

test("in an iMessage group a reply to a photo has it looked at", async (context) => {
  const group = { guid: "any;+;chat42", name: "Pub quiz", participants: [ANA, BEN] };
  const app = await startGroup(context, "imessage", group, ({ imsg }) => imsg.write(BEN, "hello", { group }));
  const { imsg } = app;
  imsg.write(BEN, "\uFFFC", { group, attachments: [imsg.file("a.jpg", red)] });
  imsg.write(ANA, "Robin, nice one", { group, thread_originator_guid: imsg.rows.at(-1).guid });
  expect(await app.next()).toContain("photo: All red.");
});
