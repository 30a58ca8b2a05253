import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeError, UserError } from "../errors.js";

const MARK = ".understudy-training";
const REPLACED = ["dataset", "checkpoints", "model", "model.partial", "report.json", "trial"];

/** Makes the folder of a run. A run replaces what it finds there, so it must not find anybody else's work. */
export function claimFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const names = readdirSync(folder);
    const theirs = names.includes(MARK) ? undefined : names.find((name) => REPLACED.includes(name.toLowerCase()));
    if (theirs) throw new Error(`that would replace ${theirs}, which \`understudy train\` did not write`);
    writeFileSync(join(folder, MARK), "");
  } catch (error) {
    throw new UserError(`Cannot train in ${folder}: ${describeError(error)}. Name another folder with --out.`);
  }
}
