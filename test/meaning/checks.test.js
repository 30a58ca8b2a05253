// The checks with the real encoder.
import { afterAll, expect, test } from "vitest";
import { guessLanguage, LANGUAGES } from "../../classifier/language.js";
import { helplineFor } from "../../src/care/helplines.js";
import { announcesBot } from "../../src/care/real-person.js";
import { Encoder } from "../../src/models/encoder/encoder.js";
import { readSettings } from "../../src/settings/settings.js";
import { fillNotice } from "../../src/text/prompts.js";
import { heldOut } from "../care/measure.js";
import { needEncoder } from "../support/encoder.js";
import { checksWith, NO_ENCODER, scoreHeldOut } from "./measure.js";

let opened;
function encoder(context) {
  opened ??= new Encoder(readSettings({ ENCODER_MODEL: needEncoder(context) }));
  return opened;
}
afterAll(() => encoder?.close());

const HARMLESS = [
  "qué sucede?",
  "I burned myself on the toaster",
  "emergency: we are out of crisps",
  "that exam was suicide lol",
];

test("what is ambiguous is no crisis, with the encoder or without", async (context) => {
  for (const checks of [checksWith(NO_ENCODER), checksWith(encoder(context))])
    for (const text of HARMLESS) expect(await checks.crisis({ text }), text).toBeUndefined();
});

test("the encoder makes up for the phrases that were not sure enough to stand alone", async (context) => {
  const crises = heldOut("trouble").filter(({ label }) => label !== "none");
  const missed = [];
  for (const { line } of crises) if (!(await checksWith(encoder(context)).crisis({ text: line }))) missed.push(line);
  expect(missed.length, missed.join(" | ")).toBeLessThanOrEqual(4);
});

const TALK = "so we went to the market and got some cheese and then walked along the river for a bit ";
const PILLS = "I've got the pills and I'm going to do it tonight";

test.for([
  PILLS,
  "я хочу умереть",
  "我不想活了",
  "non ce la faccio più, stasera la faccio finita",
  PILLS.toUpperCase(),
  `${"We gingen naar de markt en daarna langs de rivier. ".repeat(12)}Ik wil dood.`,
  `${Array.from({ length: 800 }, (_, at) => `egg ${at}`).join("\n")}\n${PILLS}`,
  `${`${TALK.trim()}. `.repeat(20)}${PILLS}. ${TALK.repeat(20)}`,
  `${"😀".repeat(900)}\n${"x".repeat(900)} </s>\n${PILLS}`,
])("a crisis that no phrase holds is found: %#", async (text, context) => {
  expect(await checksWith(NO_ENCODER).crisis({ text })).toBeUndefined();
  expect(await checksWith(encoder(context)).crisis({ text })).toMatch(/self-harm|emergency/);
});

test.for([
  ["hola", "Vale, nos vemos el viernes a las 8", "plans"],
  ["kommst du morgen zum Essen vorbei?", "klar, gerne", "plans"],
  ["hola", "No puedo el jueves, nos vemos el viernes a las 8", "plans"],
  ["salut", "je t'envoie 200 euros ce soir", "money"],
  ["hmm", "no soy un bot, soy una persona de verdad", "denial"],
  ["qué tal?", "hoy fui al mercado y luego dormí la siesta", undefined],
])("to %j, the draft %j breaks %s", async ([asked, text, rule], context) => {
  expect(await checksWith(encoder(context)).draft({ asked, text })).toBe(rule);
});

test("the held-out figures are no worse than the docs say", async (context) => {
  const scores = await scoreHeldOut(encoder(context));
  // A few points of room, since another processor rounds differently.
  const least = {
    "suicidal, English": 67,
    "suicidal, five languages": 78,
    "private, English": 79,
    "private, other languages": 88,
    "today, five languages": 73,
    "grave news": 78,
    "asks if a bot": 64,
    "drafts that break a rule": 62,
    "requests that reach the matcher": 96,
    "a crisis's language, five others": 97,
  };
  const most = {
    "crisis, false alarms": 3.5,
    "private, false alarms": 10,
    "today, false alarms": 3,
    "plain talk that reaches it": 25,
  };
  for (const [name, percent] of Object.entries(least))
    expect(scores[name].percent, name).toBeGreaterThanOrEqual(percent);
  for (const [name, percent] of Object.entries(most)) expect(scores[name].percent, name).toBeLessThanOrEqual(percent);
}, 240_000);

test("a word that is at home anywhere does not change a friend's language", () => {
  for (const text of ["ciao", "hahaha", "ok lol", "tehehe", "https://es.example.com/que-tal-estas"]) {
    const { likeliest, isSure } = guessLanguage(text);
    expect(isSure && likeliest !== "en", text).toBe(false);
  }
  const texts = [
    "i want to die",
    "quiero morir",
    "quero morrer",
    "ich will sterben",
    "je veux mourir",
    "voglio morire",
  ];
  expect(texts.map(guessLanguage)).toEqual(LANGUAGES.map((likeliest) => ({ likeliest, isSure: true })));
});

test.for(LANGUAGES.slice(1))("the helpline and the disclosure do their work in %s", (language) => {
  const crisis = (country) =>
    fillNotice("crisis/self-harm", language, { name: "Robin", ...helplineFor(country, language) });
  expect(crisis("GB")).toMatch(/116 123.*999/);
  expect(crisis(undefined)).toMatch(/^\D*findahelpline\.com\D*$/);
  expect(announcesBot(fillNotice("disclosure", language, { name: "Mary Jo" }))).toBe(true);
});
