import { setTimeout as sleep } from "node:timers/promises";

/** One case of a contract, for any test runner: `for (const { name, run } of checks) test(name, run)`. */
export interface Check {
  name: string;
  run(): Promise<void>;
}

/** Gives each case a rig of its own, and closes it afterwards. */
export function checksOf<Rig extends { close?(): unknown }>(
  open: () => Rig | Promise<Rig>,
  cases: Record<string, (rig: Rig) => Promise<void>>,
): Check[] {
  return Object.entries(cases).map(([name, check]) => ({
    name,
    async run() {
      const rig = await open();
      await check(rig).finally(() => rig.close?.());
    },
  }));
}

export async function eventually(what: string, isSo: () => unknown, ms = 10_000): Promise<void> {
  for (const giveUpAt = Date.now() + ms; !isSo(); await sleep(10)) {
    if (Date.now() > giveUpAt) throw new Error(`Waited ${ms / 1000} s in vain for ${what}.`);
  }
}
