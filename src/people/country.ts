// Where a friend is, for their helplines.

import { getCountries } from "libphonenumber-js";
import { IANAZone } from "luxon";
import { type Helplines, helplineFor } from "../care/helplines.js";
import type { Uses } from "../service.js";
import type { Queries } from "../store/store.js";
import type { Friend } from "../store/tables.js";
import { bare } from "../text/normalise.js";
import { countryOf } from "../text/phone-numbers.js";

const NICKNAMES = { GB: /^(uk|(great )?britain|england|scotland|wales|northern ireland)$/, US: /^(usa|america)$/ };

/** By the country that the owner set, or that of a number of theirs, or else that of their own time zone. */
export async function helplinesOf(
  { persona, channels }: Uses<"persona" | "channels">,
  tx: Queries,
  friend: Friend,
): Promise<Helplines> {
  const byNumber = (people: { handle: string }[]) =>
    people.map(({ handle }) => handle.startsWith("+") && countryOf(handle)).find(Boolean) || undefined;
  const known = friend.country ?? byNumber([friend, ...(await tx.friends.joined(friend.id))]);
  if (known) return helplineFor(known, friend.language);
  const home = countryOfZone(persona().profile.timezone) ?? byNumber(channels.owners);
  return helplineFor(countryOfZone(friend.timezone), friend.language, { isGuess: true, home });
}

/** Nothing for UTC or an offset. */
export function countryOfZone(timeZone: string | null): string | undefined {
  if (!timeZone || !IANAZone.isValidZone(timeZone)) return undefined;
  // Asia/Kolkata is listed as Asia/Calcutta.
  const names = [timeZone, new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone];
  return getCountries().find((country) => {
    // Node 20 has the property, and later versions the method.
    const locale = new Intl.Locale(`und-${country}`) as { timeZones?: string[]; getTimeZones?(): string[] };
    return (locale.getTimeZones?.() ?? locale.timeZones)?.some((zone) => names.includes(zone));
  });
}

/** The two letters of a country, from those or from its English name. */
export function countryNamed(typed: string): string | undefined {
  const key = (name = ""): string => bare(name).replaceAll(".", "").replace("&", "and").trim().replace(/^the /, "");
  const [wanted, names] = [key(typed), new Intl.DisplayNames("en", { type: "region" })];
  const nicknamed = Object.entries(NICKNAMES).find(([, pattern]) => pattern.test(wanted))?.[0];
  return nicknamed ?? getCountries().find((code) => key(code) === wanted || key(names.of(code)) === wanted);
}
