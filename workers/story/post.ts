// A publish that reports an error may have gone live. So a story has one container, whose status is read before each try.

import { MINUTE, SECOND } from "../../src/clock.js";
import { publicLink } from "../../src/delivery/outbox/links.js";
import { Fault } from "../../src/errors.js";
import { instagram } from "../../src/life/instagram.js";
import { whyNotPostable } from "../../src/life/stories.js";
import type { Job, Service } from "../../src/service.js";
import type { Story } from "../../src/store/tables.js";

const LONGEST_PROCESSING = 10 * MINUTE;
const MOST_PUBLISHES = 3;
const MOST_FAILURES = 6;
/** For the status to catch up with a publish. */
const SETTLE = 3 * SECOND;
/** In place of the count, after a publish that got no answer. It is only watched from then on. */
const IN_DOUBT = MOST_PUBLISHES + 1;
const WATCHED_FOR = 5 * MINUTE;

/** Gives a time to look again, or how it has ended. */
export async function post(service: Service, job: Job, story: Story): Promise<number | { problem?: string }> {
  const { settings, clock } = service;
  const unfit = whyNotPostable(service);
  if (unfit || !settings.instagram) return { problem: unfit };
  const api = instagram(settings.instagram);
  const save = (changes: Partial<Story>) => job.commit((tx) => tx.stories.move(story.id, ["approved"], changes));
  try {
    const containerId =
      story.containerId ?? (await api.makeContainer(publicLink(settings, `/stories/${story.token}.jpg`)));
    if (!story.containerId) await save({ containerId });

    const status = await api.statusOf(containerId);
    const waited = clock() - story.changedAt;
    if (status === "PUBLISHED") return {};
    const isWatched = status === "FINISHED" && story.publishes === IN_DOUBT && waited < WATCHED_FOR;
    if (isWatched || (status === "IN_PROGRESS" && waited < LONGEST_PROCESSING))
      return clock() + Math.min(MINUTE, SECOND + Math.round(waited / 2));
    if (status !== "FINISHED") return { problem: `Instagram could not take the picture (${status}).` };
    if (story.publishes >= MOST_PUBLISHES) return { problem: story.problem ?? "Instagram did not publish it." };

    await save({ publishes: story.publishes + 1 });
    const fault = await api.publish(containerId).then(
      () => undefined,
      (error: Fault) => error,
    );
    if (!fault) return {};
    // After a lasting refusal, the status is read once more and nothing else is tried.
    const publishes = fault.mayHaveHappened ? IN_DOUBT : fault.retryable ? story.publishes + 1 : MOST_PUBLISHES;
    await save({ problem: fault.message, publishes });
    return clock() + Math.max(SETTLE, fault.retryAfterMs);
  } catch (error) {
    if (error instanceof Fault && job.failures >= MOST_FAILURES) return { problem: error.message };
    throw error;
  }
}
