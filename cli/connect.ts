import { describeBot, removeWebhook } from "../src/channels/telegram/account.js";
import { connectNumber } from "../src/channels/twilio/connect.js";
import { UserError } from "../src/errors.js";
import { loadSettings } from "../src/settings/settings.js";
import { useRunningTunnel } from "./tunnel.js";

export async function connect(): Promise<void> {
  useRunningTunnel();
  const { twilio, telegram } = loadSettings();
  if (!twilio && !telegram) {
    throw new UserError(
      "There is no number to connect. Set TWILIO_ACCOUNT_SID, TWILIO_AUTH_TOKEN, TWILIO_PHONE_NUMBER and PUBLIC_URL, or run `npx understudy init`.",
    );
  }
  if (telegram) {
    const { username, webhookHost } = await describeBot(telegram);
    if (webhookHost) await removeWebhook(telegram);
    console.log(
      webhookHost
        ? `Removed the webhook of @${username}, which led to ${webhookHost}.`
        : `@${username} needs no change.`,
    );
  }
  if (twilio) await connectNumber(twilio, console.log);
  console.log("\nNext: with the service running, check it all with `npx understudy doctor`.");
}
