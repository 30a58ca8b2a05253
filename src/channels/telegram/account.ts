// What `init`, `doctor` and `connect` ask of the bot. None of it polls, which would cut off a running service.

import { telegramClient } from "./client.js";
import type { TelegramSettings } from "./settings.js";

export async function describeBot(settings: TelegramSettings) {
  const call = telegramClient(settings);
  const { username, can_read_all_group_messages } = await call((api, signal) => api.getMe(signal));
  const webhook = await call((api, signal) => api.getWebhookInfo(signal)).catch(() => undefined);
  // Only its host, since many a webhook has the token in its path.
  const webhookHost = webhook?.url && URL.canParse(webhook.url) ? new URL(webhook.url).host : undefined;
  return { username, readsGroups: Boolean(can_read_all_group_messages), webhookHost };
}

/** The messages that are waiting are kept. */
export async function removeWebhook(settings: TelegramSettings): Promise<void> {
  await telegramClient(settings)((api, signal) => api.deleteWebhook({}, signal));
}
