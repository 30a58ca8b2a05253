import { DAY } from "../clock.js";
import { describeError, Fault } from "../errors.js";
import { LOCAL_ROLES } from "../models/ports.js";
import type { Uses } from "../service.js";
import type { ContextParts } from "./context.js";
import { readAheadFor, readSharedStart } from "./read-ahead.js";

/** Who is likely to write soon after a restart. */
const RECENT = { friends: 4, within: 3 * DAY };

/**
 * Loads a model in this process, so that the owner hears of a bad file before any friend writes. It then reads the start
 * that every prompt shares, and the latest threads. Never throws.
 */
export async function warmUp(
  service: ContextParts & Uses<"localModels" | "channels" | "log" | "alerts" | "judge">,
  stopping: AbortSignal,
): Promise<void> {
  const { localModels, log } = service;
  const model = localModels.of("persona");
  // A failure is reported when the model is first wanted.
  for (const role of LOCAL_ROLES)
    localModels
      .hosted(role)
      ?.fetch()
      .catch(() => {});
  // The second look goes first, since a helpline may wait for it.
  await service.judge.isFit();
  if (!model) return;
  try {
    log.info(`${model.name} runs on ${await model.load()}.`);
    await readSharedStart(service);
    const recent = (await service.store.records.friends())
      .filter(({ lastTextAt }) => lastTextAt > service.clock() - RECENT.within)
      .sort((a, b) => b.lastTextAt - a.lastTextAt);
    for (const { id } of recent.slice(0, RECENT.friends))
      if (!stopping.aborted) await readAheadFor(service, id, { canWait: true });
  } catch (error) {
    if (stopping.aborted) return;
    if (error instanceof Fault && !error.retryable)
      await service.alerts.ofFault("persona", error.message).catch(() => {});
    else log.info(describeError(error));
  }
}
