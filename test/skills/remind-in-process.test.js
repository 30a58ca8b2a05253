import { expect, test } from "vitest";
import { startWorld } from "../support/world.js";

test.for([
  ["remind me in 2 hours to call mum", true],
  ["Could you remind me to call mum tomorrow at 9?", true],
  ["remind me what you said on friday", false],
  ["remind me never to cook again", false],
  ["I got the job! remind me in 2 hours to call mum", false],
])("with the matcher in the process, is %j set without it? %s", async ([text, is], context) => {
  const world = await startWorld(context);
  const { models, localModels } = world.service;
  localModels.of = (role) => (role === "utility" ? models.utility : undefined);
  await world.text(text);
  expect(world.bodies()[0].endsWith('"call mum"') || world.bodies()[0].includes("/timezone")).toBe(is);
  expect(world.calls("chat").length > 0).toBe(!is);
});
