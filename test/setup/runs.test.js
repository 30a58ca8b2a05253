import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { receiveUpload } from "../../src/setup/run-plans.js";
import { startOpenAi } from "../fakes/openai.js";
import { startTwilio } from "../fakes/twilio.js";
import { archiveOf, CASUAL, write } from "../likeness/writers.js";
import { scratchFolder } from "../support/command.js";
import { writeModel } from "../support/gguf.js";
import { signedIn, until } from "../support/service.js";
import { gate } from "../support/setup.js";
import { startFresh, whatsApp } from "./fresh.js";

const LINES = ["what did you find", ">an old banjo in the shed"];
const MINE = [["me.csv", archiveOf(write(CASUAL, 300))]];

test("an import asks what its files leave open, outlasts a reload, and leaves no upload however it ends", async (context) => {
  const service = await startFresh(context);
  const { owner, upload, uploads, asking, ended, cwd } = service;
  const unclear = ["_chat.txt", whatsApp("RV", "Sam", LINES, "01/02/2024")];

  const { id } = await upload([unclear]);
  const { question } = await asking("import");
  expect(question.choices.map(({ label }) => label)).toEqual(["1 February 2024", "2 January 2024"]);
  expect(uploads()).toHaveLength(1);
  expect((await owner.call("POST", "runs/likeness", {})).error).toContain("Something else is running");
  expect((await owner.call("PUT", `runs/${id}/answer`, { value: "ymd" })).status).toBe(400);
  await service.change("settings", { values: { CHECKINS: "on" } });
  await owner.done("PUT", `runs/${id}/answer`, { value: "dmy" });
  expect((await asking("import")).question).toMatchObject({ text: "Which sender is you, in _chat.txt?" });
  await owner.done("DELETE", `runs/${id}`);
  expect((await ended("import")).state).toBe("cancelled");
  expect([uploads(), existsSync(join(cwd, "data", "persona"))]).toEqual([[], false]);

  await upload([["../../--help", "milk"]]);
  expect(await ended("import")).toMatchObject({ state: "failed", problem: expect.stringMatching(/^--help is not a/) });
  expect((await upload([["friends.vcf", "BEGIN:VCARD"]])).error).toContain("at least one export");

  // Two files of one name, as an iPhone gives them.
  const files = ["Sam", "Ana", "Kim"].map((friend) => [
    "_chat.txt",
    whatsApp(
      "RV",
      friend,
      LINES.map((line) => `${line} ${friend}`),
    ),
  ]);
  const second = await upload(files, "?leaveOut=Kim");
  expect((await asking("import")).question.likely).toBe("RV");
  await owner.done("PUT", `runs/${second.id}/answer`, { value: "RV" });
  const { summary, output } = await ended("import");
  expect(summary).toBe("Added 4 messages. The voice holds 4 messages in 2 chats.");
  expect(output).not.toMatch(/uploads|--[a-z]|`understudy/);
  expect(uploads()).toEqual([]);

  await upload([unclear]);
  await asking("import");
  service.child.kill("SIGKILL");
  await service.finished;
  expect(uploads()).toHaveLength(1);
  await startFresh(context, {}, cwd);
  expect(uploads()).toEqual([]);
});

test("an upload past the limit is refused before it is read, and one that breaks off is deleted", async (context) => {
  const { signInUrl, uploads } = await startFresh(context);
  function begin(length) {
    const headers = {
      ...signedIn(signInUrl),
      "content-type": "multipart/form-data; boundary=b",
      "content-length": length,
    };
    const sending = request(new URL("/api/console/runs/import", signInUrl), { method: "POST", headers }).on(
      "error",
      () => {},
    );
    sending.write('--b\r\ncontent-disposition: form-data; name="file"; filename="a.csv"\r\n\r\nconversation,');
    return sending;
  }
  const response = await new Promise((resolve) => begin(5e9).on("response", resolve));
  expect([response.statusCode, String(await response.toArray())]).toEqual([413, expect.stringContaining("4.0 GB")]);

  const broken = begin(1e6);
  await until(() => uploads().length === 1);
  broken.destroy();
  await until(() => uploads().length === 0);

  // With no length given, the bytes are counted.
  const dataDir = scratchFolder(context);
  const files = ["a", "b"].map((filename) => ({ filename, file: Readable.from([Buffer.alloc(600)]) }));
  await expect(receiveUpload({ dataDir }, files, () => {}, 1000)).rejects.toThrow("An upload can be");
  expect(readdirSync(join(dataDir, "uploads"))).toEqual([]);
});

test("facts and likeness send and spend nothing before a yes, show progress, and can be cancelled", async (context) => {
  const openai = await startOpenAi();
  context.onTestFinished(openai.close);
  const { owner, upload, asking, ended, runWhen } = await startFresh(context, openai.env);
  await upload(MINE);
  await ended("import");
  async function answer(kind, body, value) {
    const { id } = await owner.done("POST", `runs/${kind}`, body);
    const [{ question }, before] = [await asking(kind), openai.calls.length];
    await owner.done("PUT", `runs/${id}/answer`, { value });
    return { id, before, text: question.text };
  }

  expect((await answer("facts", {}, "no")).text).toMatch(/^This sends .* costs at most \$.* Go ahead\?$/);
  expect(await ended("facts")).toMatchObject({ state: "done", output: expect.stringContaining("Nothing was sent") });
  expect(openai.calls).toEqual([]);

  const held = gate();
  openai.on.chat = () => held.opened.then(() => "haha ok");
  expect((await owner.call("POST", "runs/likeness", { replies: "1" })).error).toContain("from 2 to");
  const { id, before, text } = await answer("likeness", { replies: 6 }, "yes");
  expect([before, text]).toEqual([0, expect.stringContaining("will cost at most")]);
  await runWhen("likeness", ({ progress }) => progress?.label === "Answering");
  await owner.done("DELETE", `runs/${id}`);
  expect((await ended("likeness")).state).toBe("cancelled");
  expect((await owner.fetch("/api/console/runs/likeness/report")).status).toBe(404);

  held.open();
  await answer("likeness", { replies: 6 }, "yes");
  expect(await ended("likeness")).toMatchObject({ state: "done", summary: expect.any(String) });
  const report = await owner.fetch("/api/console/runs/likeness/report");
  expect(report.headers.get("content-security-policy")).toContain("default-src 'none'");
  expect(await report.text()).toContain("haha ok");
});

test("training shows its steps, is given time to save when cancelled, and its model is put to use", async (context) => {
  const cwd = scratchFolder(context);
  const PATH = join(cwd, "bin");
  const { owner, upload, ended, runWhen, when } = await startFresh(context, { PATH }, cwd);
  await upload(MINE);
  await ended("import");
  await owner.done("POST", "runs/train", { epochs: 0 });
  expect((await ended("train")).problem).toContain("Training needs uv");

  // In place of uv and the trainer, which test/training runs for real.
  writeFileSync(join(cwd, "made.gguf"), writeModel());
  const script = `#!${process.execPath}
    const fs = require("node:fs");
    const out = process.argv.find((arg) => arg.startsWith("--out="))?.slice(6);
    if (process.argv.includes("--epochs=0")) {
      fs.cpSync("made.gguf", out + "/model/model.gguf");
      fs.writeFileSync(out + "/report.json", '{"style":"conversation"}');
    } else if (out) {
      process.on("SIGTERM", () => setTimeout(() => (console.error("Stopped."), process.exit(130)), 100));
      console.log("Step 3 of 12, loss 2.100, 0:00:09 left");
      setTimeout(() => {}, 60_000);
    }`;
  mkdirSync(PATH);
  writeFileSync(join(PATH, "uv"), script, { mode: 0o700 });
  const { id } = await owner.done("POST", "runs/train", {});
  await runWhen("train", ({ progress }) => progress?.fraction === 0.25 && progress.label.startsWith("Step 3"));
  await owner.done("DELETE", `runs/${id}`);
  expect(await ended("train")).toMatchObject({ state: "cancelled", output: expect.stringMatching(/Stopped\.$/) });

  await owner.done("POST", "runs/train", { epochs: 0, alwaysSwitch: true });
  expect((await ended("train")).output).toMatch(/now speaks with \S+persona\.gguf\.$/m);
  await when("setup", ({ model }) => model.name?.includes("persona"));
});

test("a run has the tunnel's address, without which Twilio's settings are refused", async (context) => {
  const [twilio, cwd] = [await startTwilio(), scratchFolder(context)];
  context.onTestFinished(twilio.close);
  // It ends with its parent.
  const script = `#!${process.execPath}
    const parent = process.ppid;
    console.error("https://four-odd-words-here.trycloudflare.com");
    setInterval(() => process.kill(parent, 0), 100);`;
  writeFileSync(join(cwd, "cloudflared"), script, { mode: 0o700 });
  const { upload, ended } = await startFresh(context, { ...twilio.env, PUBLIC_URL: undefined, PATH: cwd }, cwd, [
    "--tunnel",
  ]);
  await upload(MINE);
  expect(await ended("import")).toMatchObject({ state: "done", problem: null });
});
