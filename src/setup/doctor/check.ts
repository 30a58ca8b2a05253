import pTimeout from "p-timeout";
import { SECOND } from "../../clock.js";
import { describeError } from "../../errors.js";
import type { SettingValues } from "../../settings/fields.js";
import { readSettings, type Settings } from "../../settings/settings.js";
import { pickSettings } from "../resources.js";

/** "skip" is for a part that is off, or that another failure keeps from being checked. */
export interface Outcome {
  level: "ok" | "warn" | "FAIL" | "skip";
  words: string;
}

export interface Check {
  name: string;
  /** The settings that it depends on. It is given no others, so that a mistake in one does not hide the rest. */
  reads: RegExp;
  /** What to look at if it does not finish. */
  suspect: string;
  /** Time on top of the usual deadline. */
  extraMs?(settings: Settings): number;
  /** If it throws, the check fails with the error's message. */
  run(settings: Settings): Promise<Outcome>;
}

export const ok = (words: string): Outcome => ({ level: "ok", words });
export const warn = (words: string): Outcome => ({ level: "warn", words });
export const fail = (words: string): Outcome => ({ level: "FAIL", words });
export const skip = (words: string): Outcome => ({ level: "skip", words });

const DEADLINE = 20 * SECOND;

/** Never throws, and always ends. */
export async function runCheck(check: Check, environment: SettingValues, deadlineMs = DEADLINE): Promise<Outcome> {
  let settings: Settings;
  try {
    // Twilio's settings are not accepted without a PUBLIC_URL, though its account can be checked without one.
    const filler = check.reads.test("PUBLIC_URL") ? {} : { PUBLIC_URL: "https://unused.invalid" };
    settings = readSettings({ ...pickSettings(environment, check.reads), ...filler });
  } catch {
    return skip("Not checked until its settings are fixed.");
  }
  const milliseconds = deadlineMs + (check.extraMs?.(settings) ?? 0);
  const message = `No answer within ${milliseconds / SECOND} s. Check ${check.suspect}.`;
  return pTimeout(check.run(settings), { milliseconds, message }).catch((error) => fail(describeError(error)));
}
