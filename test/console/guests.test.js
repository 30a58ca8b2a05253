import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { pngFile } from "../browser/phone.js";
import { lastSaid } from "../support/setup.js";
import { STORES } from "../support/world.js";
import { guestAt, startConsole } from "./console.js";

const DAY = 86_400_000;
const texts = async (guest) => (await guest.chat()).messages.map(({ text }) => text);

describe.for(STORES)("on %s", (store) => {
  test("a guest gets their own thread and pictures, and nothing from behind the scenes", async (context) => {
    const { invite, openai, pass } = await startConsole(context, { store });
    const [sam, kim] = [await invite("Sam"), await invite("Kim")];
    expect(sam.url).toMatch(/\/guest\/[0-9a-f]{32}\/$/);
    openai.on.vision = () => "A teal rectangle.";
    openai.on.chat = () => "nice one";
    expect(await sam.send("look", [(await pngFile("a.png")).buffer])).toBe(202);
    await pass(10_000);
    openai.on.chat = () => ({ status: 429, error: { code: "insufficient_quota" } });
    await sam.send("more");
    await pass(10_000);

    const chat = await sam.chat();
    expect(Object.keys(chat).sort()).toEqual([
      "limits",
      "messages",
      "optedOut",
      "persona",
      "status",
      "suggestions",
      "typing",
    ]);
    expect(await texts(sam)).toEqual(["look", expect.stringContaining("AI stand-in"), "nice one", "more"]);
    expect(JSON.stringify(chat)).not.toMatch(/teal|credit|OPENAI/i);
    const picture = chat.messages[0].attachments[0].url;
    expect([await sam.status(picture), await kim.status(picture)]).toEqual([200, 404]);
    expect(await texts(kim)).toEqual([]);
  });

  test("a link ends when revoked, blocked or old, and a new one opens the same thread", async (context) => {
    const { invite, owner, pass, publicUrl, service } = await startConsole(context, { store });
    const sam = await invite("Sam");
    const linkPath = `friends/${sam.id}/guest-link`;
    const link = async () => (await owner.get(`friends/${sam.id}`)).guestLink;
    await sam.send("before");
    await pass(0);
    await owner.done("DELETE", linkPath);
    expect([await sam.status(""), await sam.status(), await sam.send("after")]).toEqual([404, 404, 404]);

    await owner.done("PUT", linkPath);
    const anew = guestAt(publicUrl, new URL((await link()).url).pathname);
    expect([await sam.status(), (await texts(anew))[0]]).toEqual([404, "before"]);
    await owner.done("PUT", `friends/${sam.id}/standing`, { standing: "blocked" });
    expect(await anew.status()).toBe(404);
    await owner.done("PUT", `friends/${sam.id}/standing`, { standing: "allowed" });

    await pass(90 * DAY);
    expect([await anew.status(), (await link()).expired]).toEqual([404, true]);
    await owner.done("PUT", linkPath);
    expect(await anew.status()).toBe(200);
    await service.store.retention.leftovers(service.clock() + 121 * DAY);
    expect(await link()).toBeNull();
  });

  test("/forget erases a guest, and their link still shows them that it was done", async (context) => {
    const { invite, owner, pass } = await startConsole(context, { store });
    const sam = await invite("Sam");
    for (const words of ["my secret", "/forget"]) await sam.send(words).then(() => pass(1000));
    expect((await texts(sam)).join()).not.toContain("secret");
    expect((await sam.chat()).messages.at(-1).from).toBe("notice");
    expect((await owner.get(`friends/${sam.id}`)).label).toBe(`Guest ${sam.id}`);
  });
});

test("a guest has the hourly limit of any friend, and a flood is not even stored", async (context) => {
  const { invite, openai, pass, calls } = await startConsole(context, { env: { TEXTS_PER_CONTACT_PER_HOUR: "2" } });
  const sam = await invite("Sam");
  openai.on.chat = (body) => `re ${lastSaid(body)}`;
  for (const words of ["a", "b", "c"]) await sam.send(words).then(() => pass(1000));
  expect(calls("chat")).toHaveLength(2);

  const files = Array(10).fill(Buffer.from("x"));
  for (const status of [202, 202, 202, 429]) expect(await sam.send("", files)).toBe(status);
  const statuses = await Promise.all(Array.from({ length: 60 }, (_, index) => sam.send(`text ${index}`)));
  expect(statuses.filter((status) => status === 202)).toHaveLength(56);
  expect(await sam.send("STOP")).toBe(202);
  await pass(3_600_000);
  expect(await sam.send("START")).toBe(202);
});

test("the public listener has nothing of the console", async (context) => {
  const { invite, publicUrl } = await startConsole(context);
  const sam = await invite("Sam");
  const page = await fetch(sam.url.slice(0, -1));
  expect([page.url, page.status, page.headers.get("referrer-policy")]).toEqual([sam.url, 200, "no-referrer"]);

  const consoleScript = readdirSync("dist/web/assets").find((name) => /^console.*js$/.test(name));
  for (const path of ["console", "console.html", "metrics", "api/console/overview", `assets/${consoleScript}`]) {
    expect([(await fetch(`${publicUrl}/${path}`)).status, await sam.status(path)], path).toEqual([404, 404]);
  }
  expect(await sam.status("assets/..%2F..%2Fweb%2Fconsole.html")).toBe(404);
  expect((await fetch(`${publicUrl}/api/phone`)).status).toBe(404);
  for (const name of readdirSync("dist/guest/assets")) {
    expect(readFileSync(`dist/guest/assets/${name}`, "utf8")).not.toContain("api/console");
    expect(await sam.status(`assets/${name}`)).toBe(200);
  }
});
