import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writtenAnswer } from "../../src/reply/stock-replies.js";
import { openPersona } from "../../src/voice/persona.js";
import { readProfile } from "../../src/voice/profile.js";
import { scratchFolder } from "../support/command.js";

function read(context, contents) {
  const path = join(scratchFolder(context), "persona.yaml");
  writeFileSync(path, contents);
  return readProfile(path);
}

test("persona.yaml is read as people type it", (context) => {
  const typed =
    "\ufeffName: Robin\r\ncity:\r\nPhoto look: grainy\rhobby: x\r\nexamples:\r\n- friend:\u00A0100\r\n  Me: no\r\n";
  expect(read(context, typed)).toMatchObject({
    profile: { name: "Robin", photo_look: "grainy", examples: [{ friend: "100", me: ["no"] }] },
    unknownKeys: ["hobby"],
  });
});

test.for([
  ["", /name is required/],
  ["name: Robin\ntimezone: Lisbon\nexamples:\n- friend: hi", /timezone must be a zone[\s\S]*examples no\. 1 me/],
  ["name: Robin\nbio: likes: bikes", /line 2 .*add quotes/],
  ["name: Robin\nFacts:\n- Has a cat.\n- One rule: no socks", /line 4 .*add quotes/],
  ["name: Robin\nexamples:\n- friend: hi\n  me:\n  - hey\n  - news: none", /line 6 .*add quotes/],
  ["name: Robin\nexamples:\n- friend: hi\n  me: *waves*", /line 4 .*add quotes/],
  ["name: Robin\nbio: the #1 fan\n  of rain", /line [23] .*add quotes/],
  [`name: ${"n".repeat(41)}`, /name must be 40 characters at most/],
  [Buffer.from("name: José", "latin1"), /UTF-8/],
])("%j is refused with the cause", ([contents, cause], context) => {
  expect(() => read(context, contents)).toThrow(cause);
});

test("a # inside a sentence is kept, and a comment is not", (context) => {
  const lines = [
    "# Who I am",
    "name: Robin #short for Roberta",
    "timezone: Europe/Oslo #home",
    "bio: Robin rides the #9 tram. # check this",
    "routine: Up at six.  #roughly",
    "photo_look: #later",
    "facts: #public",
    "  - Lives at # 12 and is #2 of three",
    "  - Has a cat. # true in May",
    '  - "Hums." #quoted',
    "examples:",
    "  - friend: mood?",
    "    me: #monday #again",
    "  - friend: and now? #curious",
    "    me:",
    "      - #friday",
  ];
  const { profile } = read(context, lines.join("\r\n"));
  expect(profile.photo_look).toBeUndefined();
  expect(profile).toMatchObject({
    name: "Robin",
    timezone: "Europe/Oslo",
    bio: "Robin rides the #9 tram.",
    routine: "Up at six.",
    facts: ["Lives at # 12 and is #2 of three", "Has a cat.", "Hums."],
    examples: [
      { friend: "mood?", me: ["#monday #again"] },
      { friend: "and now? #curious", me: ["#friday"] },
    ],
  });
});

test("with no model, the sample answers only on a close match", (context) => {
  const persona = openPersona(join(scratchFolder(context), "absent"), { warn: expect.unreachable });
  expect(persona.profile.examples.length).toBeGreaterThanOrEqual(100);
  const answer = (...conversation) => writtenAnswer(persona, { conversation, notes: [], chats: [], now: 0, stock: {} });

  expect(answer({ by: "friend", text: "What did you do TODAY" }).friend).toMatch(/what did you do today/i);
  // Saying the same again is better than condolences for losing the job.
  const news = { by: "friend", text: "I got the job!!" };
  expect(answer(news, { by: "me", text: answer(news).me.join("\n") }, news).friend).toMatch(/got the job/i);
  for (const text of ["what is the capital of Peru?", "zzyzx qwfp"])
    expect(answer({ by: "friend", text })).toBeUndefined();
});
