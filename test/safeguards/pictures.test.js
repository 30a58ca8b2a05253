import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { startConsole } from "../console/console.js";
import { phonePhoto } from "../support/pictures.js";
import { ANA } from "../support/setup.js";
import { STORES } from "../support/world.js";

const OWNER = "+14155550177";
const small = () => phonePhoto({ width: 60, height: 40 });
const NO_MODERATION = [
  ["a 404", { status: 404, error: "Not found" }],
  ["LM Studio's 200", { status: 200, body: { error: "Unexpected endpoint or method. (POST /v1/moderations)" } }],
];

test.for([false, true])(
  "a photo flagged as self-harm gets the helpline and no persona; paused: %s",
  async (paused, context) => {
    const world = await startConsole(context, { env: { OWNER_NUMBER: OWNER } });
    world.openai.on.moderation = ({ input }) => (input.some(({ image_url }) => image_url) ? ["self-harm"] : []);
    await world.store.keyValues.set("paused", Number(paused));
    await world.text("look", { media: [{ bytes: await small() }] });
    expect(world.bodies(ANA)).toEqual([expect.stringContaining("988")]);
    expect(world.bodies(OWNER)).toHaveLength(1);
    expect([...world.calls("chat"), ...world.calls("vision")]).toEqual([]);
  },
);

test.for(NO_MODERATION)(
  "after %s the owner is told, the privacy page is true, and it is tried again",
  async ([, answer], context) => {
    const world = await startConsole(context, { env: { OWNER_NUMBER: OWNER } });
    const isPromised = async () => /check them for harm/.test(await (await fetch(`${world.publicUrl}/privacy`)).text());
    expect(await isPromised()).toBe(true);
    world.openai.on.moderation = () => answer;
    for (const text of ["one", "two"]) await world.text(text);
    expect(world.bodies(ANA)).toHaveLength(2);
    expect(world.bodies(OWNER)).toEqual([expect.stringContaining("Moderation is not working")]);
    expect(await isPromised()).toBe(false);

    world.openai.on.moderation = undefined;
    await world.pass(60_000);
    await world.text("three");
    expect(await isPromised()).toBe(true);
  },
);

test("one input that moderation refuses does not turn it off for others", async (context) => {
  const world = await startConsole(context);
  world.openai.on.moderation = ({ input: [{ text }] }) =>
    text === "odd" ? { status: 400, error: "Bad input" } : text === "so tired of it" ? ["self-harm/intent"] : [];
  for (const text of ["odd", "so tired of it"]) await world.text(text);
  expect(world.bodies(ANA).at(-1)).toContain("988");
});

describe.for(STORES)("with no moderation, on %s", (store) => {
  const start = async (context) => {
    const world = await startConsole(context, { store });
    world.openai.on.moderation = () => NO_MODERATION[0][1];
    return world;
  };

  test.for(["allow", "delete"])("a guest's picture waits until the owner says %s", async (choice, context) => {
    const world = await start(context);
    await (await world.invite("Sam")).send("look", [await small()]);
    await world.pass(0);
    const { pictures } = await world.owner.get("attention");
    expect([pictures.length, world.calls("vision").length]).toEqual([1, 0]);
    await world.owner.done("POST", `pictures/${pictures[0].id}/${choice}`);
    await world.pass(0);
    expect(world.calls("vision")).toHaveLength(choice === "allow" ? 1 : 0);
    expect((await world.owner.fetch(`/${pictures[0].url}`)).status).toBe(choice === "allow" ? 200 : 404);
    expect((await world.owner.get("attention")).pictures).toEqual([]);
  });

  test("a minor's picture is dropped, and a friend's is seen", async (context) => {
    const world = await start(context);
    await world.text("one", { media: [{ bytes: await small() }] });
    await world.owner.name(1, "Ana", { minor: true });
    await world.text("two", { media: [{ bytes: await small() }] });
    expect(world.calls("vision")).toHaveLength(1);
    expect(await world.store.pictures.descriptions([1, 2])).toHaveLength(1);
  });
});

test("an upload is small and stripped from the moment that it is stored", async (context) => {
  const world = await startConsole(context);
  const guest = await world.invite("Sam");
  await guest.send("look", [await phonePhoto(), Buffer.alloc(5_000_000, 1)]);
  const { width, height, exif } = await sharp(await world.store.inbox.upload(1)).metadata();
  expect([Math.max(width, height), exif]).toEqual([1280, undefined]);
  expect(await world.store.inbox.upload(2)).toBeUndefined();
});
