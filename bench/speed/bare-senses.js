// Each library by itself, in a process of its own. Usage: vision FOLDER RUNTIME FILE.jpg, or speech FOLDER "" FILE.wav
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { SPEECH } from "../../dist/src/models/local/speech.js";
import { fillPrompt } from "../../dist/src/text/prompts.js";

const [role, folder, runtime, file] = process.argv.slice(2);

async function vision() {
  const library = createRequire(join(runtime, "package.json"))("@huggingface/transformers");
  const dtype = { vision_encoder: "fp32", embed_tokens: "q8", decoder_model_merged: "q8" };
  const processor = await library.AutoProcessor.from_pretrained(folder);
  const model = await library.AutoModelForImageTextToText.from_pretrained(folder, { dtype });
  const content = [{ type: "image" }, { type: "text", text: fillPrompt("see-local") }];
  const text = processor.apply_chat_template([{ role: "user", content }], { add_generation_prompt: true });
  return async () => {
    const inputs = await processor(text, [await library.RawImage.read(file)], { do_image_splitting: false });
    await model.generate({ ...inputs, max_new_tokens: 40 });
  };
}

async function speech() {
  const sherpa = createRequire(import.meta.url)("sherpa-onnx-node");
  const [encoder, decoder, tokens] = SPEECH.pick(readdirSync(folder)).map((name) => join(folder, name));
  const modelConfig = { whisper: { encoder, decoder }, tokens, numThreads: availableParallelism() };
  const recognizer = await sherpa.OfflineRecognizer.createAsync({ modelConfig });
  return async () => {
    const stream = recognizer.createStream();
    stream.acceptWaveform(sherpa.readWave(file));
    await recognizer.decodeAsync(stream);
  };
}

const run = await { vision, speech }[role]();
process.on("message", async () => {
  const began = performance.now();
  await run();
  process.send(performance.now() - began);
});
process.send(0);
