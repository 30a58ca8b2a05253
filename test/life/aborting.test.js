// A model call must not outlive its job: it would go on costing money for a result that nobody can use.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MINUTE } from "../../src/clock.js";
import { proposeStory } from "../../src/life/stories.js";
import { Runner } from "../../workers/runner.js";
import { WORKERS } from "../../workers/workers.js";
import { phonePhoto } from "../support/pictures.js";
import { ROBIN } from "../support/setup.js";
import { startWorld } from "../support/world.js";

async function addOwnPhoto(world) {
  mkdirSync(join(world.personaDir, "photos"));
  writeFileSync(join(world.personaDir, "photos", "market.jpg"), await phonePhoto({ width: 100, height: 50 }));
  await world.store.jobs.schedule("captions", "all", world.now());
}

async function askToEditTheirPhoto(world) {
  const bytes = await phonePhoto({ width: 100, height: 50 });
  await world.receive("/pic make it a watercolour", { media: [{ type: "image/jpeg", bytes }] });
}

test.for([
  ["captions", "vision", addOwnPhoto],
  ["photo", "vision", askToEditTheirPhoto],
  ["photo", "utility", (world) => world.receive("/pic a Caesar salad")],
  ["photo", "image", (world) => world.receive("/pic a heron")],
  ["story", "image", (world) => world.store.transaction((tx) => proposeStory(world.service, tx))],
])("halting the %s job aborts its %s call", async ([kind, role, cause], context) => {
  const world = await startWorld(context, { persona: ROBIN });
  await cause(world);
  const due = () => world.store.jobs.dueBy(world.now(), 100);
  const isOurs = (job) => job.kind === kind;
  for (let round = 0; round < 5; round++) {
    for (const job of await due()) if (!isOurs(job)) await world.run(job.kind, job.key);
    world.wait(MINUTE / 10);
  }

  const runner = new Runner(world.service, WORKERS);
  const model = world.service.models[role];
  const run = model.run.bind(model);
  const aborted = [];
  model.run = (request, signal) => {
    runner.halt();
    aborted.push(signal?.aborted);
    return run(request, signal);
  };
  await runner.run(kind, (await due()).find(isOurs).key);
  expect(aborted).toEqual([true]);
});
