// The whole service with made-up friends, for `replay` and for the leak trial of `train`.
import { MINUTE, SECOND } from "../src/clock.js";
import { UserError } from "../src/errors.js";
import type { GivenModels } from "../src/models/given.js";
import { hostFor } from "../src/server/channel-host.js";
import type { Service } from "../src/service.js";
import type { Settings } from "../src/settings/settings.js";
import type { Outgoing } from "../src/store/tables.js";
import { fakeChannel } from "../src/testing/fakes.js";
import { Runner } from "../workers/runner.js";
import { VirtualClock } from "../workers/virtual-clock.js";
import { WORKERS } from "../workers/workers.js";

import { withService } from "./service.js";

const LONGEST_TURN = 10 * MINUTE;
/** More than any one turn sends. */
const RECENT_ROWS = 50;

export interface Simulation {
  service: Service;
  /** Adds the friend if they are new. */
  friendId(friend: string): Promise<number>;
  /** A friend sends these texts, no sooner than `at`. Runs the jobs until the turn is over, and gives what they got. */
  send(friend: string, texts: string[], at?: number): Promise<Outgoing[]>;
}

/** Runs the real jobs on a virtual clock and a channel in memory. `settings` must name a scratch DATA_DIR. */
export function simulate<Result>(
  settings: Settings,
  { start, models }: { start: number; models?: GivenModels },
  work: (simulation: Simulation) => Promise<Result>,
): Promise<Result> {
  // The fake takes every thread for the owner's own, which is spared some safeguards.
  const channel = { ...fakeChannel(), isOwner: undefined };
  const clock = new VirtualClock(start);

  async function run(service: Service): Promise<Result> {
    const { store } = service;
    const runner = new Runner(service, WORKERS);
    await channel.start({ ...hostFor(service, channel, new AbortController().signal), onPost() {} });
    const friendId = async (friend: string) => (await store.friends.ensure(`${channel.name}:${friend}`)).id;

    async function send(friend: string, texts: string[], at = 0): Promise<Outgoing[]> {
      await clock.advance(Math.max(0, at - clock.now()), store, runner);
      const id = await friendId(friend);
      const [before] = await store.outbox.latest(id, 1);
      for (const text of texts) await channel.text(friend, text);
      const giveUpAt = Date.now() + LONGEST_TURN;
      for (const job of ["screen", "reply", "deliver"] as const) {
        while (await store.jobs.isOwed(job, id)) {
          if (Date.now() > giveUpAt) throw new UserError("The model did not answer, so it could not be tried.");
          await clock.advance(SECOND, store, runner);
        }
      }
      return (await store.outbox.latest(id, RECENT_ROWS)).filter(
        (row) => row.id > (before?.id ?? 0) && row.state === "sent",
      );
    }
    return work({ service, friendId, send });
  }
  return withService(settings, run, { clock: clock.now, channels: [channel], models });
}
