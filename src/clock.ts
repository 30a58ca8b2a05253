import { setTimeout as sleep } from "node:timers/promises";
import { DateTime, IANAZone } from "luxon";

/** Milliseconds since 1970. Passed in everywhere, so that tests can cross midnight without waiting for it. */
export type Clock = () => number;

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export function localTime(at: number, timezone: string): DateTime {
  return DateTime.fromMillis(at, { zone: timezone, locale: "en-GB" });
}

let lastDay = { key: "", day: "" };

/** The calendar day in that zone, as `2026-12-25`. */
export function localDay(at: number, timezone: string): string {
  // A turn asks for today a dozen times, and looking up a zone's offset is slow. Days begin on a whole minute.
  const key = `${Math.floor(at / MINUTE)} ${timezone}`;
  if (key !== lastDay.key) lastDay = { key, day: localTime(at, timezone).toFormat("yyyy-MM-dd") };
  return lastDay.day;
}

/** The time zone of this name or city, in any letter case. */
export function findZone(name: string): string | undefined {
  const wanted = name.trim().toLowerCase().replaceAll(" ", "_");
  const known = Intl.supportedValuesOf("timeZone").find((zone) => `/${zone.toLowerCase()}`.endsWith(`/${wanted}`));
  // Not abbreviations, since "EST" and "BST" name zones that few people mean by them.
  return (
    known ?? ((wanted.includes("/") || wanted === "utc") && IANAZone.isValidZone(name.trim()) ? name.trim() : undefined)
  );
}

/** Waits in real time, or until the signal is aborted. Never throws. */
export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => {});
}
