// Loaded into a command with --import, to make the file system fail as it can for a user.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const { renameSync, rmSync } = fs;
/** As on Windows, a file that another process has open cannot be renamed, renamed over or deleted. */
const open = JSON.parse(process.env.OPEN_FILES ?? "[]");
function refuseIfOpen(...paths) {
  if (paths.some((path) => open.includes(path))) throw Object.assign(new Error("resource busy"), { code: "EBUSY" });
}

fs.rmSync = (path, options) => {
  refuseIfOpen(path);
  rmSync(path, options);
};
fs.renameSync = (from, to) => {
  refuseIfOpen(from, to);
  const isSwitch = /voice-\w+\.db$/.test(to);
  if (isSwitch && process.env.DIE === "before its file is in place") process.kill(process.pid, "SIGKILL");
  renameSync(from, to);
  if (isSwitch && process.env.DIE === "with its file in place") process.kill(process.pid, "SIGKILL");
};
syncBuiltinESMExports();
