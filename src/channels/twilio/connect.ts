// Where Twilio should call, and pointing it there.

import { UserError } from "../../errors.js";
import { type Route, twilioAccount, WHATSAPP_SANDBOX } from "./account.js";
import type { TwilioSettings } from "./settings.js";

/**
 * Three retries after a failed connection, a read timeout or a server error. All tries share 15 seconds, hence the short
 * read timeout. Twilio neither sends nor signs the fragment, so the signature is still over the bare address.
 */
const RETRIES = "#rc=3&rp=ct,rt,5xx&rt=4000";

export function webhookUrl({ publicUrl }: TwilioSettings): string {
  return `${publicUrl}/twilio/messages`;
}

export function sandboxAdvice(settings: TwilioSettings): string | undefined {
  if (settings.phoneNumber !== WHATSAPP_SANDBOX) return undefined;
  return `The WhatsApp sandbox's webhook can be set and seen only in the Twilio Console. It should be ${webhookUrl(settings)}`;
}

export function leadsHere({ app, method, url }: Route, settings: TwilioSettings): boolean {
  return !app && method === "POST" && url.split(/[?#]/)[0] === webhookUrl(settings);
}

export function hasRetries({ url }: Route): boolean {
  const options = new URLSearchParams(url.split("#")[1]);
  return options.get("rc") !== "0" && /5xx|all/.test(options.get("rp") ?? "");
}

/** Another program's webhook may hold its password, as a user name or in the query. */
export function destinationOf({ app, method, url }: Route): string {
  if (app) return `the TwiML app ${app}`;
  if (!url) return "no webhook";
  const shown = url.replace(/\/\/[^/]*@/, "//...@").replace(/\?[^#]*/, "?...");
  return method === "POST" ? shown : `${shown} (by ${method})`;
}

/** Points our numbers' webhooks at this service. `say` is called with each change as soon as it is made. */
export async function connectNumber(settings: TwilioSettings, say: (line: string) => void): Promise<void> {
  const advice = sandboxAdvice(settings);
  if (advice) throw new UserError(advice);
  const wanted = webhookUrl(settings) + RETRIES;

  for (const route of await (await twilioAccount(settings)).routes()) {
    if (leadsHere(route, settings) && route.url === wanted) {
      say(`${route.name} already calls ${wanted}`);
      continue;
    }
    if (route.sharedWith.length > 0) {
      throw new UserError(
        `${route.name} decides where this number's texts go, and those of ${route.sharedWith.join(", ")} too, so nothing was changed. ` +
          "To point them all here, put its SID in TWILIO_MESSAGING_SERVICE_SID. Or, in the Twilio Console, have it defer to each number's own webhook.",
      );
    }
    await route.pointAt(wanted);
    say(`${route.name} now calls ${wanted}\nBefore, it had ${destinationOf(route)}`);
  }
}
