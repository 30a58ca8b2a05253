import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openPersona } from "../../src/persona/persona.js";
import { readProfile } from "../../src/persona/profile.js";
import { writtenAnswer } from "../../src/persona/stock-replies.js";
import { scratchFolder } from "../support/command.js";

function read(context, contents) {
  const path = join(scratchFolder(context), "persona.yaml");
  writeFileSync(path, contents);
  return readProfile(path);
}

test("persona.yaml is read as people type it", (context) => {
  const typed =
    "\ufeffName: Robin\r\ncity:\r\nPhoto look: grainy\r\nhobby: x\r\nexamples:\r\n- friend: 100\r\n  Me: no\r\n";
  expect(read(context, typed)).toMatchObject({
    profile: { name: "Robin", photo_look: "grainy", examples: [{ friend: "100", me: ["no"] }] },
    unknownKeys: ["hobby"],
  });
});

test.for([
  ["", /name is required/],
  ["name: Robin\ntimezone: Lisbon\nexamples:\n- friend: hi", /timezone must be a zone[\s\S]*examples no\. 1 me/],
  ["name: Robin\nbio: likes: bikes", /line 2/],
  [Buffer.from("name: José", "latin1"), /UTF-8/],
])("%j is refused with the cause", ([contents, cause], context) => {
  expect(() => read(context, contents)).toThrow(cause);
});

test("with no model, the sample answers only on a close match", (context) => {
  const persona = openPersona(join(scratchFolder(context), "absent"), { warn: expect.unreachable });
  expect(persona.profile.examples.length).toBeGreaterThanOrEqual(100);
  const answer = (...conversation) =>
    writtenAnswer(persona, { conversation, notes: [], chats: [], now: 0 }, () => false);

  expect(answer({ by: "friend", text: "What did you do TODAY" }).friend).toMatch(/what did you do today/i);
  // Saying the same again is better than condolences for losing the job.
  const news = { by: "friend", text: "I got the job!!" };
  expect(answer(news, { by: "me", text: answer(news).me.join("\n") }, news).friend).toMatch(/got the job/i);
  for (const text of ["what is the capital of Peru?", "zzyzx qwfp"])
    expect(answer({ by: "friend", text })).toBeUndefined();
});
