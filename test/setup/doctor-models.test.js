import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCheck } from "../../src/setup/doctor/check.js";
import { ffmpeg } from "../../src/setup/doctor/local.js";
import { modelCheck } from "../../src/setup/doctor/models.js";
import { listen, sendJson } from "../fakes/http.js";
import { scratchFolder } from "../support/command.js";

test("reads a model list that is a bare array, as Together's is", async (context) => {
  const server = await listen((_, response) => sendJson(response, 200, [{ id: "me/tuned", organization: "me" }]));
  context.onTestFinished(server.close);
  const check = (PERSONA_MODEL) =>
    runCheck(modelCheck("persona", { now: 0 }), { PERSONA_BASE_URL: server.url, PERSONA_MODEL });
  expect(await check("me/tuned")).toMatchObject({ level: "ok" });
  expect((await check("me/typo")).words).toMatch(/does not list me\/typo/);
});

test("tries the ffmpeg that voice notes will go through", async (context) => {
  const FFMPEG_PATH = join(scratchFolder(context), "own-ffmpeg");
  expect(await runCheck(ffmpeg, { FFMPEG_PATH })).toEqual({
    level: "warn",
    words: expect.stringContaining("FFMPEG_PATH"),
  });
  writeFileSync(FFMPEG_PATH, "#!/bin/sh\necho ffmpeg version 0.0-own\n", { mode: 0o755 });
  expect(await runCheck(ffmpeg, { FFMPEG_PATH })).toEqual({ level: "ok", words: "Version 0.0-own." });
});
