import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { scratchFolder } from "./command.js";
import { needProgram } from "./needs.js";
import { shownPicture } from "./pictures.js";

/** Two seconds of red with a tone, whose first frame is black. */
export function film(context, ext = "mp4") {
  const path = join(scratchFolder(context), `film.${ext}`);
  const inputs = "-f lavfi -i color=red:size=64x64:rate=10:duration=2 -f lavfi -i sine=duration=2 -vf fade=in:0:1";
  execFileSync(needProgram(context, ["ffmpeg"]), ["-loglevel", "error", ...inputs.split(" "), path]);
  return readFileSync(path);
}

export function square(background, format = "jpeg") {
  return sharp({ create: { width: 64, height: 64, channels: 3, background } })
    .toFormat(format)
    .toBuffer();
}

/** Black, then red, then blue. */
export async function animation(format = "gif") {
  const frames = await Promise.all(["black", "red", "blue"].map((colour) => square(colour, "png")));
  return sharp(frames, { join: { animated: true } })
    .toFormat(format)
    .toBuffer();
}

/** A vision model that can tell only colours. */
export async function nameColour(body) {
  const { r, g, b } = (await sharp(shownPicture(body)).stats()).dominant;
  return `All ${r > 128 ? "red" : g > 100 ? "green" : b > 128 ? "blue" : "black"}.`;
}
