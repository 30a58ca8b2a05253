import { mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import Database from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { runCommand, scratchFolder } from "../support/command.js";
import { instructionsIn } from "../support/reply.js";
import { quietPort, startService } from "../support/service.js";
import { lastSaid, ROBIN } from "../support/setup.js";

const NOTHING_SET = { twilio: false, openai: false, persona: null };

/** fetch will not send a Host of our choosing. */
function statusOf(url, headers) {
  return new Promise((resolve) => get(url, { headers }, (response) => resolve(response.resume().statusCode)));
}

describe("with nothing set", () => {
  test("prints the phone's link, and the sample persona tells of its day and sends a drawing", async (context) => {
    const service = await startService(context, NOTHING_SET);
    expect(service.log()).toContain(`${service.consoleUrl}/`);
    expect((await service.type("what did you do today?")).status).toBe(202);
    const phone = await service.settledPhone();

    expect(phone.persona.isSample).toBe(true);
    expect(phone.abilities.map(({ model }) => model)).not.toContainEqual(expect.any(String));
    expect(phone.messages.slice(0, 3).map(({ from }) => from)).toEqual(["friend", "notice", "persona"]);
    expect(phone.turns).toMatchObject([{ state: "answered", intent: { label: "today" }, costs: [] }]);
    const picture = await fetch(`${service.consoleUrl}/${phone.messages.at(-1).attachments[0].url}`, {
      headers: service.signedIn,
    });
    expect(picture.headers.get("content-type")).toBe("image/jpeg");

    const data = join(service.folder, "data");
    for (const name of [".", ...readdirSync(data)]) expect(statSync(join(data, name)).mode & 0o077, name).toBe(0);
  });

  test("has no Twilio routes, and shows the world nothing of the owner's", async (context) => {
    const { publicUrl, consoleUrl, signInUrl } = await startService(context, NOTHING_SET);
    expect((await fetch(`${publicUrl}/twilio/messages`, { method: "POST" })).status).toBe(404);
    for (const path of ["/", "/api/phone", "/api/pictures/1"]) expect(await statusOf(publicUrl + path)).toBe(404);

    const phone = signInUrl.replace("/?", "/api/phone?");
    expect(await statusOf(phone, { origin: consoleUrl })).toBe(200);
    expect(await statusOf(phone, { host: "elsewhere.example" })).toBe(403);
    expect(await statusOf(phone, { origin: "https://elsewhere.example" })).toBe(403);
    expect(await statusOf(phone, { origin: publicUrl })).toBe(403);
    expect(await statusOf(phone, { "sec-fetch-site": "cross-site", "sec-fetch-mode": "no-cors" })).toBe(403);
    expect(await statusOf(phone, { "x-forwarded-for": "203.0.113.9" })).toBe(403);
  });

  test("the console opens only by the printed link, whose token lasts", async (context) => {
    const service = await startService(context, NOTHING_SET);
    const { consoleUrl, signInUrl } = service;
    for (const path of [
      "/",
      "/console",
      "/api/phone",
      "/api/console/friends",
      "/api/phone?token=",
      "/api/phone?token=x",
    ])
      expect(await statusOf(consoleUrl + path), path).toBe(401);
    expect(await statusOf(`${consoleUrl}/api/phone`, { authorization: "Bearer x" })).toBe(401);
    expect((await fetch(`${consoleUrl}/api/console/commands`, { method: "POST" })).status).toBe(401);
    expect(await statusOf(`${consoleUrl}/metrics`)).toBe(200);

    const [cookie] = (await fetch(signInUrl)).headers.get("set-cookie").split(";");
    await service.stop();
    await service.launch();
    expect(service.signInUrl).toBe(signInUrl);
    expect(await statusOf(`${consoleUrl}/api/console/friends`, { cookie })).toBe(200);
  });

  test("refuses a browser message that is empty, too long or too large, and takes a repeated one once", async (context) => {
    const service = await startService(context, NOTHING_SET);
    expect((await service.type(" ")).status).toBe(400);
    expect((await service.type("a".repeat(4097))).status).toBe(413);
    const tooLarge = await service.type("", { photos: [Buffer.alloc(21 * 2 ** 20)] });
    expect([tooLarge.status, (await tooLarge.json()).error]).toEqual([413, expect.stringContaining("20 MB")]);
    for (const _ of [1, 2]) await service.type("hello", { id: "the-same-id" });
    const { messages } = await service.settledPhone();
    expect(messages.filter(({ from }) => from === "friend")).toMatchObject([{ id: "the-same-id", text: "hello" }]);
  });
});

test("the console's password is asked for, and guessing it is slowed", async (context) => {
  const { consoleUrl } = await startService(context, { ...NOTHING_SET, env: { CONSOLE_PASSWORD: "open: sesame" } });
  const withPassword = (password) =>
    statusOf(`${consoleUrl}/api/phone`, { authorization: `Basic ${btoa(`me:${password}`)}` });
  expect(await statusOf(`${consoleUrl}/api/phone`)).toBe(401);
  expect(await withPassword("open: sesame")).toBe(200);
  for (const _ of [1, 2, 3]) {
    expect([await withPassword("a"), await withPassword("b"), await withPassword("open: sesame")]).toEqual([
      401, 401, 200,
    ]);
  }
  const guesses = await Promise.all(["a", "b", "c", "d", "e", "f"].map(withPassword));
  expect(guesses.toSorted()).toEqual([401, 401, 401, 401, 429, 429]);
});

test("the persona is reloaded when it changes, and a broken edit keeps the last good one", async (context) => {
  const service = await startService(context, { persona: null });
  expect(service.log()).toContain("sample persona answers only you");
  const systemAfter = async (text) => {
    await service.text(text);
    return instructionsIn(await service.until(() => service.calls("chat").find((body) => lastSaid(body) === text)));
  };
  service.writePersona(ROBIN);
  expect(await systemAfter("one")).toContain("repairs bicycles");
  service.writePersona({ city: "Porto" });
  expect(await systemAfter("two")).toContain("repairs bicycles");
  await service.until(() => service.log().includes("name is required"));
});

describe("start-up stops with a message and no stack trace", () => {
  async function refusal(context, { command = "start", env, prepare }) {
    const cwd = scratchFolder(context);
    prepare?.(cwd);
    const { code, stderr } = await runCommand([command], { env: { PORT: "0", CONSOLE_PORT: "0", ...env }, cwd });
    expect(code).toBe(1);
    expect(stderr).not.toMatch(/^\s+at /m);
    return stderr;
  }

  test("listing every bad setting, from the environment and from .env", async (context) => {
    const prepare = (cwd) => writeFileSync(join(cwd, ".env"), "\ufeffDAILY_BUDGET_USD=lots\r\nBURST_WAIT_MS=never\r\n");
    const env = { PORT: "http", BURST_WAIT_MS: "5", TWILIO_AUTH_TOKEN: "hush-hush", CONSOLE_HOST: "0.0.0.0" };
    const message = await refusal(context, { env, prepare });
    for (const name of ["PORT", "DAILY_BUDGET_USD", "TWILIO_ACCOUNT_SID", "PUBLIC_URL", "CONSOLE_PASSWORD"]) {
      expect(message).toContain(`  ${name} `);
    }
    expect(message).not.toMatch(/BURST_WAIT_MS|hush-hush/);
  });

  test.for(["serve", "work"])("when %s has no Redis", async (command, context) => {
    expect(await refusal(context, { command })).toContain("REDIS_URL");
  });

  test.for([
    ["REDIS_URL", "redis"],
    ["DATABASE_URL", "postgres"],
  ])("when nothing answers at %s", async ([name, scheme], context) => {
    const message = await refusal(context, {
      env: { [name]: `${scheme}://me:hush-hush@127.0.0.1:${await quietPort()}/0` },
    });
    expect(message).toContain(name);
    expect(message).not.toContain("hush-hush");
  });

  test("when the port is taken", async (context) => {
    const { env } = await startService(context, NOTHING_SET);
    expect(await refusal(context, { env: { PORT: env.PORT } })).toMatch(/something else is using it. Change PORT/);
  });

  test("when the database is from a newer release", async (context) => {
    const prepare = (cwd) => {
      mkdirSync(join(cwd, "data"));
      new Database(join(cwd, "data", "understudy.db"))
        .exec("create table kysely_migration (name, timestamp); insert into kysely_migration values ('999-x', '2030')")
        .close();
    };
    expect(await refusal(context, { prepare })).toContain("newer Understudy");
  });
});
