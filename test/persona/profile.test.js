import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openPersona } from "../../src/persona/persona.js";
import { readProfile } from "../../src/persona/profile.js";
import { speakFromExamples } from "../../src/persona/reply-request.js";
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

test("with no model, the sample says the closest thing it has said, or shrugs", (context) => {
  const persona = openPersona(join(scratchFolder(context), "absent"), { warn: expect.unreachable });
  expect(persona.profile.examples.length).toBeGreaterThanOrEqual(100);
  const answer = (...conversation) => speakFromExamples(persona, { conversation, notes: [], chats: [], now: 0 });
  const asked = { by: "friend", text: "What did you do TODAY" };

  expect(answer(asked).example.friend).toMatch(/what did you do today/i);
  // Saying the same again is better than condolences for losing the job.
  const news = { by: "friend", text: "I got the job!!" };
  const said = { by: "me", text: answer(news).bubbles.join("\n") };
  expect(answer(news, said, news).example.friend).toMatch(/got the job/i);
  expect(answer({ by: "friend", text: "what is the capital of Peru?" }).example).toBeUndefined();
  expect(persona.profile.shrugs).toContain(answer({ by: "friend", text: "zzyzx qwfp" }).bubbles[0]);
});
