// What `init` can set. Each entry is a flag and, on a terminal, a question.

export interface Question {
  flag: string;
  /** A key of persona.yaml in lower case, or a setting in upper case. */
  key: string;
  about: string;
  secret?: boolean;
}

export const PERSONA: Question[] = [
  { flag: "name", key: "name", about: "your first name, as friends know it" },
  { flag: "city", key: "city", about: "your city" },
  { flag: "timezone", key: "timezone", about: "your time zone" },
  { flag: "bio", key: "bio", about: "a sentence or two about you" },
];

export const MODEL: Question = {
  flag: "openai-key",
  key: "OPENAI_API_KEY",
  about: "your OpenAI API key",
  secret: true,
};

export const TELEGRAM: Question = {
  flag: "telegram-token",
  key: "TELEGRAM_BOT_TOKEN",
  about: "your Telegram bot's token, from @BotFather",
  secret: true,
};

export const IMESSAGE: Question = {
  flag: "imessage",
  key: "IMESSAGE_COMMAND",
  about: "the path of imsg, for iMessage",
};

export const TUNNEL: Question = { flag: "public-url", key: "PUBLIC_URL", about: "your tunnel's https:// address" };

export const TWILIO: Question[] = [
  { flag: "twilio-sid", key: "TWILIO_ACCOUNT_SID", about: "your Twilio Account SID" },
  { flag: "twilio-token", key: "TWILIO_AUTH_TOKEN", about: "your Twilio Auth Token", secret: true },
  { flag: "twilio-number", key: "TWILIO_PHONE_NUMBER", about: "the Twilio number" },
  { flag: "twilio-service", key: "TWILIO_MESSAGING_SERVICE_SID", about: "its Messaging Service's SID, if it has one" },
  { flag: "owner-number", key: "OWNER_NUMBER", about: "your own mobile number" },
  { flag: "allow", key: "ALLOWED_NUMBERS", about: "friends' numbers, with commas between them" },
];

export const QUESTIONS = [...PERSONA, MODEL, TELEGRAM, IMESSAGE, TUNNEL, ...TWILIO];
