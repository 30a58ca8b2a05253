import { existsSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { consoleAt } from "../console/console.js";
import { listen } from "../fakes/http.js";
import { importsOf } from "../structure/imports.js";
import { runCommand, scratchFolder, spawnCommand } from "../support/command.js";
import { needSample } from "../support/needs.js";
import { csvOf, OWNER, writePlanted } from "../support/planted.js";
import { instructionsIn } from "../support/reply.js";
import { quietPort, ready, startService, until } from "../support/service.js";
import { setUp } from "../support/setup.js";
import { answerUtility, matcherFor } from "../support/utility.js";
import { CHECKOUT, install, SOURCES } from "./install.js";

describe.for(Object.keys(SOURCES))("installed from %s", (source) => {
  let folder, program, installed;
  beforeAll(async () => {
    folder = realpathSync(mkdtempSync(join(tmpdir(), "understudy-install-")));
    const project = await install(source, folder);
    program = join(project, "node_modules", ".bin", "understudy");
    installed = join(project, "node_modules", "understudy");
  });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  async function understudy(args, options) {
    const { code, stdout, stderr } = await runCommand(args, { program, ...options });
    expect(code, stderr).toBe(0);
    return stdout;
  }

  test("it is a copy of its own, with no sources, tests or private files", () => {
    expect(realpathSync(program).startsWith(installed)).toBe(true);
    const unwanted = ["src", "test", "bench", "data", ".env"];
    expect(readdirSync(installed).filter((name) => unwanted.includes(name))).toEqual([]);
  });

  test("the classifier finds its sentences", async () => {
    const printed = await understudy(["classify"], { input: "what did you do today?\nthe bus is late\n" });
    expect(printed).toMatch(/^today\t.*\nother\t/);
  });

  test("with no settings, the pages load and the sample persona sends a picture of its day", async (context) => {
    const service = await startService(context, { program, persona: null, twilio: false, openai: false });
    const guest = await consoleAt(service.signInUrl).invite("Cleo");
    for (const url of [service.consoleUrl, `${service.consoleUrl}/console`, service.publicUrl + guest.path]) {
      const page = await (await fetch(url, { headers: service.signedIn })).text();
      const assets = [...page.matchAll(/(?:src|href)="([^"]+\.(?:js|css))"/g)].map(([, path]) => path);
      expect(assets.length, url).toBeGreaterThan(1);
      for (const path of assets)
        expect((await fetch(new URL(path, url), { headers: service.signedIn })).status, path).toBe(200);
    }
    expect((await fetch(`${service.publicUrl}/privacy`)).status).toBe(200);

    await service.type("what did you do today?");
    await service.until(async () => (await service.phone()).messages.some(({ attachments }) => attachments[0]?.url));
  });

  test("it learns a voice, answers a text in it through Twilio, and follows with a photo", async (context) => {
    const service = await startService(context, {
      program,
      before: ({ env, folder: cwd }) => understudy(["import", ...writePlanted(cwd).args], { env, cwd }),
    });
    service.openai.on.chat = () => "went for a swim";
    await service.text("how was karaoke?");
    expect(await service.awaitReplies(1)).toEqual(["went for a swim"]);
    expect(instructionsIn(service.calls("chat")[0])).toContain("This time write");

    await service.text("what did you do today?");
    const photo = await service.until(() => service.replies().find(({ media }) => media.length > 0));
    expect(photo.media[0]).toMatchObject({ status: 200, type: "image/jpeg" });
  });

  test("it opens an iPhone photo, in a thread whose code it finds", async (context) => {
    const bytes = readFileSync(needSample(context, "samples", "media", "arrow.heic"));
    const service = await startService(context, { program });
    await service.text("look", { media: [{ bytes, type: "image/heic" }] });
    await service.awaitReplies(1);
    expect(service.calls("vision")).toHaveLength(1);
  });

  describe("the examples in the library's guide", () => {
    let project, files;
    const node = (...args) => runCommand(args, { program: process.execPath, cwd: project });
    beforeAll(() => {
      project = join(installed, "..", "..");
      const examples = [
        ...readFileSync(join(CHECKOUT, "docs", "library.md"), "utf8").matchAll(/```js\n\/\/ (\S+)\n(.*?)```/gs),
      ];
      for (const [, name, code] of examples) writeFileSync(join(project, name), code);
      files = examples.map(([, name]) => name);
    });

    test("fit its type declarations, and a mistake does not", async () => {
      const types = ["--types", "node", "--typeRoots", join(CHECKOUT, "node_modules", "@types")];
      const flags = ["--noEmit", "--checkJs", "--strict", "--module", "nodenext", "--target", "es2023", ...types];
      writeFileSync(
        join(project, "wrong.mjs"),
        readFileSync(join(project, "skills.mjs"), "utf8").replace("randomInt(sides)", "sides.trim()"),
      );
      const { stdout } = await node(
        join(CHECKOUT, "node_modules", "typescript", "bin", "tsc"),
        ...flags,
        ...files,
        "wrong.mjs",
      );
      expect(stdout.trim().split("\n")).toEqual([
        expect.stringMatching(/^wrong\.mjs.*'trim' does not exist on type 'number'/),
      ]);
    });

    test("pass the channel contract", async () => {
      const { code, stdout } = await node("--test-reporter=tap", "relay.test.mjs");
      expect([code, stdout.match(/^# pass \d+/m)?.[0]], stdout).toEqual([0, "# pass 7"]);
    });

    test("answer a friend, and stop when told", async (context) => {
      const texts = [];
      const far = await listen(({ bytes }, response) => response.end(void texts.push(JSON.parse(bytes).text)));
      context.onTestFinished(far.close);
      const setup = await setUp(context, { twilio: false });
      answerUtility(setup, {
        skills: matcherFor({ "throw a d20": { roll: { sides: "20" } } }),
        rhyme: () => ({ word: "spoon" }),
      });
      setup.openai.on.chat = (body) => `ooh, ${instructionsIn(body).match(/\w+ rhymes with \w+/)}`;
      const env = { ...setup.env, PORT: await quietPort(), CONSOLE_PORT: 0, RELAY_URL: far.url, RELAY_SECRET: "s" };
      const running = spawnCommand(["main.mjs"], { program: process.execPath, cwd: project, env });
      context.onTestFinished(() => running.child.kill("SIGKILL"));
      await ready(running);

      for (const [index, text] of ["/roll 6", "throw a d20", "/roll", "/rhyme moon", "/help"].entries()) {
        const body = JSON.stringify({ id: String(index), from: "me", text });
        await fetch(`http://127.0.0.1:${env.PORT}/relay`, { method: "POST", headers: { authorization: "s" }, body });
        await until(() => texts.length > index + 1);
      }
      expect(texts.slice(1)).toEqual([
        expect.stringMatching(/^You rolled [1-6] out of 6.$/),
        expect.stringMatching(/^You rolled \d+ out of 20.$/),
        "How many sides? Try: /roll 6",
        "ooh, spoon rhymes with moon",
        expect.stringContaining("/roll 6\n/rhyme moon"),
      ]);
      running.child.kill("SIGTERM");
      expect((await running.finished).code).toBe(0);
    });
  });

  test("every package that it imports was installed with it", () => {
    const dist = join(installed, "dist");
    const code = readdirSync(dist, { recursive: true }).filter((name) => /^(?!web|guest).*\.js$/.test(name));
    const imported = code.flatMap((name) => importsOf(name, readFileSync(join(dist, name), "utf8")));
    const packages = imported.flatMap(({ name }) => /^(?!node:)(@[^/]+\/)?\w[^/]*/.exec(name)?.[0] ?? []);
    const { dependencies } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
    expect(packages).toContain("fastify");
    expect(packages.filter((name) => !(name in dependencies || isBuiltin(name)))).toEqual([]);
  });

  test("`train` hands uv a whole trainer from inside the package", async (context) => {
    // The training itself is tested by `npm run test:train`. Here uv only notes where it was sent.
    const cwd = scratchFolder(context);
    const report = `echo '{"style":"conversation"}' > data/training/report.json`;
    writeFileSync(join(cwd, "uv"), `#!/bin/sh\necho "$2" > project\n${report}\n`, { mode: 0o755 });
    const sessions = Array.from({ length: 60 }, (_, day) => [
      "Bo",
      [`how is ${"la".repeat(day + 1)}`, `>${"ha".repeat(day + 1)} ok`],
    ]);
    writeFileSync(join(cwd, "chat.csv"), csvOf(sessions));
    await understudy(["import", "chat.csv", "--me", OWNER], { cwd });
    await understudy(["train"], { cwd, env: { PATH: cwd + delimiter + process.env.PATH } });

    const trainer = readFileSync(join(cwd, "project"), "utf8").trim();
    expect(trainer).toBe(join(installed, "trainer"));
    const modules = readdirSync(join(CHECKOUT, "trainer", "understudy_trainer")).filter((name) => name.endsWith(".py"));
    const needed = ["pyproject.toml", "uv.lock", ...modules.map((name) => join("understudy_trainer", name))];
    expect(needed.filter((path) => !existsSync(join(trainer, path)))).toEqual([]);
  });
});
