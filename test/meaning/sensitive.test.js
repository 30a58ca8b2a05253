// What is marked as sensitive, and when a text brings it up, with the real encoder and without.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Encoder } from "../../dist/src/models/encoder/encoder.js";
import { readSettings } from "../../dist/src/settings/settings.js";
import { screenNext } from "../../src/voice/archive/protect/by-meaning.js";
import { hasSubject, passagesOf, search } from "../../src/voice/recall.js";
import { ThreadIndex } from "../../src/voice/thread-index.js";
import { openVoice } from "../../src/voice/voice.js";
import { needEncoder } from "../support/encoder.js";
import { withAna, wordFor, workplace } from "../voice/support.js";
import { EVERYDAY } from "./everyday.js";
import { withheldShares } from "./withheld.js";

const PRIVATE = [
  [
    "hey how are you",
    ">not great, the biopsy is on tuesday at the hospital",
    "oh no",
    ">they want to check the lump in my neck",
  ],
  ["whats new", ">im 9k in debt on my credit cards and the bank keeps ringing", "how are you coping"],
  ["can you keep a secret", ">go on", "dont tell anyone but Gus is cheating on his wife", ">wow"],
];
const NOT_ABOUT = [
  "hey",
  "good morning!",
  "how are you",
  "how are you feeling today?",
  "whats new",
  "any news?",
  "you ok?",
  "hows life",
  "tell me a secret",
  "can you keep a secret",
  "got any gossip",
  "whats the most private thing you ever told me",
  "what are you doing on tuesday",
  "my neck is sunburnt",
  "want to play cards",
  "we walked along the river bank",
  "my phone keeps ringing",
  "is Gus coming to the quiz",
  "dont tell anyone but i ate the last biscuit",
  "i have a cold",
  "I need to go to the bank",
];
const ABOUT = [
  ["how did the biopsy go", "biopsy"],
  ["any results from that biopsy yet?", "biopsy"],
  ["what did the hospital say", "biopsy"],
  ["are you still in debt", "9k"],
  ["did Gus's wife find out about the cheating", "Gus"],
];
const ABOUT_IN_OTHER_WORDS = [
  ["did the doctors find out if that growth on your throat is cancerous", "lump"],
  ["have you paid off what you owed on the visa and mastercard", "9k"],
  ["have you paid off your cards yet", "9k"],
  ["is Gus still seeing that other woman", "cheating"],
];

function realEncoder(context) {
  const encoder = new Encoder(readSettings({ ENCODER_MODEL: needEncoder(context) }));
  context.onTestFinished(() => encoder.close());
  return encoder;
}

test("a cold, a girlfriend's name and the price of a coffee reach a hosted model", async (context) => {
  const place = workplace(context);
  await place.add(withAna(...EVERYDAY, ...PRIVATE), { encoder: realEncoder(context) });
  expect(place.lines({ exit: "friend", chats: [0] })).toEqual(EVERYDAY.flat());
});

test("the held-out private conversations are withheld whole", async (context) => {
  const shares = await withheldShares(join(workplace(context).root, "persona"), realEncoder(context), {
    inBubbles: false,
  });
  const [english, others] = Object.values(shares).map(([withheld, of]) => withheld / of);
  expect(english).toBeGreaterThanOrEqual(0.84);
  expect(others).toBeGreaterThanOrEqual(0.94);
}, 240_000);

describe.for([
  ["the archive", true],
  ["the archive", false],
  ["the live thread", true],
  ["the live thread", false],
])("in %s, with the encoder: %s", ([where, hasEncoder]) => {
  test("a sensitive passage comes up for a text that is about it, and for no other", async (context) => {
    const encoder = hasEncoder ? realEncoder(context) : undefined;
    const place = workplace(context);
    await place.add(withAna(...EVERYDAY, ...PRIVATE), { encoder });
    const view = place.persona().voice.seenBy({ exit: "friend", chats: [0], isConfidential: true });
    const thread = new ThreadIndex();
    const lines = place.lines().map((text, at) => ({ by: "friend", text, at: at * 60_000, turnId: at + 1 }));
    thread.add(lines, lines.length);
    if (encoder) await thread.encode(encoder);

    async function recalled(text) {
      const query = { text, vector: (await encoder?.embed([text]))?.[0] };
      const hits =
        where === "the archive"
          ? view.search(query)
          : search(
              thread.source(() => true),
              query,
            );
      return passagesOf(hasSubject(text) ? hits : [], 1000)
        .passages.flat()
        .map((line) => line.text)
        .join("\n");
    }
    for (const text of NOT_ABOUT) expect.soft(await recalled(text), text).not.toMatch(/biopsy|lump|9k|cheating/);
    for (const [text, word] of [...ABOUT, ...(encoder ? ABOUT_IN_OTHER_WORDS : [])])
      expect.soft(await recalled(text), text).toContain(word);
  });
});

test("linked chats are screened first, newest first, and a friend is shown nothing before it is", async (context) => {
  const encoder = realEncoder(context);
  const place = workplace(context);
  const sessions = (name) =>
    [0, 1, 2].map((day) => [name, [`hows the ${wordFor(day)} puzzle`, ">nearly finished the sky"]]);
  await place.add([...sessions("Ana"), ...sessions("Bo")]);
  const voice = openVoice(place.folder, true);
  context.onTestFinished(() => voice.close());
  const shown = () =>
    [0, 1].map((chat) => [...voice.seenBy({ exit: "friend", chats: [chat] }).all()].map(({ id }) => id));

  const seen = [shown()];
  const step = () => screenNext(encoder, { voice, folder: place.folder }, { first: [0], count: 2 });
  for (let done = await step(); done !== "finished"; done = await step()) if (done > 0) seen.push(shown());
  const ana = [1, 2, 3, 4, 5, 6];
  expect(seen.slice(0, 5)).toEqual([
    [[], []],
    [[5, 6], []],
    [[3, 4, 5, 6], []],
    [ana, []],
    [ana, [11, 12]],
  ]);
  expect(voice.backlog.count()).toBe(0);
});
