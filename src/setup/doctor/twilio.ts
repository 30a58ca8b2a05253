import { type TwilioAccount, twilioAccount } from "../../channels/twilio/account.js";
import { destinationOf, hasRetries, leadsHere, sandboxAdvice, webhookUrl } from "../../channels/twilio/connect.js";
import type { TwilioSettings } from "../../channels/twilio/settings.js";
import { type Check, fail, type Outcome, ok, skip, warn } from "./check.js";

const CONNECT = "Run `npx understudy connect`.";

function twilioCheck(
  name: string,
  reads: RegExp,
  ask: (account: TwilioAccount, settings: TwilioSettings) => Promise<Outcome>,
): Check {
  return {
    name,
    reads,
    suspect: "the network, and TWILIO_API_URL if it is set",
    run: async ({ twilio }) =>
      twilio ? ask(await twilioAccount(twilio), twilio) : skip("No TWILIO_ settings: see docs/going-live.md."),
  };
}

export const account = twilioCheck("Twilio account", /^TWILIO_/, async (twilio) => {
  const { status, isTrial } = await twilio.standing();
  if (status !== "active") return fail(`The account in TWILIO_ACCOUNT_SID is ${status}. See the Twilio Console.`);
  if (!isTrial) return ok("The credentials work, and it is a paid account.");
  return fail(
    "TWILIO_ACCOUNT_SID is a trial account, and new trials cannot send free text. Upgrade it in the Twilio Console.",
  );
});

export const number = twilioCheck("Twilio number", /^TWILIO_/, async (twilio, settings) => {
  if (sandboxAdvice(settings)) return skip("TWILIO_PHONE_NUMBER is the WhatsApp sandbox.");
  const numbers = await twilio.numbers();
  const noSms = numbers.find(({ takesSms }) => !takesSms);
  if (noSms) return fail(`${noSms.number} cannot take SMS. Set TWILIO_PHONE_NUMBER to a number that can.`);
  const noMms = numbers.find(({ takesMms }) => !takesMms);
  if (noMms) return warn(`${noMms.number} cannot take MMS. For photos, use WhatsApp or another TWILIO_PHONE_NUMBER.`);
  return ok(`${numbers.map((one) => one.number).join(", ")} can take SMS and MMS.`);
});

export const webhook = twilioCheck("Webhook", /^(TWILIO_|PUBLIC_URL$)/, async (twilio, settings) => {
  const advice = sandboxAdvice(settings);
  if (advice) return skip(advice);
  const routes = await twilio.routes();
  const wrong = routes.find((route) => !leadsHere(route, settings));
  if (wrong)
    return fail(`${wrong.name} has ${destinationOf(wrong)}, but PUBLIC_URL needs ${webhookUrl(settings)}. ${CONNECT}`);
  const names = routes.map(({ name }) => name).join(", ");
  if (!routes.every(hasRetries)) return warn(`${names} calls PUBLIC_URL, with retries off. ${CONNECT}`);
  return ok(`${names} calls PUBLIC_URL, with retries on.`);
});
