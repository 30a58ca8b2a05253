// The tidy job, one for the whole service: applies RETENTION_DAYS, and clears away what has served its purpose.
import { DAY, HOUR } from "../src/clock.js";
import type { Worker } from "./runner.js";

export const tidy: Worker = {
  async run({ store, settings, clock }) {
    const now = clock();
    // Not one transaction: each step stands alone, and none should keep a webhook waiting for the rest.
    if (settings.retentionDays) await store.erasure.olderThan(now - settings.retentionDays * DAY);
    await store.erasure.leftovers(now);
    await store.reports.eraseExpired(now);
    await store.erasure.overwrite();
    return now + HOUR;
  },

  giveUp: async ({ clock }) => clock() + HOUR,
};
