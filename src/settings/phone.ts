// The settings of the phone lines: Twilio, iMessage, and who may text.

import type { CountryCode } from "libphonenumber-js";
import { z } from "zod";
import type { IMessageSettings } from "../channels/imessage/channel.js";
import { type TwilioSettings, WHATSAPP_USER } from "../channels/twilio/settings.js";
import { countryOf, spellingsOf, toDialled, toHandle } from "../text/phone-numbers.js";
import { micros } from "./fields.js";
import type { SettingsReader } from "./reader.js";

export interface PhoneSettings {
  twilio?: TwilioSettings;
  imessage?: IMessageSettings;
  /** That of a number which is written without one: the stand-in's own, or else the owner's. */
  homeCountry: CountryCode;
  /** Numbers in E.164 in each of their spellings, email addresses and WhatsApp user ids, the owner's included. */
  allowed: Set<string> | "everyone";
}

export function readPhoneSettings(reader: SettingsReader, publicUrl: string | undefined): PhoneSettings {
  const command = reader.get("IMESSAGE_COMMAND");
  const phoneNumber = reader.read("TWILIO_PHONE_NUMBER", phone("US"));
  const country = countryOf(phoneNumber ?? reader.get("OWNER_NUMBER")) ?? "US";
  const ownerNumber = reader.read("OWNER_NUMBER", phone(country, Boolean(command)));
  const listed = reader.read("ALLOWED_NUMBERS", allowList(country, Boolean(command))) ?? [];
  const smsPrice = reader.get("SMS_PRICE");
  const incomingPrice = reader.get("INCOMING_PRICE");
  const prices = {
    smsSegment: smsPrice && micros(smsPrice),
    mms: micros(reader.get("MMS_PRICE")),
    whatsapp: micros(reader.get("WHATSAPP_PRICE")),
    incoming: incomingPrice && micros(incomingPrice),
  };
  const account = readAccount(reader, publicUrl);
  return {
    twilio: account && { ...account, phoneNumber, ownerNumber: ownerNumber && toDialled(ownerNumber, country), prices },
    imessage: command ? { command, owner: ownerNumber && toHandle(ownerNumber, country), country } : undefined,
    homeCountry: country,
    allowed: listed.includes("*")
      ? "everyone"
      : new Set([...listed, ...(ownerNumber ? [ownerNumber] : [])].flatMap(spellingsOf)),
  };
}

function readAccount(reader: SettingsReader, publicUrl?: string): Omit<TwilioSettings, "prices"> | undefined {
  const senders = ["TWILIO_PHONE_NUMBER", "TWILIO_MESSAGING_SERVICE_SID"] as const;
  const credentials = ["TWILIO_ACCOUNT_SID", "TWILIO_AUTH_TOKEN"] as const;
  if (![...credentials, ...senders].some((name) => reader.has(name))) return undefined;

  for (const name of [...credentials, "PUBLIC_URL" as const].filter((name) => !reader.has(name))) {
    reader.problems.push(`${name} is needed as well for Twilio: see docs/going-live.md.`);
  }
  if (!senders.some((name) => reader.has(name))) {
    reader.problems.push(`${senders.join(" or ")} is needed as well for Twilio: see docs/going-live.md.`);
  }
  const accountSid = reader.get("TWILIO_ACCOUNT_SID");
  const authToken = reader.get("TWILIO_AUTH_TOKEN");
  const messagingServiceSid = reader.get("TWILIO_MESSAGING_SERVICE_SID");
  const apiUrl = new URL(reader.get("TWILIO_API_URL"));
  if (!accountSid || !authToken || !publicUrl) return undefined;
  return { accountSid, authToken, messagingServiceSid, apiUrl: apiUrl.origin, publicUrl };
}

const NUMBER_EXAMPLE = "a phone number such as +1 415 555 0123";

function phone(country: CountryCode, takesEmail = false) {
  return z
    .string()
    .transform((written) => (takesEmail && written.includes("@") ? toHandle : toDialled)(written, country))
    .pipe(z.string({ error: `must be ${NUMBER_EXAMPLE}` }));
}

function allowList(country: CountryCode, takesEmail: boolean) {
  return z.string().transform((list, context) => {
    const entries = list.split(/[,;\n]/).map((entry) => entry.replace(/["'[\]]/g, "").trim());
    return entries.filter(Boolean).map((entry) => {
      if (entry === "*" || WHATSAPP_USER.test(entry)) return entry;
      const number = phone(country, takesEmail).safeParse(entry).data;
      const fix =
        entry.includes("@") && !takesEmail ? "Email addresses need IMESSAGE_COMMAND" : "Put commas between numbers";
      if (!number) context.addIssue(`has "${entry}", which is not ${NUMBER_EXAMPLE}. ${fix}`);
      return number ?? entry;
    });
  });
}
