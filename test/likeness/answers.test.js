import { join } from "node:path";
import { expect, test } from "vitest";
import { Encoder } from "../../src/models/encoder/encoder.js";
import { profileOf } from "../../src/models/profile.js";
import { readSettings } from "../../src/settings/settings.js";
import { planAnswers } from "../../src/tuning/likeness/answers.js";
import { gatherMaterial } from "../../src/tuning/likeness/material.js";
import { scenesOf } from "../../src/tuning/likeness/scenes.js";
import { openPersona } from "../../src/voice/persona.js";
import { importedOwner } from "./owner.js";
import { CASUAL, FORMAL, write } from "./writers.js";

const settings = readSettings({ ENCODER_MODEL: "off", DRAFTS: "2" });

async function openOwner(context, replies) {
  const { cwd } = await importedOwner(context, replies);
  const persona = openPersona(join(cwd, "data/persona"), console);
  context.onTestFinished(() => persona.voice.close());
  return { persona, ...gatherMaterial(persona.voice, { replies: 100 }), encoder: new Encoder(settings) };
}

test("each real reply is scored straight after its drafts, under their prompt, in order of time", async (context) => {
  const { persona, questions, encoder } = await openOwner(context, write(CASUAL, 150));
  const requests = [];
  async function run(request) {
    requests.push(request);
    return { text: request.scoring ? "" : `fine ${requests.length}`, bits: request.scoring?.length, cost: 0 };
  }
  const model = { name: "local", canScore: true, givesSeveral: () => true, maxCost: () => 0, run };
  const setup = { model, profile: profileOf(settings), encoder, retrieval: true, baseline: false };
  const answers = await (await planAnswers(persona, questions, setup)).answer(4);

  const real = questions.map(({ reply }) => reply.join("\n"));
  expect(answers.persona.map(({ bits }) => bits)).toEqual(real.map(({ length }) => length));
  expect(requests.flatMap(({ scoring }) => scoring ?? [])).toEqual(real);
  let drafts = [];
  for (const request of requests) {
    if (request.scoring) expect(request.messages).toEqual(drafts[0].messages);
    else expect(request.count).toBe(2);
    drafts = request.scoring ? [] : [...drafts, request];
  }
});

test("habits are not measured on the reply or anything after it, and its time is not given away", async (context) => {
  const replies = write(CASUAL, 300);
  const later = write(FORMAL, 300).map((reply, at) =>
    at < 200 ? replies[at] : { ...replies[at], bubbles: reply.bubbles },
  );
  const seen = [];
  for (const archive of [replies, later]) {
    const { persona, questions, encoder } = await openOwner(context, archive);
    const [first] = await scenesOf(persona, questions, { encoder, retrieval: true });
    expect(first.context.now).toBeLessThan(questions[0].at);
    // Shapes are drawn at random, so their order says nothing.
    const habitsOf = ({ voice }) =>
      [[], first.context.chats]
        .map((chats) => voice.mannerWith(chats))
        .map(({ shapes, ...rest }) => ({ ...rest, shapes: shapes.map((one) => JSON.stringify(one)).sort() }));
    seen.push({ before: habitsOf(first.persona), now: habitsOf(persona), context: first.context });
  }
  expect(seen[0].now).not.toEqual(seen[1].now);
  expect(seen[0].before).toEqual(seen[1].before);
  expect(seen[0].context).toEqual(seen[1].context);
});
