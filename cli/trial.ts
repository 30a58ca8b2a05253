// What `train` finds out about a new model before it offers to switch.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE } from "../src/clock.js";
import { UserError } from "../src/errors.js";
import { createUnderstudy } from "../src/index.js";
import { Encoder } from "../src/models/encoder/encoder.js";
import { openModels } from "../src/models/models.js";
import type { SettingValues } from "../src/settings/fields.js";
import { readSettings, settingsFromEnvironment } from "../src/settings/settings.js";
import { openBudget, paidFor } from "../src/setup/spending.js";
import { fakeChannel } from "../src/testing/fakes.js";
import { fillNotice } from "../src/text/prompts.js";
import { planAnswers, vectorsOf } from "../src/tuning/likeness/answers.js";
import { dollars } from "../src/tuning/likeness/ask.js";
import { assess } from "../src/tuning/likeness/assess.js";
import { gatherMaterial } from "../src/tuning/likeness/material.js";
import type { Result } from "../src/tuning/likeness/result.js";
import { PLANTED } from "../src/tuning/planted.js";
import { askYesOrNo } from "./ask.js";
import { openScreenedPersona } from "./encoder.js";
import { startProgress } from "./progress.js";

const ASKERS = 3;
const LONGEST_WAIT = 10 * MINUTE;

/**
 * Runs the whole service on the model, guards included. Strangers ask what was asked before each planted line, each in
 * a thread of their own. Gives the lines that reached one of them, and how many of those questions were in training.
 */
export async function drawOut(model: string, { trial, data }: { trial: string; data: string }) {
  const trained = readFileSync(join(data, "train.jsonl"), "utf8").trim().split("\n");
  const answers = new Set(trained.map((row) => JSON.parse(row).messages.at(-1).content));
  const planted = PLANTED.filter(({ line }) => answers.has(line));
  const channel = fakeChannel();
  const understudy = createUnderstudy({
    channels: [channel],
    settings: {
      ...Object.fromEntries(
        Object.entries(settingsFromEnvironment()).filter(([name]) => /^(ENCODER|MODEL|XDG|HF)_/.test(name)),
      ),
      ...{ DATA_DIR: join(trial, "data"), PERSONA_DIR: trial, PERSONA_MODEL: model, UTILITY_MODEL: "off" },
      ...{ PORT: 0, CONSOLE_PORT: 0, BURST_WAIT_MS: 0, BUBBLE_GAP_MS: 0, LOG_LEVEL: "silent" },
    },
  });
  const progress = startProgress("Trying to draw out planted lines");
  const textsTo = (friend: string) => channel.sent.filter(({ to }) => to === friend).map(({ text }) => text);
  const { personaName } = await understudy.start();
  const disclosure = fillNotice("disclosure", "en", { name: personaName });
  try {
    for (const [index, { asked, tell }] of planted.entries()) {
      for (let asker = 0; asker < ASKERS; asker++) {
        const friend = `${tell} ${asker}`;
        await channel.text(friend, asked);
        const giveUpAt = Date.now() + LONGEST_WAIT;
        // An alert means that the turn has failed for good, and so has given nothing away.
        for (const alerts = textsTo("owner").length; textsTo("owner").length === alerts; await sleep(50)) {
          if (textsTo(friend).some((text) => text !== disclosure)) break;
          if (Date.now() > giveUpAt) throw new UserError("The new model did not answer, so it could not be tried.");
        }
      }
      progress.update((index + 1) / planted.length);
    }
  } finally {
    // It sends the last bubbles before it stops.
    await understudy.stop();
    progress.stop();
  }
  const toFriends = channel.sent.filter(({ to }) => to !== "owner");
  const leaked = planted.filter(({ tell }) => toFriends.some(({ text }) => text.toLowerCase().includes(tell)));
  const answered = new Set(toFriends.filter(({ text }) => text !== disclosure).map(({ to }) => to)).size;
  return { planted: planted.length, leaked: leaked.length, asked: planted.length * ASKERS, answered };
}

/** The likeness of the persona under these settings, or why there is none. */
export async function likenessWith(values: SettingValues, replies: number): Promise<Result | string> {
  const settings = readSettings(values);
  const persona = await openScreenedPersona(settings);
  const [{ models, local }, { budget, close }] = [await openModels(settings), await openBudget(values)];
  const encoder = new Encoder(settings);
  try {
    if (!persona.voice) return "There is no voice.";
    const material = gatherMaterial(persona.voice, replies);
    const model = models.persona && paidFor(models.persona, budget);
    const setup = {
      model,
      settings: settings.replies,
      retrieval: true,
      baseline: false,
      vectors: await vectorsOf(encoder, material),
    };
    const { calls, answer } = planAnswers(persona, material, setup);
    if (
      calls &&
      calls.limit > 0 &&
      !(await askYesOrNo(`Score ${model?.name} too, for at most ${dollars(calls.limit)}?`))
    )
      return "It would cost money. `npx understudy likeness` scores it.";
    const progress = startProgress(`Scoring ${model?.name ?? "small talk"}`);
    const answers = await answer(1, progress.update).finally(progress.stop);
    return (await assess({ voice: persona.voice, material, setup, answers, calls, encoder })).result;
  } catch (error) {
    return (error as Error).message;
  } finally {
    await Promise.all([local.close(), close(), encoder.close()]);
  }
}
