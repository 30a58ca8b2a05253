import type { ReloadView } from "../../src/server/setup/views.js";
import { fetchJson } from "../chat/api.js";
import { CHANGED, request } from "../console/api.js";

/** A model may have to load before it can be tried. */
const TIME_TO_SAVE = 240_000;
const LOOK_AGAIN = 250;
const MOST_MISSES = 240;

/** Saves settings, and waits until they are in use. The service is away for a moment, so the views wait too. */
export async function changeSettings<Answer>(path: string, body: object): Promise<Answer> {
  const answer = await fetchJson<Answer>("PUT", `api/console/${path}`, TIME_TO_SAVE, body);
  for (let misses = 0; misses < MOST_MISSES; await new Promise((resolve) => setTimeout(resolve, LOOK_AGAIN))) {
    const reload = await request<ReloadView>("GET", "settings/reload").catch(() => void misses++);
    if (!reload || reload.isApplying) continue;
    refreshViews();
    if (reload.problem) throw new Error(`Nothing was changed. ${reload.problem}`);
    return answer;
  }
  throw new Error("It is saved, but Understudy has not come back. Look where you started it.");
}

export function refreshViews(): void {
  dispatchEvent(new CustomEvent(CHANGED, { detail: location.hash }));
}
