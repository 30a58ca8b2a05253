import { expect, test } from "vitest";
import { MINUTE } from "../../src/clock.js";
import { namesSomebody, showsPeople } from "../../src/safety/subject.js";
import { phonePhoto } from "../support/pictures.js";
import { ANA, BEN, lastSaid, ROBIN } from "../support/setup.js";
import { lastSystem } from "../support/utility.js";
import { startWorld } from "../support/world.js";

async function start(context, options) {
  const world = await startWorld(context, { persona: { ...ROBIN, photo_look: "washed-out greens" }, ...options });
  world.openai.on.chat = (body) =>
    body.messages[0].content.includes("not going to send")
      ? "nice try"
      : lastSaid(body).includes("your photo")
        ? "behold"
        : "ha";
  async function ask(text, message = {}) {
    const count = world.replies(message.from ?? ANA).length;
    await world.text(text, message);
    await world.pass(MINUTE);
    return world
      .replies(message.from ?? ANA)
      .slice(count)
      .map(({ body, mediaUrls }) => body + (mediaUrls.length > 0 ? " 📷" : ""));
  }
  return { world, ask, made: () => world.calls("image").at(-1) };
}

test("a subject is pictured as it was written, changed by a follow-up, and kept from everyone else", async (context) => {
  const { world, ask, made } = await start(context);
  expect(await ask("/pic a giraffe on your balcony")).toEqual(["behold 📷"]);
  expect(made().prompt).toMatch(/"a giraffe on your balcony".*washed-out greens/s);
  expect(made().image).toBeUndefined();

  expect(await ask("now at night")).toEqual(["behold 📷"]);
  expect(made().prompt).toMatch(/^Change the attached picture.*"now at night"/);
  expect(await ask("now at the pub")).toEqual(["ha"]);
  expect(await ask("now at night", { from: BEN })).toEqual(["ha"]);

  expect(await ask("Can you send me a pic of your lunch?", { from: BEN })).toEqual(["behold 📷"]);
  expect(made().prompt).toContain('"your lunch"');
  await ask("what did you do today?", { from: BEN });
  expect(lastSystem(world) + made().prompt).not.toContain("giraffe");
  const shown = await world.store.records.picturesSentBetween(0, world.now(), 10);
  expect(shown).toHaveLength(1);
});

test("a person, a flagged subject and the day's limit are each refused in character, and cost no picture", async (context) => {
  const { world, ask } = await start(context, { env: { PHOTOS_PER_CONTACT_PER_DAY: "1" } });
  world.openai.on.moderation = (body) => (JSON.stringify(body).includes("gore") ? ["violence/graphic"] : undefined);
  for (const subject of ["Taylor Swift on a bike", "you in the bath", "lots of gore", "a cat ".repeat(50)])
    expect(await ask(`/pic ${subject}`)).toEqual(["nice try"]);
  expect(world.calls("image")).toEqual([]);
  expect(await ask("/pic a heron")).toEqual(["behold 📷"]);
  expect(await ask("/pic another heron")).toEqual(["nice try"]);
  expect(world.calls("image")).toHaveLength(1);
});

test("a friend's own photo is the starting point only if it shows nobody", async (context) => {
  const { world, ask, made } = await start(context);
  const media = [{ type: "image/jpeg", bytes: await phonePhoto({ width: 320, height: 240 }) }];
  world.openai.on.vision = () => "People: two women at a table";
  expect(await ask("/pic make this a painting", { media })).toContain("nice try");
  expect(world.calls("image")).toEqual([]);
  world.openai.on.vision = () => "A shed, with no people in sight.";
  expect(await ask("make it a painting", { media })).toContain("behold 📷");
  expect(made().prompt).toMatch(/^Change the attached picture/);
});

test.for([
  ["a giraffe on your balcony", false],
  ["Your desk, covered in ducks", false],
  ["a tram in Lisbon at night", false],
  ["what you had for lunch", false],
  ["a dog barking at obama", true],
  ["the president eating soup", true],
  ["my sister on a horse", true],
  ["a selfie", true],
  ["yourself", true],
  ["a dragon with me", true],
  ["Robin asleep", true],
  ["elon musk as a frog", true],
])("does %j name somebody?", ([subject, does]) => expect(namesSomebody(subject, ["Robin"])).toBe(does));

test("a picture that the model will not describe counts as showing people", () => {
  expect(
    ["", "Sorry, I can't help with that.", "A child's birthday cake", "A beach. No people."].map(showsPeople),
  ).toEqual([true, true, true, false]);
});
