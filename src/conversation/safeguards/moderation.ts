import { Fault } from "../../errors.js";
import type { Service } from "../service.js";
import { alertOfFault } from "./alerts.js";

/** The categories that the moderation endpoint flags, or none if there is no endpoint. Throws if it is down for now. */
export async function flagsOn(service: Service, input: { text?: string; jpeg?: Buffer }): Promise<string[]> {
  try {
    return (await service.models.moderation?.check(input)) ?? [];
  } catch (error) {
    if (!(error instanceof Fault) || error.retryable) throw error;
    await alertOfFault(service, `Moderation is not working, so only the local rules apply. ${error.message}`);
    return [];
  }
}

/** For texts, which the local rules have read already and which should not wait out an outage. */
export async function flagsOnText(service: Service, text: string): Promise<string[]> {
  try {
    return await flagsOn(service, { text });
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    service.log.warn(`Going by the local rules alone. ${error.message}`);
    return [];
  }
}
