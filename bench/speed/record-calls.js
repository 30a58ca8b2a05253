// Preloaded into the service, so that it prints each prompt that its own model answers. Only for a benchmark's texts.
import { promptOf } from "../../dist/src/models/gguf/request.js";
import { Speaker } from "../../dist/src/models/gguf/speaker.js";

// node-llama-cpp tries its binary in a child, which this would break.
delete process.env.NODE_OPTIONS;

const { speak } = Speaker.prototype;
Speaker.prototype.speak = async function (request, signal) {
  const spoken = await speak.call(this, request, signal);
  const { model, wrapper } = this;
  const prompt = model.detokenize(promptOf(model, wrapper, request).prompt, true);
  console.log(`CALL ${JSON.stringify({ prompt, ...spoken.work, features: model.llama.systemInfo })}`);
  return spoken;
};
