import { expect, test } from "vitest";
import { subjectAskedFor } from "../../src/life/asks-for-picture.js";
import { thingsDescribed } from "../../src/life/things.js";

test.for([
  ["send me a picture of Biscuit then x", "Biscuit"],
  ["go on then, show us a photo of Biscuit will you 😍😍", "Biscuit"],
  ["Aww! Can I see a pic of Biscuit?? xx", "Biscuit"],
  ["got any pics of your bike mate", "your bike"],
  ["send pics of the kitchen when you get a chance lol", "the kitchen"],
  ["send a Biscuit pic pls", "Biscuit"],
  ["gimme a photo of him, I miss his face", "him"],
  ["pls send a pic of Biscuit asleep cos i need cheering up", "Biscuit asleep"],
  ["send me a pic of the letter x", "the letter x"],
  ["draw a picture of two swans in love", "two swans in love"],
  ["send me a pic of a cat, wearing a hat", "a cat, wearing a hat"],
  ["send me a pic of an ox", "an ox"],
  ["send me a pic of St. Paul's. thanks", "St. Paul's"],
  ["if you want I can send a pic of my cat", undefined],
  ["so I told him, send me a pic of the damage", undefined],
  ["don't send me a pic of Biscuit", undefined],
  ["I'll send a pic of mine later", undefined],
  ["thanks for the pic of Biscuit", undefined],
  ["send the wedding pics", undefined],
  ["ok, got a pic of it now", undefined],
  ["ok will send a pic of it later", undefined],
])("%j asks for %j", async ([text, subject]) => {
  expect(await subjectAskedFor(text, async () => undefined)).toEqual(subject && { subject });
});

test("what else the text says is left to be answered", async () => {
  const asked = await subjectAskedFor("I got the job! send me a pic of Biscuit x", async () => undefined);
  expect(asked).toEqual({ subject: "Biscuit", words: expect.stringMatching(/^ ?send me a pic of Biscuit x$/) });
});

test.for([
  ["Sam lives with a greyhound called Pip, and is never on time.", "Pip: greyhound"],
  ["Biscuit is a retired racing greyhound.", "Biscuit: retired racing greyhound"],
  ["Sam's whippet, Mo, steals socks.", "Mo: whippet"],
  ["Lives in Leeds with Biscuit the greyhound.", "Biscuit: greyhound"],
  ["Shares a flat with Zoë (a tabby cat) and Anna.", "Zoë: tabby cat"],
  ["Has two cats, Salt and Pepper.", "Salt: cat,Pepper: cat"],
  ["My dog's name is Rex.", "Rex: dog"],
  ["Her dog Biscuit hates rain. Rides a green Brompton.", "Biscuit: dog,undefined: green Brompton"],
  ["Tom is a dog walker. Anna is a plumber. Sam has a sister called Pip.", ""],
  ["Anna has a greyhound.", "undefined: greyhound"],
  ["Sam is allergic to cats, and walks the dog Monday to Friday.", ""],
])("%j describes %j", ([bio, things]) => {
  expect(String(thingsDescribed(bio, "Sam").map(({ name, what }) => `${name}: ${what}`))).toBe(things);
});
