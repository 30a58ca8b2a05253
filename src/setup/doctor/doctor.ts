import { describeError } from "../../errors.js";
import { ROLES } from "../../models/ports.js";
import type { SettingValues } from "../../settings/fields.js";
import { readSettings, settingsFromEnvironment } from "../../settings/settings.js";
import { paidFor, withBudget } from "../spending.js";
import { fail, type Outcome, ok, runCheck, warn } from "./check.js";
import * as local from "./local.js";
import type { Pay } from "./models.js";
import { modelCheck } from "./models.js";
import * as twilio from "./twilio.js";

/** Runs every check at once, and gives their outcomes in a fixed order. Only `spend` allows a call that costs money. */
export async function* examine(spend: boolean): AsyncGenerator<Outcome & { name: string }> {
  let environment: SettingValues = process.env;
  try {
    environment = settingsFromEnvironment();
    const { twilio: isLive, allowed } = readSettings(environment);
    const isEmpty = isLive && allowed !== "everyone" && allowed.size === 0;
    const outcome = isEmpty ? warn("Nobody is in ALLOWED_NUMBERS or OWNER_NUMBER yet.") : ok("All are valid.");
    yield { name: "Settings", ...outcome };
  } catch (error) {
    yield { name: "Settings", ...fail(describeError(error)) };
  }

  const storeChecked = runCheck(local.store, environment);
  const pay: Pay = (model, request) =>
    storeChecked.then(() => withBudget(environment, (budget) => paidFor(model, budget).run(request)));
  const checks = [
    ...[local.persona, local.store, local.queue, local.ffmpeg],
    ...ROLES.map((role) => modelCheck(role, { pay: spend ? pay : undefined, now: Date.now() })),
    ...[twilio.account, twilio.number, twilio.webhook, local.publicUrl],
  ];
  yield* checks.map(async (check) => {
    // Both open the store, and one process cannot migrate a SQLite file twice at once.
    if (check === local.publicUrl) await storeChecked;
    return { name: check.name, ...(await (check === local.store ? storeChecked : runCheck(check, environment))) };
  });
}
