import { expect, test } from "vitest";
import { publicListener } from "../../src/server/public.js";
import { accessibilityFaults, openPage, sidewaysOverflow } from "../support/browser.js";
import { ANA, ROBIN } from "../support/setup.js";
import { startWorld } from "../support/world.js";

async function serve(context, options, settings = {}) {
  const world = await startWorld(context, options);
  const app = await publicListener({ ...world.service, settings: { ...world.service.settings, ...settings } }, {});
  context.onTestFinished(() => app.close());
  return { world, app, read: async () => (await app.inject("/privacy")).body };
}

test("names public providers, and no private address, key, number or text", async (context) => {
  const env = {
    OWNER_NUMBER: "+14155550199",
    PERSONA_BASE_URL: "http://192.168.1.20:11434/v1",
    UTILITY_BASE_URL: "http://gpu-box.local:8080/v1",
    SPEECH_BASE_URL: "http://[fd00::7]:8080/v1",
    VISION_BASE_URL: "https://models.example.com/team-seven/v1",
    VISION_API_KEY: "sk-very-secret",
  };
  const { world, read } = await serve(context, { env });
  await world.receive("my locker code is marmalade");
  const html = await read();
  expect(html).toMatch(/<dt>models\.example\.com<\/dt>\s*<dd>Gets the pictures you send and their captions/);
  expect(html.match(/<dt>A model on the owner&#39;s own machine/g)).toHaveLength(1);
  expect(html).toContain("<dt>Twilio</dt>");
  const secrets = [
    "192.168",
    "gpu-box",
    "fd00",
    "127.0",
    "team-seven",
    "sk-very",
    "5550199",
    ANA.slice(2),
    "marmalade",
  ];
  for (const secret of secrets) expect(html).not.toContain(secret);
});

test("claims no provider that is not set up", async (context) => {
  const html = await (await serve(context, { twilio: false, openai: false, persona: null })).read();
  expect(html).toContain("No AI provider gets your messages");
  expect(html).toContain("Juno is an invented character");
  expect(html).not.toMatch(/Twilio|Wikipedia|Open Context/);
});

test.for([
  [["Wikipedia"], { UTILITY_BASE_URL: "https://models.example.com/v1" }],
  [["api.openai.com"], { UTILITY_BASE_URL: "https://api.openai.com/v1" }],
  [
    ["api.openai.com", "SearXNG"],
    { UTILITY_BASE_URL: "https://api.openai.com/v1", SEARXNG_URL: "http://search-box.lan:8080" },
  ],
])("names %s alone as getting the search words, and both archives", async ([searchers, env], context) => {
  const html = await (await serve(context, { env })).read();
  const entries = html.split("<dt>").filter((entry) => entry.includes("Gets the search words"));
  expect(entries.map((entry) => entry.split(/[,<]/)[0])).toEqual(searchers);
  expect(html).toMatch(/Library of Congress.*Open Context/);
  expect(html).not.toContain("search-box");
});

test("tells of moderation only where there is some", async (context) => {
  expect(await (await serve(context, {})).read()).toContain("to check them for harm");
  const env = { PERSONA_BASE_URL: "http://localhost:1/v1", UTILITY_BASE_URL: "http://localhost:1/v1" };
  expect(await (await serve(context, { env })).read()).toContain("to check them for harm");
  for (const role of ["VISION", "IMAGE", "SPEECH"]) env[`${role}_BASE_URL`] = env.PERSONA_BASE_URL;
  expect(await (await serve(context, { env })).read()).not.toContain("to check them for harm");
});

test.for([
  [undefined, "Everything is kept until"],
  [1, "deleted after 1 day."],
  [90, "deleted after 90 days."],
])("tells of a retention of %s days", async ([retentionDays, sentence], context) => {
  expect(await (await serve(context, {}, { retentionDays })).read()).toContain(sentence);
});

test.for(["light", "dark"])("reads well on a phone in %s, with the name as text", async (colorScheme, context) => {
  const name = "<b>Robin</b> & co";
  const { app } = await serve(context, { persona: { ...ROBIN, name } });
  const origin = await app.listen({ host: "127.0.0.1", port: 0 });
  const page = await openPage(context, `${origin}/privacy`, { colorScheme, viewport: { width: 360, height: 740 } });
  expect(await page.textContent("h1")).toContain(name);
  expect(await page.locator("script, b").count()).toBe(0);
  expect(await page.textContent("main")).toMatch(/never sold.*\/forget.*STOP.*Message and data rates may apply/s);
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(await sidewaysOverflow(page)).toEqual([]);
});
