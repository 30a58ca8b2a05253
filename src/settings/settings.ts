import { join, resolve } from "node:path";
import { UserError } from "../errors.js";
import { PERSONA_STYLES } from "../models/ports.js";
import { readEncoder } from "./encoder.js";
import { parseEnvFile, readEnvFile } from "./env-file.js";
import type { SettingValues } from "./fields.js";
import {
  hourOrOff,
  hoursOfTheDay,
  isLoopback,
  names,
  oneOf,
  onOrOff,
  SettingsReader,
  text,
  url,
  webUrl,
  wholeNumber,
} from "./fields.js";
import { readInstagram } from "./instagram.js";
import { readPhoneSettings } from "./phone.js";
import { readRoles } from "./roles.js";
import { mergeSettings } from "./shell-key.js";
import { readTelegram } from "./telegram.js";
import { readWeb } from "./web.js";

/** Everything that docs/settings.md lists, checked. Money is in millionths of a dollar. */
export type Settings = ReturnType<typeof readSettings>;

/** The settings of this process: the environment first, then `.env` in the working folder. */
export function settingsFromEnvironment(): SettingValues {
  return mergeSettings(parseEnvFile(readEnvFile(), process.env), process.env);
}

export function loadSettings(): Settings {
  return readSettings(settingsFromEnvironment());
}

/** `givenRoles` are those that a program fills with its own models. */
export function readSettings(environment: SettingValues, givenRoles: string[] = []) {
  const reader = new SettingsReader(environment);
  const count = (name: string, fallback: number, least = 0): number =>
    reader.read(name, wholeNumber(least)) ?? fallback;

  const listeners = readListeners(reader);
  const models = readRoles(reader, givenRoles);
  const dataDir = resolve(reader.read("DATA_DIR", text) ?? "data");

  const settings = {
    ...listeners,
    ...readPhoneSettings(reader, listeners.publicUrl),
    telegram: readTelegram(reader),
    ...readInstagram(reader),
    ...models,
    usesShellKey: reader.read("USE_SHELL_KEY", onOrOff),
    encoder: readEncoder(reader),
    web: readWeb(reader),
    dataDir,
    personaDir: resolve(reader.read("PERSONA_DIR", text) ?? join(dataDir, "persona")),
    databaseUrl: reader.read("DATABASE_URL", url(["postgres:", "postgresql:"], "postgres://user:password@host/name")),
    redisUrl: reader.read("REDIS_URL", url(["redis:", "rediss:"], "redis://localhost:6379")),
    logLevel: reader.read("LOG_LEVEL", oneOf(["debug", "info", "warn", "error", "silent"])) ?? "info",
    workerConcurrency: count("WORKER_CONCURRENCY", 32, 1),
    jobLeaseMs: count("JOB_LEASE_MS", 10_000, 500),
    resendAfterMs: count("RESEND_AFTER_MS", 60_000, 1000),
    heartbeatFile: reader.read("WORKER_HEARTBEAT_FILE", text),
    replies: {
      style: reader.read("PERSONA_STYLE", oneOf(PERSONA_STYLES)),
      historyTokens: reader.read("HISTORY_TOKENS", wholeNumber(50)),
      contextTokens: reader.read("PERSONA_CONTEXT_TOKENS", wholeNumber(1024)),
      drafts: reader.read("DRAFTS", wholeNumber(1, 8)),
    },
    dailyBudget: reader.money("DAILY_BUDGET_USD", 2),
    textsPerHour: count("TEXTS_PER_CONTACT_PER_HOUR", 60),
    groupTextsPerHour: count("TEXTS_PER_GROUP_PER_HOUR", 20),
    photosPerDay: count("PHOTOS_PER_CONTACT_PER_DAY", 5),
    friendShare: (reader.read("BUDGET_PERCENT_PER_CONTACT", wholeNumber(1, 100)) ?? 50) / 100,
    botTurns: count("BOT_TURNS", 7),
    checkIns: reader.read("CHECKINS", onOrOff) ?? false,
    quietHours: reader.read("QUIET_HOURS", hoursOfTheDay) ?? { from: 21, until: 9 },
    digestHour: reader.read("DIGEST_HOUR", hourOrOff) ?? 20,
    skillsOff: reader.read("SKILLS_OFF", names) ?? [],
    retentionDays: reader.read("RETENTION_DAYS", wholeNumber(1, 36_500)),
    ffmpeg: reader.read("FFMPEG_PATH", text) ?? "ffmpeg",
    burstWaitMs: count("BURST_WAIT_MS", 2500),
    bubbleGapMs: count("BUBBLE_GAP_MS", 1200),
  };
  if (reader.problems.length > 0) {
    const list = reader.problems.map((problem) => `  ${problem}`).join("\n");
    throw new UserError(`These settings need fixing, in the environment or in .env:\n${list}`);
  }
  return settings;
}

function readListeners(reader: SettingsReader) {
  const port = wholeNumber(0, 65535);
  const publicUrl = webUrl("https://example.com").refine(
    (value) => value.startsWith("https:") || isLoopback(new URL(value).hostname),
    "must start with https:// unless it is on this machine",
  );
  const listeners = {
    host: reader.read("HOST", text) ?? "127.0.0.1",
    port: reader.read("PORT", port) ?? 3000,
    publicUrl: reader.read("PUBLIC_URL", publicUrl),
    consoleHost: reader.read("CONSOLE_HOST", text) ?? "127.0.0.1",
    consolePort: reader.read("CONSOLE_PORT", port) ?? 3001,
    consoleNames: reader.read("CONSOLE_NAMES", names) ?? [],
    consolePassword: reader.read("CONSOLE_PASSWORD", text),
  };
  if (!isLoopback(listeners.consoleHost) && !listeners.consolePassword) {
    reader.problems.push("CONSOLE_PASSWORD is needed, because CONSOLE_HOST lets other machines in.");
  }
  if (listeners.port !== 0 && listeners.port === listeners.consolePort) {
    reader.problems.push("PORT and CONSOLE_PORT must differ: one is for the world, the other for you alone.");
  }
  return listeners;
}
