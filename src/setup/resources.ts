// What a command borrows of the service's settings, store and models, whether or not the service is running.
import type { SettingValues } from "../settings/fields.js";
import type { Settings } from "../settings/settings.js";
import { openStore, type Store } from "../store/store.js";

export function pickSettings(values: SettingValues, names: RegExp): SettingValues {
  return Object.fromEntries(Object.entries(values).filter(([name]) => names.test(name)));
}

/** It wakes no worker: a running service finds new jobs at its next sweep. */
export async function withStore<Result>(settings: Settings, work: (store: Store) => Promise<Result>): Promise<Result> {
  const store = await openStore(settings, () => {});
  return work(store).finally(() => store.close());
}
