// What a test needs from the machine. A missing thing skips the test with a reason, or fails it under .ci/run.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function lacking(context, what) {
  if (process.env.REQUIRE_ALL_TESTS) throw new Error(`This test needs ${what}.`);
  context.skip(`needs ${what}`);
}

export function findProgram(names, extraFolders = []) {
  const folders = [...extraFolders, ...process.env.PATH.split(delimiter)];
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

/** The path of the first of these programs that is installed. */
export function needProgram(context, names, extraFolders) {
  return findProgram(names, extraFolders) ?? lacking(context, `${names[0]} on the PATH`);
}

export function needFolder(context, folder, what) {
  return folder || lacking(context, what);
}

/** A path inside SAMPLES_DIR: public data that is kept outside the project, in samples/, intents/ and voices/. */
export function needSample(context, ...parts) {
  const path = process.env.SAMPLES_DIR && join(process.env.SAMPLES_DIR, ...parts);
  return path && existsSync(path) ? path : lacking(context, `${join(...parts)} in SAMPLES_DIR`);
}
