import { describeError, Fault } from "../errors.js";
import type { Uses } from "../service.js";
import { prepareReply } from "./prompt.js";

/**
 * Has a model in this process read the start that every prompt shares, so that the first friend does not wait for that,
 * and the owner hears of a bad file before any friend writes. Never throws.
 */
export async function warmUp(
  service: Uses<"localModels" | "persona" | "modelProfile" | "clock" | "log" | "alerts" | "judge">,
  stopping: AbortSignal,
): Promise<void> {
  const { localModels, log } = service;
  const model = localModels.of("persona");
  // The second look goes first, since a helpline may wait for it.
  await service.judge.isFit();
  if (!model) return;
  try {
    log.info(`${model.name} runs on ${await model.load()}.`);
    const context = {
      conversation: [{ by: "friend" as const, text: "hi" }],
      notes: [],
      chats: [],
      now: service.clock(),
    };
    const { request } = prepareReply(service.persona(), context, service.modelProfile());
    await model.run({ ...request, maxTokens: 1, canWait: true }, stopping);
  } catch (error) {
    if (stopping.aborted) return;
    if (error instanceof Fault && !error.retryable)
      await service.alerts.ofFault("persona", error.message).catch(() => {});
    else log.info(describeError(error));
  }
}
