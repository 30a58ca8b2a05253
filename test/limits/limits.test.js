// Past each limit, the built program refuses in plain words, having read little of the input, under a memory cap.
import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { listen } from "../fakes/http.js";
import { answerJson, startCommandWorld } from "../skills/web/setup.js";
import { runCommand, scratchFolder } from "../support/command.js";
import { phonePhoto } from "../support/pictures.js";
import { startService } from "../support/service.js";
import { lastSaid } from "../support/setup.js";
import { capped, deflateBomb, flood, HUGE, MB, MEMORY_CAP, pixelBombs, postBeginning, zipBomb } from "./oversized.js";

/** What the sockets on the way can hold. */
const IN_TRANSIT = 32 * MB;
const TOO_LARGE = "[They sent a file that is too large to open]";

async function serve(context, handle) {
  const server = await listen(handle);
  context.onTestFinished(server.close);
  return server.url;
}

test.runIf(process.platform === "linux")("the cap stops a program that takes too much", async (context) => {
  const script = join(scratchFolder(context), "greedy.js");
  writeFileSync(script, "Buffer.alloc(Number(process.argv[2]), 1);");
  const take = (bytes) => runCommand([String(bytes)], { program: capped(context, script) });
  expect((await take(MB)).code).toBe(0);
  expect((await take(MEMORY_CAP + 10 * MB)).stderr).toMatch(/allocation failed|Failed to allocate memory/);
});

describe("the service", () => {
  test("refuses a webhook past 128 KB, declared or not, and takes the next", async (context) => {
    const service = await startService(context, { program: capped(context) });
    for (const [length, beginning] of [
      [{ "content-length": HUGE }, "Body="],
      [{}, "Body=".padEnd(128 * 1024 + 1, "a")],
    ]) {
      const headers = { "content-type": "application/x-www-form-urlencoded", ...length };
      const answer = await postBeginning(`${service.publicUrl}/twilio/messages`, headers, beginning);
      expect(answer).toEqual({ status: 413, error: "A request can be 128 KB long." });
    }
    // The longest that WhatsApp carries, at its longest when encoded.
    expect((await service.text("語".repeat(4096))).status).toBe(200);
    await service.awaitReplies(1);
  });

  test("refuses an upload past 20 MB", async (context) => {
    const service = await startService(context, { program: capped(context) });
    const head = '--cut\r\nContent-Disposition: form-data; name="photo"; filename="a.jpg"\r\n\r\n';
    const headers = { "content-type": "multipart/form-data; boundary=cut", ...service.signedIn };
    const answer = await postBeginning(
      `${service.consoleUrl}/api/phone/messages`,
      headers,
      head + "a".repeat(20 * MB + 1),
    );
    expect(answer).toEqual({ status: 413, error: expect.stringContaining("20 MB") });
  });

  test("stops downloading an attachment at 20 MB, and answers its caption", async (context) => {
    const service = await startService(context, { program: capped(context) });
    const [declared, undeclared] = [flood(), flood()];
    const answers = [
      (response) => declared.pipe(response.writeHead(200, { "content-length": HUGE })),
      (response) => undeclared.pipe(response),
      (response) => response.writeHead(200, { "content-encoding": "deflate" }).end(deflateBomb("")),
    ];
    const links = answers.map((answer, index) => {
      const url = service.twilio.host({ bytes: Buffer.alloc(0) });
      service.twilio.routes[`GET ${new URL(url).pathname}`] = (_, response) => answer(response);
      return [`MediaUrl${index}`, url];
    });
    await service.text("look", { extra: { NumMedia: "3", ...Object.fromEntries(links) } });

    await service.awaitReplies(1);
    expect(service.calls("chat").map(lastSaid)).toEqual([`${TOO_LARGE}\n`.repeat(3).concat("look")]);
    expect(declared.taken).toBeLessThan(IN_TRANSIT);
    expect(undeclared.taken).toBeLessThan(20 * MB + IN_TRANSIT);
  });

  test("refuses a picture past 64 megapixels from its header, and opens one at the limit", async (context) => {
    const service = await startService(context, { program: capped(context) });
    const pictures = [...(await pixelBombs()), await phonePhoto({ width: 8000, height: 8000 })];
    service.openai.on.vision = () => "A red wall.";
    await service.text("look", { media: pictures.map((bytes) => ({ bytes })) });

    await service.awaitReplies(1);
    const said = lastSaid(service.calls("chat")[0]).split("\n");
    expect(said).toEqual([TOO_LARGE, TOO_LARGE, expect.stringContaining("A red wall."), "look"]);
  });
});

