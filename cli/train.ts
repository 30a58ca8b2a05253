import { join, resolve } from "node:path";
import { loadSettings } from "../src/settings/settings.js";
import { claimFolder } from "../src/training/folder.js";
import { readTrainOptions } from "../src/training/options.js";
import { describeServing } from "../src/training/serving.js";
import { installTrainer, runTrainer } from "../src/training/trainer.js";
import { runDataset } from "./dataset.js";

export async function train(flags: unknown): Promise<void> {
  const options = readTrainOptions(flags);
  const out = resolve(options.out ?? join(loadSettings().dataDir, "training"));
  const data = join(out, "dataset");
  claimFolder(out);
  runDataset({ out: data });
  await installTrainer();
  process.exitCode = await runTrainer({ ...options, data, out });
  if (process.exitCode === 0)
    console.log(describeServing(join(out, "model"), options.epochs > 0 ? "tuned" : "prompted"));
}
