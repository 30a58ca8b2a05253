// The remind job, one for each friend: sends their reminders as they fall due.
import { DAY, MINUTE } from "../src/clock.js";
import { blocksOn } from "../src/people/blocks.js";
import { showWhen } from "../src/skills/when/moment.js";
import { zoneOf } from "../src/skills/when/zones.js";
import type { Worker } from "./runner.js";

const LOOK_AGAIN = 5 * MINUTE;

export const remind: Worker = {
  run: (service, job) =>
    job.commit(async (tx) => {
      const now = service.clock();
      const friend = await tx.friends.lock(Number(job.key));
      const blocks = await blocksOn(service, tx, friend);
      const reminders = await tx.reminders.of(friend.id);
      // They wait for a START, or for the owner to let them in again.
      if (blocks.includes("opted-out") || blocks.includes("unwelcome"))
        return reminders.length > 0 ? now + DAY : undefined;

      let isHeld = false;
      for (const reminder of reminders) {
        if (reminder.dueAt > now) return reminder.dueAt;
        const to = { friend, address: await tx.friends.address(reminder.addressId) };
        // It was promised, so a pause, a closed reply window or a spent budget makes it late and not lost.
        const wasDue =
          now - reminder.dueAt >= LOOK_AGAIN &&
          showWhen(reminder.dueAt, now, zoneOf(service, friend), friend.language, service.outbox.wordingFor(friend));
        // It waits for their next message, which brings this job forward.
        if (service.channels.whyClosed(to.address, now)) {
          isHeld = true;
          continue;
        }
        const text = service.outbox.notice(friend, "reminder", { ...reminder, wasDue });
        const isPaused = blocks.includes("paused") || blocks.includes("all-paused");
        if (isPaused || !(await service.outbox.enqueue(tx, to, { kind: "reminder", text, tier: "kept-back" })))
          return now + LOOK_AGAIN;
        await tx.reminders.remove(reminder.id);
      }
      return isHeld ? now + DAY : undefined;
    }),

  giveUp: async ({ clock }) => clock() + LOOK_AGAIN,
};
