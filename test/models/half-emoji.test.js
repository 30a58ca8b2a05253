import { expect, test } from "vitest";
import { moderationModel } from "../../src/models/moderation.js";
import { webSearchModel } from "../../src/models/web-search.js";
import { phonePhoto } from "../support/pictures.js";
import { lastSaid } from "../support/setup.js";
import { startWorld } from "../support/world.js";

test("a photo is seen when its caption is cut in the middle of an emoji", async (context) => {
  const world = await startWorld(context);
  await world.text(`a${"😀".repeat(300)}`, { media: [{ bytes: await phonePhoto({ width: 60, height: 40 }) }] });
  expect(lastSaid(world.calls("chat")[0])).toMatch(/^\[They sent a photo: A tabby cat/);
});

test("every kind of call drops half an emoji, and keeps a whole one", async (context) => {
  const { service, calls } = await startWorld(context);
  const { utility } = service.settings.roles;
  const cut = "hi 😀😀".slice(0, -1);
  await service.models.persona.run({ messages: [{ role: "user", content: cut }], maxTokens: 20 });
  await service.models.image.run({ prompt: cut });
  await moderationModel(utility).check({ text: cut });
  await webSearchModel(utility).run({ query: cut });
  expect([
    lastSaid(calls("chat")[0]),
    calls("image")[0].prompt,
    calls("moderation")[0].input[0].text,
    calls("webSearch")[0].input,
  ]).toEqual(Array(4).fill("hi 😀"));
});
