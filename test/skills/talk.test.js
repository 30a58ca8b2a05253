import { expect, test } from "vitest";
import { readSettings } from "../../src/settings/settings.js";
import { friendSkills } from "../../src/skills/friend-skills.js";
import { talkBeside } from "../../src/skills/talk.js";

const skills = friendSkills({ settings: readSettings({}), models: { utility: {} }, channels: { all: [] } });
const CAT = ["remind", { when: "in 2 hours", what: "feed the cat" }];

test.for([
  ["I got the job!! remind me in 2 hours to feed the cat", CAT, "I got the job!!"],
  ["remind me in 2 hours to feed the cat. how are you?", CAT, "how are you?"],
  ["i passed my driving test remind me in 2 hours to feed the cat", CAT, "i passed my driving test"],
  ["I got the job can you remind me in 2 hours to feed the cat", CAT, "I got the job"],
  ["I got the job ping me in 2 hours to feed the cat", CAT, "I got the job"],
  ["i need you to remind me in 2 hours to feed the cat", CAT, ""],
  ["we're engaged 🎉 ping me in 2 hours to feed the cat", CAT, "we're engaged 🎉"],
  ["the cat was sick again, remind me in 2 hours to feed the cat", CAT, "the cat was sick again,"],
  ["I got the job!! | remind me | in 2 hours | to feed the cat", CAT, "I got the job!!"],
  [
    "¡me dieron el trabajo! recuérdame en 2 horas comprar pan",
    ["remind", { when: "in 2 hours", what: "comprar pan" }],
    "¡me dieron el trabajo!",
  ],
  ["I'm off to Paris! stop the photos", ["photos", { wanted: "off" }], "I'm off to Paris!"],
  [
    "got tickets! when is the festival this year?",
    ["lookup", { question: "When is the festival in 2026?" }],
    "got tickets!",
  ],
  // Which of these asked for it cannot be told, so neither is dropped.
  ["ya llegué a casa. no más fotos", ["photos", { wanted: "off" }], "ya llegué a casa. no más fotos"],

  ["remind me in 2 hours to feed the cat", CAT, ""],
  ["hey, could you remind me in 2 hours to feed the cat? thanks! 🙏", CAT, ""],
  ["don't forget to remind me in 2 hours to feed the cat", CAT, ""],
  ["in two hours, remind me to feed the cat", CAT, ""],
  ["tomorrow at nine remind me to feed the cat", CAT, ""],
  ["Robin, remind me in 2 hours to feed the cat", CAT, ""],
  ["no más fotos", ["photos", { wanted: "off" }], ""],
])("beside the request in %j", ([texts, [key, values], talk]) => {
  const left = talkBeside(texts.split(" | "), [{ skill: skills.get(key), values }]);
  expect(left.filter(Boolean).join(" | ")).toBe(talk);
});
