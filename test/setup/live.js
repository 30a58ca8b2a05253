import { scheduleCatchUp } from "../../workers/catch-up.js";
import { runJob } from "../../workers/runner.js";
import { WORKERS } from "../../workers/workers.js";
import { ANA } from "../support/setup.js";
import { startWorld } from "../support/world.js";

/** A world on which the service has started for the first time. */
export async function live(context, options) {
  const world = await startWorld(context, options);
  const { service, twilio, store } = world;
  const realClock = service.clock;
  let downFor = 0;
  service.clock = () => realClock() + downFor;
  const now = () => service.clock();
  await scheduleCatchUp(service, now());

  async function settle() {
    const jobs = await store.jobs.dueBy(now(), 100);
    for (const { kind, key } of jobs) await runJob(service, kind, key, WORKERS[kind]);
    if (jobs.length > 0) await settle();
  }
  return {
    ...world,
    now,
    settle,
    /** Time goes by, and no job runs. */
    wait(ms) {
      downFor += ms;
    },
    miss: (body, message) => twilio.miss({ from: ANA, body, at: now(), ...message }),
    /** The webhook gets through, `late` after the text was sent. */
    async hear(body, { late = 0, from = ANA, to } = {}) {
      const sent = twilio.miss({ from, to, body, at: now() - late });
      await world.receive(body, { from, to: sent.to, externalId: sent.sid });
    },
    async restart() {
      await scheduleCatchUp(service, now());
      await settle();
    },
    isOptedOut: async (handle = ANA) => Boolean((await store.friends.byHandle(handle)).optedOut),
    async stored(handle = ANA) {
      const friend = await store.friends.byHandle(handle);
      const texts = friend ? await store.inbox.latest(friend.id, 500) : [];
      return texts.map(({ text, reason, state }) => `${text}: ${reason ?? state}`);
    },
  };
}
