import { connectNumber } from "../src/channels/twilio/connect.js";
import { UserError } from "../src/errors.js";
import { loadSettings } from "../src/settings/settings.js";

export async function connect(): Promise<void> {
  const { twilio } = loadSettings();
  if (!twilio) {
    throw new UserError(
      "There is no number to connect. Set TWILIO_ACCOUNT_SID, TWILIO_AUTH_TOKEN, TWILIO_PHONE_NUMBER and PUBLIC_URL, or run `npx understudy init`.",
    );
  }
  await connectNumber(twilio, console.log);
  console.log("\nNext: with the service running, check it all with `npx understudy doctor`.");
}
