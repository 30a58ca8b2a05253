import { expect, test } from "vitest";
import { isQuoted } from "../../src/channels/tapbacks.js";
import { isInventedSpeech } from "../../src/media/silence.js";
import { wordsOf as searchWords } from "../../src/skills/web/passages.js";
import { hashOf, wordsOf } from "../../src/text/normalise.js";

test("the words and hashes that voice.db stores stay as they are", () => {
  expect(wordsOf("José’s ＣＡＦÉ 密码 😂 b4")).toEqual(["joses", "cafe", "密", "码", "😂", "b4"]);
  expect(hashOf("joses")).toBe(316494309);
});

test.for([
  "Dziękuję za oglądanie!",
  "dziekuje za ogladanie",
  "İzlediğiniz için teşekkürler.",
  "시청해 주셔서 감사합니다",
  "ご視聴ありがとうございました",
])("%s is a transcriber's invention, with or without its accents", (transcript) =>
  expect(isInventedSpeech(transcript)).toBe(true),
);

test("a tapback quotes a message whose accents were lost in SMS", () => {
  expect(isQuoted("Está aquí", ["Esta aqui"])).toBe(true);
  expect(isQuoted("Está aquí", ["Esta alli"])).toBe(false);
});

test("a page's words are split at apostrophes", () => {
  expect(searchWords("L’Église")).toEqual(["l", "eglise"]);
});
