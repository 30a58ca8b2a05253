// `npm run train:classifiers`: rebuilds classifier/weights from classifier/sentences, with the encoder that the settings name.
import { availableParallelism } from "node:os";
import { trainAll } from "../dist/classifier/train.js";
import { getFiles } from "../dist/src/models/encoder/files.js";
import { startEncoder } from "../dist/src/models/encoder/processes.js";
import { loadSettings } from "../dist/src/settings/settings.js";

const { hub, encoder: source } = loadSettings();
if (!source) throw new Error("ENCODER_MODEL is off.");
const done = new AbortController();
const files = await getFiles(hub, source, { signal: done.signal });
const encoder = await startEncoder(files, Math.min(4, availableParallelism()), done.signal);
await trainAll((texts) => encoder.embed(texts, { canWait: true }), console.log).finally(() => done.abort());
