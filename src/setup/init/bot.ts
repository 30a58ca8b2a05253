import { describeBot, removeWebhook } from "../../channels/telegram/account.js";
import { UserError } from "../../errors.js";
import type { SetupDraft } from "./draft.js";
import { TELEGRAM } from "./questions.js";

/** Asks Telegram about a token before it is saved. Gives the host of the webhook that stands in the way, unless told to remove it. */
export async function tryBot(draft: SetupDraft, token: string, takeOver: boolean): Promise<string | undefined> {
  const { telegram } = draft.settingsWith({ [TELEGRAM.key]: token }, /^TELEGRAM_/);
  if (!telegram) throw new UserError("Paste the token that @BotFather gave you.");
  const { webhookHost } = await describeBot(telegram);
  if (webhookHost && takeOver) await removeWebhook(telegram);
  return takeOver ? undefined : webhookHost;
}
