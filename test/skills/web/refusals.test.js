import { expect, test } from "vitest";
import { MINUTE } from "../../../src/clock.js";
import { webSearchModel } from "../../../src/models/web-search.js";
import { SettingsReader } from "../../../src/settings/reader.js";
import { readWeb } from "../../../src/settings/web.js";
import { research } from "../../../src/skills/research/research.js";
import { COMET_PAGES, query, researcher } from "../research/setup.js";
import { startSearchWorld } from "./setup.js";

/** The real library is public, so a friend may link to it. Its fake is local. */
async function library(context) {
  const world = await startSearchWorld(context);
  world.session.web.trustedOrigins.push(world.newspapers.url);
  return world;
}

const pausedFor = async ({ rateLimits }) => (await rateLimits.pausedUntil("Chronicling America")) - Date.now();

test.for([
  ["as a success", undefined],
  ["in other words", { body: "<html>Are you human?</html>" }],
  ["as a refusal", { status: 403, body: "<html>Just a moment</html>" }],
  ["as a failure", { status: 503, headers: { "retry-after": "1" }, body: "<html>Solve this CAPTCHA</html>" }],
  ["marked by a header", { status: 503, headers: { "cf-mitigated": "challenge" } }],
])("after the library shows a CAPTCHA %s, nothing more is asked of it", async ([, answer], context) => {
  const { session, newSession, openai, newspapers, store } = await library(context);
  Object.assign(newspapers, { blockedUntil: Date.now() + MINUTE, before: () => answer });
  researcher(openai, "chronicling-america", [query("comet"), query("halley")]);
  expect(await research(session, "Comets?")).toEqual({ outcome: "unreachable" });
  expect(session.steps[0]).toMatch(/CAPTCHA.*60 minutes/);
  await expect(newSession().read({ url: `${newspapers.url}/item/1` })).rejects.toThrow("rate limit");
  expect(newspapers.requests).toHaveLength(1);
  expect(await pausedFor(store)).toBeGreaterThan(59 * MINUTE);
});

test("a CAPTCHA at a friend's link pauses the library too, and its ordinary errors do not", async (context) => {
  const { session, openai, newspapers, store } = await library(context);
  newspapers.pages = COMET_PAGES;
  researcher(openai, "chronicling-america", [query("comet"), query("halley")]);
  const errors = [502, 404].map((status) => ({ status, body: "<html>Sorry</html>" }));
  newspapers.before = () => errors.shift();
  expect(await research(session, "Comets?")).toMatchObject({ outcome: "found" });
  expect(await pausedFor(store)).toBeLessThan(0);

  newspapers.blockedUntil = Date.now() + MINUTE;
  await expect(session.read({ url: `${newspapers.url}/item/1` })).rejects.toThrow("CAPTCHA");
  expect(await pausedFor(store)).toBeGreaterThan(59 * MINUTE);
});

test("SearXNG's limiter is named each time, and the next search in line answers until it is off", async (context) => {
  const { newSession, service, openai, searxng, wikipedia, site } = await startSearchWorld(context);
  Object.assign(searxng, { limiter: true, results: [{ url: site.add("/a", ""), title: "Otters" }] });
  wikipedia.articles = [{ title: "Otter", text: "A mammal." }];
  openai.on.webSearch = () => [{ url: site.add("/b", ""), title: "Otters", text: "Mammals." }];
  async function steps() {
    const session = newSession();
    await session.search("otter");
    return session.steps;
  }
  const cause = expect.stringMatching(/server\.limiter.*pass_ip/);
  expect(await steps()).toEqual([cause, 'Searched Wikipedia for "otter": 1 found.']);
  service.models.webSearch = webSearchModel(service.settings.roles.utility);
  expect(await steps()).toEqual([cause, 'Searched the web for "otter": 1 found.']);
  expect(searxng.requests).toHaveLength(2);
  searxng.limiter = false;
  expect(await steps()).toEqual(['Searched SearXNG for "otter": 1 found.']);
});

test.for([
  ["jo+web@mail.example.org", 180],
  ["https://example.org/about", 180],
  ["Jo <jo@example.org>", 180],
  ["jo", 9],
  ["@jo", 9],
  ["jo@home", 9],
  ["example.org", 9],
  ["https://", 9],
  ["zoë jo@example.org", 9],
])("WEB_CONTACT=%s gives %i searches a minute", ([WEB_CONTACT, perMinute]) => {
  const reader = new SettingsReader({ WEB_CONTACT });
  expect(readWeb(reader).wikipedia.perMinute).toBe(perMinute);
  expect(reader.problems).toEqual(perMinute === 9 ? [expect.stringContaining("email address or a full URL")] : []);
});

test("Wikipedia's higher rate takes a contact, and its refusal says so", async (context) => {
  async function searchOften(WEB_CONTACT) {
    const { session } = await startSearchWorld(context, { env: { SEARXNG_URL: "", WEB_CONTACT } });
    for (let count = 0; count < 11; count++) await session.search("otter");
  }
  await searchOften("https://example.org");
  await expect(searchOften("")).rejects.toThrow(/429.*WEB_CONTACT/);
});
