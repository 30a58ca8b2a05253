import { loadSharp, toJpegUnderLimit } from "./pictures.js";

const [WIDTH, HEIGHT] = [1080, 1920];
/** Instagram's own controls cover the top and the bottom. */
const CAPTION_ENDS_AT = 1560;
const MARGIN = 90;

/** One of our own JPEGs at 9:16. A story shows no caption of its own, and a download no label, so both are drawn on. */
export async function drawStory(jpeg: Buffer, caption: string): Promise<Buffer> {
  const sharp = await loadSharp();
  async function label(words: string, size: number) {
    const escaped = words.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
    const text = {
      text: `<span foreground="white">${escaped}</span>`,
      font: `sans bold ${size}`,
      width: WIDTH - 3 * MARGIN,
    };
    const letters = await sharp({ text: { ...text, align: "centre", wrap: "word-char", rgba: true } })
      .png()
      .toBuffer({ resolveWithObject: true });
    const [width, height] = [letters.info.width + size, letters.info.height + size];
    const plate = `<svg width="${width}" height="${height}"><rect width="100%" height="100%" rx="${size / 3}" fill-opacity="0.62"/></svg>`;
    const input = await sharp(Buffer.from(plate))
      .composite([{ input: letters.data }])
      .png()
      .toBuffer();
    return { input, height, left: Math.max(0, Math.round((WIDTH - width) / 2)) };
  }
  const mark = await label("Made with AI", 30);
  const words = caption ? await label(caption, 54) : undefined;
  const picture = sharp(jpeg)
    .resize(WIDTH, HEIGHT)
    .composite([
      { input: mark.input, left: mark.left, top: CAPTION_ENDS_AT + 24 },
      ...(words ? [{ input: words.input, left: words.left, top: CAPTION_ENDS_AT - words.height }] : []),
    ]);
  return toJpegUnderLimit(picture);
}
