import { expect, test } from "vitest";
import { isAutomaticReply, isReaction } from "../../src/channels/reactions.js";

const VERBS = ["Loved", "Liked", "Disliked", "Laughed at", "Emphasized", "Emphasised", "Questioned"];
const TAKEN_BACK = [
  "a heart",
  "a like",
  "a dislike",
  "a laugh",
  "an exclamation",
  "an exclamation mark",
  "a question mark",
  "😊",
];

test.for([
  ...VERBS.flatMap((verb) => [`${verb} “see you at 8”`, `${verb} "see you at 8"`, `${verb} an image`]),
  ...TAKEN_BACK.map((what) => `Removed ${what} from “see you”`),
  ...["a movie", "an audio message", "an attachment", "a contact"].map((what) => `Liked ${what}`),
  ...["😊", "👍🏽", "❤️", "👨‍👩‍👧", "🇵🇹", "1️⃣"].flatMap((emoji) => [`Reacted ${emoji} to “hi”`, `${emoji} to “hi”`]),
  "Reacted with a sticker to “hi ”\uFFFC",
  "Loved “two\nlines”",
  "Loved “a long one that was cut…”",
  "Loved “a long one that was cut…",
  'Liked "he said "hi" and "bye" to me"',
  "\u200A\u200B👍\u200B to “\u200Ahi\u200A”\u200A",
  "\u200AHas quitado \u200C👍\u200C de «\u200Ahola\u200A»\u200A",
  ...["Le gustó", "Le encantó", "No le gustó", "Le Gusta", "Le encanta"].map((lead) => `${lead} “hola”`),
  "Gefällt: „hallo“",
  "Gefällt nicht: „hallo“",
  "„hallo“ ein Herz hinzugefügt",
  "Hat mit 😊 auf „hallo“ reagiert",
  "A réagi avec 😊 à “salut”",
  "Aimé “salut”",
  "Понравилось «привет»",
])("%j is a reaction", (text) => {
  expect(isReaction(text)).toBe(true);
});

test.for([
  "I'm driving with Focus turned on. I'll see your message when I get where I'm going.",
  "I’m driving with Do Not Disturb While Driving turned on.",
  "(I’m not receiving notifications. If this is urgent, reply “urgent”.)",
  "Can't talk now - Sent from My Car",
  "Auto reply: away until Monday",
  "[Auto-Reply] busy",
])("%j is an automatic reply", (text) => {
  expect(isAutomaticReply(text)).toBe(true);
});

test.for([
  "",
  "Loved it",
  "Liked the movie",
  "Liked a movie you might enjoy",
  'Loved "Dune" so much',
  'Loved "Dune" and "Arrival"',
  "Loved “Dune” and “Arrival”",
  'I loved "Dune"',
  '2 to "go"',
  "👍",
  "Removed a stain from “the good shirt”",
  "I'm driving with mum",
  "Auto replying is rude",
  "that photo was sent from my car",
])("%j was typed by a person", (text) => {
  expect([isReaction(text), isAutomaticReply(text)]).toEqual([false, false]);
});

test("megabytes of near misses are answered, which quadratic matching would not manage", () => {
  for (const start of ["", "Loved “", "„", "Hat mit 😊 auf „", "\u200A"]) {
    for (const filler of ["“", " ", "😊", "\u200B", 'a" ', "Sent from "]) {
      const text = `${start}${filler.repeat(300_000)}x`;
      expect([isReaction(text), isAutomaticReply(text)]).toEqual([false, false]);
    }
  }
});
