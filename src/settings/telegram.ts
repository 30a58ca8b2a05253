import type { TelegramSettings } from "../channels/telegram/settings.js";
import type { SettingsReader } from "./reader.js";

export function readTelegram(reader: SettingsReader): TelegramSettings | undefined {
  const [token, apiUrl] = [reader.get("TELEGRAM_BOT_TOKEN"), reader.get("TELEGRAM_API_URL")];
  const allowed = reader.get("ALLOWED_TELEGRAM") ?? [];
  return token ? { token, apiUrl, allowed } : undefined;
}
