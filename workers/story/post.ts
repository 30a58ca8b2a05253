// A publish that reports an error may have gone live. So a story has one container, whose status is read before each try.

import { MINUTE, SECOND } from "../../src/clock.js";
import { publicLink } from "../../src/delivery/outbox/links.js";
import { Fault } from "../../src/errors.js";
import { instagram } from "../../src/life/instagram.js";
import { hasLostMoment, whyNotPostable } from "../../src/life/stories.js";
import type { Job, Service } from "../../src/service.js";
import type { Story } from "../../src/store/tables.js";

const PROCESSING_TIMEOUT = 10 * MINUTE;
const MAX_PUBLISHES = 3;
const MAX_FAILURES = 6;
/** For the status to catch up with a publish. */
const STATUS_LAG = 3 * SECOND;
/** In place of the count, after a publish that got no answer. From then on its status is only polled. */
const IN_DOUBT = MAX_PUBLISHES + 1;
const POLL_IN_DOUBT_FOR = 5 * MINUTE;
const MOMENT_LOST = "What the story shows is no longer in your journal.";

/** Returns a time to poll again, or how it has ended. */
export async function post(service: Service, job: Job, story: Story): Promise<number | { problem?: string }> {
  const { settings, clock } = service;
  const unfit = whyNotPostable(service);
  if (unfit || !settings.instagram) return { problem: unfit };
  const isLost = () => hasLostMoment(service.store, story);
  if (!story.containerId && (await isLost())) return { problem: MOMENT_LOST };
  const api = instagram(settings.instagram);
  const save = (changes: Partial<Story>) => job.commit((tx) => tx.stories.move(story.id, ["approved"], changes));
  try {
    const containerId =
      story.containerId ?? (await api.makeContainer(publicLink(settings, `/stories/${story.token}.jpg`)));
    if (!story.containerId) await save({ containerId });

    const status = await api.statusOf(containerId);
    const waited = clock() - story.changedAt;
    if (status === "PUBLISHED") return {};
    const isInDoubt = status === "FINISHED" && story.publishes === IN_DOUBT && waited < POLL_IN_DOUBT_FOR;
    if (isInDoubt || (status === "IN_PROGRESS" && waited < PROCESSING_TIMEOUT))
      return clock() + Math.min(MINUTE, SECOND + Math.round(waited / 2));
    if (status !== "FINISHED") return { problem: `Instagram could not take the picture (${status}).` };
    if (story.publishes >= MAX_PUBLISHES) return { problem: story.problem ?? "Instagram did not publish it." };
    if (await isLost()) return { problem: MOMENT_LOST };

    await save({ publishes: story.publishes + 1 });
    const fault = await api.publish(containerId).then(
      () => undefined,
      (error: Fault) => error,
    );
    if (!fault) return {};
    // After a permanent refusal, the status is read once more and nothing else is tried.
    const publishes = fault.mayHaveHappened ? IN_DOUBT : fault.retryable ? story.publishes + 1 : MAX_PUBLISHES;
    await save({ problem: fault.message, publishes });
    return clock() + Math.max(STATUS_LAG, fault.retryAfterMs);
  } catch (error) {
    if (error instanceof Fault && job.failures >= MAX_FAILURES) return { problem: error.message };
    throw error;
  }
}
