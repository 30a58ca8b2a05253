import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import sharp from "sharp";
import { expect, test } from "vitest";
import { sniff } from "../../src/media/attachments.js";
import { drawPicture, shrinkPicture, UnreadablePicture } from "../../src/media/pictures.js";
import { needSample } from "../support/needs.js";

const SVG = Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="300" height="200"/>');
const plain = (width, height, background = "red") => sharp({ create: { width, height, channels: 4, background } });
const sample = (context, name) => readFileSync(needSample(context, "samples", "media", name));

/** Checks what holds for every result, and gives its size. */
async function sizeOf(jpeg) {
  const { format, exif, xmp, icc, orientation, width, height } = await sharp(jpeg).metadata();
  expect([format, exif, xmp, icc, orientation]).toEqual(["jpeg", undefined, undefined, undefined, undefined]);
  expect(jpeg.length).toBeLessThan(600_000);
  return [width, height];
}

async function refusalOf(bytes) {
  const error = await shrinkPicture(bytes).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UnreadablePicture);
  return error.message;
}

test.for(["jpeg", "png", "webp", "gif"])("a %s is shrunk, and never enlarged", async (format) => {
  expect(await sizeOf(await shrinkPicture(await plain(2560, 640).toFormat(format).toBuffer()))).toEqual([1280, 320]);
  expect(await sizeOf(await shrinkPicture(await plain(30, 20).toFormat(format).toBuffer()))).toEqual([30, 20]);
});

test.for(["b-w", "cmyk", "rgb16"])("colour space %s is read", async (space) => {
  const picture = plain(30, 20, "white")
    .toColourspace(space)
    .toFormat(space === "cmyk" ? "jpeg" : "png");
  const jpeg = await shrinkPicture(await picture.toBuffer());
  expect((await sharp(jpeg).raw().toBuffer())[0]).toBeGreaterThan(245);
});

test("a sideways photo is turned upright and loses its metadata", async () => {
  const photo = plain(200, 100)
    .withMetadata({ orientation: 6 })
    .withExifMerge({ IFD0: { Artist: "a name" } });
  expect(await sizeOf(await shrinkPicture(await photo.jpeg().toBuffer()))).toEqual([100, 200]);
});

test("transparency becomes white, in a friend's picture and in our drawings", async () => {
  const clear = await plain(300, 200, "#0000").png().toBuffer();
  for (const jpeg of [await shrinkPicture(clear), await drawPicture(SVG)]) {
    expect(await sizeOf(jpeg)).toEqual([300, 200]);
    expect([...(await sharp(jpeg).raw().toBuffer()).subarray(0, 3)]).toEqual([255, 255, 255]);
  }
});

test.for([1, 3])("pure noise in %i channels still fits an MMS", async (channels) => {
  const pixels = randomBytes(1280 * 1280 * channels).map((value) => (value > 127 ? 255 : 0));
  const noise = await sharp(pixels, { raw: { width: 1280, height: 1280, channels } })
    .png({ compressionLevel: 0 })
    .toBuffer();
  expect(await sizeOf(await shrinkPicture(noise))).toEqual([1280, 1280]);
});

test("other formats, damage and too many pixels are refused in plain words", async () => {
  for (const bytes of [SVG, await plain(9, 9).tiff().toBuffer(), Buffer.alloc(0)]) {
    expect(await refusalOf(bytes)).toBe("not a supported kind of picture");
  }
  const jpeg = await plain(900, 900).jpeg().toBuffer();
  expect(await refusalOf(jpeg.subarray(0, jpeg.length / 2))).toBe("damaged");
  expect(await refusalOf(Buffer.from("\0\0\0\x18ftypheic\0\0\0\0mif1heic and no more"))).toBe("damaged");
  // Only the frame header says 8001 × 8001, so this answer cannot have come from decoding.
  const frame = jpeg.indexOf(Buffer.from([0xff, 0xc0]));
  for (const offset of [5, 7]) jpeg.writeUInt16BE(8001, frame + offset);
  expect(await refusalOf(jpeg)).toBe("too many pixels");
});

test.for([
  ["exif_rotated_6.jpg", [1280, 853]],
  ["exif_gps.jpg", [640, 480]],
  ["animated.gif", [80, 80]],
  ["cat.webp", [200, 133]],
  ["arrow.heic", [960, 1280]],
])("the real %s", async ([name, size], context) => {
  const bytes = sample(context, name);
  expect(await sniff(bytes)).toBe("picture");
  expect(await sizeOf(await shrinkPicture(bytes))).toEqual(size);
});

test("a HEIC that claims too many pixels is refused from its header", async (context) => {
  const heic = sample(context, "arrow.heic");
  for (let at = heic.indexOf("ispe"); at >= 0; at = heic.indexOf("ispe", at + 1)) {
    if (heic.readUInt32BE(at + 8) === 4032) for (const offset of [8, 12]) heic.writeUInt32BE(9000, at + offset);
  }
  expect(await refusalOf(heic)).toBe("too many pixels");
});

test("HEIC is decoded off the event loop, by a thread that then ends", async (context) => {
  const script = `
    const { shrinkPicture } = await import(${JSON.stringify(new URL("../../dist/src/media/pictures.js", import.meta.url))});
    let threads = 0;
    process.on("worker", (worker) => { threads++; worker.on("exit", () => threads--); });
    const before = performance.eventLoopUtilization();
    await shrinkPicture((await import("node:fs")).readFileSync(process.argv[1]));
    console.log(JSON.stringify({ threads, busy: performance.eventLoopUtilization(before).utilization }));`;
  const args = ["--input-type=module", "-e", script, needSample(context, "samples", "media", "arrow.heic")];
  const { threads, busy } = JSON.parse((await promisify(execFile)(process.execPath, args)).stdout);
  expect(threads).toBe(0);
  expect(busy).toBeLessThan(0.7);
});
