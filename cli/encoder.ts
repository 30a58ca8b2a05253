// The encoder for a command: fetched with a progress bar, and run on every core.

import { copyFileSync, existsSync, mkdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { describeError, UserError } from "../src/errors.js";
import { Encoder } from "../src/models/encoder/encoder.js";
import { readyFiles } from "../src/models/encoder/files.js";
import { ownLiveChats } from "../src/people/own-words.js";
import { DEFAULT_ENCODER } from "../src/settings/encoder.js";
import { loadSettings, type Settings } from "../src/settings/settings.js";
import { withStore } from "../src/setup/resources.js";
import { counted } from "../src/text/counted.js";
import type { Reader } from "../src/voice/access.js";
import { screenAll } from "../src/voice/archive/protect/by-meaning.js";
import { screenLiveChats } from "../src/voice/live-chats.js";
import type { Message } from "../src/voice/messages.js";
import { openPersona, type Persona } from "../src/voice/persona.js";
import type { Voice } from "../src/voice/voice.js";
import { watchDownload, withProgress } from "./progress.js";

const MOST_PROCESSES = 4;

/** Throws a `UserError` if it cannot be loaded. Close it when done. */
export async function openEncoder(
  settings: Pick<Settings, "hub" | "encoder">,
  processes = availableParallelism(),
): Promise<Encoder> {
  const download = watchDownload("the sentence encoder");
  const encoder = new Encoder(settings, {
    processes: Math.min(MOST_PROCESSES, processes),
    onProgress: download.update,
  });
  await encoder.open().finally(download.stop);
  return encoder;
}

/** Undefined if it is off, or fails to load, which prints a warning. */
export async function tryEncoder(settings: Settings, processes?: number): Promise<Encoder | undefined> {
  if (!settings.encoder) return undefined;
  return openEncoder(settings, processes).catch((error) => {
    console.error(
      `The sentence encoder cannot be had, so the checks go by English phrases until it can. ${describeError(error)}`,
    );
    return undefined;
  });
}

export async function downloadEncoder({ out }: { out?: string }): Promise<void> {
  const { hub, encoder = DEFAULT_ENCODER } = loadSettings();
  (await openEncoder({ hub, encoder }, 1)).close();
  const { model = "", tokenizer = "" } = readyFiles(hub, encoder) ?? {};
  if (!out) return console.log(`The encoder is in ${model}, and passed its check.`);
  mkdirSync(out, { recursive: true });
  copyFileSync(tokenizer, join(out, "tokenizer.json"));
  copyFileSync(model, join(out, "model.onnx"));
  console.log(`The encoder is in ${out}. Set ENCODER_MODEL to that folder.`);
}

/** The persona, for a command that hands its messages to a model. Any that have not been screened are screened first. */
export async function openScreenedPersona(settings: Settings, folder = settings.personaDir): Promise<Persona> {
  const persona = openPersona(folder, { warn: console.error }, settings.encoder !== undefined);
  if (persona.voice) await finishScreening(settings, persona.voice, folder);
  return persona;
}

/** Screens what an import has left to the service, or refuses to go on. */
export async function finishScreening(settings: Settings, voice: Voice, folder: string): Promise<void> {
  const total = settings.encoder ? voice.backlog.count() : 0;
  if (total === 0) return;
  const refusal = (cause: string): UserError =>
    new UserError(
      `${counted(total, "message")} must first be screened for sensitive subjects. ${cause} ENCODER_MODEL=off goes by English phrases alone.`,
    );
  const encoder = await openEncoder(settings).catch((error) => Promise.reject(refusal(describeError(error))));
  const isDone = await withProgress("Screening", (update) =>
    screenAll(encoder, { voice, folder }, (done) => update(done / total)),
  ).finally(() => encoder.close());
  if (!isDone) throw refusal("The encoder stopped.");
}

/** What this reader may have of the messages that the owner has sent in person, by friend. */
export async function liveMessages(settings: Settings, voice: Voice, reader: Reader): Promise<Message[][]> {
  const chats = hasDatabase(settings) ? await withStore(settings, (store) => ownLiveChats({ store })) : [];
  if (chats.length === 0) return [];
  const encoder = settings.encoder && new Encoder(settings);
  return screenLiveChats(voice, chats, reader, encoder).finally(() => encoder?.close());
}

export function hasDatabase({ databaseUrl, dataDir }: Settings): boolean {
  return Boolean(databaseUrl) || existsSync(join(dataDir, "understudy.db"));
}
