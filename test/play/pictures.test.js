import { expect, test } from "vitest";
import { namesSomebody, showsPeople } from "../../src/care/subject.js";
import { MINUTE } from "../../src/clock.js";
import { phonePhoto } from "../support/pictures.js";
import { instructionsIn } from "../support/reply.js";
import { ANA, BEN, lastSaid, ROBIN } from "../support/setup.js";
import { answerUtility, lastSystem } from "../support/utility.js";
import { startWorld } from "../support/world.js";

async function start(context, options) {
  const world = await startWorld(context, { persona: { ...ROBIN, photo_look: "washed-out greens" }, ...options });
  world.openai.on.chat = (body) =>
    instructionsIn(body).includes("not going to send")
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
  [true, "A shed. No people."],
  [false, "A shed."],
])(
  "a small vision model clears no photo for editing: in the process %s, saying %j",
  async ([isLocal, seen], context) => {
    const { world, ask } = await start(context);
    const media = [{ type: "image/jpeg", bytes: await phonePhoto({ width: 320, height: 240 }) }];
    Object.assign(world.service.models.vision, { isLocal });
    world.openai.on.vision = () => seen;
    expect(await ask("/pic make this a painting", { media })).toContain("nice try");
    expect(world.calls("image")).toEqual([]);
  },
);

test.for([
  ["a giraffe on your balcony", "no"],
  ["Your desk, covered in ducks", "no"],
  ["what you had for lunch", "no"],
  ["something you made", "no"],
  ["a robin on a fence", "no"],
  ["a tram in Lisbon at night", "perhaps"],
  ["macron", "perhaps"],
  ["a man on a ladder", "perhaps"],
  ["a dog barking at obama", "likely"],
  ["the president eating soup", "likely"],
  ["my sister on a horse", "likely"],
  ["a selfie", "likely"],
  ["elon musk as a frog", "likely"],
  ["yourself", "surely"],
  ["a dragon with me", "surely"],
  ["a goat chasing you", "surely"],
  ["what you look like", "surely"],
  ["your kids", "surely"],
  ["a boy on a swing", "surely"],
  ["a topless sunbather", "surely"],
  ["robin asleep", "surely"],
])("does %j name somebody? %s", ([subject, does]) => expect(namesSomebody(subject, ["Robin"])).toBe(does));

test("where words cannot tell, the utility model does, and a child is refused whatever it says", async (context) => {
  const { world, ask } = await start(context);
  const verdicts = { "a Caesar salad": "fine", macron: "person", "a girl in a pool": "fine" };
  answerUtility(world, { subject: (subject) => ({ verdict: verdicts[subject] ?? "unsure" }) });
  const answers = [];
  for (const subject of [...Object.keys(verdicts), "a narwhal", "Zendaya"])
    answers.push(...(await ask(`/pic ${subject}`)));
  expect(answers).toEqual(["behold 📷", "nice try", "nice try", "behold 📷", "nice try"]);
});

test.for([
  ["can you make it tonight?", false],
  ["give it a rest", false],
  ["put the kettle on", false],
  ["now on holiday", false],
  ["now with the kids", false],
  ["same but I'm tired", false],
  ["add some salt next time", false],
  ["take a picture of it next time", false],
  ["now in the snow", true],
  ["ooh make it a watercolour painting please", true],
  ["same but with a top hat", true],
  ["add a pond", true],
])("after a picture, is %j a change to it? %s", async ([words, is], context) => {
  const { ask } = await start(context);
  await ask("/pic a heron");
  expect(await ask(words)).toEqual([is ? "behold 📷" : "ha"]);
});

test("only a change starts from an earlier picture, and with none it costs nothing", async (context) => {
  const { world, ask, made } = await start(context);
  expect(await ask("/pic now at night")).toEqual(["I can't send a photo right now."]);
  expect(world.calls("image")).toEqual([]);
  await ask("/pic a heron");
  await ask("/pic a dog in this weather");
  expect(made().prompt).toMatch(/^A candid.*"a dog in this weather"/);
  await ask("/pic put it on a skateboard");
  expect(made().prompt).toMatch(/^Change the attached picture/);
});

test("a picture that the model will not describe counts as showing people", () => {
  expect(
    ["", "Sorry, I can't help with that.", "Two hikers on a ridge", "A man-made lake. No people."].map(showsPeople),
  ).toEqual([true, true, true, false]);
});
