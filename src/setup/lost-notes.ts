import { dropLostNotes } from "../people/chat-notes.js";
import type { Settings } from "../settings/settings.js";
import type { Store } from "../store/store.js";
import { openPersona } from "../voice/persona.js";

/** For a command that has erased messages or undone links, since the service that would see to it may not be running. */
export async function eraseLostNotes(settings: Settings, store: Store): Promise<void> {
  if ((await store.chatReadings.friendIds()).length === 0) return;
  const persona = openPersona(settings.personaDir, { warn() {} }, settings.encoder !== undefined);
  await dropLostNotes({ settings, store, clock: Date.now, persona: () => persona }).finally(() =>
    persona.voice?.close(),
  );
  await store.retention.reclaim();
}
