import { scheduleCatchUp } from "../../workers/catch-up.js";
import { ANA } from "../support/setup.js";
import { startWorld } from "../support/world.js";

/** A world on which the service has started for the first time. */
export async function live(context, options) {
  const world = await startWorld(context, options);
  const { service, twilio, store } = world;
  const { now } = world;
  await scheduleCatchUp(service, now());

  async function settle() {
    const jobs = await store.jobs.dueBy(now(), 100);
    for (const { kind, key } of jobs) await world.run(kind, key);
    if (jobs.length > 0) await settle();
  }
  return {
    ...world,
    settle,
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
