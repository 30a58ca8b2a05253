// The service's own models and budget, for the commands that spend money while it may or may not be running.

import { join } from "node:path";
import { Budget } from "../delivery/budget.js";
import { UserError } from "../errors.js";
import { Encoder } from "../models/encoder/encoder.js";
import { openModels } from "../models/models.js";
import type { Model } from "../models/ports.js";
import type { Uses } from "../service.js";
import type { SettingValues } from "../settings/fields.js";
import { readSettings } from "../settings/settings.js";
import { openStore } from "../store/store.js";
import { folderOf } from "../voice/persona.js";
import { readProfile } from "../voice/profile.js";
import { pickSettings } from "./resources.js";

export async function openBudget(values: SettingValues): Promise<Uses<"budget" | "store">> {
  // Only these, so that a mistake in another setting does not stand in the way.
  const settings = readSettings(pickSettings(values, /^(DATA_DIR|PERSONA_DIR|DATABASE_URL|DAILY_BUDGET_USD)$/));
  const { timezone } = readProfile(join(folderOf(settings.personaDir), "persona.yaml")).profile;
  const store = await openStore(settings, () => {});
  // Whoever runs the command sees what goes wrong.
  const alerts = { raise: async () => {}, ofFault: async () => {}, ofWorking: async () => {} };
  const budget = new Budget({ settings, store, alerts, clock: Date.now, timezone: () => timezone, textPrice: 0 });
  return { budget, store };
}

export type ModelParts = Uses<"settings" | "models" | "encoder" | "budget" | "store">;

export async function withModels<Result>(
  values: SettingValues,
  work: (parts: ModelParts) => Promise<Result>,
): Promise<Result> {
  const settings = readSettings(values);
  const { models, local } = await openModels(settings);
  const { budget, store } = await openBudget(values);
  const encoder = new Encoder(settings);
  return work({ settings, models, encoder, budget, store }).finally(() =>
    Promise.all([store.close(), local.close(), encoder.close()]),
  );
}

/** The same model, with each call reserved and settled. */
export function paidFor<Request, Result>(model: Model<Request, Result>, budget: Budget): Model<Request, Result> {
  return {
    ...model,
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
