// How like three real people a model in this process texts, on a fixed list of 100 held-out replies each.
// Usage: SAMPLES_DIR=... node bench/tuning.js --model FILE.gguf --out PREFIX [--owner NAME] [--replies N] [--bits-only]
//                                             [--threads N] [--seed N] [--voices DIR] [--since TIME]
//        node bench/tuning.js [--against BASELINE.json] SAVED.json...
// The first form saves every reply in PREFIX-NAME.json, and the second scores such files again with no model.
// For a tuned model, --since leaves out the conversations that began before its held-out ones.
// Settings such as DRAFTS and ENCODER_MODEL come from the environment.
import { readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { planAnswers } from "../dist/src/tuning/likeness/answers.js";
import { importArchives } from "../dist/src/voice/archive/import.js";
import { openPersona } from "../dist/src/voice/persona.js";
import { TOPICS } from "../dist/src/voice/topics.js";
import { fileOf, heldOutOf, OWNERS } from "./tuning/replies.js";
import { printScores } from "./tuning/scores.js";
import { withModel } from "./tuning/setup.js";

const { values: options, positionals: files } = parseArgs({
  allowPositionals: true,
  options: {
    model: { type: "string" },
    out: { type: "string" },
    owner: { type: "string", multiple: true, default: Object.keys(OWNERS) },
    replies: { type: "string", default: "100" },
    "bits-only": { type: "boolean", default: false },
    threads: { type: "string" },
    seed: { type: "string", default: "1" },
    voices: { type: "string", default: join(tmpdir(), "understudy-bench-voices") },
    since: { type: "string", default: "1970" },
    against: { type: "string" },
  },
});
const samples = process.env.SAMPLES_DIR;
const read = (path) => JSON.parse(readFileSync(path, "utf8"));
const baseline = options.against && read(options.against);

/** No subject counts as sensitive, so that the persona sees the same chat whatever the screening would make of it. */
async function personaOf(owner, encoder) {
  const folder = join(options.voices, owner);
  const chats = OWNERS[owner].map((chat) => fileOf(samples, chat));
  await importArchives(folder, chats, { me: owner, keep: [...TOPICS], encoder });
  const persona = openPersona(folder, console, true);
  const withheld = [...persona.voice.seenBy({ exit: "owner" }).all()].filter(({ sensitive }) => sensitive).length;
  if (withheld > 0)
    console.error(`${withheld} of ${owner}'s messages are withheld as sensitive, which skews the figures.`);
  return persona;
}

async function measure(owner, setup) {
  const persona = await personaOf(owner, setup.encoder);
  const questions = heldOutOf(samples, owner)
    .filter(({ session }) => session >= Date.parse(options.since))
    .slice(0, Number(options.replies))
    .map((one) => ({ ...one, chat: chatOf(persona.voice, one) }));
  const { answer } = await planAnswers(persona, questions, setup);
  const began = performance.now();
  const answers = await answer(1, (done) => process.stderr.write(`\r${owner}: ${Math.round(100 * done)}% `));
  console.error(`in ${Math.round((performance.now() - began) / 1000)} s`);
  const replies = questions.map(({ at, session, said, reply: real }, index) => ({
    ...{ at, session, said, real },
    ...answers.persona[index],
  }));
  return { owner, model: setup.model.name, onlyBits: setup.onlyBits, replies };
}

/** The voice's number for the chat that a text of the source file is in. */
function chatOf(voice, { friend }) {
  const chats = voice.seenBy({ exit: "owner" }).spans.map(({ chat }) => chat);
  const named = chats.filter((chat) => voice.manifest.chats[chat].name?.toLowerCase().includes(friend.toLowerCase()));
  if (named.length !== 1) throw new Error(`No one chat is with ${friend}. Delete the --voices folder.`);
  return named[0];
}

if (files.length > 0) {
  for (const file of files) printScores(basename(file), read(file), baseline);
} else if (!samples || !options.model || !options.out || options.owner.some((owner) => !OWNERS[owner])) {
  console.error(`Set SAMPLES_DIR, and give --model and --out. --owner is one of ${Object.keys(OWNERS).join(", ")}.`);
  process.exitCode = 1;
} else {
  await withModel(options.model, options, async (setup) => {
    for (const owner of options.owner) {
      const saved = await measure(owner, { ...setup, onlyBits: options["bits-only"] });
      const path = `${options.out}-${owner}.json`;
      writeFileSync(path, JSON.stringify(saved, null, 1));
      printScores(basename(path), saved, baseline);
    }
  });
}
