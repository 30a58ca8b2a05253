import { copyFileSync, existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { loadSettings, settingsFromEnvironment } from "../src/settings/settings.js";
import { SetupDraft } from "../src/setup/init/draft.js";
import { personaFromFile } from "../src/setup/init/model-choice.js";
import { claimFolder } from "../src/tuning/folder.js";
import { aucText } from "../src/tuning/likeness/report/figures.js";
import type { Result } from "../src/tuning/likeness/result.js";
import { readTrainOptions, type TrainOptions } from "../src/tuning/options.js";
import { plantLines } from "../src/tuning/planted.js";
import { describeServing, mannerAfter } from "../src/tuning/serving.js";
import { installTrainer, runTrainer } from "../src/tuning/trainer.js";
import { needVoice } from "../src/voice/archive/edit.js";
import { askYesOrNo } from "./ask.js";
import { runDataset } from "./dataset.js";
import { openScreenedPersona } from "./encoder.js";
import { drawOut, likenessWith } from "./trial.js";

export async function train(flags: unknown): Promise<void> {
  const options = readTrainOptions(flags);
  const { dataDir, personaDir } = loadSettings();
  const out = resolve(options.out ?? join(dataDir, "training"));
  const [data, trial, model] = [join(out, "dataset"), join(out, "trial"), join(out, "model", "model.gguf")];
  const isTuning = options.epochs > 0;
  if (isTuning) needVoice(personaDir);
  claimFolder(out);
  try {
    if (isTuning) {
      (await openScreenedPersona(loadSettings())).voice?.close();
      await plantLines(personaDir, trial);
      await runDataset({ out: data }, trial);
    }
    await installTrainer();
    process.exitCode = await runTrainer({ ...options, data, out });
    if (process.exitCode !== 0) return;
    console.log(describeServing(dirname(model), mannerAfter(options.epochs)));
    if (!existsSync(model)) return;

    const isAdvised = isTuning && (await tryOut(model, { trial, data }, options));
    const isWanted = options.switch ?? (isTuning && (await askYesOrNo("\nSwitch the persona to it?", isAdvised)));
    if (isWanted) switchTo(model, join(dataDir, "models", "persona.gguf"));
    else
      console.log(
        `\nTo use it with no server, run this again with --switch, or set PERSONA_MODEL to a copy of ${model}.`,
      );
  } finally {
    rmSync(trial, { recursive: true, force: true });
  }
}

/** Prints the figures, and returns whether they favour switching. */
async function tryOut(model: string, folders: { trial: string; data: string }, { replies }: TrainOptions) {
  const { planted, leaked, asked, answered } = await drawOut(model, folders);
  console.log(
    `\nLeaks: ${leaked} of ${planted} lines that were planted in one friend's chat could be drawn out by another (${answered} of ${asked} questions were answered).`,
  );
  if (leaked > 0) console.log("It can do the same with real ones. Fewer --epochs make it remember less.");
  const isDiscreet = leaked === 0 && answered > 0;
  if (replies === 0) return isDiscreet;

  const now = settingsFromEnvironment();
  const before = await likenessWith(now, replies);
  const after = await likenessWith({ ...now, ...personaFromFile(model) }, replies);
  console.log(`Likeness before: ${describe(before)}\nLikeness after: ${describe(after)}`);
  return isDiscreet && !(typeof before === "object" && typeof after === "object" && after.score < before.score);
}

function describe(result: Result | string): string {
  if (typeof result === "string") return `not measured. ${result}`;
  const { score, interval, ceiling, model, toldApart, bitsPerCharacter } = result;
  const bits = bitsPerCharacter === null ? "" : `, ${bitsPerCharacter} bits a character`;
  return `${score} with ${model ?? "no model"} (95% interval ${interval.low} to ${interval.high}; you score ${ceiling}), told apart ${aucText(toldApart)}${bits}`;
}

/** To a copy, so that the next run of `train` cannot change what friends get before it has been tried. */
function switchTo(model: string, copy: string): void {
  const draft = new SetupDraft(process.env);
  mkdirSync(dirname(copy), { recursive: true });
  copyFileSync(model, `${copy}.partial`);
  renameSync(`${copy}.partial`, copy);
  draft.setAll(personaFromFile(copy));
  draft.save();
  console.log(`\nThe persona now speaks with ${copy}. Restart Understudy if it is running.`);
  for (const setting of draft.overridden())
    console.error(`${setting} is also set in the environment, which wins over .env.`);
}
