// Time zones as friends name them.

import { createRequire } from "node:module";
import type { CityData } from "city-timezones";
import { FixedOffsetZone } from "luxon";
import { findZone, localTime } from "../../clock.js";
import type { Uses } from "../../service.js";
import type { Friend } from "../../store/tables.js";
import { bare } from "../../text/normalise.js";

/** People write "EST" all year round, and mean the clocks of New York. "IST" is three places, and so is left out. */
const NICKNAMES = {
  "America/New_York": "e[sd]?t|eastern|nyc",
  "America/Chicago": "c[sd]?t|central",
  "America/Denver": "m[sd]?t|mountain",
  "America/Los_Angeles": "p[sd]?t|pacific",
  "Europe/London": "bst|uk",
  "Europe/Paris": "ces?t",
  "Europe/Athens": "ees?t",
  "Australia/Sydney": "ae[sd]?t",
  "Pacific/Auckland": "nz[sd]?t",
  "Asia/Tokyo": "jst",
};
export const ABBREVIATION = Object.values(NICKNAMES).join("|");
export const OFFSET = "[+-](?:1[0-4]|0?\\d)(?::[0-5]\\d)?";

/** A name that several places share means the one with this much of their people, or none. */
const CLEAR_MAJORITY = 0.85;

export function zoneOf(service: Uses<"persona">, friend: Friend): string {
  return friend.timezone ?? service.persona().profile.timezone;
}

/** The zone of a city, state, country, abbreviation or offset. Nothing if it could be several. */
export function zoneNamed(name: string): string | undefined {
  const wanted = placeKey(name).replace(/ time( ?zone)?$/, "");
  const offset = new RegExp(`^(?:utc|gmt) ?(${OFFSET})?$`).exec(wanted);
  if (offset) return FixedOffsetZone.parseSpecifier(`utc${offset[1] ?? ""}`).name;
  const nicknamed = Object.entries(NICKNAMES).find(([, names]) => new RegExp(`^(${names})$`).test(wanted));
  return nicknamed?.[0] ?? findZone(wanted) ?? zoneOfPlace(wanted);
}

/** "America/New_York" as "New York". */
export function showZone(zone: string): string {
  const city = zone.split("/").at(-1) ?? zone;
  return city.replaceAll("_", " ").replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
}

function zoneOfPlace(wanted: string): string | undefined {
  // Two megabytes, so it is loaded when first needed.
  const cities: CityData[] = createRequire(import.meta.url)("city-timezones").cityMapping;
  const places = cities.filter(
    (city) => city.timezone && placeKey(namesOf(city).join("|")).split("|").includes(wanted),
  );
  const [largest] = places.toSorted((a, b) => b.pop - a.pop);
  if (!largest) return undefined;
  const people = (some: CityData[]): number => some.reduce((sum, { pop }) => sum + pop, 0);
  const alike = places.filter(({ timezone }) => clocksOf(timezone) === clocksOf(largest.timezone));
  return people(alike) >= CLEAR_MAJORITY * people(places) ? largest.timezone : undefined;
}

function namesOf({ city, province, country, state_ansi = "" }: CityData): string[] {
  const wheres = [province, country].filter(Boolean);
  return [city, ...wheres, ...[...wheres, state_ansi].map((where) => `${city} ${where}`)];
}

/** The same for zones that agree in both January and July. */
function clocksOf(zone: string): string {
  return [Date.UTC(2026, 0), Date.UTC(2026, 6)].map((at) => localTime(at, zone).offset).join();
}

function placeKey(name: string): string {
  return bare(name)
    .replaceAll(".", "")
    .replace(/[\s,]+/g, " ")
    .trim();
}
