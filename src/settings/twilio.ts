// The settings of the phone line: Twilio, and who may text.
import { type CountryCode, parsePhoneNumberFromString } from "libphonenumber-js";
import { z } from "zod";
import type { TwilioSettings } from "../channels/twilio/settings.js";
import { type SettingsReader, text, webUrl } from "./fields.js";

export interface PhoneSettings {
  twilio?: TwilioSettings;
  ownerNumber?: string;
  /** Numbers in E.164 and WhatsApp user ids, the owner's included. */
  allowed: Set<string> | "everyone";
}

export function readPhoneSettings(reader: SettingsReader, publicUrl: string | undefined): PhoneSettings {
  const phoneNumber = reader.read("TWILIO_PHONE_NUMBER", phone("US"));
  const country = homeCountry(phoneNumber);
  const ownerNumber = reader.read("OWNER_NUMBER", phone(country));
  const listed = reader.read("ALLOWED_NUMBERS", allowList(country)) ?? [];
  return {
    twilio: readTwilio(reader, phoneNumber, publicUrl),
    ownerNumber,
    allowed: listed.includes("*") ? "everyone" : new Set(ownerNumber ? [...listed, ownerNumber] : listed),
  };
}

function readTwilio(reader: SettingsReader, phoneNumber?: string, publicUrl?: string): TwilioSettings | undefined {
  const senders = ["TWILIO_PHONE_NUMBER", "TWILIO_MESSAGING_SERVICE_SID"];
  const credentials = ["TWILIO_ACCOUNT_SID", "TWILIO_AUTH_TOKEN"];
  if (![...credentials, ...senders].some((name) => reader.has(name))) return undefined;

  for (const name of [...credentials, "PUBLIC_URL"].filter((name) => !reader.has(name))) {
    reader.problems.push(`${name} is needed as well for Twilio: see docs/going-live.md.`);
  }
  if (!senders.some((name) => reader.has(name))) {
    reader.problems.push(`${senders.join(" or ")} is needed as well for Twilio: see docs/going-live.md.`);
  }
  const accountSid = reader.read("TWILIO_ACCOUNT_SID", sid("AC"));
  const authToken = reader.read("TWILIO_AUTH_TOKEN", text);
  const messagingServiceSid = reader.read("TWILIO_MESSAGING_SERVICE_SID", sid("MG"));
  const apiUrl = new URL(reader.read("TWILIO_API_URL", webUrl("https://api.twilio.com")) ?? "https://api.twilio.com");
  if (!accountSid || !authToken || !publicUrl) return undefined;
  return { accountSid, authToken, phoneNumber, messagingServiceSid, apiUrl: apiUrl.origin, publicUrl };
}

function sid(prefix: string) {
  return z.string().startsWith(prefix, `must start with ${prefix}: copy it from the Twilio Console`);
}

/** The country of a number that is written without one: that of the stand-in's own. */
export function homeCountry(ourNumber: string | undefined): CountryCode {
  return parsePhoneNumberFromString(ourNumber ?? "")?.country ?? "US";
}

/** A number as people write it, in E.164; or undefined. */
export function toE164(written: string, country: CountryCode): string | undefined {
  const bare = written
    .replace(/\p{Cf}/gu, "")
    .replace(/^(whatsapp|tel):/i, "")
    .replace(/^\(\+/, "+(");
  const parse = (digits: string) => parsePhoneNumberFromString(digits, { defaultCountry: country, extract: false });
  const readings = [bare, bare.replace(/^00/, "+")].map(parse);
  return readings.find((number) => number?.isPossible())?.number;
}

const NUMBER_EXAMPLE = "a phone number such as +1 415 555 0123";

function phone(country: CountryCode) {
  return z
    .string()
    .transform((written) => toE164(written, country))
    .pipe(z.string({ error: `must be ${NUMBER_EXAMPLE}` }));
}

function allowList(country: CountryCode) {
  return z.string().transform((list, context) => {
    const entries = list.split(/[,;\n]/).map((entry) => entry.replace(/["'[\]]/g, "").trim());
    return entries.filter(Boolean).map((entry) => {
      if (entry === "*" || /^whatsapp:[A-Z]{2}\.[\w.]+$/.test(entry)) return entry;
      const number = toE164(entry, country);
      if (!number) context.addIssue(`has "${entry}", which is not ${NUMBER_EXAMPLE}. Put commas between numbers`);
      return number ?? entry;
    });
  });
}
