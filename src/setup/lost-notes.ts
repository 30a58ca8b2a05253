import { dropLostNotes } from "../people/chat-notes.js";
import type { Settings } from "../settings/settings.js";
import { eraseRemovedRounds } from "../skills/quiz/removed.js";
import type { Store } from "../store/store.js";
import { hasVoice } from "../voice/current.js";
import { openPersona } from "../voice/persona.js";
import { openVoice } from "../voice/voice.js";

/** After a removal from the voice. It reads the voice alone, so that a mistake in persona.yaml cannot leave words in a quiz. */
export async function eraseLostRounds({ personaDir }: Settings, store: Store): Promise<void> {
  if ((await store.quizzes.friendIds()).length === 0) return;
  const voice = hasVoice(personaDir) ? openVoice(personaDir) : undefined;
  await eraseRemovedRounds(store, voice).finally(() => voice?.close());
}

/** For a command that has erased messages or undone links, since the service that would see to it may not be running. */
export async function eraseLostNotes(settings: Settings, store: Store): Promise<void> {
  if ((await store.chatReadings.friendIds()).length > 0) {
    const persona = openPersona(settings.personaDir, { warn() {} }, settings.encoder !== undefined);
    await dropLostNotes({ settings, store, clock: Date.now, persona: () => persona }).finally(() =>
      persona.voice?.close(),
    );
  }
  await store.retention.reclaim();
}
