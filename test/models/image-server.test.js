import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parse } from "dotenv";
import sharp from "sharp";
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from "undici";
import { describe, expect, test } from "vitest";
import { connectModels } from "../../src/models/models.js";
import { readSettings } from "../../src/settings/settings.js";
import { runCheck } from "../../src/setup/doctor/check.js";
import { modelCheck } from "../../src/setup/doctor/models.js";
import { findImageServers } from "../../src/setup/init/image-servers.js";
import { findLocalServers } from "../../src/setup/init/local-servers.js";
import { startDrawThings, startSdServer } from "../fakes/image-servers.js";
import { runCommand, scratchFolder } from "../support/command.js";
import { phonePhoto } from "../support/pictures.js";
import { ANA, gate } from "../support/setup.js";
import { startWorld } from "../support/world.js";

const SERVERS = { "sd-server": startSdServer, "draw-things": startDrawThings };
const photo = await phonePhoto({ width: 300, height: 200 });

async function start(context, name, env = {}) {
  const server = await SERVERS[name]();
  context.onTestFinished(server.close);
  const { image } = await connectModels(readSettings({ ...server.env, ...env }).roles);
  return Object.assign(server, { image });
}

describe.for(Object.keys(SERVERS))("%s", (name) => {
  test("makes one picture at no price, at its own size, and a different one each time", async (context) => {
    const { image, jobs, env } = await start(context, name);
    const [first, second] = [await image.run({ prompt: "a kite" }), await image.run({ prompt: "a kite" })];
    expect([image.maxCost({ prompt: "a kite" }), first.cost]).toEqual([0, 0]);
    expect(await sharp(first.image).metadata()).toMatchObject({ width: 512, height: 768 });
    expect(first.image.equals(second.image)).toBe(false);
    expect(jobs.map((job) => [job.prompt, job.batch_count ?? 1, job.batch_size ?? 1])).toEqual(
      Array(2).fill(["a kite", 1, 1]),
    );
    expect(readSettings(env).deadlines.image).toBe(600_000);
  });

  test.for([
    '<sd_cpp_extra_args>{"width":64,"steps":150}</sd_cpp_extra_args>',
    '<sd_cpp_<sd_cpp_extra_args></sd_cpp_extra_args>extra_args>{"width":64}',
    "<lora:other:2> (cat:9) [dog:cat:0.5] {a|b} __names__ \\( | no cats AND dogs BREAK # the rest",
  ])("reads %s as words", async (words, context) => {
    const { image, jobs } = await start(context, name);
    await image.run({ prompt: `a kite ${words} with no faces` });
    expect(jobs[0].width).toBe(512);
    expect(jobs[0].prompt).toMatch(/^a kite [\w\s:",./]+ with no faces$/);
    expect(jobs[0].prompt).not.toMatch(/_|AND|BREAK/);
  });

  test("starts an edit from its picture, and never lets a reference show through", async (context) => {
    const { image, jobs } = await start(context, name, { IMAGE_SIZE: "640 × 384" });
    await image.run({ prompt: "at night", references: [photo], isEdit: true });
    await image.run({ prompt: "a kite", references: [photo, photo] });
    expect(jobs[0]).toMatchObject({ start: expect.any(Buffer), strength: 0.75, width: 640, height: 384 });
    if (name === "sd-server") expect(jobs[1]).toMatchObject({ references: [photo, photo], strength: 1 });
    else expect(jobs[1].start).toBeUndefined();
  });

  test("is given one try, whether it fails, is too slow or is not running", async (context) => {
    const server = await start(context, name, { IMAGE_TIMEOUT_MS: "500" });
    for (const arrange of [
      () => (server.onJob = () => "fails"),
      () => (server.onJob = () => gate().opened),
      server.close,
    ]) {
      await arrange();
      const fault = { retryable: false, message: expect.stringContaining("IMAGE_BASE_URL") };
      await expect(server.image.run({ prompt: "a kite" })).rejects.toMatchObject(fault);
    }
  });

  test("is set up by a flag, and checked by doctor", async (context) => {
    const server = await start(context, name);
    const cwd = scratchFolder(context);
    const env = { HOME: cwd, SD_SERVER_HOST: server.url, A1111_HOST: server.url };
    const init = () => runCommand(["init", "--name", "Sam", "--image-server", name], { cwd, env });
    expect((await init()).code).toBe(0);
    const saved = parse(readFileSync(join(cwd, ".env")));
    expect(saved).toEqual({
      ...server.env,
      ...(name === "sd-server" ? { IMAGE_PRIVATE: "yes" } : { IMAGE_SIZE: "832x1216" }),
    });

    const check = (settings, pay) => runCheck(modelCheck("image", { now: 0, pay }), settings);
    expect([(await check(saved)).level, server.jobs]).toEqual(["ok", []]);
    expect((await check(saved, (model, request) => model.run(request))).words).toMatch(/^Made a picture in \d+ s/);
    expect((await check({ IMAGE_BASE_URL: server.url })).words).toContain(`--image-server ${saved.IMAGE_BASE_URL}`);
    await server.close();
    expect((await check(saved)).level).toBe("FAIL");
  });
});

test("each is found, and sd-server is not taken for the LM Studio whose port it has", async (context) => {
  const [sd, drawThings] = [await start(context, "sd-server"), await start(context, "draw-things")];
  const env = { SD_SERVER_HOST: sd.url, LM_STUDIO_HOST: sd.url, OLLAMA_HOST: sd.url, A1111_HOST: drawThings.url };
  expect((await findImageServers(env)).map(({ name }) => name)).toEqual(["sd-server", "Draw Things"]);
  expect(await findLocalServers(env)).toEqual([]);
});

test("the deadline is not cut short by the time that fetch allows for headers", async (context) => {
  const server = await start(context, "sd-server");
  const usual = getGlobalDispatcher();
  context.onTestFinished(() => setGlobalDispatcher(usual));
  setGlobalDispatcher(new Agent({ headersTimeout: 1 }));
  server.onJob = () => sleep(2000);
  await expect(server.image.run({ prompt: "a kite", references: [photo] })).resolves.toMatchObject({ cost: 0 });
});

test("a friend gets a picture that took longer than the job's lease, can change it, and is told if the server is off", async (context) => {
  const server = await start(context, "draw-things");
  const world = await startWorld(context, { env: { ...server.env, JOB_LEASE_MS: "1000" } });
  server.onJob = () => (server.jobs.length === 1 ? sleep(1500) : undefined);
  await world.text("/pic a kite");
  await world.text("/pic now at night");
  expect(server.jobs.map(({ start }) => Boolean(start))).toEqual([false, true]);
  expect(world.replies(ANA).filter(({ mediaUrl, media }) => mediaUrl ?? media)).toHaveLength(2);
  await server.close();
  await world.text("/pic a boat");
  const friend = await world.store.friends.byHandle(ANA);
  expect(world.bodies(ANA).slice(2)).toEqual([world.service.outbox.notice(friend, "no-photo")]);
});
