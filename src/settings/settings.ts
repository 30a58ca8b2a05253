import { join, resolve } from "node:path";
import { UserError } from "../errors.js";
import { readEncoder } from "./encoder.js";
import { type Environment, parseEnvFile, readEnvFile } from "./env-file.js";
import { isLoopback, micros, type SettingValues } from "./fields.js";
import { readInstagram } from "./instagram.js";
import { readPhoneSettings } from "./phone.js";
import { SettingsReader } from "./reader.js";
import { readRoles } from "./roles.js";
import { mergeSettings } from "./shell-key.js";
import { readTelegram } from "./telegram.js";
import { readWeb } from "./web.js";

/** Everything that table.ts lists, checked. Money is in millionths of a dollar. */
export type Settings = ReturnType<typeof readSettings>;

/** The settings of this process: the environment first, then `.env` in the working folder. */
export function settingsFromEnvironment(environment: Environment = process.env): SettingValues {
  return mergeSettings(parseEnvFile(readEnvFile(), environment), environment);
}

export function loadSettings(): Settings {
  return readSettings(settingsFromEnvironment());
}

/** `givenRoles` are those that a program fills with its own models. */
export function readSettings(environment: SettingValues, givenRoles: string[] = []) {
  const reader = new SettingsReader(environment);
  const listeners = readListeners(reader);
  const models = readRoles(reader, givenRoles);
  const dataDir = resolve(reader.get("DATA_DIR"));

  const settings = {
    ...listeners,
    ...readPhoneSettings(reader, listeners.publicUrl),
    telegram: readTelegram(reader),
    ...readInstagram(reader),
    ...models,
    usesShellKey: reader.get("USE_SHELL_KEY"),
    encoder: readEncoder(reader),
    web: readWeb(reader),
    dataDir,
    personaDir: resolve(reader.get("PERSONA_DIR") ?? join(dataDir, "persona")),
    databaseUrl: reader.get("DATABASE_URL"),
    redisUrl: reader.get("REDIS_URL"),
    logLevel: reader.get("LOG_LEVEL"),
    workerConcurrency: reader.get("WORKER_CONCURRENCY"),
    jobLeaseMs: reader.get("JOB_LEASE_MS"),
    resendAfterMs: reader.get("RESEND_AFTER_MS"),
    heartbeatFile: reader.get("WORKER_HEARTBEAT_FILE"),
    replies: {
      style: reader.get("PERSONA_STYLE"),
      historyTokens: reader.get("HISTORY_TOKENS"),
      contextTokens: reader.get("PERSONA_CONTEXT_TOKENS"),
      drafts: reader.get("DRAFTS"),
    },
    dailyBudget: micros(reader.get("DAILY_BUDGET_USD")),
    textsPerHour: reader.get("TEXTS_PER_CONTACT_PER_HOUR"),
    groupTextsPerHour: reader.get("TEXTS_PER_GROUP_PER_HOUR"),
    photosPerDay: reader.get("PHOTOS_PER_CONTACT_PER_DAY"),
    friendShare: reader.get("BUDGET_PERCENT_PER_CONTACT") / 100,
    botTurns: reader.get("BOT_TURNS"),
    checkIns: reader.get("CHECKINS"),
    quietHours: reader.get("QUIET_HOURS"),
    digestHour: reader.get("DIGEST_HOUR"),
    skillsOff: reader.get("SKILLS_OFF") ?? [],
    retentionDays: reader.get("RETENTION_DAYS"),
    ffmpeg: reader.get("FFMPEG_PATH"),
    burstWaitMs: reader.get("BURST_WAIT_MS"),
    bubbleGapMs: reader.get("BUBBLE_GAP_MS"),
  };
  if (reader.problems.length > 0) {
    const list = reader.problems.map((problem) => `  ${problem}`).join("\n");
    throw new UserError(`These settings need fixing, in the environment or in .env:\n${list}`);
  }
  return settings;
}

function readListeners(reader: SettingsReader) {
  const listeners = {
    host: reader.get("HOST"),
    port: reader.get("PORT"),
    publicUrl: reader.get("PUBLIC_URL"),
    consoleHost: reader.get("CONSOLE_HOST"),
    consolePort: reader.get("CONSOLE_PORT"),
    consoleNames: reader.get("CONSOLE_NAMES") ?? [],
    consolePassword: reader.get("CONSOLE_PASSWORD"),
  };
  if (!isLoopback(listeners.consoleHost) && !listeners.consolePassword) {
    reader.problems.push("CONSOLE_PASSWORD is needed, because CONSOLE_HOST lets other machines in.");
  }
  if (listeners.port !== 0 && listeners.port === listeners.consolePort) {
    reader.problems.push("PORT and CONSOLE_PORT must differ: one is for the world, the other for you alone.");
  }
  return listeners;
}