describe("an archive", () => {
  // Long enough to be recognised by, and then cut off inside a message.
  const start = (head, entry, unfinished) => head + entry.repeat(2000) + unfinished;
  const whatsApp = start("", "31/10/2024, 15:50 - Ana: shall we get lunch\n", "31/10/2024, 15:51 - Sam: ");
  const telegram = '{"id":1,"type":"message","date_unixtime":"1730389846","from":"Ana","from_id":"user1","text":"';
  const row = "Ana,2024-10-31 15:50,Ana,";
  const sms = '<sms address="+14155550123" type="1" date="1730389846000" body="';

  async function refusal(context, path) {
    const { code, stdout, stderr } = await runCommand(["inspect", path], { program: capped(context) });
    expect([code, stdout]).toEqual([1, ""]);
    return stderr;
  }

  test.for([
    ["chat.txt", whatsApp],
    ["chat.csv", start("conversation,timestamp,sender,text\n", `${row}shall we get lunch\n`, `${row}"`)],
    ["result.json", start('{"name":"Ana","type":"personal_chat","id":1,"messages":[', `${telegram}hi"},`, telegram)],
    ["sms.xml", start('<?xml version="1.0"?><smses>', `${sms}hi"/>`, sms)],
  ])("%s with a message of 3 GB is refused", async ([name, head], context) => {
    const path = join(scratchFolder(context), name);
    writeFileSync(path, head);
    // The rest is a hole, which reads as NUL characters and takes no room on disk.
    truncateSync(path, HUGE);
    expect(await refusal(context, path)).toMatch(/more than 1,000,000 characters, which is the limit/);
  });

  test("a small zip that unpacks to such a message is refused", async (context) => {
    const path = join(scratchFolder(context), "chat.zip");
    writeFileSync(path, zipBomb("_chat.txt", whatsApp));
    expect(await refusal(context, path)).toMatch(/more than 1,000,000 characters, which is the limit/);
  });

  test("JSON with more than 20,000,000 characters outside its messages is refused", async (context) => {
    const path = join(scratchFolder(context), "result.zip");
    writeFileSync(path, zipBomb("result.json", `{"type":"personal_chat","id":1,"messages":[${telegram}hi"}],"name":"`));
    expect(await refusal(context, path)).toContain("more than 20,000,000 characters that are not messages");
  });
});

test("a page is given up at 4 MB, counted after unpacking", async (context) => {
  const world = await startCommandWorld(context);
  const endless = flood("<p>");
  const site = await serve(context, ({ url }, response) => {
    response.setHeader("content-type", "text/html");
    if (url.pathname === "/endless") endless.pipe(response);
    else response.setHeader("content-encoding", "deflate").end(deflateBomb("<p>"));
  });
  world.searxng.results = ["/endless", "/packed"].map((path) => ({ url: site + path, title: "Bridges", content: "" }));
  answerJson(world.openai, { claim_search: () => ({ query: "bridge" }) });

  const { stdout, stderr } = await runCommand(["verify", "The bridge is new"], {
    program: capped(context),
    cwd: world.folder,
    env: { ...world.env, TRUSTED_PAGE_ORIGINS: site },
  });
  expect(stderr.match(/sent more than 4 MB/g), stderr).toHaveLength(2);
  expect(stdout).toContain("Nothing found");
  expect(endless.taken).toBeLessThan(4 * MB + IN_TRANSIT);
});
