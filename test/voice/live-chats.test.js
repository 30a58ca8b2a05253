// The owner's own live messages, which join the voice.
import { expect, test } from "vitest";
import { MINUTE } from "../../src/clock.js";
import { replyInPerson } from "../../src/people/in-person.js";
import { ownLiveChats } from "../../src/people/own-words.js";
import { editExclusions } from "../../src/voice/archive/edit.js";
import { screenLiveChats } from "../../src/voice/live-chats.js";
import { startLinking } from "../linking/support.js";
import { ANA } from "../support/setup.js";

/** Ana's chat has a name by which the service does not know her. */
async function answered(context, ...exchanges) {
  const world = await startLinking(context, { "Cleo Marsh": "kettle" });
  await world.link(ANA, "Cleo Marsh");
  const id = await world.idOf(ANA);
  for (const [said, reply] of [["hows the garden", "all nettles"], ...exchanges]) {
    await world.text(said);
    await world.pass(MINUTE);
    await replyInPerson(world.service, id, reply);
    await world.pass(300 * MINUTE);
  }
  async function inDataset() {
    const { service } = world;
    const chats = await screenLiveChats(service.persona().voice, await ownLiveChats(service), { exit: "dataset" });
    return chats.flat().map(({ text }) => text);
  }
  return { ...world, id, inDataset };
}

test("a dataset gets them without secrets, sensitive talk or the friend's nickname", async (context) => {
  const world = await answered(
    context,
    ["my biopsy is on friday", "i can drive you"],
    ["cake?", "yes please zozbadi"],
    ["whats the wifi password", "bluebird77"],
  );
  await world.store.friends.update(world.id, { nickname: "Zozbadi" });
  const texts = await world.inDataset();
  expect(texts.slice(0, 3)).toEqual(["hows the garden", "all nettles", "cake?"]);
  expect(texts.join()).not.toMatch(/biopsy|drive|bluebird|zozbadi/);
});

test.for(
  Object.entries({
    "the friend's erasure": (world) => world.owner.done("POST", `friends/${world.id}/erase`),
    "removing the person whose chat they have": ({ personaDir }) =>
      editExclusions(personaDir, "exclude", { people: ["Cleo Marsh"], words: [], dates: [] }),
  }),
)("they go with %s", async ([, erase], context) => {
  const world = await answered(context);
  expect(await world.inDataset()).toEqual(["hows the garden", "all nettles"]);
  await erase(world);
  await world.pass(MINUTE);
  expect(await world.inDataset()).toEqual([]);
});
