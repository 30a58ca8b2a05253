import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { sniff } from "../../src/media/attachments.js";
import { prepareAudio } from "../../src/media/audio.js";
import { soundOf } from "../../src/media/video.js";
import { connect } from "../models/setup.js";
import { film } from "../support/clips.js";
import { scratchFolder } from "../support/command.js";
import { needProgram, needSample } from "../support/needs.js";
import { record, silentAmr, silentWav } from "./recordings.js";

const withoutFfmpeg = (context, bytes) => prepareAudio(bytes, join(scratchFolder(context), "no-ffmpeg"));

test.for([
  ["ogg", "-c:a libopus", "ogg"],
  ["m4a", "", "m4a"],
  ["mp4", "", "m4a"],
  ["mp4", "-movflags frag_keyframe+empty_moov", "m4a"],
  ["mp3", "", "mp3"],
  ["wav", "", "wav"],
  ["flac", "", "flac"],
  ["webm", "", "webm"],
])("%s %s goes as it is, with or without ffmpeg", async ([ext, args, uploadedAs], context) => {
  const bytes = record(context, ext, args);
  const { model } = await connect(context, "speech");
  expect(await sniff(bytes)).toBe("audio");
  for (const request of [await prepareAudio(bytes), await withoutFfmpeg(context, bytes)]) {
    expect([request.audio === bytes, request.format?.ext, request.seconds]).toEqual([true, uploadedAs, 3]);
    expect((await model.run(request)).cost).toBeLessThanOrEqual(model.maxCost(request));
  }
});

test.for([
  ["AMR", () => silentAmr(3)],
  ["3GP", (context) => record(context, "3gp", "-c:a aac")],
  ["CAF", (context) => record(context, "caf", "-c:a alac")],
])("%s is converted, and needs ffmpeg", async ([, make], context) => {
  const bytes = make(context);
  expect([await sniff(bytes), await withoutFfmpeg(context, bytes)]).toEqual(["audio", "needs-ffmpeg"]);
  const request = await prepareAudio(bytes, needProgram(context, ["ffmpeg"]));
  expect([request.format.ext, request.seconds]).toEqual(["wav", 3]);
  const { model } = await connect(context, "speech");
  expect((await model.run(request)).text).toMatch(/tomorrow/);
});

test("a real AMR clip is converted", async (context) => {
  const bytes = readFileSync(needSample(context, "samples", "media", "clip.amr"));
  expect((await prepareAudio(bytes, needProgram(context, ["ffmpeg"]))).seconds).toBe(1);
});

test.for([
  ["mp4", "-c:v mpeg4"],
  ["3gp", "-c:v h263 -c:a aac"],
  ["webm", ""],
])("a film in %s is not a voice note", async ([ext, args], context) => {
  const bytes = record(context, ext, `-f lavfi -i color=size=176x144:duration=1:rate=5 ${args}`);
  expect([await sniff(bytes), await prepareAudio(bytes)]).toEqual(["video", "not-audio"]);
});

test.for([
  ["a WebM that states no length", (context) => record(context, "webm", "-live 1"), 3],
  ["three MP3s end to end", (context) => Buffer.concat(Array(3).fill(record(context, "mp3"))), 8],
  ["a WAV whose recorder was cut off", () => silentWav(9, 0), 9],
])("%s is not underestimated", async ([, make, seconds], context) => {
  const bytes = make(context);
  expect((await withoutFfmpeg(context, bytes)).seconds).toBeGreaterThanOrEqual(seconds);
  expect((await prepareAudio(bytes)).seconds).toBeGreaterThanOrEqual(seconds);
});

test("five minutes is the limit", async (context) => {
  expect(await withoutFfmpeg(context, silentWav(301))).toBe("too-long");
  const ffmpeg = needProgram(context, ["ffmpeg"]);
  expect((await prepareAudio(silentWav(300), ffmpeg)).seconds).toBe(300);
  expect(await prepareAudio(silentAmr(3600), ffmpeg)).toBe("too-long");
});

test("empty and damaged files are not audio, and leave nothing behind", async (context) => {
  const ffmpeg = needProgram(context, ["ffmpeg"]);
  const folder = scratchFolder(context);
  vi.stubEnv("TMPDIR", folder);
  context.onTestFinished(() => vi.unstubAllEnvs());
  for (const text of ["", "hello", "#!AMR\n", "caff\0\x01 and no more"]) {
    expect(await prepareAudio(Buffer.from(text), ffmpeg)).toBe("not-audio");
  }
  await prepareAudio(silentAmr(1), ffmpeg);
  expect(readdirSync(folder)).toEqual([]);
});

test("aborting kills ffmpeg, leaves nothing behind, and is not mistaken for a bad file", async (context) => {
  const folder = scratchFolder(context);
  const [ffmpeg, pidFile, temporary] = ["ffmpeg", "pid", "tmp"].map((name) => join(folder, name));
  // It hangs, and ignores SIGTERM.
  const script = `#!/bin/sh\ntrap '' TERM\necho $$ > "${pidFile}.new"\nmv "${pidFile}.new" "${pidFile}"\nexec sleep 60\n`;
  writeFileSync(ffmpeg, script, { mode: 0o755 });
  mkdirSync(temporary);
  vi.stubEnv("TMPDIR", temporary);
  context.onTestFinished(() => vi.unstubAllEnvs());

  await expect(prepareAudio(silentAmr(1), ffmpeg, AbortSignal.abort(new Error("early")))).rejects.toThrow("early");
  expect(existsSync(pidFile)).toBe(false);

  const job = new AbortController();
  const preparing = prepareAudio(silentAmr(1), ffmpeg, job.signal);
  await vi.waitUntil(() => existsSync(pidFile), 10_000);
  const abortedAt = Date.now();
  job.abort(new Error("stopped"));
  await expect(preparing).rejects.toThrow("stopped");
  expect(Date.now() - abortedAt, "well before ffmpeg's own deadline").toBeLessThan(20_000);
  expect(() => process.kill(Number(readFileSync(pidFile, "utf8")), 0)).toThrow("ESRCH");
  expect(readdirSync(temporary)).toEqual([]);
});

test.for([
  ["BEGIN:VCARD\r\nVERSION:3.0\r\nEND:VCARD", "contact"],
  ["%PDF-1.7\n", "file"],
  ["GIF89a......", "picture"],
  ["<svg/>", "file"],
  ["", "file"],
])("%j is sniffed as %s", async ([text, kind]) => {
  expect(await sniff(Buffer.from(text))).toBe(kind);
});

test("with no ffmpeg, a video's sound is whole and none of its frames is left in it", async (context) => {
  const [video, folder] = [film(context), scratchFolder(context)];
  function stream(bytes, which) {
    writeFileSync(join(folder, "in"), bytes);
    const args = ["-loglevel", "error", "-i", join(folder, "in"), "-map", which, "-c", "copy", "-f", "data", "-"];
    return execFileSync(needProgram(context, ["ffmpeg"]), args);
  }
  const { audio } = await withoutFfmpeg(context, await soundOf(video, join(folder, "no-ffmpeg")));
  expect(stream(audio, "0:a").equals(stream(video, "0:a"))).toBe(true);
  const frames = stream(video, "0:v");
  const pieces = Array.from({ length: frames.length / 8 }, (_, at) => frames.subarray(8 * at, 8 * at + 8));
  const kept = (bytes) => pieces.filter((piece) => new Set(piece).size > 4 && bytes.includes(piece)).length;
  expect([kept(video) > 50, kept(audio)]).toEqual([true, 0]);
});
