// The owner's Twilio account, as `doctor` and `connect` see it.
import type { Twilio } from "twilio";
import type { IncomingPhoneNumberInstance } from "twilio/lib/rest/api/v2010/account/incomingPhoneNumber.js";
import type { ServiceInstance } from "twilio/lib/rest/messaging/v1/service.js";
import { UserError } from "../../errors.js";
import { twilioClient } from "./client.js";
import { twilioFault } from "./faults.js";
import type { TwilioSettings } from "./settings.js";

export const WHATSAPP_SANDBOX = "+14155238886";

export interface OurNumber {
  number: string;
  takesSms: boolean;
  takesMms: boolean;
}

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

export interface TwilioAccount {
  standing(): Promise<{ status: string; isTrial: boolean }>;
  numbers(): Promise<OurNumber[]>;
  routes(): Promise<Route[]>;
}

/** Every method throws only a `Fault` or a `UserError`. */
export async function twilioAccount(settings: TwilioSettings): Promise<TwilioAccount> {
  const client = await twilioClient(settings);
  return {
    standing: () =>
      inOurWords(async () => {
        const { status, type } = await client.api.v2010.accounts(settings.accountSid).fetch();
        return { status, isTrial: type === "Trial" };
      }),
    numbers: () =>
      inOurWords(async () =>
        (await ourNumbers(client, settings)).map(({ phoneNumber, capabilities }) => ({
          number: phoneNumber,
          takesSms: capabilities.sms,
          takesMms: capabilities.mms,
        })),
      ),
    routes: () =>
      inOurWords(async () => {
        const routes = new Map<string, Route>();
        for (const number of await ourNumbers(client, settings)) {
          const route = await routeOf(client, settings, number);
          routes.set(route.name, route);
        }
        return [...routes.values()];
      }),
  };
}

async function inOurWords<Result>(call: () => Promise<Result>): Promise<Result> {
  try {
    return await call();
  } catch (error) {
    throw error instanceof UserError ? error : twilioFault(error);
  }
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
      await inOurWords(() => number.update({ smsUrl, smsMethod: "POST", ...withoutApp }));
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
      await inOurWords(() => service.update({ inboundRequestUrl, inboundMethod: "POST" }));
    },
  };
}
