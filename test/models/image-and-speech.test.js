import sharp from "sharp";
import { expect, test } from "vitest";
import { paint } from "../fakes/openai/pictures.js";
import { silentWav } from "../media/recordings.js";
import { connect, faultOf } from "./setup.js";

test("a picture is an upright JPEG, priced by its tokens", async (context) => {
  const { model } = await connect(context, "image");
  const [first, second] = await Promise.all([model.run({ prompt: "a park" }), model.run({ prompt: "a park" })]);
  expect(await sharp(first.image).metadata()).toMatchObject({ format: "jpeg", width: 1024, height: 1536 });
  expect(first.image.equals(second.image)).toBe(false);
  expect(first.cost).toBe(2 * 5 + 300 * 30);
});

test("references are uploaded with their type, and reserved for", async (context) => {
  const { openAi, model } = await connect(context, "image");
  const jpeg = await paint(1280, 1280, "jpeg");
  const request = { prompt: "a park", references: [jpeg, jpeg] };
  const { cost } = await model.run(request);
  expect(openAi.calls[0].body.image.map(({ type }) => type)).toEqual(["image/jpeg", "image/jpeg"]);
  expect(cost).toBe(2 * 5 + 3200 * 8 + 300 * 30);
  expect(model.maxCost(request) - model.maxCost({ prompt: "a park" })).toBe(3200 * 8);
});

test.for([
  [{ model: "painter", fake: { models: ["painter"] } }, 50_000],
  [{ prices: { picture: 0.02 } }, 20_000],
  [{ prices: { picture: 0 } }, 0],
])("a picture has a fixed price with %j", async ([settings, micros], context) => {
  const { model } = await connect(context, "image", settings);
  expect([model.maxCost({ prompt: "x" }), (await model.run({ prompt: "x" })).cost]).toEqual([micros, micros]);
});

test("a moderated picture is permanent and unpaid; an answer with no picture may have been paid for", async (context) => {
  const { openAi, model } = await connect(context, "image");
  openAi.on.image = () => ({ status: 400, error: { type: "image_generation_user_error", code: "moderation_blocked" } });
  expect(await faultOf(model.run({ prompt: "x" }))).toMatchObject({
    retryable: false,
    mayHaveHappened: false,
    cause: "moderation",
  });
  for (const data of [[], [{ b64_json: "" }], [{ url: "a link" }]]) {
    openAi.on.image = () => ({ status: 200, body: { data } });
    expect(await faultOf(model.run({ prompt: "x" }))).toMatchObject({ mayHaveHappened: true });
  }
});

test("a voice note is transcribed and priced by the second", async (context) => {
  const { openAi, model } = await connect(context, "speech");
  openAi.on.speech = () => " call me ";
  const request = { audio: silentWav(4), format: { ext: "wav", mime: "audio/wav" }, seconds: 5 };
  expect(await model.run(request)).toEqual({ text: "call me", cost: 300 });
  expect(model.maxCost(request)).toBe(375);
});

test("AMR under another name is refused for good", async (context) => {
  const { model } = await connect(context, "speech");
  const request = { audio: Buffer.from("#!AMR\n".padEnd(70)), format: { ext: "wav", mime: "audio/wav" }, seconds: 1 };
  expect(await faultOf(model.run(request))).toMatchObject({ retryable: false });
});

test("a transcription stops when it is aborted", async (context) => {
  const { openAi, model } = await connect(context, "speech");
  const job = new AbortController();
  openAi.on.speech = async () => {
    job.abort();
    return "too late";
  };
  const request = { audio: silentWav(1), format: { ext: "wav", mime: "audio/wav" }, seconds: 1 };
  expect(await faultOf(model.run(request, job.signal))).toMatchObject({ mayHaveHappened: true });
});
