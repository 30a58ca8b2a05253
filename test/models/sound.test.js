import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { prepareAudio } from "../../src/media/audio.js";
import { SAMPLE_RATE, samplesOf, spokenPieces } from "../../src/models/local/sound.js";
import { needProgram } from "../support/needs.js";

/** A tone that comes and goes three times a second, as syllables do. */
const SYLLABLES = "aevalsrc=0.3*sin(2*PI*220*t)*gt(sin(2*PI*3*t)\\,0)";

function recording(context, source, seconds, ...options) {
  const args = ["-loglevel", "error", "-f", "lavfi", "-i", source, "-t", String(seconds), ...options, "-"];
  return execFileSync(needProgram(context, ["ffmpeg"]), args);
}
const OPUS = ["-c:a", "libopus", "-f", "ogg"];
const heard = async (bytes, ffmpeg) => samplesOf((await prepareAudio(bytes, ffmpeg, undefined, true)).audio);

test.for([
  ["mono", ["-ac", "1", "-b:a", "24k"]],
  ["stereo, in packets that span segments", ["-ac", "2", "-b:a", "256k"]],
  ["long frames", ["-ac", "1", "-frame_duration", "60"]],
])("Opus needs no ffmpeg: %s", async ([, options], context) => {
  const samples = await heard(recording(context, SYLLABLES, 3, ...options, ...OPUS), "no-such-program");
  expect(samples.length / SAMPLE_RATE).toBeCloseTo(3, 0.7);
  expect(samples.reduce((most, one) => Math.max(most, one))).toBeCloseTo(0.27, 0.7);
  expect(spokenPieces(samples)).toHaveLength(1);
});

test("Opus that is cut off gives what there is", async (context) => {
  const bytes = recording(context, SYLLABLES, 6, ...OPUS);
  expect((await samplesOf(bytes.subarray(0, bytes.length / 2))).length / SAMPLE_RATE).toBeGreaterThan(2);
});

test("another format is converted by ffmpeg, and says so without it", async (context) => {
  const bytes = recording(context, SYLLABLES, 2, "-ar", "44100", "-ac", "2", "-f", "mp3");
  expect((await heard(bytes, "ffmpeg")).length / SAMPLE_RATE).toBeCloseTo(2, 0.7);
  expect(await prepareAudio(bytes, "no-such-program", undefined, true)).toBe("needs-ffmpeg");
});

test.for(["anullsrc", "anoisesrc=a=0.2:seed=1", "sine=frequency=50"])("%s holds no speech", async (source, context) => {
  expect(spokenPieces(await heard(recording(context, source, 5, ...OPUS)))).toEqual([]);
});

test("a long note is cut in its pauses into pieces of under 30 seconds, and nothing is lost", () => {
  const samples = Float32Array.from({ length: 70 * SAMPLE_RATE }, (_, at) => {
    const seconds = at / SAMPLE_RATE;
    return seconds % 1 < 0.8 ? 0.3 * Math.sin(2 * Math.PI * 220 * seconds) : 0;
  });
  const pieces = spokenPieces(samples);
  expect(pieces.map(({ length }) => length < 30 * SAMPLE_RATE)).toEqual([true, true, true]);
  expect(pieces.reduce((sum, { length }) => sum + length, 0)).toBe(samples.length);
  for (const piece of pieces.slice(1)) expect(piece.subarray(0, 100).every((sample) => sample === 0)).toBe(true);
});
