// The chat-notes job, one for the whole service: has notes and quiz rounds follow their chat, and drafts notes a batch at a time.
import { SECOND } from "../src/clock.js";
import { dropLostNotes } from "../src/people/chat-notes.js";
import type { Service } from "../src/service.js";
import { reviewGames } from "../src/skills/quiz/games.js";
import { drafterOf } from "../src/tuning/facts/consent.js";
import { beginReading, chatsAwaitingNotes, planNotes, readNextBatch, unscreenedOf } from "../src/tuning/facts/notes.js";
import type { Worker } from "./runner.js";

const WAIT_FOR = { replies: 2 * SECOND, screening: 10 * SECOND };

export const chatNotes: Worker = {
  async run(service, job) {
    const { store, clock } = service;
    const reading = await store.chatReadings.oldestUnfinished();
    // A model's server knows nothing of who is waiting.
    if (reading && (await store.jobs.anyBusy("reply", clock() + service.settings.burstWaitMs)))
      return clock() + WAIT_FOR.replies;
    await dropLostNotes(service);
    for (const friendId of await store.quizzes.friendIds())
      await store.transaction((tx) => reviewGames(service, tx, friendId), "unsynced");
    if (!reading) return beginNext(service);
    await readNextBatch(service, reading, job.signal);
    return clock();
  },

  async giveUp({ store, clock }, _job, problem) {
    const reading = await store.chatReadings.oldestUnfinished();
    if (reading) await store.chatReadings.finish(reading.id, problem);
    return reading && clock();
  },
};

/** Only a private, free model begins by itself. Any other waits for the owner's yes. */
async function beginNext(service: Service): Promise<number | undefined> {
  const drafter = drafterOf(service);
  if (!drafter?.isOwn) return undefined;
  const awaiting = await chatsAwaitingNotes(service);
  const ready = awaiting.find(({ chat }) => unscreenedOf(service, chat).length === 0);
  if (!ready) return awaiting.length > 0 ? service.clock() + WAIT_FOR.screening : undefined;
  await beginReading(service, drafter, await planNotes(service, drafter, ready));
  return service.clock();
}
