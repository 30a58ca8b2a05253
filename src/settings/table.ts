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
  persona: { does: "Replies", model: "gpt-6-luna", timeoutMs: 30_000, whenOff: "Written examples only" },
  vision: { does: "Seeing photos", model: "gpt-6-luna", timeoutMs: 30_000, whenOff: "Answers the caption" },
  utility: {
    does: "Diary, memory and requests",
    model: "gpt-6-luna",
    timeoutMs: 30_000,
    whenOff: "Slash commands, but no searches",
  },
  image: { does: "Making photos", model: "gpt-image-2.6-flare", timeoutMs: 150_000, whenOff: "Sends its drawings" },
  speech: { does: "Hearing voice notes", model: "gpt-transcribe", timeoutMs: 60_000, whenOff: "Answers the caption" },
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
      about: "On models, pictures and messages both ways.",
      see: "safeguards.md#running-out",
    }),
    BUDGET_PERCENT_PER_CONTACT: row(wholeNumber(1, 100), "One friend's share of that, in percent", { default: "50" }),
    TEXTS_PER_CONTACT_PER_HOUR: count("Texts answered for one friend in an hour", 60),
    TEXTS_PER_GROUP_PER_HOUR: count("Texts answered for one group in an hour", 20),
    PHOTOS_PER_CONTACT_PER_DAY: count("Photos sent to one friend in a day", 5),
  },
  Behaviour: {
    CHECKINS: row(onOrOff, "Text first, to friends who ask for it", { default: "off", see: "persona.md#memory" }),
    QUIET_HOURS: row(kind.hoursOfTheDay, "Hours in which it never texts first", { default: "21-9" }),
    DIGEST_HOUR: row(kind.hourOrOff, "The hour at which the digest goes to your phone", {
      default: "20",
      about: "From 0 to 23, or off.",
      see: "console.md#the-digest",
    }),
    BURST_WAIT_MS: count("Quiet before an answer, in milliseconds", 2500),
    BUBBLE_GAP_MS: count("Least pause between bubbles, in milliseconds", 1200, {
      about: "A longer bubble waits longer, up to 6 s, unless this is 0.",
    }),
    SKILLS_OFF: row(names, "Commands to turn off", { about: "Such as lookup, dig." }),
    BOT_TURNS: count("Machine-like texts before it stops answering", 7, { about: "0 for never." }),
    RETENTION_DAYS: row(wholeNumber(1, 36_500), "Days to keep messages and pictures", { usually: "For ever" }),
  },
  Channels: {
    TELEGRAM_BOT_TOKEN: { ...secret("Telegram bot token", ["TELEGRAM_API_URL"]), schema: kind.botToken },
    ALLOWED_TELEGRAM: row(kind.telegramUsers, "Let in on Telegram with no invitation", { about: "Ids, @names or *." }),
    IMESSAGE_COMMAND: row(text, "The path of imsg, which turns on iMessage", { isFileOnly }),
    PUBLIC_URL: row(kind.publicUrl, "Its https address from outside", { about: "For Twilio and guest links." }),
    TWILIO_ACCOUNT_SID: row(kind.sid("AC"), "Twilio account SID", {
      about: "With the auth token, the address from outside and a number or Messaging Service, it turns on Twilio.",
    }),
    TWILIO_AUTH_TOKEN: secret("Twilio auth token", ["TWILIO_API_URL"]),
    TWILIO_PHONE_NUMBER: row(text, "Twilio number"),
    TWILIO_MESSAGING_SERVICE_SID: row(kind.sid("MG"), "Twilio Messaging Service SID"),
    ALLOWED_NUMBERS: row(text, "Numbers and iMessage addresses to let in", {
      about: "With commas between, or *. The country defaults to the Twilio number's.",
    }),
    OWNER_NUMBER: row(text, "Your own mobile number", { see: "console.md#from-your-phone" }),
    INSTAGRAM_TOKEN: secret("Instagram token", ["INSTAGRAM_API_URL"]),
    INSTAGRAM_ACCOUNT_ID: row(kind.accountId, "Instagram account id", { see: "persona.md#the-instagram-story" }),
    STORY_EVERY_DAYS: row(wholeNumber(1, 365), "Days between proposed stories"),
    TELEGRAM_API_URL: address("Telegram's address", "https://api.telegram.org"),
    TWILIO_API_URL: address("Twilio's address", "https://api.twilio.com"),
    INSTAGRAM_API_URL: address(
      "Instagram's address",
      "https://graph.facebook.com",
      "An older Instagram Login app needs graph.instagram.com.",
    ),
  },
  Models: {
    OPENAI_API_KEY: secret(
      "OpenAI key",
      ["OPENAI_BASE_URL"],
      "For moderation, and each model with no server of its own.",
    ),
    OPENAI_BASE_URL: row(server, "OpenAI's address", { usually: OPENAI_URL }),
    USE_SHELL_KEY: row(onOrOff, "Use an OpenAI key that is only in the environment", {
      usually: "Unless the persona has another model",
      about: "Turn it on where there is no .env.",
      see: "models.md",
    }),
    DRAFTS: row(wholeNumber(1, 8), "Drafts that a reply is chosen from", {
      usually: "By the model, and at most 8",
      see: "models.md#drafts",
    }),
    PERSONA_STYLE: row(kind.oneOf(PERSONA_STYLES), "How the replies' model is prompted", {
      usually: "By its GGUF file or its name",
      see: "models.md#styles",
    }),
    HISTORY_TOKENS: row(wholeNumber(50), "Tokens of a thread that it reads", {
      usually: "1500, less in a small context, or a tuned file's own",
    }),
    PERSONA_CONTEXT_TOKENS: row(wholeNumber(1024), "Tokens that the replies' model takes", {
      usually: "A guess, by the model",
      about: "At least 1024.",
      see: "models.md#the-prompt",
    }),
    PERSONA_CACHE_MB: row(wholeNumber(0), "Megabytes for what a model on this machine has read", {
      usually: "A quarter of what its weights leave, up to 4096",
      see: "models.md#what-it-keeps",
    }),
    IMAGE_SIZE: row(kind.pictureSize, "Size of a picture", {
      usually: "1024x1536, or 512x768 on a local server",
      see: "models.md#a-local-image-server",
    }),
    ENCODER_MODEL: row(text, "The sentence encoder, which the safety checks use", {
      usually: "A multilingual MiniLM",
      about: "A repository (owner/name#revision), a folder, or off.",
      see: "models.md#the-sentence-encoder",
    }),
    HF_ENDPOINT: address("Where downloads come from", "https://huggingface.co"),
    HF_TOKEN: secret("Hugging Face token", ["HF_ENDPOINT"]),
    MODEL_DIR: row(text, "Where downloads go", { usually: "understudy/models in the cache folder", isFileOnly }),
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
        "A name, or off. A path or an hf: address runs on this machine: a .gguf file, or a folder for seeing and hearing.",
      see: "models.md#in-the-process",
    }),
    BASE_URL: row(server, "Its own server", { about: "That never gets the OpenAI key." }),
    API_KEY: secret("Its own key", [`${role}_BASE_URL`, "OPENAI_BASE_URL"]),
    PRIVATE: row(kind.yesOrNo, "That server is your own", {
      default: "no",
      about: "It may then read sensitive messages. Set-up says yes for a local Ollama or LM Studio model.",
    }),
    TIMEOUT_MS: row(wholeNumber(1, 3_600_000), "Deadline, in milliseconds", {
      usually: "The role's own, or 180000 on this machine",
    }),
  })),
  Prices: {
    ...eachRole(["persona", "vision", "utility"], () => ({
      PRICE_IN: row(dollars, "Dollars a million tokens read", {
        usually: "By the model, or 1",
        about: "0 if it is yours.",
      }),
      PRICE_OUT: row(dollars, "Dollars a million tokens written", { usually: "By the model, or 5" }),
    })),
    IMAGE_PRICE: row(dollars, "Dollars a picture", { usually: "By the model, or 0.05; 0 on a local server" }),
    SPEECH_PRICE: row(dollars, "Dollars a minute of speech", { usually: "By the model, or 0.006" }),
    SMS_PRICE: row(dollars, "Dollars an SMS segment", {
      usually: "By country: 0.0145 in the US",
      about: "With the carrier's fee.",
    }),
    MMS_PRICE: row(dollars, "Dollars an MMS", { default: "0.032", about: "With the carrier's fee." }),
    WHATSAPP_PRICE: row(dollars, "Dollars a WhatsApp message", { default: "0.005" }),
    INCOMING_PRICE: row(dollars, "Dollars a message or SMS segment received", {
      usually: "0.0145, 0.0265 for an MMS, 0.005 on WhatsApp",
    }),
  },
  "Looking things up": {
    WEB_CONTACT: row(kind.emailOrUrl, "Your email address or URL, sent to search services"),
    SEARXNG_URL: row(webUrl("http://localhost:8080"), "Your own SearXNG search server"),
    WIKIPEDIA_URL: address("Wikipedia's address", "https://en.wikipedia.org", "Such as another language's."),
    CHRONICLING_AMERICA_URL: address("Chronicling America's address", "https://www.loc.gov"),
    OPEN_CONTEXT_URL: address("Open Context's address", "https://opencontext.org"),
    OPENALEX_URL: address("OpenAlex's address", "https://api.openalex.org"),
    OPENALEX_API_KEY: {
      ...secret(
        "OpenAlex key",
        ["OPENALEX_URL"],
        "Free. Raises about 100 searches a day to 1,000; a report takes up to 8.",
      ),
      schema: kind.bareKey,
    },
    // A tenth under the stated limits: 200 a minute at Wikipedia (10 with no contact), 20 at the Library of Congress.
    SEARXNG_PER_MINUTE: count("Searches a minute at SearXNG", 60, { least: 1 }),
    WIKIPEDIA_PER_MINUTE: row(wholeNumber(1), "Searches a minute at Wikipedia", {
      usually: "9, or 180 with a contact",
    }),
    CHRONICLING_AMERICA_PER_MINUTE: count("Searches a minute at Chronicling America", 18, { least: 1 }),
    OPEN_CONTEXT_PER_MINUTE: count("Searches a minute at Open Context", 40, { least: 1 }),
    OPENALEX_PER_MINUTE: count("Searches a minute at OpenAlex", 60, { least: 1 }),
    PAGE_TIMEOUT_MS: row(wholeNumber(1, 120_000), "Wait for a web page, in milliseconds", { default: "15000" }),
    ARCHIVE_TIMEOUT_MS: row(wholeNumber(1, 180_000), "Wait for an archive, in milliseconds", { default: "90000" }),
    TRUSTED_PAGE_ORIGINS: row(kind.origins, "Local sites that may be read", {
      about: "Any friend can then have them read out.",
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
    CONSOLE_NAMES: row(names, "Further host names of the console", { isFileOnly }),
    DATA_DIR: row(text, "The folder of the database", { default: "./data", isFileOnly }),
    PERSONA_DIR: row(text, "The folder of the persona", { usually: "persona, in that folder", isFileOnly }),
    DATABASE_URL: row(kind.databaseUrl, "PostgreSQL", { isSecret: true, isFileOnly, see: "running.md#scaling-out" }),
    REDIS_URL: row(kind.redisUrl, "Redis", { isSecret: true, isFileOnly, about: "Either works alone." }),
    WORKER_CONCURRENCY: count("Jobs at once, for each kind and process", 32, { least: 1 }),
    JOB_LEASE_MS: count("Milliseconds that a dead worker's job stands still", 10_000, { least: 500 }),
    RESEND_AFTER_MS: count("Milliseconds with no sign before a send in doubt goes again", 60_000, { least: 1000 }),
    WORKER_HEARTBEAT_FILE: row(text, "A file that is touched while a worker is healthy", { isFileOnly }),
    LOG_LEVEL: row(kind.oneOf(["debug", "info", "warn", "error", "silent"]), "How much is logged", { default: "info" }),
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
