import { expect, test } from "vitest";
import { profileOf } from "../../src/models/profile.js";
import { readSettings } from "../../src/settings/settings.js";

const TWILIO = { TWILIO_ACCOUNT_SID: "AC1", TWILIO_AUTH_TOKEN: "t", PUBLIC_URL: "https://bot.example.com/" };
const OLLAMA = { PERSONA_MODEL: "llama", PERSONA_BASE_URL: "http://localhost:11434/v1" };

test("a role is private only if the owner says so, whatever fills it", () => {
  const none = { persona: false, vision: false, utility: false, image: false, speech: false };
  expect(readSettings(OLLAMA).isPrivate).toEqual(none);
  expect(readSettings({ ...OLLAMA, PERSONA_PRIVATE: "Yes", UTILITY_PRIVATE: "no" }).isPrivate).toEqual({
    ...none,
    persona: true,
  });
  const withKey = { OPENAI_API_KEY: "k", PERSONA_PRIVATE: "yes" };
  expect(readSettings({ ...withKey, PERSONA_MODEL: "off" }).isPrivate.persona).toBe(true);
  expect(readSettings({ ...withKey, PERSONA_MODEL: "a.gguf" }).isPrivate.persona).toBe(true);
  expect(readSettings(withKey, ["persona"]).isPrivate.persona).toBe(true);
});

test("the persona's context has no default", () => {
  expect(readSettings({}).replies.contextTokens).toBeUndefined();
  expect(readSettings({ PERSONA_CONTEXT_TOKENS: "4096" }).replies.contextTokens).toBe(4096);
});

test("with nothing set it is local, closed and free", () => {
  expect(readSettings({ OPENAI_BASE_URL: "", PORT: " " })).toMatchObject({
    host: "127.0.0.1",
    port: 3000,
    consolePort: 3001,
    twilio: undefined,
    allowed: new Set(),
    dailyBudget: 2_000_000,
  });
  expect(readSettings({}).roles).toEqual({});
});

test("numbers are read as people write them, in the bot's country", () => {
  const { allowed } = readSettings({
    ...TWILIO,
    TWILIO_PHONE_NUMBER: "+44 20 7946 0000",
    ALLOWED_NUMBERS: "07700 900123; \u202a+1 (415) 555-0123\u202c, 0033 1 99 00 12 34,, whatsapp:+14155550124,",
    OWNER_NUMBER: "(+44) 7700-900456",
  });
  expect([...allowed]).toEqual(["+447700900123", "+14155550123", "+33199001234", "+14155550124", "+447700900456"]);
});

test("the OpenAI key never goes to a role's own URL", () => {
  const { roles } = readSettings({ OPENAI_API_KEY: "sk-1", PERSONA_BASE_URL: "http://localhost:11434/v1/" });
  expect(roles.persona).toMatchObject({ baseUrl: "http://localhost:11434/v1", apiKey: undefined });
  expect(roles.image).toMatchObject({ baseUrl: "https://api.openai.com/v1", apiKey: "sk-1" });
  expect(Object.keys(readSettings({ VISION_API_KEY: "sk-2" }).roles)).toEqual(["vision"]);
});

test("a fine-tuned model is known by its name, unless PERSONA_STYLE says otherwise", () => {
  const style = (env) => profileOf(readSettings({ OPENAI_API_KEY: "k", ...env })).style;
  expect(style({})).toBe("prompted");
  expect(style({ PERSONA_MODEL: "ft:gpt-4.1:me" })).toBe("tuned");
  expect(style({ PERSONA_MODEL: "understudy-robin", PERSONA_STYLE: "Prompted" })).toBe("prompted");
});

test.for([
  [{ ALLOWED_NUMBERS: "415 555 0123 415 555 0124" }, /Put commas between/],
  [{ PUBLIC_URL: "http://bot.example.com" }, /https/],
  [{ PUBLIC_URL: "bot.example.com" }, /PUBLIC_URL must be a URL/],
  [{ DAILY_BUDGET_USD: "1,50" }, /such as 2 or 0.50/],
  [{ WORKER_CONCURRENCY: "0" }, /1 or more/],
  [{ PERSONA_PRIVATE: "mine" }, /PERSONA_PRIVATE must be yes or no/],
  [{ PERSONA_CONTEXT_TOKENS: "512" }, /1024 or more/],
  [
    { OPENAI_API_KEY: "k", VISION_PRIVATE: "yes" },
    /VISION_PRIVATE .* api.openai.com. Remove it, or set VISION_BASE_URL/,
  ],
  [{ PERSONA_BASE_URL: "https://eu.api.openai.com/v1", PERSONA_PRIVATE: "yes" }, /cannot be yes for api.openai.com/],
  [{ ...OLLAMA, PERSONA_MODEL: "gpt-oss:120b-cloud", PERSONA_PRIVATE: "yes" }, /Ollama's cloud.*PERSONA_MODEL/],
  [{ PORT: "3001" }, /must differ/],
  [TWILIO, /TWILIO_PHONE_NUMBER or TWILIO_MESSAGING_SERVICE_SID/],
])("%j is refused", ([env, message]) => {
  expect(() => readSettings(env)).toThrow(message);
});
