// The tidy job, one for the whole service: applies RETENTION_DAYS, and deletes expired data.

import { DAY, HOUR } from "../src/clock.js";
import { addDays } from "../src/life/day.js";
import { STORY_KEPT } from "../src/life/stories.js";
import { reviewNotes } from "../src/people/chat-notes.js";
import type { Worker } from "./runner.js";

/** Until then each charge shows beside its turn. Older ones are rolled up. */
const CHARGES_KEPT_DAYS = 31;

export const tidy: Worker = {
  async run({ store, settings, clock, today }) {
    const now = clock();
    if (settings.retentionDays) await store.retention.olderThan(now - settings.retentionDays * DAY, now);
    await store.retention.leftovers(now);
    await store.retention.rollUpCharges(addDays(today(), -CHARGES_KEPT_DAYS));
    await store.reports.eraseExpired(now);
    await store.stories.erasePicturesBefore(now - STORY_KEPT);
    await store.retention.reclaim();
    // An import can give a friend a chat, or take one away, with no word to the service.
    await reviewNotes({ clock }, store);
    return now + HOUR;
  },

  giveUp: async ({ clock }) => clock() + HOUR,
};
