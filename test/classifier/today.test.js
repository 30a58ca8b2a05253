import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readSentences } from "../../classifier/data-files.js";
import { trainTodayClassifier } from "../../classifier/today.js";

const classify = trainTodayClassifier();

const QUESTIONS = {
  "plain questions": ["What did you do today?", "How's life, Bartholomew?", "any fun plans for the long weekend?"],
  "one-word greetings": ["sup", "Wassup everyone!", "wyd", "hru"],
  "slang and typos": ["heyyy whatcha doinnn", "wot u up 2 2nite", "waht are yuo doing", "hw r u", "how was yoru day"],
  "Singapore and Indian English": ["Ü doing wat now?", "Hi da. Wat doing", "Wat u doing now ah?"],
  "curly apostrophes": ["How’s your Tuesday going?", "what’s new with you"],
  "run-on sentences": [
    "hey how was your weekend mine was mad",
    "what you up to this weekend fancy a pint",
    "long time no see how have u been",
  ],
  "questions handed back": ["good thanks and you", "nm u", "i'm good just got back from the gym you?"],
  "indirect questions": ["just wanted to see how your day went", "i wanna know how you're doing"],
  "bursts of texts": ["omg\nthe bus broke down again\nhow's ur day", "im fine\nyou?"],
};

const NEAR_MISSES = {
  "other people": ["how is your grandma", "what's Priya doing today", "he asked how you are"],
  things: ["hows your ankle", "what's up with the wifi", "how is it going with the mortgage"],
  work: ["so what do you do?", "what did you do before retiring?"],
  "other questions": ["what are you whispering about", "how are you handling auth", "what did you do to my car"],
  "other news handed back": ["i'm a plumber, what about you?", "i have 3 dogs and you?", "nice! what about you?"],
  wishes: ["Have a nice day!", "have a good weekend", "hope you had a lovely evening", "I would like that"],
  statements: ["I don't know what's going on", "what you are doing is fine", "cool.", "hello everyone"],
};

describe.for([
  ["fires on", "today", QUESTIONS],
  ["stays quiet on", "other", NEAR_MISSES],
])("%s", ([, label, kinds]) => {
  test.for(Object.entries(kinds))("%s", ([, texts]) => {
    expect(texts.filter((text) => classify(text).label !== label)).toEqual([]);
  });
});

test("a question mark turns a wish into a question", () => {
  expect(classify("Have a great weekend?").label).toBe("today");
  expect(classify("Have a great weekend!").label).toBe("other");
});

test("finds the question at either end of a very long text", () => {
  const story = "and then the van would not start. ".repeat(3000);
  expect(classify(story).label).toBe("other");
  expect(classify(`${story} how was your day?`).label).toBe("today");
  expect(classify(`how was your day? ${story}`).label).toBe("today");
});

test.for([
  "",
  " \n\n",
  "???",
  "😀🎉",
  "今日は何をしましたか",
  "¿dónde está?",
  "constructor __proto__ toString",
  "\ud83d",
])("gives finite odds and no hit for %j", (text) => {
  const { label, odds } = classify(text);
  expect(label).toBe("other");
  expect(Number.isFinite(odds)).toBe(true);
});

test("the label follows from finite odds and the threshold, whatever the text", () => {
  const word = fc.constantFrom("how", "are", "you", "what", "doing", "?", ",", "\n", "hbu", "today", "constructor");
  const texts = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.array(word).map((words) => words.join(" ")),
  );
  fc.assert(
    fc.property(texts, (text) => {
      const { label, odds, threshold } = classify(text);
      expect(Number.isFinite(odds)).toBe(true);
      expect(label).toBe(odds >= threshold ? "today" : "other");
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.for(["today", "other"])("gets right every sentence that it was taught as %s", (label) => {
  const taught = readSentences("today", label).flatMap(({ sentences }) => sentences);
  expect(taught.length).toBeGreaterThan(500);
  expect(taught.filter((sentence) => classify(sentence).label !== label)).toEqual([]);
});
