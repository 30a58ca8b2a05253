import { z } from "zod";
import type { TelegramSettings } from "../channels/telegram/settings.js";
import { type SettingsReader, webUrl } from "./fields.js";

const API_URL = "https://api.telegram.org";

// It is often copied from a URL, with "bot" before it.
const token = z
  .string()
  .transform((written) => written.replace(/^bot(?=\d)/, ""))
  .pipe(
    z.string().regex(/^\d+:[\w-]+$/, "must be as @BotFather gave it: digits, a colon, and then letters and digits"),
  );

const allowList = z.string().transform((list, context) =>
  (list.toLowerCase().match(/[^\s,;"'[\]]+/g) ?? []).map((written) => {
    const entry = written.replace(/^(https?:\/\/)?t\.me\/|^(?=[a-z]\w+$)/, "@");
    if (!/^(\*|-?\d+|@[a-z]\w+)$/.test(entry))
      context.addIssue("takes ids, @names or *, with commas between. Telegram does not tell bots a phone number");
    return entry;
  }),
);

export function readTelegram(reader: SettingsReader): TelegramSettings | undefined {
  const given = reader.read("TELEGRAM_BOT_TOKEN", token);
  const apiUrl = reader.read("TELEGRAM_API_URL", webUrl(API_URL)) ?? API_URL;
  const allowed = reader.read("ALLOWED_TELEGRAM", allowList) ?? [];
  return given ? { token: given, apiUrl, allowed } : undefined;
}
