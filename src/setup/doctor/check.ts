import { SECOND } from "../../clock.js";
import { describeError } from "../../errors.js";
import type { SettingValues } from "../../settings/fields.js";
import { readSettings, type Settings } from "../../settings/settings.js";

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
  /** A throw is a failure, in the error's words. */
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
    const own = Object.entries(environment).filter(([name]) => check.reads.test(name));
    // Twilio's settings are not accepted without a PUBLIC_URL, though its account can be checked without one.
    const filler = check.reads.test("PUBLIC_URL") ? {} : { PUBLIC_URL: "https://unused.invalid" };
    settings = readSettings({ ...Object.fromEntries(own), ...filler });
  } catch {
    return skip("Not checked until its settings are fixed.");
  }
  const allowedMs = deadlineMs + (check.extraMs?.(settings) ?? 0);
  let timer: NodeJS.Timeout | undefined;
  const tooLate = new Promise<Outcome>((resolve) => {
    timer = setTimeout(resolve, allowedMs, fail(`No answer within ${allowedMs / SECOND} s. Check ${check.suspect}.`));
  });
  const outcome = await Promise.race([check.run(settings).catch((error) => fail(describeError(error))), tooLate]);
  clearTimeout(timer);
  return outcome;
}
