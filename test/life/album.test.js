import { copyFileSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { needSample } from "../support/needs.js";
import { phonePhoto, shownPicture } from "../support/pictures.js";
import { ANA, BEN, lastSaid, ROBIN } from "../support/setup.js";
import { answerUtility, diaryOf, lastSystem } from "../support/utility.js";
import { startWorld } from "../support/world.js";

const TODAY = "what did you do today?";
/** The fake vision model tells them apart by height. */
const CAPTIONS = { 100: "Peaches on a market stall.", 200: "A tandem bicycle beside the river." };

async function withAlbum(context, persona = ROBIN) {
  const world = await startWorld(context, { persona });
  const folder = join(world.personaDir, "photos");
  mkdirSync(folder);
  writeFileSync(join(folder, "market.JPG"), await phonePhoto({ width: 100, height: 50 }));
  writeFileSync(join(folder, "river.jpeg"), await phonePhoto({ width: 200, height: 50 }));
  writeFileSync(join(folder, "broken.png"), "not a picture");
  world.openai.on.vision = async (body) => CAPTIONS[(await sharp(shownPicture(body)).metadata()).height];
  world.openai.on.chat = (body) => (lastSaid(body).startsWith("[") ? "behold" : "rode the tandem along the river");
  const references = (call) =>
    Promise.all(world.calls("image")[call].image.map(({ bytes }) => sharp(bytes).metadata()));
  return { ...world, folder, references };
}

test("any photos serve as references at first, then those that fit, always without metadata", async (context) => {
  const world = await withAlbum(context);
  await world.text(TODAY);
  await world.text(TODAY);
  world.openai.on.chat = () => "alphabetised the spanners";
  await world.text(TODAY);

  const [before, fitting, unfitting] = await Promise.all([0, 1, 2].map(world.references));
  expect([before.length, fitting.map(({ height }) => height), unfitting.length]).toEqual([2, [200], 2]);
  for (const { exif, xmp } of [...before, ...fitting]) expect([exif, xmp]).toEqual([undefined, undefined]);
  expect(world.calls("image")[0].prompt).toContain("No recognisable faces");
  expect(world.log()).toContain("photos/broken.png cannot be read");
});

test("each photo is captioned once, even when it is renamed", async (context) => {
  const world = await withAlbum(context);
  await world.text(TODAY);
  renameSync(join(world.folder, "river.jpeg"), join(world.folder, "renamed.jpg"));
  await world.text(TODAY);
  await world.text(TODAY);
  expect(world.calls("vision")).toHaveLength(2);
  expect((await world.references(2)).map(({ height }) => height)).toEqual([200]);
});

test("an iPhone's HEIC and a photo with a place in it go to the image model as bare JPEGs", async (context) => {
  const world = await startWorld(context);
  mkdirSync(join(world.personaDir, "photos"));
  for (const name of ["arrow.heic", "exif_gps.jpg"]) {
    copyFileSync(needSample(context, "samples", "media", name), join(world.personaDir, "photos", name));
  }
  await world.text(TODAY);
  const references = await Promise.all(world.calls("image")[0].image.map(({ bytes }) => sharp(bytes).metadata()));
  expect(references.map(({ format, exif }) => [format, exif])).toEqual([
    ["jpeg", undefined],
    ["jpeg", undefined],
  ]);
});

test("with real_photos, a photo that fits is sent itself, once a friend, with a caption in the persona's voice", async (context) => {
  const world = await withAlbum(context, { ...ROBIN, real_photos: "yes" });
  await world.store.jobs.schedule("captions", "all", world.now());
  await world.pass(0);
  for (const from of [ANA, BEN]) await world.text(TODAY, { from });
  expect(world.calls("image")).toEqual([]);
  expect(lastSystem(world)).toContain("your photo of this: A tandem bicycle");
  expect(world.replies(BEN)[1]).toMatchObject({ body: "behold", mediaUrls: [expect.any(String)] });
  const { pictureId } = (await world.store.outbox.latest(1, 1))[0];
  expect(await sharp(await world.store.pictures.jpeg(pictureId)).metadata()).not.toHaveProperty("exif");

  await world.text(TODAY);
  expect(world.calls("image")).toHaveLength(1);
});

test("photo_faces lets faces into diary pictures only", async (context) => {
  const world = await startWorld(context, { persona: { ...ROBIN, photo_faces: "Yes" } });
  answerUtility(world, { diary: () => diaryOf({ "09:00": "queued for bread" }) });
  for (const _ of [1, 2]) await world.text(TODAY);
  expect(world.calls("image").map(({ prompt }) => prompt.includes("No recognisable faces"))).toEqual([false, true]);
});
