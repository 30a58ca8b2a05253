// Every setting, once. Reading, near misses, the Settings page and docs/settings.md all come from this table.
import { PERSONA_STYLES, ROLES, type Role } from "../models/ports.js";
import * as kind from "./fields.js";

const { text, dollars, wholeNumber, webUrl, names, onOrOff } = kind;

export interface Setting {
  schema: kind.Schema;
  /** In the owner's words, as is `about`. */
  label: string;
  about?: string;
  /** As it would be typed. */
  default?: string;
  /** In words, for a default that depends on other things. */
  usually?: string;
  /** A section of the docs. */
  see?: string;
  /** It is never shown. `sentTo` are the settings that say where it goes: the first of them that is set. */
  isSecret?: boolean;
  sentTo?: readonly string[];
  /** No page may change it, since it names a program, a path or a way into the console. */
  isFileOnly?: boolean;
  /** Set where each role has this setting. */
  role?: Role;
}

export const OPENAI_URL = "https://api.openai.com/v1";

export const ROLE_TABLE = {
  persona: { does: "Replies", model: "gpt-6-luna", timeoutMs: 30_000, whenOff: "Replies only from written examples" },
  vision: { does: "Seeing photos", model: "gpt-6-luna", timeoutMs: 30_000, whenOff: "Answers only the message's text" },
  utility: {
    does: "Diary, memory and requests",
    model: "gpt-6-luna",
    timeoutMs: 30_000,
    whenOff: "No diary, new notes or searches; slash commands work",
  },
  image: {
    does: "Making photos",
    model: "gpt-image-2.6-flare",
    timeoutMs: 150_000,
    whenOff: "Sends your own photos, or drawings",
  },
  speech: {
    does: "Hearing voice notes",
    model: "gpt-transcribe",
    timeoutMs: 60_000,
    whenOff: "Answers only the message's text",
  },
};

type More = Omit<Setting, "schema" | "label">;

function row<Schema extends kind.Schema, const Given extends More = object>(
  schema: Schema,
  label: string,
  more?: Given,
) {
  return { schema, label, ...(more as Given) };
}

function secret(label: string, sentTo: string[], about?: string) {
  return row(text, label, { isSecret: true, sentTo, about });
}

function address<const Url extends string>(label: string, url: Url, about?: string) {
  return row(webUrl(url), label, { default: url, about });
}

function count(label: string, usual: number, { least = 0, ...more }: More & { least?: number } = {}) {
  return row(wholeNumber(least), label, { ...more, default: String(usual) });
}

function eachRole<Which extends Role, Rows extends Record<string, Setting>>(
  roles: readonly Which[],
  rowsFor: (prefix: string) => Rows,
) {
  const all = roles.flatMap((role) =>
    Object.entries(rowsFor(role.toUpperCase())).map(([name, one]) => [
      `${role.toUpperCase()}_${name}`,
      { ...one, role },
    ]),
  );
  return Object.fromEntries(all) as { [Name in keyof Rows & string as `${Uppercase<Which>}_${Name}`]: Rows[Name] };
}

const isFileOnly = true;
const port = wholeNumber(0, 65535);
const server = webUrl("http://localhost:11434/v1");

