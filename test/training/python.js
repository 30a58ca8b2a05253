import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { packageFile } from "../../src/package-files.js";
import { installTrainer, trainerEnvironment } from "../../src/tuning/trainer.js";

/** Runs a script of trainer/tests in the trainer's own environment, and gives what it printed. */
export async function python(script, ...args) {
  await installTrainer();
  const extra = script.startsWith("export_") ? ["--with", "onnx", "--with", "onnxruntime"] : [];
  const command = [
    "--project",
    packageFile("trainer"),
    "run",
    "--no-sync",
    ...extra,
    packageFile("trainer", "tests", script),
  ];
  return (await promisify(execFile)("uv", [...command, ...args], { env: trainerEnvironment() })).stdout;
}
