import { type CountryCode, parsePhoneNumberFromString } from "libphonenumber-js";

/**
 * Mobile numbers with two spellings. WhatsApp keeps digits that a country has since dropped, or lacks ones that it has
 * added. Each entry has the parts that stay, and what goes between them. Friends are stored under the usual spelling,
 * so a new entry needs a migration.
 */
const TWO_SPELLINGS = [
  // Mexico.
  { parts: /^(\+52)1?([2-9]\d{9})$/, usual: "", other: "1" },
  // Argentina, where WhatsApp has the 9 and SMS does not.
  { parts: /^(\+54)9?([1-3]\d{9})$/, usual: "9", other: "" },
  // Brazil. Eight digits that start lower are a landline, and somebody else's.
  { parts: /^(\+55\d\d)9?([6-9]\d{7})$/, usual: "9", other: "" },
  // Côte d'Ivoire, where the old number tells its network's prefix.
  { parts: /^(\+225)(?:01)?([04-9][0-3]\d{6})$/, usual: "01", other: "" },
  { parts: /^(\+225)(?:05)?([04-9][4-6]\d{6})$/, usual: "05", other: "" },
  { parts: /^(\+225)(?:07)?([04-9][7-9]\d{6})$/, usual: "07", other: "" },
  // Benin.
  { parts: /^(\+229)(?:01)?([4-69]\d{7})$/, usual: "01", other: "" },
];

/** Each way to write a number in E.164, the usual one first. Any other handle has only itself. */
export function spellingsOf(handle: string): [usual: string, ...others: string[]] {
  for (const { parts, usual, other } of TWO_SPELLINGS) {
    const [, start, end] = parts.exec(handle) ?? [];
    if (start) return [start + usual + end, start + other + end];
  }
  return [handle];
}

/** A number as people write it or copy it with a scheme such as `tel:`, in E.164 as it is dialled; or undefined. */
export function toDialled(written: string, country: CountryCode): string | undefined {
  const bare = written
    .replace(/\p{Cf}/gu, "")
    .replace(/^[a-z]+:/i, "")
    .replace(/^\(\+/, "+(");
  const parse = (digits: string) => parsePhoneNumberFromString(digits, { defaultCountry: country, extract: false });
  return (
    [bare, bare.replace(/^00/, "+")]
      .flatMap((reading) => parse(reading)?.number ?? [])
      // Argentina alone still dials both spellings.
      .map((number) => (number.startsWith("+54") ? number : spellingsOf(number)[0]))
      .find((number) => parse(number)?.isPossible())
  );
}

/** The same in its usual spelling, by which a friend is known. */
export function toE164(written: string, country: CountryCode): string | undefined {
  const number = toDialled(written, country);
  return number && spellingsOf(number)[0];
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
