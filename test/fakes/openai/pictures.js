import { randomInt } from "node:crypto";
import sharp from "sharp";

/** The picture's header, or undefined unless it is a still picture in one of these formats. */
export async function stillPicture(bytes, formats) {
  const header = await Promise.resolve()
    .then(() => sharp(bytes).metadata())
    .catch(() => undefined);
  return header && formats.includes(header.format) && (header.pages ?? 1) === 1 ? header : undefined;
}

/** A picture counts a token for each patch of 32 × 32 pixels. */
export async function patches(bytes) {
  const { width, height } = await sharp(bytes).metadata();
  return Math.ceil(width / 32) * Math.ceil(height / 32);
}

/** Soft blots of colour, different each time. */
export function paint(width, height, format) {
  const blots = Buffer.from(Array.from({ length: 4 * 6 * 3 }, () => randomInt(256)));
  return sharp(blots, { raw: { width: 4, height: 6, channels: 3 } })
    .resize(width, height, { fit: "fill" })
    .toFormat(format)
    .toBuffer();
}
