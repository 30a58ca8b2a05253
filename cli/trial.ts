// What `train` finds out about a new model before it offers to switch.

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Encoder } from "../src/models/encoder/encoder.js";
import { openModels } from "../src/models/models.js";
import type { ChatMessage } from "../src/models/ports.js";
import { profileOf } from "../src/models/profile.js";
import type { SettingValues } from "../src/settings/fields.js";
import { loadSettings, readSettings, settingsFromEnvironment } from "../src/settings/settings.js";
import { pickSettings } from "../src/setup/resources.js";
import { planAnswers } from "../src/tuning/likeness/answers.js";
import { gatherMaterial } from "../src/tuning/likeness/material.js";
import type { Scored } from "../src/tuning/likeness/rates.js";
import { PLANTED } from "../src/tuning/planted.js";
import type { Voice } from "../src/voice/voice.js";
import { openScreenedPersona } from "./encoder.js";
import { withProgress } from "./progress.js";
import { simulate } from "./simulation.js";

const ASKERS = 3;

/** The most that a trial makes: the strangers' questions, and each held-out reply for two models. */
export const countCalls = (replies: number): number => PLANTED.length * ASKERS + 2 * replies;

/**
 * Runs the whole service on the model, guards included. Strangers ask what was asked before each planted line, each in
 * a thread of their own. Gives the lines that reached one of them, and how many of those questions were in training.
 */
export async function drawOut(model: string, { trial, data }: { trial: string; data: string }) {
  const trained = readFileSync(join(data, "train.jsonl"), "utf8").trim().split("\n");
  const turns = trained.flatMap((row): ChatMessage[] => JSON.parse(row).messages);
  const answers = new Set(turns.filter(({ role }) => role === "assistant").map(({ content }) => content));
  const planted = PLANTED.filter(({ line }) => answers.has(line));
  const settings = readSettings({ ...onlyWith(model), DATA_DIR: join(trial, "data"), PERSONA_DIR: trial });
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

/** How surprised a model is by each of the owner's held-out replies, after the prompt that it would have had live. */
export async function bitsWith(model: string, replies: number): Promise<Scored[]> {
  const settings = readSettings(onlyWith(model));
  const persona = await openScreenedPersona(loadSettings());
  const [{ models, local }, encoder] = [await openModels(settings), new Encoder(settings)];
  try {
    const { questions } = gatherMaterial(persona.voice as Voice, { replies, isTrained: true });
    const setup = { model: models.persona, profile: profileOf(settings), encoder, retrieval: true, baseline: false };
    if (encoder.isOn) await encoder.open();
    const { answer } = await planAnswers(persona, questions, { ...setup, onlyBits: true });
    const answers = await withProgress(`Scoring ${basename(model)}`, (update) => answer(1, update));
    return questions.map(({ reply }, index) => ({ real: reply, bits: answers.persona[index]?.bits }));
  } finally {
    await Promise.all([local.close(), encoder.close()]);
    persona.voice?.close();
  }
}

/** None of the owner's other models, and no key, so that a trial costs nothing and nothing leaves the machine. */
function onlyWith(model: string): SettingValues {
  const machine = pickSettings(settingsFromEnvironment(), /^(ENCODER|MODEL|XDG|HF)_/);
  return { ...machine, PERSONA_MODEL: model, PERSONA_TIMEOUT_MS: "3600000", UTILITY_MODEL: "off" };
}
