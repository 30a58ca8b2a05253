// Makes the table in docs/measurements.md: prompts, ways of giving examples, and tuning, on one small model in the process.
// Usage: node bench/tuning.js [--work DIR] [--base MODEL] [--rows N] [--replies N] [--ways PATTERN] [--me NAME] ARCHIVE...
// Needs a build, uv and the git history. Voices, models and answers stay in --work, and a second run goes on from them.
// After a change to the code or the options, give it an empty one.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, parse, resolve } from "node:path";
import { parseArgs } from "node:util";
import Mustache from "mustache";
import { createSafety } from "../dist/src/care/safety.js";
import { Encoder } from "../dist/src/models/encoder/encoder.js";
import { openModels } from "../dist/src/models/models.js";
import { profileOf } from "../dist/src/models/profile.js";
import { composeReply } from "../dist/src/reply/compose.js";
import { prepareReply } from "../dist/src/reply/prompt.js";
import { loadSettings, readSettings } from "../dist/src/settings/settings.js";
import { writeDataset } from "../dist/src/tuning/dataset.js";
import { assess } from "../dist/src/tuning/likeness/assess.js";
import { gatherMaterial, ownersTurn } from "../dist/src/tuning/likeness/material.js";
import { senseOfEach, summariseSense } from "../dist/src/tuning/likeness/sense.js";
import { installTrainer, runTrainer } from "../dist/src/tuning/trainer.js";
import { importArchives } from "../dist/src/voice/archive/import.js";
import { withoutSessions } from "../dist/src/voice/hold-out.js";
import { openPersona } from "../dist/src/voice/persona.js";

const { values: options, positionals: archives } = parseArgs({
  allowPositionals: true,
  options: {
    work: { type: "string", default: "data/bench-tuning" },
    base: { type: "string", default: "HuggingFaceTB/SmolLM2-360M-Instruct" },
    rows: { type: "string", default: "160" },
    replies: { type: "string", default: "30" },
    ways: { type: "string", default: "" },
    me: { type: "string", default: "owner" },
  },
});
const work = resolve(options.work);
const OLD_PROMPT = execFileSync("git", ["show", "8869409:prompts/persona-prompted.md"], { encoding: "utf8" });
const VALIDATION_ROWS = 12;
const FIXED_EXAMPLES = 10;

const ask = (persona, context, settings, examplesAsTurns = false) =>
  prepareReply(persona, context, { ...settings, examplesAsTurns }).request;
const bare = (persona) => ({ ...persona, voice: { ...persona.voice, examples: () => [] } });

function withTurns({ messages: [system, ...conversation], ...request }, examples) {
  const turns = examples.toReversed().flatMap(({ friend, me }) => [
    { role: "user", content: friend },
    { role: "assistant", content: me.join("\n") },
  ]);
  return { ...request, messages: [system, ...turns, ...conversation] };
}

/** Each gives the request for one question. */
const WAYS = {
  "0.1.0's prompt": (persona, context, settings) => {
    const { messages, ...request } = ask(persona, context, settings);
    // It took examples from every chat, by their words.
    const examples = persona.voice.examples(context.conversation.at(-1).text, "owner", 6);
    const values = {
      ...persona.profile,
      habits: persona.voice.habits,
      examples,
      now: new Date(context.now).toUTCString(),
    };
    return {
      ...request,
      messages: [
        { role: "system", content: Mustache.render(OLD_PROMPT, values, {}, { escape: String }) },
        ...messages.slice(1),
      ],
    };
  },
  "New prompt": ask,
  "New, no examples": (persona, context, settings) => ask(bare(persona), context, settings),
  "New, examples as turns": (persona, context, settings) =>
    withTurns(ask(bare(persona), context, settings), prepareReply(persona, context, settings).examples),
  "New, fixed examples as turns": (persona, context, settings) =>
    withTurns(ask(bare(persona), context, settings), persona.voice.examples("", context.chats, FIXED_EXAMPLES)),
  "New, one story and the rest as turns": (persona, context, settings) => ask(persona, context, settings, true),
  Tuned: ask,
  "Tuned, no examples": (persona, context, settings) => ask(bare(persona), context, settings),
};

