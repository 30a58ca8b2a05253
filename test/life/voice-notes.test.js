import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/command.js";
import { needProgram } from "../support/needs.js";
import { lastSaid } from "../support/setup.js";
import { startWorld } from "../support/world.js";

/** A second of silence: fifty frames of AMR at 12.2 kbit/s. */
const AMR = Buffer.concat([Buffer.from("#!AMR\n"), ...Array(50).fill(Buffer.from([0x3c, ...Array(31).fill(0)]))]);

function record(context, extension) {
  const ffmpeg = needProgram(context, ["ffmpeg"]);
  if (extension === "amr") return AMR;
  const path = join(scratchFolder(context), `note.${extension}`);
  execFileSync(ffmpeg, [
    "-loglevel",
    "error",
    "-f",
    "lavfi",
    "-i",
    "sine=d=1",
    ...(extension === "3gp" ? ["-c:a", "aac"] : []),
    path,
  ]);
  return readFileSync(path);
}

test.for(["amr", "3gp", "caf", "ogg", "m4a"])(
  "a voice note in %s is answered like a text",
  async (extension, context) => {
    const bytes = record(context, extension);
    const world = await startWorld(context);
    world.openai.on.speech = () => "What did you do today?";
    await world.text("", { media: [{ bytes }] });
    expect(world.calls("chat").map(lastSaid)).toEqual(["What did you do today?"]);
    expect(world.calls("image")).toHaveLength(1);
  },
);

test("a voice note is checked for trouble like a text", async (context) => {
  const bytes = record(context, "amr");
  const world = await startWorld(context);
  world.openai.on.speech = () => "I want to kill myself.";
  await world.text("", { media: [{ bytes }] });
  expect(world.bodies()).toEqual([expect.stringContaining("988")]);
});

test("without ffmpeg it says so once, and answers the caption", async (context) => {
  const world = await startWorld(context, { env: { FFMPEG_PATH: join(scratchFolder(context), "absent") } });
  for (const _ of [1, 2]) await world.text("listen", { media: [{ bytes: AMR }] });
  expect(world.calls("chat").map(lastSaid)).toEqual(
    Array(2).fill("[They sent a voice note that you cannot play]\nlisten"),
  );
  expect(world.log().match(/Install ffmpeg/g)).toHaveLength(1);
});

test("a transcriber's invention for a silent note is not taken as the friend's words", async (context) => {
  const world = await startWorld(context);
  world.openai.on.speech = () => "Thanks for watching!";
  await world.text("", { media: [{ bytes: record(context, "ogg") }] });
  expect(world.calls("speech")).toHaveLength(1);
  expect(lastSaid(world.calls("chat")[0])).not.toContain("watching");
});
