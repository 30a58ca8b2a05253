// The console of the built program, with its jobs in the same process or in another.
import { readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { spawnCommand } from "../support/command.js";
import { ENGINES, startService } from "../support/service.js";
import { ANA } from "../support/setup.js";
import { consoleAt, guestAt } from "./console.js";

test.for(ENGINES)(
  "%s: a retry, a persona edit, a guest and the metrics all reach the worker",
  async (engine, context) => {
    const service = await startService(context, { engine });
    const owner = consoleAt(service.signInUrl);
    service.openai.on.chat = () => ({ status: 404, error: { code: "model_not_found" } });
    await service.text("hello");
    const failure = await service.until(async () => (await owner.get("attention")).failures[0]);

    const { version } = await owner.get("persona");
    await owner.done("PUT", "persona", { version, fields: { bio: "Robin keeps bees." } });
    service.openai.on.chat = (body) => (JSON.stringify(body).includes("keeps bees") ? "bees" : "bicycles");
    await owner.done("POST", `turns/${failure.id}/retry`);
    expect(await service.awaitReplies(1, ANA)).toEqual(["bees"]);

    const sam = guestAt(service.publicUrl, (await owner.invite("Sam")).path);
    await sam.send("hi");
    await service.until(async () => (await sam.chat()).messages.at(-1).text === "bees");

    const metrics = await fetch(`${service.consoleUrl}/metrics`);
    const scraped = await metrics.text();
    expect(metrics.headers.get("content-type")).toContain("version=0.0.4");
    expect(scraped.split("\n")).toEqual(
      expect.arrayContaining([
        'understudy_turns{state="answered"} 2',
        'understudy_messages{state="sent"} 4',
        'understudy_waiting{kind="failures"} 0',
        "understudy_budget_usd 2",
      ]),
    );
    expect(scraped).toMatch(/^understudy_answer_seconds\{quantile="0.5"\} \d/m);
    expect(scraped).toMatch(/^process_resident_memory_bytes \d/m);
    expect(scraped).not.toMatch(/Sam|4155550123/);
  },
);

test("a guest's link and thread come back from a backup", async (context) => {
  const service = await startService(context, { twilio: false });
  const owner = consoleAt(service.signInUrl);
  const { path } = await owner.invite("Sam");
  const sam = guestAt(service.publicUrl, path);
  await sam.send("keep this");
  const run = (...words) => spawnCommand(words, { env: service.env, cwd: service.folder }).finished;
  expect((await run("backup", "saved.backup")).code).toBe(0);
  await service.stop();
  service.env.DATA_DIR += "-elsewhere";
  expect((await run("restore", "saved.backup")).code).toBe(0);
  await service.launch();
  expect((await sam.chat()).messages[0].text).toBe("keep this");
});

test("a persona save keeps comments, and refuses a mistake or a stale version", async (context) => {
  const service = await startService(context, { twilio: false, openai: false });
  const owner = consoleAt(service.signInUrl);
  const path = join(service.personaDir, "persona.yaml");
  const stale = await owner.get("persona");
  const onDisk = "# Mine.\nName: Robin\nphoto look: grainy\nbio:\n  - One.\n  - Two.\n";
  writeFileSync(path, onDisk);
  const { version, fields } = await owner.get("persona");
  expect(fields).toMatchObject({ name: "Robin", photo_look: "grainy", bio: "One.\nTwo.", timezone: "" });

  const save = (edit) => owner.call("PUT", "persona", { version, ...edit });
  expect((await save({ version: stale.version, text: "name: X" })).status).toBe(409);
  expect((await save({ text: "name: [" })).error).toContain("YAML");
  expect((await save({ fields: { name: "" } })).error).toContain("name is required");
  expect(readFileSync(path, "utf8")).toBe(onDisk);

  await save({ fields: { ...fields, photo_look: "sharp", city: "x\nname: Eve # no" } });
  expect(readFileSync(path, "utf8")).toContain(onDisk.replace("grainy", "sharp"));
  expect((await service.phone()).persona).toMatchObject({ name: "Robin", city: "x\nname: Eve # no" });
});

test("every part of the console wants the password, our own Host and our own Origin", async (context) => {
  const service = await startService(context, { twilio: false, openai: false, env: { CONSOLE_PASSWORD: "sesame" } });
  const status = (method, path, { password = "sesame", ...headers } = {}) =>
    new Promise((resolve, reject) => {
      const auth = password ? `me:${password}` : undefined;
      request(service.consoleUrl + path, { method, headers, auth }, (answer) => resolve(answer.resume().statusCode))
        .on("error", reject)
        .end();
    });
  for (const [method, path] of [
    ["GET", "/console"],
    ["GET", "/metrics"],
    ["GET", "/api/console/overview"],
    ["POST", "/api/console/alerts/1/dismiss"],
  ]) {
    const given = [
      {},
      { password: "" },
      { host: "elsewhere.example" },
      { origin: "https://elsewhere.example" },
      { origin: service.publicUrl },
    ];
    expect(await Promise.all(given.map((each) => status(method, path, each))), path).toEqual([200, 401, 403, 403, 403]);
  }
  await service.until(async () => (await status("GET", "/metrics", { password: "guess" })) === 429);
});
