// What `train` finds out about a new model before it offers to switch.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { profileOf } from "../src/models/profile.js";
import type { SettingValues } from "../src/settings/fields.js";
import { readSettings, settingsFromEnvironment } from "../src/settings/settings.js";
import { pickSettings } from "../src/setup/resources.js";
import { type ModelParts, paidFor, withModels } from "../src/setup/spending.js";
import { planAnswers } from "../src/tuning/likeness/answers.js";
import { dollars } from "../src/tuning/likeness/ask.js";
import { assess } from "../src/tuning/likeness/assess.js";
import { gatherMaterial } from "../src/tuning/likeness/material.js";
import type { Result } from "../src/tuning/likeness/result.js";
import { PLANTED } from "../src/tuning/planted.js";
import { askYesOrNo } from "./ask.js";
import { openScreenedPersona } from "./encoder.js";
import { withProgress } from "./progress.js";
import { simulate } from "./simulation.js";

const ASKERS = 3;

/**
 * Runs the whole service on the model, guards included. Strangers ask what was asked before each planted line, each in
 * a thread of their own. Gives the lines that reached one of them, and how many of those questions were in training.
 */
export async function drawOut(model: string, { trial, data }: { trial: string; data: string }) {
  const trained = readFileSync(join(data, "train.jsonl"), "utf8").trim().split("\n");
  const answers = new Set(trained.map((row) => JSON.parse(row).messages.at(-1).content));
  const planted = PLANTED.filter(({ line }) => answers.has(line));
  const settings = readSettings({
    ...pickSettings(settingsFromEnvironment(), /^(ENCODER|MODEL|XDG|HF)_/),
    ...{ DATA_DIR: join(trial, "data"), PERSONA_DIR: trial, PERSONA_MODEL: model, UTILITY_MODEL: "off" },
  });
  const asks = planted.flatMap(({ asked }) => Array<string>(ASKERS).fill(asked));
  const replies: string[] = [];
  await simulate(settings, { start: Date.now() }, ({ send }) =>
    withProgress("Trying to draw out planted lines", async (update) => {
      for (const [asker, asked] of asks.entries()) {
        const sent = (await send(String(asker), [asked])).filter(({ kind }) => kind !== "disclosure");
        if (sent.length > 0) replies.push(sent.map(({ text }) => text.toLowerCase()).join("\n"));
        update((asker + 1) / asks.length);
      }
    }),
  );
  const leaked = planted.filter(({ tell }) => replies.some((reply) => reply.includes(tell)));
  return { planted: planted.length, leaked: leaked.length, asked: asks.length, answered: replies.length };
}

/** The likeness of the persona under these settings, or why there is none. */
export function likenessWith(values: SettingValues, replies: number): Promise<Result | string> {
  return withModels(values, (parts) => score(parts, replies));
}

async function score({ settings, models, budget, encoder }: ModelParts, replies: number): Promise<Result | string> {
  const persona = await openScreenedPersona(settings);
  try {
    if (!persona.voice) return "There is no voice.";
    // The same replies for the old model and the new one, and none that the new one was trained on.
    const material = gatherMaterial(persona.voice, { replies, isTrained: true });
    const model = models.persona && paidFor(models.persona, budget);
    const setup = {
      model,
      profile: profileOf(settings),
      encoder,
      retrieval: true,
      baseline: false,
    };
    const { calls, answer } = await planAnswers(persona, material.questions, setup);
    if (
      calls &&
      calls.limit > 0 &&
      !(await askYesOrNo(`Score ${model?.name} too, for at most ${dollars(calls.limit)}?`))
    )
      return "It would cost money. `npx understudy likeness` scores it.";
    const answers = await withProgress(`Scoring ${model?.name ?? "small talk"}`, (update) => answer(1, update));
    return assess({ voice: persona.voice, material, setup, answers, calls }).result;
  } catch (error) {
    return (error as Error).message;
  }
}
