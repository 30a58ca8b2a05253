// The owner's Twilio account, as `doctor` and `connect` see it.
import type { Twilio } from "twilio";
import type { IncomingPhoneNumberInstance } from "twilio/lib/rest/api/v2010/account/incomingPhoneNumber.js";
import type { ServiceInstance } from "twilio/lib/rest/messaging/v1/service.js";
import { UserError } from "../../errors.js";
import { twilioClient } from "./client.js";
import { withFaults } from "./faults.js";
import type { TwilioSettings } from "./settings.js";

export const WHATSAPP_SANDBOX = "+14155238886";

/** The one place whose webhook Twilio really calls for a number. */
export interface Route {
  /** "+14155550100", or "Messaging Service MG...". */
  name: string;
  url: string;
  method: string;
  /** A TwiML app that overrides `url`. */
  app?: string;
  /** Numbers that are not ours and follow this route too. */
  sharedWith: string[];
  pointAt(url: string): Promise<void>;
}

export type TwilioAccount = Awaited<ReturnType<typeof twilioAccount>>;

/** Every method throws only a `Fault` or a `UserError`. */
export async function twilioAccount(settings: TwilioSettings) {
  const client = await twilioClient(settings);
  return {
    async standing() {
      const { status, type } = await withFaults(() => client.api.v2010.accounts(settings.accountSid).fetch());
      return { status, isTrial: type === "Trial" };
    },
    async numbers() {
      const numbers = await withFaults(() => ourNumbers(client, settings));
      return numbers.map(({ phoneNumber, capabilities: { sms, mms } }) => ({
        number: phoneNumber,
        takesSms: sms,
        takesMms: mms,
      }));
    },
    async routes(): Promise<Route[]> {
      const routes = new Map<string, Route>();
      for (const number of await withFaults(() => ourNumbers(client, settings))) {
        const route = await withFaults(() => routeOf(client, settings, number));
        routes.set(route.name, route);
      }
      return [...routes.values()];
    },
  };
}

async function ourNumbers(client: Twilio, settings: TwilioSettings): Promise<IncomingPhoneNumberInstance[]> {
  const { phoneNumber, messagingServiceSid } = settings;
  const pool = messagingServiceSid ? await namedPool(client, messagingServiceSid) : undefined;
  const numbers = [];
  for (const wanted of phoneNumber ? [phoneNumber] : (pool ?? [])) {
    // The filter also matches parts of numbers.
    const matches = await client.incomingPhoneNumbers.list({ phoneNumber: wanted });
    const number = matches.find((match) => match.phoneNumber === wanted);
    if (!number) throw new UserError(`${wanted} is not a number of this Twilio account. Check TWILIO_PHONE_NUMBER.`);
    numbers.push(number);
  }
  if (pool && (phoneNumber ? !pool.includes(phoneNumber) : pool.length === 0)) {
    throw new UserError(
      `The service in TWILIO_MESSAGING_SERVICE_SID does not hold ${phoneNumber ?? "any number"}. Add the number to its senders in the Twilio Console.`,
    );
  }
  return numbers;
}

function namedPool(client: Twilio, sid: string): Promise<string[]> {
  return poolOf(client, sid).catch((error: { status?: number }) => {
    if (error.status !== 404) throw error;
    throw new UserError("This Twilio account has no such Messaging Service. Check TWILIO_MESSAGING_SERVICE_SID.");
  });
}

export async function poolOf(client: Twilio, serviceSid: string): Promise<string[]> {
  return (await client.messaging.v1.services(serviceSid).phoneNumbers.list()).map(({ phoneNumber }) => phoneNumber);
}

async function routeOf(client: Twilio, settings: TwilioSettings, number: IncomingPhoneNumberInstance): Promise<Route> {
  const { messagingServiceSid: named } = settings;
  // US registration puts a number in a service whether or not the owner has told us of it.
  const services = named
    ? [await client.messaging.v1.services(named).fetch()]
    : await client.messaging.v1.services.list();
  for (const service of services.filter(({ useInboundWebhookOnNumber }) => !useInboundWebhookOnNumber)) {
    const pool = await poolOf(client, service.sid);
    const others = named ? [] : pool.filter((other) => other !== number.phoneNumber);
    if (pool.includes(number.phoneNumber)) return serviceRoute(service, others);
  }
  return {
    name: number.phoneNumber,
    url: number.smsUrl ?? "",
    method: number.smsMethod,
    app: number.smsApplicationSid || undefined,
    sharedWith: [],
    async pointAt(smsUrl) {
      const withoutApp = number.smsApplicationSid ? { smsApplicationSid: "" } : {};
      await withFaults(() => number.update({ smsUrl, smsMethod: "POST", ...withoutApp }));
    },
  };
}

function serviceRoute(service: ServiceInstance, sharedWith: string[]): Route {
  return {
    name: `Messaging Service ${service.sid}`,
    url: service.inboundRequestUrl ?? "",
    method: service.inboundMethod,
    sharedWith,
    async pointAt(inboundRequestUrl) {
      await withFaults(() => service.update({ inboundRequestUrl, inboundMethod: "POST" }));
    },
  };
}
