import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const MAIN = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

/** So that a model that the developer has downloaded never reaches a test. */
export const NO_MODELS = join(tmpdir(), "understudy-no-models");

/** An empty folder that is removed when the test ends. */
export function scratchFolder(context) {
  const folder = mkdtempSync(join(tmpdir(), "understudy-"));
  context.onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * Starts the built command, or another `program` that runs it, with only the given settings, so that a developer's own
 * keys never reach a test.
 */
export function spawnCommand(args, { env = {}, cwd = tmpdir(), program } = {}) {
  const [file, ...rest] = program ? [program, ...args] : [process.execPath, MAIN, ...args];
  const child = spawn(file, rest, {
    cwd,
    env: { PATH: process.env.PATH, TZ: "UTC", MODEL_DIR: NO_MODELS, ENCODER_MODEL: "off", ...env },
  });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  const finished = once(child, "close").then(([code]) => ({ code, ...output }));
  return { child, output, finished };
}

/** Runs the built command to its end and gives `{ code, stdout, stderr }`. */
export function runCommand(args, { input = "", ...options } = {}) {
  const { child, finished } = spawnCommand(args, options);
  child.stdin.on("error", () => {}).end(input);
  return finished;
}
