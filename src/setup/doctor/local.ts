// The checks of what runs on the owner's side.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { SECOND } from "../../clock.js";
import { Encoder } from "../../models/encoder/encoder.js";
import { readyFiles } from "../../models/encoder/files.js";
import { openPersona } from "../../voice/persona.js";
import { type Finding, localUrl, whoAnswers } from "../identity.js";
import { withStore } from "../resources.js";
import { type Check, fail, type Outcome, ok, skip, warn } from "./check.js";

export const persona: Check = {
  name: "Persona",
  reads: /^(DATA|PERSONA)_DIR$/,
  suspect: "PERSONA_DIR",
  async run({ personaDir }) {
    const warnings: string[] = [];
    const { isSample, profile, voice } = openPersona(personaDir, {
      warn: (words: unknown) => warnings.push(String(words)),
    });
    voice?.close();
    if (isSample) return warn(`Speaking as the sample, ${profile.name}. Make your own with \`npx understudy init\`.`);
    if (warnings[0]) return warn(warnings[0]);
    return ok(`${profile.name}, ${voice ? "with" : "without"} imported messages.`);
  },
};

export const encoder: Check = {
  name: "Encoder",
  reads: /^(ENCODER|HF|MODEL|XDG)_/,
  suspect: "ENCODER_MODEL",
  extraMs: () => 60 * SECOND,
  async run(settings) {
    const { hub, encoder: source } = settings;
    if (!source) return warn("Off, so the safety and privacy checks go by English phrases alone.");
    if ("repository" in source && !readyFiles(hub, source))
      return warn("Not downloaded yet. `npx understudy download encoder` fetches it, as does going live.");
    const encoder = new Encoder(settings);
    await encoder.open();
    encoder.close();
    return ok("It loads, and fits the classifiers.");
  },
};

export const store: Check = {
  name: "Store",
  reads: /^(DATA_DIR|DATABASE_URL)$/,
  suspect: "DATABASE_URL or DATA_DIR",
  async run(settings) {
    await withStore(settings, (opened) => opened.ping());
    return ok(settings.databaseUrl ? "PostgreSQL answers." : `SQLite, in ${settings.dataDir}.`);
  },
};

export const queue: Check = {
  name: "Queue",
  reads: /^REDIS_URL$/,
  suspect: "REDIS_URL",
  async run({ redisUrl }) {
    if (!redisUrl) return ok("In the process, as REDIS_URL is not set.");
    const redis = await (await import("../../delivery/queue/bullmq.js")).bullQueue(redisUrl, () => {});
    await redis.ping().finally(() => redis.close());
    return ok("Redis answers.");
  },
};

export const ffmpeg: Check = {
  name: "ffmpeg",
  reads: /^FFMPEG_PATH$/,
  suspect: "FFMPEG_PATH, or the ffmpeg on the PATH",
  run: (settings) =>
    promisify(execFile)(settings.ffmpeg, ["-version"], { timeout: 15 * SECOND, killSignal: "SIGKILL" }).then(
      ({ stdout }) => ok(`Version ${/version (\S+)/.exec(stdout)?.[1] ?? "unknown"}.`),
      () =>
        warn(
          "ffmpeg does not run, so most voice notes sent by MMS cannot be heard, and only Telegram's videos seen. Install it, or set FFMPEG_PATH.",
        ),
    ),
};

export const publicUrl: Check = {
  name: "Public URL",
  reads: /^(PUBLIC_URL|HOST|PORT|CONSOLE_PORT|DATA_DIR|DATABASE_URL)$/,
  suspect: "PUBLIC_URL and the store",
  async run(settings) {
    const { publicUrl: url } = settings;
    if (!url) return skip("PUBLIC_URL is not set. Guest links and Twilio need it.");
    const asking = withStore(settings, async ({ keyValues }) => {
      const outside = await whoAnswers(url, keyValues);
      if (outside.found === "us") return ok(`${url} reaches this installation.`);
      return explain(url, outside, localUrl(settings), await whoAnswers(localUrl(settings), keyValues));
    });
    return asking.catch(() => skip("Not checked until the store works."));
  },
};

function explain(url: string, outside: Finding, local: string, inside: Finding): Outcome {
  const seen =
    outside.found === "nothing"
      ? `cannot be reached (${outside.why})`
      : outside.found === "something-else"
        ? `is answered by something else (HTTP ${outside.status})`
        : "is answered by another Understudy, with a different database";
  const fix = {
    us: `The service is running at ${local}: point the tunnel there, or correct PUBLIC_URL.`,
    nothing: `The service is not running at ${local}. Start it with \`npm start\`.`,
    "something-else": `The service is not running: another program has ${local}. Change PORT, then start it with \`npm start\`.`,
    "another-understudy": `The one at ${local} has a different DATA_DIR or DATABASE_URL. Restart it from this folder.`,
  }[inside.found];
  return fail(`PUBLIC_URL (${url}) ${seen}. ${fix}`);
}
