// What anybody can see of a reply at a glance. None of it is shared with the code that writes or picks replies.
import { EMOJI, EMOTICON, LAUGH, LAUGH_IN_INITIALS, NO_APOSTROPHE } from "./habits.js";
import { isEcho } from "./reply.js";

/** A reply as it shows on a phone. */
export interface Seen {
  /** The stand-in writes one bubble a line, so a person's line breaks are read the same way. */
  bubbles: string[];
  /** The bubbles, one a line. */
  text: string;
  /** In characters. */
  length: number;
  /** What it answers. */
  friend: string;
}

export function asSeen(given: string[], friend = ""): Seen {
  const bubbles = given.flatMap((bubble) => bubble.split("\n")).flatMap((line) => line.normalize().trim() || []);
  const text = bubbles.join("\n");
  return { bubbles, text, length: [...text].length, friend };
}

type Test = (reply: Seen) => boolean;

const has =
  (...patterns: RegExp[]): Test =>
  ({ text }) =>
    patterns.some((pattern) => pattern.test(text));
const within =
  (least: number, most: number): Test =>
  ({ length }) =>
    length >= least && length <= most;
const QUESTION = /[?？؟]/;

export const asks = has(QUESTION);
export const laughs = has(LAUGH, LAUGH_IN_INITIALS);
export const hasEmoji = has(EMOJI);
export const hasSeveralBubbles: Test = ({ bubbles }) => bubbles.length > 1;

/** Each name follows "more of its replies". */
export const TRAITS: Record<string, Test> = {
  "are empty": within(0, 0),
  "are 20 characters or fewer": within(1, 20),
  "are 21 to 50 characters long": within(21, 50),
  "are 51 to 100 characters long": within(51, 100),
  "are 101 to 200 characters long": within(101, 200),
  "are over 200 characters long": within(201, Number.POSITIVE_INFINITY),
  "are over twice as long as the friend's text": ({ length, friend }) => length > 2 * [...friend].length,
  "are under half as long as the friend's text": ({ length, friend }) => 2 * length < [...friend].length,
  "come in several bubbles": hasSeveralBubbles,
  "come in exactly two bubbles": ({ bubbles }) => bubbles.length === 2,
  "come in four bubbles or more": ({ bubbles }) => bubbles.length >= 4,
  "ask a question": asks,
  "answer a question with a question": (reply) => asks(reply) && QUESTION.test(reply.friend),
  "hand the friend's words back": (reply) => isEcho({ ...reply, session: 0 }),
  laugh: laughs,
  "have an emoji": hasEmoji,
  "have a typed face such as :)": has(EMOTICON),
  "start a bubble with a capital": has(/^\p{Lu}/mu),
  "start a bubble in lower case": has(/^\p{Ll}/mu),
  "start a later sentence in lower case": has(/[.!?] \p{Ll}/u),
  "end a bubble with a full stop": has(/(?<!\.)[.。।]$/m),
  "end a bubble with no punctuation": has(/[\p{L}\p{N}]$/mu),
  "end a bubble with “x”": has(/(?<!\S)x[xo]*$/im),
  "have several sentences in a bubble": has(/[.!?] +\p{L}|[。！？]\p{L}/u),
  "have a comma": has(/[,，、،]/),
  "have an exclamation mark": has(/[!！]/),
  "double their marks, as in “!!”": has(/[!?！？]{2}/),
  "trail off in dots": has(/\.\.|…/),
  "have a dash or a semicolon": has(/[—–]| -+ |\p{L}; /u),
  "have brackets, asterisks or quotation marks": has(/[([*"“]/),
  "have a straight apostrophe (')": has(/\p{L}'\p{L}/u),
  "have a curly apostrophe (’)": has(/\p{L}’\p{L}/u),
  "drop an apostrophe, as in “dont”": has(NO_APOSTROPHE),
  "have a small “i”": has(/(?<!\S)i(?![\p{L}.])/u),
  "have a word in capitals": has(/\p{Lu}{3}/u),
  "stretch a word, as in “sooo”": has(/(\p{L})\1\1/u),
  "have a number": has(/\p{N}/u),
};
