import { expect, test } from "vitest";
import { DAY } from "../../../src/clock.js";
import { inProcessQueue } from "../../../src/delivery/queue/in-process.js";
import { defineSkill } from "../../../src/index.js";
import { hostFor } from "../../../src/server/channel-host.js";
import { publicListener } from "../../../src/server/public.js";
import { fakeChannel } from "../../../src/testing/index.js";
import { tidy } from "../../../workers/tidy.js";
import { ANA, BEN } from "../../support/setup.js";
import { STORES } from "../../support/world.js";
import { startSearchWorld } from "../web/setup.js";

const page = defineSkill({
  key: "page",
  about: "They want a page.",
  examples: [],
  slash: { usage: "/page", pattern: /^\/page$/ },
  find: async () => ({ report: "<p>é</p>" }),
});
const added = { skills: [page] };

test.for(STORES)("on %s, a report is served until it expires or is erased", async (engine, context) => {
  const { service, store, pass, now, text, bodies } = await startSearchWorld(context, {
    store: engine,
    twilio: true,
    added,
  });
  const app = await publicListener(service, inProcessQueue());
  const base = await app.listen({ host: "127.0.0.1", port: 0 });
  context.onTestFinished(() => app.close());
  const get = (link, method) => fetch(base + new URL(link).pathname, { method });
  for (const from of [ANA, BEN]) await text("/page", { from });
  const [hers, his] = bodies();

  expect(hers).toMatch(/^https:\/\/bot\.example\.com\/reports\/[0-9a-f]{32}$/);
  expect(await (await get(hers)).text()).toBe("<p>é</p>");
  const head = await get(hers, "HEAD");
  expect(head.status).toBe(200);
  expect(Object.fromEntries(head.headers)).toMatchObject({
    "content-type": "text/html; charset=utf-8",
    "content-security-policy": expect.stringContaining("default-src 'none'"),
    "x-robots-tag": expect.stringContaining("noindex"),
    "referrer-policy": "no-referrer",
  });
  for (const wrong of [`${hers}0`, hers.slice(0, -1), `${base}/reports/${"0".repeat(32)}`])
    expect((await get(wrong)).status).toBe(404);

  await text("/forget");
  await pass(30 * DAY - 1);
  expect([(await get(hers)).status, (await get(his)).status]).toEqual([404, 200]);
  await pass(1);
  expect((await get(his)).status).toBe(404);
  await tidy.run(service);
  expect(await store.reports.html(his.slice(-32), now() - DAY)).toBeUndefined();
});

test.for([
  ["127.0.0.1", "http://127.0.0.1:4000/reports/"],
  ["0.0.0.0", "http://localhost:4000/reports/"],
  ["::1", "http://[::1]:4000/reports/"],
])("with no PUBLIC_URL and HOST %s, the link starts %s", async ([HOST, start], context) => {
  const plain = fakeChannel();
  const channel = { ...plain, policy: (address) => ({ ...plain.policy(address), opensLocalLinks: true }) };
  const env = { PUBLIC_URL: "", HOST, PORT: "4000" };
  const world = await startSearchWorld(context, { env, twilio: false, added: { ...added, channels: [channel] } });
  await channel.start(hostFor(world.service, channel, context.signal));
  await channel.text("ana", "/page");
  await world.pass(0);
  expect(channel.sent.at(-1).text.slice(0, -32)).toBe(start);
});
