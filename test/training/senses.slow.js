// The real SmolVLM and Whisper, exported from their safetensors, on real pictures and spoken audio.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { SPEECH } from "../../src/models/local/speech.js";
import { VISION } from "../../src/models/local/vision.js";
import { SAM, startApps } from "../apps/apps.js";
import { startHub } from "../fakes/hub.js";
import { runCommand } from "../support/command.js";
import { needSample } from "../support/needs.js";
import { lastSaid } from "../support/setup.js";
import { MACHINE_SETTINGS } from "./machine.js";
import { python } from "./python.js";

const folder = mkdtempSync(join(tmpdir(), "understudy-senses-"));
const env = { MODEL_DIR: join(folder, "models") };

beforeAll(async () => {
  await python("export_whisper.py", join(folder, "speech"));
  await python("export_smolvlm.py", join(folder, "vision"));
});
afterAll(() => rmSync(folder, { recursive: true }));

function opusOf(words) {
  const args = ["-loglevel", "error", "-i", "-", "-ac", "1", "-c:a", "libopus", "-b:a", "24k", "-f", "ogg", "-"];
  return execFileSync("ffmpeg", args, {
    input: execFileSync("espeak-ng", ["-v", "en-us", "-s", "150", "--stdout", words], { maxBuffer: 2 ** 26 }),
  });
}

test.for([
  ["speech", SPEECH],
  ["vision", VISION],
])("`download %s` fetches all that it needs, and tries it", async ([role, kind], context) => {
  const names = readdirSync(join(folder, role), { recursive: true }).filter((name) =>
    statSync(join(folder, role, name)).isFile(),
  );
  const files = names.map((name) => [
    `${kind.default.address.repository}/${name}`,
    readFileSync(join(folder, role, name)),
  ]);
  const hub = await startHub(context, Object.fromEntries(files));
  const npm = Object.entries(process.env).filter(([name]) => /^npm_config_(registry|userconfig|cafile)$/i.test(name));
  const settings = { ...MACHINE_SETTINGS, ...Object.fromEntries(npm), ...env, HF_ENDPOINT: hub.url };
  const { code, stdout, stderr } = await runCommand(["download", role], { cwd: folder, env: settings });
  expect(code, stderr).toBe(0);
  expect(stdout).toContain("runs on this machine, at no price");
});

test("with no key and no ffmpeg, a friend's photo is seen and their voice notes are heard", async (context) => {
  const cat = readFileSync(needSample(context, "samples", "media", "cat.webp"));
  const app = await startApps(context, {
    env: { ...env, FFMPEG_PATH: "no-such-program", OPENAI_API_KEY: "", OPENAI_BASE_URL: "", JOB_LEASE_MS: "60000" },
    before({ env, openai }) {
      Object.assign(env, { PERSONA_BASE_URL: openai.env.OPENAI_BASE_URL, PERSONA_API_KEY: openai.env.OPENAI_API_KEY });
    },
  });
  async function told(content) {
    const before = app.calls("chat").length;
    app.write(SAM, content);
    await app.until(() => app.calls("chat").length > before, 300_000);
    return lastSaid(app.calls("chat")[before]);
  }
  const voice = (words) => ({ voice: { ...app.telegram.file(opusOf(words)), duration: 1, mime_type: "audio/ogg" } });

  expect(await told({ photo: app.telegram.photo(cat) })).toMatch(/They sent a photo: .*\b(cat|kitten)\b/);
  expect(await told(voice("I am running about twenty minutes late because the train broke down."))).toMatch(
    /minutes late because the train/i,
  );
  const long = `First we went to the market. ${"Then we walked along the river for a while, and talked about the weather. ".repeat(7)}At last we had dinner.`;
  expect(await told(voice(long))).toMatch(/market.*at last/is);
  expect(await told(voice(" "))).toContain("voice note that you cannot play");
  expect(app.calls("vision")).toEqual([]);
});
