import { type CountryCode, parsePhoneNumberFromString } from "libphonenumber-js";

/** A number as people write it or copy it with a scheme such as `tel:`, in E.164; or undefined. */
export function toE164(written: string, country: CountryCode): string | undefined {
  const bare = written
    .replace(/\p{Cf}/gu, "")
    .replace(/^[a-z]+:/i, "")
    .replace(/^\(\+/, "+(");
  const parse = (digits: string) => parsePhoneNumberFromString(digits, { defaultCountry: country, extract: false });
  const readings = [bare, bare.replace(/^00/, "+")].map(parse);
  return readings.find((number) => number?.isPossible())?.number;
}

/** A number in E.164, or an email address in lower case. */
export function toHandle(written: string, country: CountryCode): string | undefined {
  const address = written.replace(/^mailto:/i, "").toLowerCase();
  return /^[^\s@:;<>]+@[^\s@:;<>]+\.[^\s@:;<>]+$/.test(address) ? address : toE164(written, country);
}

/** The country of a number in E.164. */
export function countryOf(number = ""): CountryCode | undefined {
  const parsed = parsePhoneNumberFromString(number);
  return parsed?.country ?? parsed?.getPossibleCountries()[0];
}
