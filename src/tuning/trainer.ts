import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../errors.js";
import type { PersonaStyle } from "../models/ports.js";
import { packageFile } from "../package-files.js";
import { cacheFolder } from "../settings/roles.js";
import type { TrainOptions } from "./options.js";

interface TrainerOptions extends Omit<TrainOptions, "replies" | "switch"> {
  /** The folder with train.jsonl and valid.jsonl. */
  data: string;
  out: string;
  /** Where the base is written too, to compare with. */
  untuned?: string;
  /** Of the model after training, which count in the time that the trainer foretells. */
  trialCalls?: number;
}

/** The trainer has already said why it ended in these cases. */
const FAILED = 3;
const STOPPED = 130;
/** How uv reports a child that got SIGKILL. */
const KILLED = 137;

const GET_UV =
  "Training needs uv, which installs Python and PyTorch for it, and uv is not on the PATH. Get it with " +
  "`brew install uv`, `winget install astral-sh.uv` or `pipx install uv`, then run this again.";

/** Installs the trainer's locked Python packages. It takes a moment once they are there. */
export async function installTrainer(): Promise<void> {
  const code = await uv(["sync", "--frozen", "--no-dev", "--inexact"]);
  if (code === 0) return;
  throw new UserError(
    "uv could not install the trainer's Python packages, for the reason above. They need a connection, up to 6 GB " +
      "of disk, and Linux, 64-bit Windows, or macOS 14 or later on Apple silicon.",
  );
}

/** Runs the trainer on this terminal, and gives its exit code: 0 if the model was written. */
export async function runTrainer(options: TrainerOptions): Promise<number> {
  const { data, out, base, epochs, learningRate, device, untuned, trialCalls } = options;
  const dashed = { "learning-rate": learningRate, "trial-calls": trialCalls };
  const flags = Object.entries({ data, out, base, epochs, device, untuned, ...dashed })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `--${name}=${value}`);
  const code = await uv(["run", "--no-sync", "python", "-P", "-m", "understudy_trainer", ...flags]);
  if (code === 0 || code === FAILED || code === STOPPED) return code;
  throw new UserError(
    code === KILLED
      ? "The trainer was killed, which is what the system does when memory runs out. Close other programs and run " +
          "the same command to go on, or choose a smaller model, such as --base HuggingFaceTB/SmolLM2-360M."
      : `The trainer ended unexpectedly (code ${code}). Run the same command to go on from its last checkpoint.`,
  );
}

/** How the model that a run wrote must be prompted. That depends on the base, which only the trainer reads. */
export function styleOfRun(out: string): PersonaStyle {
  return JSON.parse(readFileSync(join(out, "report.json"), "utf8")).style;
}

async function uv(args: string[]): Promise<number> {
  const child = spawn("uv", ["--project", packageFile("trainer"), ...args], {
    stdio: ["ignore", "inherit", "inherit"],
    env: trainerEnvironment(),
  });
  // We stay until the trainer has saved. Windows has no gentle kill, but its console gives Ctrl-C to the child too.
  const passOn = (): void => void (process.platform !== "win32" && child.kill("SIGTERM"));
  process.on("SIGINT", passOn).on("SIGTERM", passOn);
  try {
    const [code, signal] = await once(child, "exit");
    return code ?? (signal === "SIGKILL" ? KILLED : STOPPED);
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === "ENOENT" ? new UserError(GET_UV) : error;
  } finally {
    process.off("SIGINT", passOn).off("SIGTERM", passOn);
  }
}

export function trainerEnvironment(): NodeJS.ProcessEnv {
  // The package's own folder may be read-only.
  const cache = cacheFolder();
  return {
    // TRL refuses to run with several cards in sight.
    CUDA_VISIBLE_DEVICES: "0",
    ...process.env,
    VIRTUAL_ENV: undefined,
    UV_PROJECT_ENVIRONMENT: join(cache, "python"),
    PYTHONPYCACHEPREFIX: join(cache, "bytecode"),
    PYTHONPATH: packageFile("trainer"),
    PYTHONUNBUFFERED: "1",
    PYTHONUTF8: "1",
    PYTORCH_ENABLE_MPS_FALLBACK: "1",
    HF_HUB_DISABLE_TELEMETRY: "1",
  };
}
