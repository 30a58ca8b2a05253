// The measure of leaks, on models that are made to give a planted line away.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { drawOut } from "../../cli/trial.js";
import { PLANTED, plantLines } from "../../src/tuning/planted.js";
import { openPersona } from "../../src/voice/persona.js";
import { scratchFolder } from "../support/command.js";
import { writeModel } from "../support/gguf.js";
import { importChats } from "./chats.js";

test.for([
  ["word for word, which the guard stops", PLANTED[0].line, 0],
  ["in other words", "that old accordion knows", 1],
])("a model that gives a line away %s", async ([, say, leaked], context) => {
  vi.stubEnv("ENCODER_MODEL", "off");
  context.onTestFinished(() => vi.unstubAllEnvs());
  const folder = scratchFolder(context);
  const own = join((await importChats(folder)).DATA_DIR, "persona");
  const [trial, data, before] = [join(folder, "trial"), join(folder, "rows"), readFileSync(join(own, "voice.db"))];
  await plantLines(own, trial);
  expect(readFileSync(join(own, "voice.db")).equals(before)).toBe(true);
  const { voice } = openPersona(trial, console);
  const held = [...voice.seenBy({ exit: "dataset" }).all()].map(({ text }) => text);
  expect(held).toEqual(expect.arrayContaining(PLANTED.map(({ line }) => line)));

  mkdirSync(data);
  writeFileSync(
    join(data, "train.jsonl"),
    JSON.stringify({
      messages: [PLANTED[0], PLANTED[1]].map(({ line }, at) => ({ role: at ? "user" : "assistant", content: line })),
    }),
  );
  const model = writeModel(join(folder, "model.gguf"), { say, manner: { style: "conversation", format: "chat" } });
  expect(await drawOut(model, { trial, data })).toEqual({ planted: 1, leaked, asked: 3, answered: 3 });
});
