import fc from "fast-check";
import { expect, test } from "vitest";
import { countSegments, plainPunctuation } from "../../src/channels/twilio/policy.js";
import { finishedPart, soundsToLooks, toBubbles } from "../../src/reply/bubbles.js";

test.for([
  ["one\r\n\r\n two ", ["one", "two"]],
  ["**Robin:** hey\n**Robin**: you\n[Robin]: there\nRobin (AI): ok\nRobin:\nbye", ["hey", "you", "there", "ok", "bye"]],
  ["## Plan\n- *chips*\n* `peas`\n> __so__ ~~bad~~ _good_\n---", ["Plan", "chips", "peas", "so bad good"]],
  ["see [the menu](https://example.org/a_b_(c))!", ["see the menu https://example.org/a_b_(c)!"]],
  [
    "[link to it](https://example.org)\n<https://example.org/x>",
    ["link to it https://example.org", "https://example.org/x"],
  ],
  ["try [this][1]\n\n[1]: https://example.org", ["try this https://example.org"]],
  ["| day | where |\n|---|:-:|\n| fri | pub |", ["day, where", "fri, pub"]],
  ["```text\nhi <b>you</b>\n```\n这是**很**好", ["hi you", "这是很好"]],
  ["2*3*4 f**k s**t snake_case_name\n>:( ¯\\_(ツ)_/¯ -_- *_*\n#blessed *their ~5 or ~6", null],
  ["Robin: hey\nMe: you\nnote: buy milk", ["hey", "you", "note: buy milk"]],
  ["hey\nFriend: hi\nMe: and so on", ["hey"]],
  ["hey<|im_end|>\n<|im_start|>user\nhi", ["hey"]],
  ["look [sends a photo of a bike] nice\n[laughs]", ["look nice"]],
  ["that is **so** good <3", ["that is so good <3"]],
  ["[Robin] hey\nRobin:i know\nRobin:😅 ok", ["hey", "i know", "😅 ok"]],
  ["### Robin\nhey", ["hey"]],
  ["Robin - hey - you", ["hey - you"]],
  ["me\nobviously", null],
  ["**so\ngood** un**real**ly\n## Plan ##\n\\*yum\\*\n**right", ["so", "good unreally", "Plan", "yum", "right"]],
  ["[ana's place](example.com/menu)", ["ana's place example.com/menu"]],
  ["lol\n".repeat(50), ["lol", "lol"]],
])("%j becomes %j", ([output, bubbles]) => {
  expect(toBubbles(output, "Robin")).toEqual(bubbles ?? output.split("\n"));
});

test.for([
  ["so good. and then we went to the", "so good."],
  ["so good\narms are dead\nand my le", "so good\narms are dead"],
  ["it was 3.5 miles and th", "it was 3.5 miles and th"],
  ["\nno end in si", "\nno end in si"],
  ["好的。然后我", "好的。"],
])("%j, cut off by the length limit, becomes %j", ([text, finished]) => {
  expect(finishedPart({ text, truncated: true })).toBe(finished);
  expect(finishedPart({ text, truncated: false })).toBe(text);
});

test("a 1,700-character reply is cut at the end of a sentence, not dropped", () => {
  const reply = "This is a sentence that goes on. ".repeat(52);
  const bubbles = toBubbles(reply, "Robin");
  expect(reply.startsWith(bubbles.join(" "))).toBe(true);
  expect(bubbles.join(" ").length).toBeGreaterThan(1500);
  for (const bubble of bubbles) expect(bubble).toMatch(/^This.*on\.$/);
});

test("any output gives a few whole, short bubbles", () => {
  const piece = fc.oneof(fc.string({ unit: "grapheme" }), fc.constantFrom("👩‍👩‍👧‍👦", "…", "a—", "\n", " ", "e\u0301"));
  const runs = fc.array(fc.tuple(piece, fc.nat(700)), { maxLength: 5 });
  const property = fc.property(runs, (parts) => {
    const bubbles = toBubbles(parts.map(([text, times]) => text.repeat(times)).join(""), "Robin");
    expect(bubbles.length).toBeLessThanOrEqual(8);
    for (const bubble of bubbles) {
      expect(bubble.trim()).not.toBe("");
      expect(plainPunctuation(bubble).length).toBeLessThanOrEqual(1600);
      expect(bubble.isWellFormed()).toBe(true);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test("plain punctuation makes three segments one, and leaves letters and emoji alone", () => {
  const text = `it’s ${"a".repeat(146)}`;
  expect([countSegments(text), countSegments(plainPunctuation(text))]).toEqual([3, 1]);
  expect(plainPunctuation("so—“olé”…\u00a0👩‍👧")).toBe('so - "olé"... 👩‍👧');
});

test.for([
  ["that sounds great", "that looks great"],
  ["SOUNDS SO GOOD, those sound tasty", "LOOKS SO GOOD, those look tasty"],
  ["love the sound of that", "love the sound of that"],
  ["he's sound asleep", "he's sound asleep"],
])("of a photo, %j is put as %j", ([said, meant]) => {
  expect(soundsToLooks(said)).toBe(meant);
});
