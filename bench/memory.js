// How much of a real friendship reaches the prompt: `SAMPLES_DIR=... npm run bench:memory [-- CHAT...]`. docs/measurements.md explains the figures.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { vectorOf } from "../dist/src/models/encoder/closest.js";
import { Encoder } from "../dist/src/models/encoder/encoder.js";
import { profileOf } from "../dist/src/models/profile.js";
import { remember } from "../dist/src/reply/memory.js";
import { prepareReply, textsIn } from "../dist/src/reply/prompt.js";
import { readSettings } from "../dist/src/settings/settings.js";
import { importArchives } from "../dist/src/voice/archive/import.js";
import { exchangesOf } from "../dist/src/voice/hold-out.js";
import { openPersona } from "../dist/src/voice/persona.js";
import { withheldShares } from "../test/meaning/withheld.js";

const OWN_SERVER = { PERSONA_BASE_URL: "http://127.0.0.1:11434/v1", PERSONA_MODEL: "own", PERSONA_PRICE_IN: "0" };
const MODELS = {
  "a private server with 4,096 tokens": { ...OWN_SERVER, PERSONA_PRIVATE: "yes" },
  "a model in the process": { PERSONA_MODEL: "model.gguf" },
  "the default hosted model": { OPENAI_API_KEY: "unused" },
  "the dearest hosted model": { OPENAI_API_KEY: "unused", PERSONA_MODEL: "gpt-6.3-astra" },
};

const samples = join(process.env.SAMPLES_DIR, "friendships");
const encoder = new Encoder(readSettings(process.env), { processes: Math.min(4, availableParallelism()) });
await encoder.open();
const scratch = mkdtempSync(join(tmpdir(), "understudy-bench-"));
const totals = new Map();
function count(measure, hits, of) {
  const [before, beforeOf] = totals.get(measure) ?? [0, 0];
  totals.set(measure, [before + hits, beforeOf + of]);
}
const flat = (text) => text.replace(/\s+/g, " ").trim();
const percent = (hits, of) => `${((100 * hits) / of).toFixed(1)}%`;

async function measure(name) {
  const rows = parse(readFileSync(join(samples, `${name}.csv`)), { columns: true });
  const senders = [...new Set(rows.map(({ sender }) => sender))];
  const me = senders.find((sender) => name.startsWith(sender.toLowerCase()));
  await importArchives(join(scratch, name), [join(samples, `${name}.csv`)], { me, encoder });
  const persona = openPersona(join(scratch, name), console, true);
  const [whole, ordinary] = [{ exit: "owner" }, { exit: "friend", chats: [0] }].map((one) => persona.voice.seenBy(one));
  const [kept, open] = [whole, ordinary].map((view) => [...view.all()].length);
  count("Messages that a private model may be shown", kept, rows.length);
  count("Messages that a hosted model may be shown", open, rows.length);
  console.log(`${name}: ${percent(kept, rows.length)} kept, ${percent(open, rows.length)} not sensitive`);

  const contextOf = async (text, now) => ({
    conversation: [{ by: "friend", text, at: now }],
    ...{ notes: [], chats: [0], friendName: senders.find((sender) => sender !== me), mayConfide: true, now },
    vector: await vectorOf(encoder, text),
  });
  const questions = JSON.parse(readFileSync(join(samples, `${name}.questions.json`)));
  for (const { question, evidence } of questions.filter(({ evidence }) => evidence.length === 1)) {
    const context = await contextOf(question, Date.now());
    for (const [model, env] of Object.entries(MODELS)) {
      const request = prepareReply(persona, context, profileOf(readSettings(env))).request;
      const isThere = flat(textsIn(request).join(" ")).includes(flat(evidence[0]));
      count(`Questions with their evidence in the prompt of ${model}`, Number(isThere), 1);
    }
  }

  // Each of the friend's real turns that is not sensitive, against the chat as it stood.
  const profile = profileOf(readSettings(Object.values(MODELS)[0]));
  for (const { said, conversation, at } of exchangesOf(ordinary, ordinary.sessions())) {
    const context = { ...(await contextOf(said, at)), archiveBefore: conversation[0].at };
    count(
      "Ordinary texts that bring up a sensitive passage",
      Number(remember(persona, context, profile).hasSensitive),
      1,
    );
  }
  persona.voice.close();
}

try {
  const all = readdirSync(samples).flatMap((name) => (name.endsWith(".csv") ? name.slice(0, -4) : []));
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : all) await measure(name);
  for (const [form, inBubbles] of Object.entries({ "as written": false, "in short bubbles": true }))
    for (const [language, share] of Object.entries(await withheldShares(join(scratch, form), encoder, { inBubbles })))
      count(`Private conversations withheld from a hosted model, ${form}, ${language}`, ...share);
  for (const [what, [hits, of]] of totals) console.log(`${what}: ${hits} of ${of}, ${percent(hits, of)}`);
} finally {
  encoder.close();
  rmSync(scratch, { recursive: true, force: true });
}