export const GROUPS = {
  Money: {
    DAILY_BUDGET_USD: row(dollars, "Most to spend in a day, in dollars", {
      default: "2",
      about: "Covers models, pictures, and messages sent and received.",
      see: "safeguards.md#running-out",
    }),
    BUDGET_PERCENT_PER_CONTACT: row(
      wholeNumber(1, 100),
      "Most of the daily budget that one friend may use, in percent",
      { default: "50" },
    ),
    TEXTS_PER_CONTACT_PER_HOUR: count("Texts answered for one friend in an hour", 60),
    TEXTS_PER_GROUP_PER_HOUR: count("Texts answered for one group in an hour", 20),
    PHOTOS_PER_CONTACT_PER_DAY: count("Photos sent to one friend in a day", 5),
  },
  Behaviour: {
    CHECKINS: row(onOrOff, "Check-ins: text first, to friends who opt in", {
      default: "off",
      see: "persona.md#check-ins",
    }),
    QUIET_HOURS: row(kind.hoursOfTheDay, "Hours in which it never texts first", { default: "21-9" }),
    DIGEST_HOUR: row(kind.hourOrOff, "The hour at which the digest goes to your phone", {
      default: "20",
      about: "From 0 to 23, or off.",
      see: "console.md#the-digest",
    }),
    BURST_WAIT_MS: count("Wait for more texts before answering, in milliseconds", 2500),
    BUBBLE_GAP_MS: count("Shortest pause between bubbles, in milliseconds", 1200, {
      about: "Longer bubbles wait longer, up to 6 seconds. 0 turns the pauses off.",
    }),
    SKILLS_OFF: row(names, "Commands to turn off", { about: "With commas between, such as lookup, dig." }),
    BOT_TURNS: count("Bot-like turns in a row before a sender is ignored", 7, { about: "0 means never." }),
    RETENTION_DAYS: row(wholeNumber(1, 36_500), "Days to keep messages and pictures", { usually: "For ever" }),
  },
  Channels: {
    TELEGRAM_BOT_TOKEN: { ...secret("Telegram bot token", ["TELEGRAM_API_URL"]), schema: kind.botToken },
    ALLOWED_TELEGRAM: row(kind.telegramUsers, "Telegram users who need no invitation", {
      about: "Ids or @names, or * for everyone.",
    }),
    IMESSAGE_COMMAND: row(text, "The path of imsg, which turns on iMessage", { isFileOnly }),
    PUBLIC_URL: row(kind.publicUrl, "Public https address", {
      about: "Your tunnel's address, for Twilio and guest links.",
    }),
    TWILIO_ACCOUNT_SID: row(kind.sid("AC"), "Twilio account SID", {
      about: "Twilio also needs the auth token, the public address, and a number or Messaging Service.",
    }),
    TWILIO_AUTH_TOKEN: secret("Twilio auth token", ["TWILIO_API_URL"]),
    TWILIO_PHONE_NUMBER: row(text, "Twilio number"),
    TWILIO_MESSAGING_SERVICE_SID: row(kind.sid("MG"), "Twilio Messaging Service SID"),
    ALLOWED_NUMBERS: row(text, "Numbers and iMessage addresses to let in", {
      about: "With commas between, or * for everyone. The default country is the Twilio number's.",
    }),
    OWNER_NUMBER: row(text, "Your own mobile number", { see: "console.md#from-your-phone" }),
    INSTAGRAM_TOKEN: secret("Instagram token", ["INSTAGRAM_API_URL"]),
    INSTAGRAM_ACCOUNT_ID: row(kind.accountId, "Instagram account id", { see: "persona.md#the-instagram-story" }),
    STORY_EVERY_DAYS: row(wholeNumber(1, 365), "Days between proposed Instagram stories"),
    TELEGRAM_API_URL: address("Telegram API address", "https://api.telegram.org"),
    TWILIO_API_URL: address("Twilio API address", "https://api.twilio.com"),
    INSTAGRAM_API_URL: address(
      "Instagram API address",
      "https://graph.facebook.com",
      "An older Instagram Login app needs https://graph.instagram.com.",
    ),
  },
  Models: {
    OPENAI_API_KEY: secret(
      "OpenAI key",
      ["OPENAI_BASE_URL"],
      "Used for moderation, and for every role that has no other model.",
    ),
    OPENAI_BASE_URL: row(server, "OpenAI API address", { usually: OPENAI_URL }),
    USE_SHELL_KEY: row(onOrOff, "Use an OpenAI key that is only in the environment", {
      usually: "On, unless the persona has another model",
      about: "Turn it on if you have no .env file, as in Docker.",
      see: "models.md",
    }),
    DRAFTS: row(wholeNumber(1, 8), "Drafts to write for each reply", {
      usually: "1",
      about: "At most 8.",
      see: "models.md#drafts",
    }),
    PERSONA_STYLE: row(kind.oneOf(PERSONA_STYLES), "Prompt style of the reply model", {
      usually: "Detected from the GGUF file or the model's name",
      see: "models.md#styles",
    }),
    HISTORY_TOKENS: row(wholeNumber(50), "Tokens of the live thread in a prompt", {
      usually: "Up to 1500, depending on the model",
    }),
    PERSONA_CONTEXT_TOKENS: row(wholeNumber(1024), "Context size of the reply model, in tokens", {
      usually: "Depends on the model",
      about: "At least 1024.",
      see: "models.md#the-prompt",
    }),
    PERSONA_CACHE_MB: row(wholeNumber(0), "Prompt cache of an in-process model, in megabytes", {
      usually: "A quarter of the memory left after the weights, up to 4096",
      see: "models.md#what-it-keeps",
    }),
    IMAGE_SIZE: row(kind.pictureSize, "Size of generated pictures", {
      usually: "1024x1536, or 512x768 on a local server",
      see: "models.md#a-local-image-server",
    }),
    ENCODER_MODEL: row(text, "The sentence encoder, which the safety checks use", {
      usually: "A multilingual MiniLM",
      about: "A repository (owner/name#revision), a folder, or off.",
      see: "models.md#the-sentence-encoder",
    }),
    HF_ENDPOINT: address("Hugging Face address, for model downloads", "https://huggingface.co"),
    HF_TOKEN: secret("Hugging Face token", ["HF_ENDPOINT"]),
    MODEL_DIR: row(text, "The folder for downloaded models", {
      usually: "understudy/models in the cache folder",
      isFileOnly,
    }),
    XDG_CACHE_HOME: row(text, "The cache folder", { usually: "~/.cache", isFileOnly }),
    OLLAMA_HOST: row(text, "Where set-up looks for Ollama", { usually: "127.0.0.1:11434" }),
    LM_STUDIO_HOST: row(text, "Where set-up looks for LM Studio", { usually: "127.0.0.1:1234" }),
    SD_SERVER_HOST: row(text, "Where set-up looks for sd-server", { usually: "127.0.0.1:1234" }),
    A1111_HOST: row(text, "Where set-up looks for Draw Things or A1111", { usually: "127.0.0.1:7860" }),
    FFMPEG_PATH: row(text, "The path of ffmpeg", { default: "ffmpeg", isFileOnly }),
  },
  "Each model": eachRole(ROLES, (role) => ({
    MODEL: row(text, "Model", {
      about:
        "A model's name, or off. To run one in-process, give a path or an hf: address: a .gguf file, or a folder for vision and speech.",
      see: "models.md#in-the-process",
    }),
    BASE_URL: row(server, "Server address", { about: "For this role alone. It is never sent the OpenAI key." }),
    API_KEY: secret("Server API key", [`${role}_BASE_URL`, "OPENAI_BASE_URL"]),
    PRIVATE: row(kind.yesOrNo, "The server is private", {
      default: "no",
      about:
        "Say yes only for a server that you run, since it may then be sent sensitive messages. Set-up does this for a local Ollama or LM Studio model.",
    }),
    TIMEOUT_MS: row(wholeNumber(1, 3_600_000), "Timeout, in milliseconds", {
      usually: "Depends on the role; 180000 in-process",
    }),
  })),
  Prices: {
    ...eachRole(["persona", "vision", "utility"], () => ({
      PRICE_IN: row(dollars, "Dollars per million input tokens", {
        usually: "The model's known price, or 1",
        about: "Set both prices to 0 for a server that you run.",
      }),
      PRICE_OUT: row(dollars, "Dollars per million output tokens", { usually: "The model's known price, or 5" }),
    })),
    IMAGE_PRICE: row(dollars, "Dollars per picture", {
      usually: "The model's known price, or 0.05; 0 on a local server",
    }),
    SPEECH_PRICE: row(dollars, "Dollars per minute of speech", { usually: "The model's known price, or 0.006" }),
    SMS_PRICE: row(dollars, "Dollars per SMS segment sent", {
      usually: "By country: 0.0145 in the US",
      about: "Include the carrier's fee.",
    }),
    MMS_PRICE: row(dollars, "Dollars per MMS sent", { default: "0.032", about: "Include the carrier's fee." }),
    WHATSAPP_PRICE: row(dollars, "Dollars per WhatsApp message sent", { default: "0.005" }),
    INCOMING_PRICE: row(dollars, "Dollars per message or SMS segment received", {
      usually: "0.0145, 0.0265 for an MMS, 0.005 on WhatsApp",
    }),
  },
  "Looking things up": {
    WEB_CONTACT: row(kind.emailOrUrl, "Your email address or URL, sent to search services"),
    SEARXNG_URL: row(webUrl("http://localhost:8080"), "Your own SearXNG search server"),
    WIKIPEDIA_URL: address(
      "Wikipedia's address",
      "https://en.wikipedia.org",
      "Change it for another language's Wikipedia.",
    ),
    CHRONICLING_AMERICA_URL: address("Chronicling America's address", "https://www.loc.gov"),
    OPEN_CONTEXT_URL: address("Open Context's address", "https://opencontext.org"),
    OPENALEX_URL: address("OpenAlex's address", "https://api.openalex.org"),
    OPENALEX_API_KEY: {
      ...secret(
        "OpenAlex key",
        ["OPENALEX_URL"],
        "A free key raises the limit from about 100 searches a day to 1,000. A report uses up to 8.",
      ),
      schema: kind.bareKey,
    },
    // A tenth under the stated limits: 200 a minute at Wikipedia (10 with no contact), 20 at the Library of Congress.
    SEARXNG_PER_MINUTE: count("Searches a minute at SearXNG", 60, { least: 1 }),
    WIKIPEDIA_PER_MINUTE: row(wholeNumber(1), "Searches a minute at Wikipedia", {
      usually: "9, or 180 if you give an email address or URL",
    }),
    CHRONICLING_AMERICA_PER_MINUTE: count("Searches a minute at Chronicling America", 18, { least: 1 }),
    OPEN_CONTEXT_PER_MINUTE: count("Searches a minute at Open Context", 40, { least: 1 }),
    OPENALEX_PER_MINUTE: count("Searches a minute at OpenAlex", 60, { least: 1 }),
    PAGE_TIMEOUT_MS: row(wholeNumber(1, 120_000), "Timeout for a web page, in milliseconds", { default: "15000" }),
    ARCHIVE_TIMEOUT_MS: row(wholeNumber(1, 180_000), "Timeout for a research source, in milliseconds", {
      default: "90000",
    }),
    TRUSTED_PAGE_ORIGINS: row(kind.origins, "Private-network sites that look-ups may read", {
      about: "Any friend can then get their contents.",
    }),
  },
  "Listeners and storage": {
    HOST: row(text, "The public listener's address", { default: "127.0.0.1", isFileOnly }),
    PORT: row(port, "The public listener's port", { default: "3000", isFileOnly }),
    CONSOLE_HOST: row(text, "The console's address", { default: "127.0.0.1", isFileOnly }),
    CONSOLE_PORT: row(port, "The console's port", { default: "3001", isFileOnly }),
    CONSOLE_PASSWORD: row(text, "The console's password", {
      isSecret: true,
      isFileOnly,
      see: "console.md#who-can-open-it",
    }),
    CONSOLE_NAMES: row(names, "Extra host names that the console accepts", { isFileOnly }),
    DATA_DIR: row(text, "The folder of the database", { default: "./data", isFileOnly }),
    PERSONA_DIR: row(text, "The folder of the persona", { usually: "DATA_DIR/persona", isFileOnly }),
    DATABASE_URL: row(kind.databaseUrl, "PostgreSQL connection URL", {
      isSecret: true,
      isFileOnly,
      see: "running.md#scaling-out",
    }),
    REDIS_URL: row(kind.redisUrl, "Redis connection URL", {
      isSecret: true,
      isFileOnly,
      about: "PostgreSQL and Redis can each be used without the other.",
    }),
    WORKER_CONCURRENCY: count("Jobs of each kind that one process runs at once", 32, { least: 1 }),
    JOB_LEASE_MS: count("Wait before a crashed worker's job is resumed, in milliseconds", 10_000, { least: 500 }),
    RESEND_AFTER_MS: count("Wait before resending a message that Twilio has no record of, in milliseconds", 60_000, {
      least: 1000,
    }),
    WORKER_HEARTBEAT_FILE: row(text, "A file that is touched while a worker is healthy", { isFileOnly }),
    LOG_LEVEL: row(kind.oneOf(["debug", "info", "warn", "error", "silent"]), "Log level", { default: "info" }),
  },
} satisfies Record<string, Record<string, Setting>>;

type Groups = (typeof GROUPS)[keyof typeof GROUPS];
/** The groups' rows as one type. */
export type Table = (
  Groups extends infer Group
    ? Group extends object
      ? (all: Group) => void
      : never
    : never
) extends (all: infer Rows) => void
  ? Rows
  : never;

export const TABLE = new Map<string, Setting>(Object.values(GROUPS).flatMap((rows) => Object.entries(rows)));

/** With its role, where it has one. */
export function labelOf({ label, role }: Setting): string {
  return role ? `${ROLE_TABLE[role].does}: ${label.replace(/^./, (letter) => letter.toLowerCase())}` : label;
}
