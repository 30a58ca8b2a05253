// node-llama-cpp and nothing else. For each request that it is sent, it gives the milliseconds to write `maxTokens`.
import { getLlama, resolveChatWrapper } from "node-llama-cpp";

const llama = await getLlama({ build: "never", logLevel: "disabled" });
const model = await llama.loadModel({ modelPath: process.argv[2] });
const sequence = (await model.createContext({ contextSize: 2048, threads: llama.cpuMathCores })).getSequence();
const wrapper = resolveChatWrapper(model, { type: "jinjaTemplate" });

process.on("message", async ({ messages, maxTokens }) => {
  const began = performance.now();
  const turns = messages.map(({ role, content }) => ({ type: role, text: content }));
  const { contextText } = wrapper.generateContextState({ chatHistory: [...turns, { type: "model", response: [] }] });
  const prompt = contextText.tokenize(model.tokenizer);
  await sequence.adaptStateToTokens(prompt.slice(0, -1), false);
  let written = 0;
  const options = { temperature: 0.7, yieldEogToken: true };
  for await (const _ of sequence.evaluate(prompt.slice(sequence.nextTokenIndex), options))
    if (++written === maxTokens) break;
  process.send(performance.now() - began);
});
