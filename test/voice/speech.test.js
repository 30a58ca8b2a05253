import { appendFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { prepareReply } from "../../src/reply/prompt.js";
import { smallTalkFor } from "../../src/reply/stock-replies.js";
import { editExclusions } from "../../src/voice/archive/edit.js";
import { exchangesOf, splitSessions, withoutSessions, withoutVoice } from "../../src/voice/hold-out.js";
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
const speech = (persona, text, profile = PROMPTED) => prepareReply(persona, cueOf(text), profile);
const repliesFor = (...args) => speech(...args).examples.map(({ me }) => me.join(" / "));

describe("examples", () => {
  test("start with the closest, and go in the prompt after all that never changes", async (context) => {
    const persona = await personaOf(context);
    expect(repliesFor(persona, "are you CLIMBINGGG today")[0]).toBe("yeah / arms are dead lol");
    const [one, other] = ["climbing", "bees"].map((text) => speech(persona, text).request.messages[0].content);
    expect(one).toContain("Friend: did you go climbing\nMe: yeah\nMe: arms are dead lol");
    const fixed = one.slice(0, one.indexOf("\nOn "));
    expect(fixed).toContain("Starts in lower case");
    expect(other.startsWith(fixed)).toBe(true);
  });

  test("are found for common words, and never give the same reply twice", async (context) => {
    const replies = repliesFor(await personaOf(context), "how are you");
    expect(replies[0]).toBe("tired tbh");
    expect(replies).toHaveLength(6);
    expect(new Set(replies.map((reply) => reply.toLowerCase().replace("!", ""))).size).toBe(6);
  });

  test("show the manner when nothing matches, whatever the text is", async (context) => {
    const persona = await personaOf(context);
    const syntax = fc.constantFrom(
      '"',
      "*",
      " AND ",
      " NEAR(",
      "terms:",
      "^",
      "-",
      "\0",
      "§",
      "¶",
      "\ud83d",
      "you ",
      "'",
    );
    const texts = fc.oneof(fc.string({ unit: syntax }), fc.string({ unit: "binary" }), fc.constant("you ".repeat(1e4)));
    fc.assert(
      fc.property(texts, (text) => repliesFor(persona, text).length === 6),
      { seed: 1, numRuns: 300 },
    );
  });

  test("are not given for a private question, unless that subject was kept", async (context) => {
    expect(repliesFor(await personaOf(context), "are you seeing anyone?")).toEqual([]);
    const place = workplace(context);
    await place.add(TALK, { keep: ["dating"] });
    expect(repliesFor(place.persona(), "are you seeing anyone?")[0]).toBe("unreal");
  });

  test("are merged with the written ones, and a tuned persona gets three short ones", async (context) => {
    const written = `examples:\n  - { friend: climbing later?, me: always }\n  - { friend: climbing, me: ${"very ".repeat(40)}}\n`;
    const persona = await personaOf(context, TALK, written);
    expect(repliesFor(persona, "climbing?").slice(0, 3)).toEqual([
      expect.stringMatching(/^very/),
      "always",
      "yeah / arms are dead lol",
    ]);
    expect(repliesFor(persona, "climbing?", TUNED)).toEqual(["always", "yeah / arms are dead lol", expect.any(String)]);
  });
});

test("habits tell two writers apart", async (context) => {
  const habitsOf = async (lines) => {
    const sessions = Array.from({ length: 10 }, () => ["news?", ...lines]);
    return (await personaOf(context, withAna(...sessions))).voice.habits;
  };
  const casual = await habitsOf([">hahaha dont know tbh", ">ask later 😂"]);
  for (const habit of [
    "100% of replies",
    "Starts in lower case",
    "Ends 100% of bubbles with no",
    "apostrophes",
    "50% of bubbles, most often 😂",
    "written as: hahaha",
    "then: tbh",
  ]) {
    expect(casual).toContain(habit);
  }
  const formal = await habitsOf([">I don't know what to make of it."]);
  expect(formal).toMatch(
    /has 8 words.* 0% of replies[\s\S]*capital letter[\s\S]*100% with a full stop[\s\S]*not use emoji/,
  );
  expect(formal).not.toMatch(/apostrophes|Laughs/);
});

test("a tuned model that rambles up to its limit is cut to as many bubbles as the owner sends", async (context) => {
  const persona = await personaOf(context);
  const output = "one\ntwo\nthree\nfour\nfi";
  const rambling = (speaker, profile) => sentOf(speaker, output, profile, ASKED, { truncated: true });
  expect(await rambling(persona, TUNED)).toEqual(["one", "two"]);
  expect(await rambling(persona, PROMPTED)).toHaveLength(4);
  expect(await rambling(withoutVoice(persona), TUNED)).toHaveLength(4);
  expect(await sentOf(persona, output, TUNED, ASKED)).toHaveLength(5);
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
    const { voice } = await personaOf(context);
    const { train, valid, heldOut } = splitSessions(voice);
    expect(heldOut).toEqual([26, 27, 28, 29, 30]);
    expect(valid).toHaveLength(2);
    expect([...train, ...valid].sort((a, b) => a - b)).toEqual(Array.from({ length: 25 }, (_, index) => index + 1));
  });

  test("takes no more than a thousand exchanges of a big voice, and retrieval looks past them", async (context) => {
    const sessions = Array.from({ length: 800 }, (_, index) =>
      Array(10)
        .fill(["tea?", `>${wordFor(index)}`])
        .flat(),
    );
    const persona = await personaOf(context, withAna(...sessions));
    const { heldOut, valid } = splitSessions(persona.voice);
    expect([heldOut.length, valid.length]).toEqual([100, 20]);
    expect(repliesFor(withoutSessions(persona, heldOut), "tea?")[0]).toBe(wordFor(699));
  });

  test("leaves sessions out of examples and habits, or does without the voice", async (context) => {
    const persona = await personaOf(context);
    const narrowed = withoutSessions(persona, splitSessions(persona.voice).heldOut);
    expect(repliesFor(narrowed, "how are you?").join()).not.toMatch(/good|not bad|tired/i);
    expect([persona, narrowed].map(({ voice }) => voice.habits.includes(" 0% have an exclamation"))).toEqual([
      false,
      true,
    ]);
    expect(speech(withoutVoice(persona), "hi").request.messages[0].content).not.toMatch(/Friend: |A usual bubble/);
  });

  test("gives each exchange the turns before it, back to anything that was left out", async (context) => {
    const { voice } = await personaOf(context, withAna(["a", ">b", "c", ">d", ">e", "f", ">4821", "g", ">h"]));
    const texts = [...exchangesOf(voice, [1])].map(({ conversation, reply }) => [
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
  expect(repliesFor(inFlight, "the island")[0]).toBe(LONG);

  editExclusions(place.folder, "exclude", { people: [], words: ["ferry"], dates: [] });
  expect(repliesFor(current(), "the island")).not.toContain(LONG);
  expect(await sentOf(inFlight, LONG, TUNED, ASKED)).toEqual([]);

  const good = current();
  renameSync(place.write("damaged"), place.voicePath);
  expect(repliesFor(current(), "climbing")).toEqual(repliesFor(good, "climbing"));
  expect(warnings).toEqual([expect.stringContaining("cannot be read as a voice")]);
});
