import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readSettings } from "../../src/settings/settings.js";
import { mergeSettings } from "../../src/settings/shell-key.js";
import { whereWordsGo } from "../../src/setup/destinations.js";
import { NO_MODELS, runCommand, scratchFolder } from "../support/command.js";
import { writeModel } from "../support/gguf.js";
import { phonePhoto } from "../support/pictures.js";
import { startService } from "../support/service.js";

const KEY = { OPENAI_API_KEY: "sk-1" };
const FILE = { PERSONA_MODEL: "/models/a.gguf" };
const OLLAMA = { PERSONA_MODEL: "llama", PERSONA_BASE_URL: "http://localhost:11434/v1" };
const REST = "api.openai.com (vision, utility, image, speech, moderation).";

test.for([
  [FILE, KEY, "no model server"],
  [{}, { ...FILE, ...KEY, OPENAI_BASE_URL: "https://proxy.example.com/v1" }, "no model server"],
  [{ ...FILE, OPENAI_API_KEY: "" }, KEY, "no model server"],
  [OLLAMA, KEY, "localhost:11434 (persona)."],
  [{ ...FILE, IMAGE_MODEL: "gpt-image-2.6-flare", SPEECH_MODEL: "off" }, KEY, "api.openai.com (image)."],
  [{ ...OLLAMA, UTILITY_MODEL: "gpt-oss:20b", VISION_MODEL: "llava" }, KEY, "localhost:11434 (persona)."],
  [{ ...OLLAMA, PERSONA_PRIVATE: "yes" }, OLLAMA, "your private server localhost:11434 (persona)."],
  [{ ...OLLAMA, PERSONA_PRIVATE: "yes" }, { PERSONA_BASE_URL: "https://a.example/v1" }, "a.example (persona)."],
  [
    { ...OLLAMA, PERSONA_PRIVATE: "yes", UTILITY_BASE_URL: OLLAMA.PERSONA_BASE_URL },
    {},
    "your private server localhost:11434 (persona) and localhost:11434 (utility).",
  ],
  [{ USE_SHELL_KEY: "off" }, KEY, "no model server"],
  [{ ...FILE, ...KEY }, {}, REST],
  [{ ...FILE, ...KEY }, KEY, REST],
  [FILE, { ...KEY, USE_SHELL_KEY: "on" }, REST],
  [{}, KEY, "api.openai.com (persona, vision, utility, image, speech, moderation)."],
])("with %j in .env and %j in the shell, words go to %s", ([file, shell, where]) => {
  const settings = readSettings(mergeSettings(file, { MODEL_DIR: NO_MODELS, ...shell }));
  expect(whereWordsGo(settings)).toContain(`Friends' words go to ${where}`);
  for (const role of Object.values(settings.roles)) expect(Boolean(role.apiKey)).toBe(role.baseUrl.includes("openai"));
});

test("with a local model, a key in the shell gets no text and no photo, and start-up and doctor say so", async (context) => {
  const model = writeModel(join(scratchFolder(context), "small.gguf"), { isQuick: true });
  const before = ({ folder }) => writeFileSync(join(folder, ".env"), `PERSONA_MODEL=${model}\n`);
  const service = await startService(context, { before });
  await service.text("what did you do today?");
  await service.awaitReplies(1);
  await service.text("look", { media: [{ bytes: await phonePhoto({ width: 60, height: 40 }), type: "image/jpeg" }] });
  expect(await service.awaitReplies(2)).toEqual(["hello from the file", "hello from the file"]);
  const { stdout } = await runCommand(["doctor"], { env: service.env, cwd: service.folder });
  for (const printed of [service.log(), stdout]) expect(printed).toMatch(/words go to no model server.*OPENAI_API_KEY/);
  expect(service.openai.calls).toEqual([]);
});
