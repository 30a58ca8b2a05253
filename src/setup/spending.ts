// The service's own budget, for the commands that spend money while it may or may not be running.

import { join } from "node:path";
import { Budget } from "../delivery/budget.js";
import { UserError } from "../errors.js";
import type { Model } from "../models/ports.js";
import type { SettingValues } from "../settings/fields.js";
import { readSettings } from "../settings/settings.js";
import { openStore, type Store } from "../store/store.js";
import { folderOf } from "../voice/persona.js";
import { readProfile } from "../voice/profile.js";

export interface OpenBudget {
  budget: Budget;
  store: Store;
  close(): Promise<void>;
}

export async function openBudget(values: SettingValues): Promise<OpenBudget> {
  // Only these, so that a mistake in another setting does not stand in the way.
  const settings = readSettings(
    Object.fromEntries(
      Object.entries(values).filter(([name]) => /^(DATA_DIR|PERSONA_DIR|DATABASE_URL|DAILY_BUDGET_USD)$/.test(name)),
    ),
  );
  const { timezone } = readProfile(join(folderOf(settings.personaDir), "persona.yaml")).profile;
  const store = await openStore(settings, () => {});
  // Whoever runs the command sees what goes wrong.
  const alerts = { raise: async () => {}, ofFault: async () => {}, ofWorking: async () => {} };
  const budget = new Budget({ settings, store, alerts, clock: Date.now, timezone: () => timezone, textPrice: 0 });
  return { budget, store, close: () => store.close() };
}

/** The same model, with each call reserved and settled. */
export function paidFor<Request, Result>(model: Model<Request, Result>, budget: Budget): Model<Request, Result> {
  return {
    name: model.name,
    maxCost: (request) => model.maxCost(request),
    async run(request, signal) {
      const result = await budget.spend({ kind: "checks", friendId: null, turnId: null }, model, request, signal);
      if (result) return result;
      throw new UserError(
        "Today's budget is used up. Raise DAILY_BUDGET_USD, or for a local model set its prices to 0.",
      );
    },
  };
}
