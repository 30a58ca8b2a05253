import { appendFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { prepareReply } from "../../src/reply/prompt.js";
import { smallTalkFor } from "../../src/reply/stock-replies.js";
import { editExclusions } from "../../src/voice/archive/edit.js";
import { exchangesOf, splitSessions, withoutMessages } from "../../src/voice/hold-out.js";
import { watchPersona } from "../../src/voice/persona.js";
import { PROMPTED, sentOf, TUNED } from "../support/reply.js";
import { cueOf, withAna, wordFor, workplace } from "./support.js";

const LONG = "the ferry was late again so we walked along the harbour wall and ate chips in the rain";
const FRIEND_LONG = "my neighbour keeps bees on the roof and they got into the stairwell";
const TALK = withAna(
  ["how was the island", `>${LONG}`],
  [FRIEND_LONG, ">oh no"],
  ["did you go climbing", ">yeah", ">arms are dead lol"],
  ["is anyone seeing this sunset", ">unreal"],
  ["where did you park", ">behind the bakery"],
  ...Array.from({ length: 20 }, (_, index) => [`are you at ${wordFor(index)}`, `>nah ${wordFor(index)} is shut lol`]),
  ...["good", "good", "Good!", "not bad", "tired tbh"].map((reply) => ["how are you?", `>${reply}`]),
);

async function personaOf(context, sessions = TALK, profile = "") {
  const place = workplace(context);
  await place.add(sessions);
  appendFileSync(join(place.folder, "persona.yaml"), profile);
  return place.persona();
}
const ASKED = cueOf("hm");
const repliesFor = (persona, text, profile = TUNED, chats = [0]) =>
  prepareReply(persona, cueOf(text, chats), profile).examples.map(({ me }) => me.join(" / "));
const promptFor = (persona, text) => JSON.stringify(prepareReply(persona, cueOf(text), PROMPTED).request);
const reviewed = (voice) => voice.seenBy({ exit: "review" });

describe("examples", () => {
  test("for a tuned model are three short ones: written, then from the friend's own chat", async (context) => {
    const written = `examples:\n  - { friend: climbing later?, me: always }\n  - { friend: climbing, me: ${"very ".repeat(40)}}\n`;
    const persona = await personaOf(context, TALK, written);
    expect(repliesFor(persona, "are you CLIMBINGGG today")).toEqual([
      "always",
      "yeah / arms are dead lol",
      "tired tbh",
    ]);
  });

  test("for a friend with no chat are small talk, with no reply twice", async (context) => {
    const replies = repliesFor(await personaOf(context), "how are you", PROMPTED, []);
    expect(replies.map((reply) => reply.toLowerCase().replace("!", ""))).toEqual(["tired tbh", "not bad", "good"]);
  });

  test("and passages are looked for whatever the text is", async (context) => {
    const persona = await personaOf(context);
    const syntax = fc.constantFrom('"', "*", " AND ", " NEAR(", "terms:", "^", "-", "\0", "\ud83d", "bees ", "'");
    const texts = fc.oneof(fc.string({ unit: syntax }), fc.string({ unit: "binary" }), fc.constant("you ".repeat(1e4)));
    fc.assert(
      fc.property(
        texts,
        (text) => repliesFor(persona, text).length === 3 && promptFor(persona, text).includes("tired tbh"),
      ),
      { seed: 1, numRuns: 150 },
    );
  });
});

test("a tuned model that rambles up to its limit is cut to as many bubbles as the owner sends", async (context) => {
  const persona = await personaOf(context, withAna(...Array(20).fill(["news?", ">no", ">none"])));
  const output = "one\ntwo\nthree\nfour\nfi";
  const rambling = (speaker, profile) => sentOf(speaker, output, profile, ASKED, { truncated: true });
  expect(await rambling(persona, TUNED)).toEqual(["one", "two"]);
  expect((await rambling(persona, PROMPTED)).join()).toContain("four");
  expect(await rambling({ ...persona, voice: undefined }, TUNED)).toHaveLength(4);
  expect((await sentOf(persona, output, TUNED, ASKED)).join()).toContain("fi");
});

describe("the guard on a tuned model", () => {
  test("stops any ten words in a row from either side, however they are dressed", async (context) => {
    const persona = await personaOf(context);
    for (const words of [LONG, FRIEND_LONG].map((text) => text.split(" "))) {
      for (let start = 0; start + 10 <= words.length; start++) {
        const stretch = words.slice(start, start + 10);
        for (const between of [" ", ", ", " 😂 "]) {
          const output = `well\n${stretch.slice(0, 4).join(between).toUpperCase()}!\n${stretch.slice(4).join(between)}`;
          expect(await sentOf(persona, output, TUNED, ASKED)).toEqual([]);
        }
      }
    }
  });

  test("lets short echoes and new sentences through", async (context) => {
    const persona = await personaOf(context);
    for (const output of ["arms are dead lol", "the ferry was late again so we gave up and went home for chips"]) {
      expect(await sentOf(persona, output, TUNED, ASKED)).toEqual([output]);
    }
  });

  test("drops bubbles with placeholders", async (context) => {
    const persona = await personaOf(context);
    for (const gap of ["[name]", "[Friend's Name]", "<PHONE_1>", "{{address}}", "[REDACTED]", "[your email here]"]) {
      expect(await sentOf(persona, `sure <3\nits ${gap} ok`, TUNED, ASKED)).toEqual(["sure <3"]);
    }
  });
});

test("when no draft may be sent, only short generic replies are reused", async (context) => {
  const persona = await personaOf(context);
  const generic = ["oh no", "good", "Good!", "not bad", "tired tbh", "hmm"];
  for (const [, [text]] of TALK) expect(generic).toContain(smallTalkFor(persona, cueOf(text)).join());
});

describe("holding out", () => {
  test("splits whole sessions, the latest being held out", async (context) => {
    const { train, valid, heldOut } = splitSessions(reviewed((await personaOf(context)).voice));
    const ids = (sessions) => sessions.map(({ id }) => id).sort((a, b) => a - b);
    expect([ids(heldOut), valid.length]).toEqual([[26, 27, 28, 29, 30], 2]);
    expect(ids([...train, ...valid])).toEqual(Array.from({ length: 25 }, (_, index) => index + 1));
  });

  test("takes no more than a thousand exchanges of a big voice, and the prompt looks past them", async (context) => {
    const sessions = Array.from({ length: 800 }, (_, index) =>
      Array(10)
        .fill(["tea?", `>${wordFor(index)}`])
        .flat(),
    );
    const persona = await personaOf(context, withAna(...sessions));
    const { heldOut, valid } = splitSessions(reviewed(persona.voice));
    expect([heldOut.length, valid.length]).toEqual([100, 20]);
    const prompt = promptFor(withoutMessages(persona, heldOut), "tea?");
    expect([prompt.includes(wordFor(699)), /zozm\w{5}/.test(prompt)]).toEqual([true, false]);
  });

  test("leaves sessions out of the prompt, the small talk and the habits", async (context) => {
    const persona = await personaOf(context);
    const narrowed = withoutMessages(persona, splitSessions(reviewed(persona.voice)).heldOut);
    expect(promptFor(narrowed, "tired?")).not.toMatch(/not bad|tired tbh/);
    expect(narrowed.voice.smallTalk("how are you")).toEqual([]);
    expect([persona, narrowed].map(({ voice }) => voice.mannerWith([0]).habits.exclamation > 0)).toEqual([true, false]);
  });

  test("gives each exchange the messages before it, back to anything that was left out", async (context) => {
    const { voice } = await personaOf(context, withAna(["a", ">b", "c", ">d", ">e", "f", ">4821", "g", ">h"]));
    const texts = [...exchangesOf(reviewed(voice), reviewed(voice).sessions())].map(({ conversation, reply }) => [
      conversation.map(({ text }) => text).join(""),
      reply,
    ]);
    expect(texts).toEqual([
      ["a", ["b"]],
      ["abc", ["d", "e"]],
      ["g", ["h"]],
    ]);
  });
});

test("a running persona follows imports and removals, while a reply in flight keeps its own voice", async (context) => {
  const place = workplace(context);
  const warnings = [];
  const current = watchPersona(place.folder, { warn: (text) => warnings.push(text) });
  expect(current().isSample).toBe(true);
  await place.add(TALK);
  const inFlight = current();
  expect(promptFor(inFlight, "the island")).toContain(LONG);

  editExclusions(place.folder, "exclude", { people: [], words: ["ferry"], dates: [] });
  expect(promptFor(current(), "the island")).not.toContain(LONG);
  expect(await sentOf(inFlight, LONG, TUNED, ASKED)).toEqual([]);

  const good = current();
  renameSync(place.write("damaged"), join(place.folder, "voice.db"));
  expect(repliesFor(current(), "climbing")).toEqual(repliesFor(good, "climbing"));
  expect(warnings).toEqual([expect.stringContaining("cannot be read as a voice")]);
});
