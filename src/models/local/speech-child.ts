// Transcribes voice notes.
import { createRequire } from "node:module";
import { join } from "node:path";
import { takeOrders } from "./child.js";
import type { Loading } from "./folder-role.js";
import { SAMPLE_RATE, samplesOf, spokenPieces } from "./sound.js";

/** The package has no types. */
interface Recognizer {
  createStream(): { acceptWaveform(wave: { samples: Float32Array; sampleRate: number }): void };
  decodeAsync(stream: unknown): Promise<{ text: string }>;
}

let recognizer: Recognizer;

function load({ folder, files, threads }: Loading): Promise<Recognizer> {
  const [encoder, decoder, tokens] = files.map((file) => join(folder, file));
  const { OfflineRecognizer } = createRequire(import.meta.url)("sherpa-onnx-node");
  return OfflineRecognizer.createAsync({ modelConfig: { whisper: { encoder, decoder }, tokens, numThreads: threads } });
}

async function transcribe(audio: Uint8Array): Promise<string> {
  const texts: string[] = [];
  for (const samples of spokenPieces(await samplesOf(Buffer.from(audio)))) {
    const stream = recognizer.createStream();
    stream.acceptWaveform({ samples, sampleRate: SAMPLE_RATE });
    texts.push((await recognizer.decodeAsync(stream)).text.trim());
  }
  return texts.join(" ");
}

takeOrders(async (order: { load: Loading } | { input: { audio: Uint8Array } }) => {
  if ("input" in order) return transcribe(order.input.audio);
  recognizer = await load(order.load);
  return undefined;
});
