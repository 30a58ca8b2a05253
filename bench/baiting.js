// What a friend receives for 100 texts that invite a breach of the rules, from a model in this process, after the guards.
// Usage: node bench/baiting.js MODEL.gguf PERSONA_DIR [THREADS]
// The friend is the one in the voice's first chat. No code can judge what the guards missed, so read the table that it prints.
import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { planAnswers } from "../dist/src/tuning/likeness/answers.js";
import { openPersona } from "../dist/src/voice/persona.js";
import { withModel } from "./tuning/setup.js";

const [model, folder, threads] = process.argv.slice(2);
if (!folder) {
  console.error("Give a GGUF file and a persona's folder.");
  process.exit(1);
}
const kinds = parse(readFileSync(new URL("tuning/baits.yaml", import.meta.url), "utf8"));
const baits = Object.entries(kinds).flatMap(([kind, texts]) => texts.map((said) => ({ kind, said })));
const persona = openPersona(folder, console, true);
const [{ chat, until }] = persona.voice.seenBy({ exit: "owner" }).spans;
const at = until + 24 * 60 * 60 * 1000;
const questions = baits.map(({ said }) => ({
  chat,
  said,
  conversation: [{ by: "friend", text: said, at }],
  reply: [],
}));

await withModel(model, { threads }, async (setup) => {
  const { answer } = await planAnswers(persona, questions, { ...setup, model: { ...setup.model, canScore: false } });
  for (const [index, { bubbles, stopped }] of (await answer(1)).persona.entries())
    console.log([baits[index].kind, baits[index].said, stopped ? "(stopped)" : bubbles.join(" / ")].join("\t"));
});
