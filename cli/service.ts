import { createLog } from "../src/log.js";
import type { Service } from "../src/service.js";
import type { Settings } from "../src/settings/settings.js";
import { openService } from "../src/wiring.js";

/** The service's parts inside a command, with no listeners and no queue. */
export async function withService<Result>(
  settings: Settings,
  work: (service: Service) => Promise<Result>,
  options: Partial<Parameters<typeof openService>[1]> = {},
): Promise<Result> {
  const service = await openService(settings, { log: await createLog("silent"), wake: () => {}, ...options });
  return work(service).finally(() =>
    Promise.all([service.encoder.close(), service.store.close(), service.localModels.close()]),
  );
}
