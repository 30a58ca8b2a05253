import { describeError } from "../../errors.js";
import { ROLES } from "../../models/ports.js";
import type { SettingValues } from "../../settings/fields.js";
import { nearMisses } from "../../settings/near-misses.js";
import { readSettings, settingsFromEnvironment } from "../../settings/settings.js";
import { whereWordsGo } from "../destinations.js";
import { openBudget, paidFor } from "../spending.js";
import * as apps from "./apps.js";
import { fail, type Outcome, ok, runCheck, warn } from "./check.js";
import { checkLibraries } from "./libraries.js";
import * as local from "./local.js";
import { localChecker } from "./local-model.js";
import { modelCheck, type Pay } from "./models.js";
import * as twilio from "./twilio.js";

/** Runs every check at once, and gives their outcomes in a fixed order. Only `spend` allows a call that costs money. */
export async function* runChecks(spend: boolean): AsyncGenerator<Outcome & { name: string }> {
  let environment: SettingValues = process.env;
  try {
    environment = settingsFromEnvironment();
    const misses = nearMisses();
    for (const miss of misses) yield { name: "Settings", ...warn(miss) };
    const settings = readSettings(environment);
    const { twilio: line, imessage, allowed } = settings;
    const isEmpty = (line || imessage) && allowed !== "everyone" && allowed.size === 0;
    if (isEmpty) yield { name: "Settings", ...warn("Nobody is in ALLOWED_NUMBERS or OWNER_NUMBER yet.") };
    else if (misses.length === 0) yield { name: "Settings", ...ok("All are valid.") };
    yield { name: "Privacy", ...ok(whereWordsGo(settings)) };
  } catch (error) {
    yield { name: "Settings", ...fail(describeError(error)) };
  }

  const libraries = checkLibraries();
  const storeChecked = runCheck(local.store, environment);
  // One process cannot write to a SQLite file by two connections at once, so those who open the store take turns.
  let opening: ReturnType<typeof openBudget> | undefined;
  const pay: Pay = async (model, request) => {
    opening ??= storeChecked.then(() => openBudget(environment));
    return paidFor(model, (await opening).budget).run(request);
  };
  const options = { pay: spend ? pay : undefined, now: Date.now(), checkLocal: localChecker() };
  const models = ROLES.map((role) => modelCheck(role, options));
  const begun = new Map([
    [local.store, storeChecked],
    ...models.map((check) => [check, runCheck(check, environment)] as const),
  ]);
  const storeIsFree = Promise.all(spend ? begun.values() : [storeChecked]).then(async () => {
    // A failure to open it has been reported by the checks.
    await (await opening?.catch(() => undefined))?.store.close();
  });
  const checks = [
    ...[local.persona, local.store, local.queue, local.ffmpeg, local.encoder],
    ...models,
    ...[apps.telegram, apps.imessage, apps.automation],
    ...[twilio.account, twilio.number, twilio.webhook, local.publicUrl],
  ];
  const outcomes = checks.map(async (check) => {
    if (check === local.publicUrl) await storeIsFree;
    return { name: check.name, ...(await (begun.get(check) ?? runCheck(check, environment))) };
  });
  for (const outcome of await libraries) yield { name: "Libraries", ...outcome };
  yield* outcomes;
}
