import { expect, test } from "vitest";
import { animation, film, nameColour, square } from "../support/clips.js";
import { ANA, lastSaid } from "../support/setup.js";
import { STORES, startWorld } from "../support/world.js";

async function start(context, options) {
  const world = await startWorld(context, options);
  world.openai.on.vision = nameColour;
  return { ...world, read: () => world.calls("chat").map(lastSaid) };
}

test.for([
  ["a GIF", () => animation(), "GIF"],
  ["a GIF of one frame", () => square("red", "gif"), "photo"],
  ["an MP4", (context) => film(context), "video"],
  ["a QuickTime film", (context) => film(context, "mov"), "video"],
])("%s is seen past its blank first frame, and named in both wordings", async ([, make, what], context) => {
  const media = [{ bytes: await make(context) }];
  const [world, tuned] = [await start(context), await start(context, { env: { PERSONA_STYLE: "tuned" } })];
  for (const each of [world, tuned]) await each.text("", { media });
  expect(world.read()).toEqual([`[They sent a ${what}: All red.]`]);
  expect(tuned.read()).toEqual([what === "photo" ? "All red." : `i sent you a ${what}: All red.`]);
});

test("a video is only named if there is no ffmpeg, or it is damaged", async (context) => {
  const bytes = film(context);
  const [without, world] = [await start(context, { env: { FFMPEG_PATH: "/absent/ffmpeg" } }), await start(context)];
  await without.text("", { media: [{ bytes }] });
  await world.text("", { media: [{ bytes: bytes.subarray(0, 300) }] });
  expect([...without.read(), ...world.read()]).toEqual(Array(2).fill("[They sent a video that you cannot play]"));
});

test("a frame that moderation flags is neither described nor kept", async (context) => {
  const world = await start(context);
  world.openai.on.moderation = ({ input }) => (JSON.stringify(input).includes("image_url") ? ["sexual"] : []);
  await world.text("", { media: [{ bytes: await animation() }] });
  expect([world.read(), world.calls("vision")]).toEqual([
    [expect.stringContaining("a GIF that you will not look")],
    [],
  ]);
  const [text] = await world.store.inbox.latest((await world.store.friends.byHandle(ANA)).id, 1);
  expect(text.attachments).toMatchObject([{ kind: "refused", pictureId: null }]);
});

test.for(STORES)("a sticker is described once for each friend, on %s", async (store, context) => {
  const world = await start(context, { store });
  const sticker = async (colour, description) =>
    world.text("", { attachments: [{ bytes: await square(colour, "webp"), sentAs: "sticker", description }] });
  for (const colour of ["red", "blue", "red"]) await sticker(colour, "🐸");
  expect(world.calls("vision")).toHaveLength(2);
  await sticker("red", "😭");
  const seen = ["🐸 All red.", "🐸 All blue.", "🐸 All red.", "😭 All red."];
  expect(world.read()).toEqual(seen.map((words) => `[They sent a sticker: ${words}]`));
});

test("with no vision model a sticker is its emoji, and is not downloaded", async (context) => {
  const world = await start(context, { env: { VISION_MODEL: "off" } });
  const url = world.twilio.host({ bytes: await square("red", "webp") });
  await world.text("", { attachments: [{ url, sentAs: "sticker", description: "🐸" }] });
  expect([world.read(), world.twilio.mediaRequests]).toEqual([["[They sent a sticker: 🐸]"], []]);
});
