import { existsSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { consoleAt } from "../console/console.js";
import { importsOf } from "../structure/imports.js";
import { runCommand, scratchFolder } from "../support/command.js";
import { needSample } from "../support/needs.js";
import { csvOf, OWNER, writePlanted } from "../support/planted.js";
import { startService } from "../support/service.js";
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
    const guest = await consoleAt(service.consoleUrl).invite("Cleo");
    for (const url of [service.consoleUrl, `${service.consoleUrl}/console`, service.publicUrl + guest.path]) {
      const page = await (await fetch(url)).text();
      const assets = [...page.matchAll(/(?:src|href)="([^"]+\.(?:js|css))"/g)].map(([, path]) => path);
      expect(assets.length, url).toBeGreaterThan(1);
      for (const path of assets) expect((await fetch(new URL(path, url))).status, path).toBe(200);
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
    expect(service.calls("chat")[0].messages[0].content).toContain("karaoke was great");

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

  test("every package that it imports was installed with it", () => {
    const dist = join(installed, "dist");
    const code = readdirSync(dist, { recursive: true }).filter((name) => /^(?!web|guest).*\.js$/.test(name));
    const imported = code.flatMap((name) => importsOf(name, readFileSync(join(dist, name), "utf8")));
    const packages = imported.flatMap(({ name }) => /^(?!node:)(@[^/]+\/)?\w[^/]*/.exec(name)?.[0] ?? []);
    const { dependencies } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
    expect(packages).toContain("fastify");
    expect(packages.filter((name) => !(name in dependencies))).toEqual([]);
  });

  test("`train` hands uv a whole trainer from inside the package", async (context) => {
    // The training itself is tested by `npm run test:train`. Here uv only notes where it was sent.
    const cwd = scratchFolder(context);
    writeFileSync(join(cwd, "uv"), '#!/bin/sh\necho "$2" > project\n', { mode: 0o755 });
    const sittings = Array.from({ length: 60 }, (_, day) => [
      "Bo",
      [`how is ${"la".repeat(day + 1)}`, `>${"ha".repeat(day + 1)} ok`],
    ]);
    writeFileSync(join(cwd, "chat.csv"), csvOf(sittings));
    await understudy(["import", "chat.csv", "--me", OWNER], { cwd });
    await understudy(["train"], { cwd, env: { PATH: cwd + delimiter + process.env.PATH } });

    const trainer = readFileSync(join(cwd, "project"), "utf8").trim();
    expect(trainer).toBe(join(installed, "trainer"));
    const modules = readdirSync(join(CHECKOUT, "trainer", "understudy_trainer")).filter((name) => name.endsWith(".py"));
    const needed = ["pyproject.toml", "uv.lock", ...modules.map((name) => join("understudy_trainer", name))];
    expect(needed.filter((path) => !existsSync(join(trainer, path)))).toEqual([]);
  });
});