async function train(out, persona) {
  const [data, model] = [join(out, "dataset"), join(out, "model", "model.gguf")];
  if (existsSync(model)) return model;
  mkdirSync(out, { recursive: true });
  const rows = persona ? writeDataset(persona, data).train : 0;
  if (persona) {
    const valid = readFileSync(join(data, "valid.jsonl"), "utf8").trim().split("\n");
    writeFileSync(join(data, "valid.jsonl"), `${valid.slice(0, VALIDATION_ROWS).join("\n")}\n`);
  }
  await installTrainer();
  if ((await runTrainer({ data, out, base: options.base, epochs: rows && Number(options.rows) / rows })) !== 0)
    process.exit(1);
  return model;
}

const encoder = new Encoder(loadSettings(), { processes: 2 });
await encoder.open();
const base = await train(join(work, "base"));
const ways = Object.entries(WAYS).filter(([way]) => new RegExp(options.ways).test(way));
const pooled = Object.fromEntries(ways.map(([way]) => [way, []]));
const percent = ({ share, interval }) =>
  `${Math.round(100 * share)}% (${Math.round(100 * interval.low)}–${Math.round(100 * interval.high)})`;

for (const archive of archives) {
  const folder = join(work, parse(archive).name);
  if (!existsSync(join(folder, "persona")))
    await importArchives(join(folder, "persona"), [archive], { me: options.me, encoder });
  const whole = openPersona(join(folder, "persona"), console, true);
  whole.profile.name = "Robin";
  const material = gatherMaterial(whole.voice, Number(options.replies));
  const persona = withoutSessions(whole, material.heldOutSessions);
  const vectors = await encoder.embed(material.questions.map(({ conversation }) => conversation.at(-1).text));

  for (const [way, requestFor] of ways) {
    const settings = readSettings({
      PERSONA_TIMEOUT_MS: "3600000",
      PERSONA_MODEL: way.startsWith("Tuned") ? await train(join(folder, "tuned"), whole) : base,
    });
    const profile = profileOf(settings);
    const saved = join(folder, `${way.replace(/\W+/g, "-")}.json`);
    if (!existsSync(saved)) {
      const { models, local } = await openModels(settings);
      const safety = createSafety({ encoder, ownerName: () => persona.profile.name });
      const parts = { persona: () => persona, modelProfile: () => profile, models, safety, encoder };
      const answers = [];
      for (const [index, { conversation, chat, at }] of material.questions.entries()) {
        const context = {
          conversation: conversation.slice(-3),
          notes: [],
          chats: [chat],
          now: at,
          vector: vectors[index],
        };
        const request = requestFor(persona, context, profile);
        const reply = await composeReply(parts, context, { purpose: "likeness", spend: (model) => model.run(request) });
        answers.push({ bubbles: reply.bubbles ?? [] });
      }
      await local.close();
      writeFileSync(saved, JSON.stringify(answers));
    }
    const answers = JSON.parse(readFileSync(saved, "utf8"));
    const setup = { profile };
    const { result } = await assess({ voice: whole.voice, material, setup, answers: { persona: answers }, encoder });
    pooled[way].push(
      ...(await senseOfEach(
        encoder,
        material.questions.map(ownersTurn),
        answers.map(({ bubbles }) => bubbles),
        material.real,
      )),
    );
    const { score, interval, floor, ceiling, sense } = result;
    const style = `${score.toFixed(0)} (${interval.low.toFixed(0)}–${interval.high.toFixed(0)})`;
    console.log(
      `| ${parse(archive).name} | ${way} | ${style} | ${percent(sense)} | floor ${floor}, ceiling ${ceiling} |`,
    );
  }
}
for (const [way, each] of Object.entries(pooled)) console.log(`| all | ${way} | | ${percent(summariseSense(each))} |`);
encoder.close();
