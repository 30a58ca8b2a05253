import { runChecks } from "../src/setup/doctor/doctor.js";
import { counted } from "../src/text/counted.js";
import { useRunningTunnel } from "./tunnel.js";

export async function doctor(flags: { spend?: boolean }): Promise<void> {
  useRunningTunnel();
  let failures = 0;
  for await (const { level, name, words } of runChecks(Boolean(flags.spend))) {
    if (level === "FAIL") failures++;
    console.log(`${level.padEnd(5)} ${name.padEnd(15)} ${words.replace(/[\s\p{Cc}]+/gu, " ")}`);
  }
  if (failures > 0) console.error(`\n${counted(failures, "check")} failed.`);
  // A check that ran out of time may still hold a connection open.
  process.stdout.write("", () => process.exit(failures > 0 ? 1 : 0));
}
