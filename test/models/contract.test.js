import { describe, expect, test } from "vitest";
import { guardModels } from "../../src/models/given.js";
import { connectModels } from "../../src/models/models.js";
import { readSettings } from "../../src/settings/settings.js";
import { chatModelContract, fakeModel } from "../../src/testing/index.js";
import { startOpenAi } from "../fakes/openai.js";

const served = (dialect, PERSONA_MODEL) => async () => {
  const server = await startOpenAi({ dialect, models: [PERSONA_MODEL] });
  const { persona } = await connectModels(readSettings({ ...server.env, PERSONA_MODEL }).roles);
  function behave(how) {
    server.on.chat = () => how.say ?? { fail: { status: 500, error: "a private hello" }, hang: { fault: "hang" } }[how];
  }
  return { model: persona, behave, close: server.close };
};

function inMemory(wrap = (model) => model) {
  let how;
  const model = fakeModel(() => how.say ?? (how === "hang" ? new Promise(() => {}) : Promise.reject(new Error("No."))));
  function behave(wanted) {
    how = wanted;
  }
  return { model: wrap(model), behave };
}

const deaf = (model) => ({ ...model, run: (request) => model.run(request) });

describe.for([
  ["OpenAI", served("openai", "gpt-6-luna")],
  ["Ollama", served("ollama", "llama3.2:3b")],
  ["the fake", () => inMemory()],
  [
    "a program's own that ignores its signal",
    () => inMemory((model) => guardModels({ persona: deaf(model) }, { persona: 30_000 }).persona),
  ],
])("%s", ([, open]) => {
  for (const { name, run } of chatModelContract(open)) test(name, run);
});

test("the contract fails a model that costs more than it said", async () => {
  const dear = (model) => ({ ...model, run: async (request) => ({ ...(await model.run(request)), cost: 1 }) });
  await expect(chatModelContract(() => inMemory(dear))[0].run()).rejects.toThrow("It cost 1 of at most 0");
});
