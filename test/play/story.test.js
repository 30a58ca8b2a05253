import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { DAY, HOUR } from "../../src/clock.js";
import { INSTAGRAM_TOKEN, startInstagram } from "../fakes/instagram.js";
import { ENGINES, startService } from "../support/service.js";
import { answerUtility, diaryOf } from "../support/utility.js";
import { startWorld } from "../support/world.js";

const OWNER = "+14155550199";

async function start(context, { hasAccount = true, ...options } = {}) {
  const instagram = await startInstagram();
  context.onTestFinished(instagram.close);
  const service = await startService(context, {
    ...options,
    env: { OWNER_NUMBER: OWNER, ...(hasAccount && instagram.env) },
  });
  answerUtility(service, { diary: () => diaryOf({ "00:00": "oiled a chain", "00:01": "burnt a pancake" }) });
  service.openai.on.chat = () => "salt & <vinegar> 🥞";
  const call = (method, path) => fetch(`${service.consoleUrl}/${path}`, { method, headers: service.signedIn });
  const api = async (method, path) => (await call(method, `api/console/${path}`)).json();
  const reach = (state) =>
    service.until(() => api("GET", "story").then(({ story }) => story?.state === state && story));
  async function propose() {
    await api("POST", "stories");
    return reach("proposed");
  }
  return { service, instagram, call, api, reach, propose };
}

test.for(ENGINES)(
  "/story shows the owner a picture, and its code posts that very one, labelled: %s",
  async (engine, context) => {
    const { service, instagram, call, reach } = await start(context, { engine });
    await service.text("/pic a giraffe");
    await service.awaitReplies(1);
    await service.text("/story", { from: OWNER });
    const shown = await service.until(() => service.replies(OWNER).find(({ mediaUrls }) => mediaUrls.length > 0));
    expect(shown.body).toContain('A story: "salt & <vinegar>"');
    expect(service.calls("image").at(-1).prompt).toContain("burnt a pancake");
    expect(instagram.requests).toEqual([]);

    const code = /reply (\d{6})/.exec(shown.body)[1];
    for (const _ of [1, 2]) await service.text(code, { from: OWNER });
    const { url } = await reach("published");
    await service.until(() => service.bodies(OWNER).includes("Your story is live."));
    expect(instagram.live).toMatchObject([{ width: 1080, height: 1920, isLabelled: true }]);
    for (const seen of [await fetch(shown.mediaUrls[0]), await call("GET", url)])
      expect(Buffer.from(await seen.arrayBuffer()).equals(instagram.live[0].jpeg)).toBe(true);
    expect((await fetch(instagram.live[0].url)).status).toBe(404);
  },
);

test.for([
  ["an error, though it went live", [{ code: 4, subcode: 2207051, goesLive: true }], "published", 1],
  ["no answer, though it went live", [{ reset: true, goesLive: true }], "published", 1],
  ["a passing fault", [{ code: -1, subcode: 2207001 }], "published", 1],
  ["a lasting refusal", [{ code: 25, subcode: 2207050 }], "failed", 0],
])("a publish that meets %s is never posted twice", async ([, faults, state, live], context) => {
  const { service, instagram, api, reach, propose } = await start(context);
  instagram.onPublish = () => faults.shift();
  const { id } = await propose();
  await Promise.all([1, 2].map(() => api("POST", `stories/${id}/approve`)));
  const story = await reach(state);
  await api("POST", `stories/${id}/approve`);
  expect([instagram.live.length, instagram.containers.size, (await api("GET", "story")).story.state]).toEqual([
    live,
    1,
    state,
  ]);
  expect(service.log() + JSON.stringify(story)).not.toContain(INSTAGRAM_TOKEN);
});

test("a publish that gets no answer is not repeated while its status lags", async (context) => {
  const { instagram, api, reach, propose } = await start(context);
  let staleReads = 2;
  instagram.onPublish = () => ({ reset: true, goesLive: true });
  instagram.onStatus = () => (instagram.live.length > 0 && staleReads-- > 0 ? { status_code: "FINISHED" } : undefined);
  await api("POST", `stories/${(await propose()).id}/approve`);
  await reach("published");
  expect([instagram.live.length, staleReads]).toEqual([1, -1]);
});

test("a story and a friend share one picture of a moment, and the owner can ask for another", async (context) => {
  const { service, api, reach } = await start(context);
  answerUtility(service, { diary: () => diaryOf({ "00:00": "oiled a chain" }) });
  service.openai.on.image = () => sleep(1500);
  await api("POST", "stories");
  await service.until(() => service.calls("image").length > 0);
  await service.text("/pic");
  await service.until(() => service.replies().some(({ mediaUrls }) => mediaUrls.length > 0));
  const { id } = await reach("proposed");
  await service.text("/story another", { from: OWNER });
  await service.until(async () => (await reach("proposed")).id !== id);
  expect(service.calls("image")).toHaveLength(1);
});

test("a story that was discarded cannot be approved, and with no account it is a download", async (context) => {
  const { api, call, propose, instagram } = await start(context);
  const { id } = await propose();
  await api("DELETE", `stories/${id}`);
  expect((await propose()).id).not.toBe(id);
  expect((await api("POST", `stories/${id}/approve`)).error).toContain("no longer waiting");
  expect([instagram.requests, (await call("GET", `api/console/stories/${id}/story.jpg`)).status]).toEqual([[], 404]);

  const bare = await start(context, { hasAccount: false });
  const story = await bare.propose();
  expect((await bare.call("GET", story.url)).headers.get("content-type")).toBe("image/jpeg");
  expect((await bare.api("POST", `stories/${story.id}/approve`)).error).toContain("INSTAGRAM_TOKEN");
});

test("STORY_EVERY_DAYS proposes one in the evening, every so many days", async (context) => {
  const world = await startWorld(context, { env: { OWNER_NUMBER: OWNER, STORY_EVERY_DAYS: "3" } });
  await world.store.jobs.schedule("story-due", "all", world.now());
  await world.pass(HOUR);
  expect(world.replies(OWNER)).toEqual([]);
  await world.pass(5 * DAY);
  const times = (await world.store.stories.latest(10)).map(({ createdAt }) => new Date(createdAt).toISOString());
  expect(times).toEqual(["2026-06-13T16:00:00.000Z", "2026-06-10T16:00:00.000Z"]);
  expect(world.replies(OWNER).map(({ mediaUrls }) => mediaUrls.length)).toEqual([1, 1]);
});
