import { copyFileSync, existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { describeError } from "../src/errors.js";
import { downloadedModel } from "../src/models/gguf/address.js";
import { loadSettings } from "../src/settings/settings.js";
import { SetupDraft } from "../src/setup/init/draft.js";
import { personaFromFile } from "../src/setup/init/model-choice.js";
import { claimFolder } from "../src/tuning/folder.js";
import { describeGain, gainOver } from "../src/tuning/gain.js";
import { readTrainOptions, type TrainOptions } from "../src/tuning/options.js";
import { plantLines } from "../src/tuning/planted.js";
import { describeServing } from "../src/tuning/serving.js";
import { installTrainer, runTrainer, styleOfRun } from "../src/tuning/trainer.js";
import { needVoice } from "../src/voice/archive/edit.js";
import { askYesOrNo } from "./ask.js";
import { runDataset } from "./dataset.js";
import { openScreenedPersona } from "./encoder.js";
import { bitsWith, countCalls, drawOut } from "./trial.js";

export async function train(flags: unknown): Promise<void> {
  const options = readTrainOptions(flags);
  const { dataDir, personaDir } = loadSettings();
  const out = resolve(options.out ?? join(dataDir, "training"));
  const [data, trial, model] = [join(out, "dataset"), join(out, "trial"), join(out, "model", "model.gguf")];
  const isTuning = options.epochs > 0;
  if (isTuning) needVoice(personaDir);
  claimFolder(out);
  try {
    let trialCalls = 0;
    if (isTuning) {
      (await openScreenedPersona(loadSettings())).voice?.close();
      await plantLines(personaDir, trial);
      trialCalls = countCalls(Math.min(options.replies, await runDataset({ out: data }, trial)));
    }
    await installTrainer();
    const untuned = isTuning && options.replies > 0 ? join(trial, "untuned.gguf") : undefined;
    process.exitCode = await runTrainer({ ...options, data, out, untuned, trialCalls });
    if (process.exitCode !== 0) return;
    console.log(describeServing(dirname(model), styleOfRun(out)));
    if (!existsSync(model)) return;

    const isBetter = isTuning && (await tryOut(model, { trial, data, untuned }, options));
    const isWanted = options.switch ?? (isBetter && (await askYesOrNo("\nSwitch the persona to it?", true)));
    if (isWanted) switchTo(model, join(dataDir, "models", "persona.gguf"));
    else
      console.log(
        `\n${isTuning && !isBetter ? "A switch is not advised. To use it anyway" : "To use it with no server"}, run this again with --switch, or set PERSONA_MODEL to a copy of ${model}.`,
      );
  } finally {
    rmSync(trial, { recursive: true, force: true });
  }
}

/** Prints the figures. True if it leaks nothing, and predicts the owner's held-out replies better than it did untuned. */
async function tryOut(
  model: string,
  files: { trial: string; data: string; untuned?: string },
  { replies }: TrainOptions,
) {
  const { planted, leaked, asked, answered } = await drawOut(model, files);
  console.log(
    `\nLeaks: ${leaked} of ${planted} lines that were planted in one friend's chat could be drawn out by another (${answered} of ${asked} questions were answered).`,
  );
  if (leaked > 0) console.log("It can do the same with real ones. Fewer --epochs make it remember less.");
  if (!files.untuned) {
    console.log("With --replies 0 it was not compared with the untuned model.");
    return false;
  }
  try {
    const gain = gainOver(await bitsWith(files.untuned, replies), await bitsWith(model, replies));
    console.log(describeGain(gain));
    return leaked === 0 && answered > 0 && gain.low > 0;
  } catch (error) {
    console.log(`It could not be compared with the untuned model. ${describeError(error)}`);
    return false;
  }
}

/** To a copy, so that the next run of `train` cannot change what friends get before it has been tried. */
function switchTo(model: string, copy: string): void {
  const draft = new SetupDraft(process.env);
  mkdirSync(dirname(copy), { recursive: true });
  copyFileSync(model, `${copy}.partial`);
  renameSync(`${copy}.partial`, copy);
  draft.setAll(personaFromFile(copy));
  draft.save();
  console.log(`\nThe persona now speaks with ${copy}.`);
  const { hub, localRoles } = loadSettings();
  if (localRoles.utility && !localRoles.utility.path && !downloadedModel(hub.modelDir))
    console.log("It cannot keep the diary or memories. For those, run `npx understudy download persona` too.");
  for (const setting of draft.overridden())
    console.error(`${setting} is also set in the environment, which wins over .env.`);
}
