import { unstretched } from "../text/normalise.js";

/** Texting's spellings of words that the lists of private subjects and of cues are made of. */
const SHORT_FORMS = new Map(
  Object.entries({
    with: "w wiv wit",
    anyone: "any1 ne1",
    someone: "some1 sum1",
    noone: "no1",
    first: "1st",
    second: "2nd",
    third: "3rd",
    your: "yr yer",
    love: "luv",
    address: "addr adress addres",
    pregnant: "preggo prego pregs",
    sex: "seggs secks",
  }).flatMap(([word, forms]) => forms.split(" ").map((form) => [form, word])),
);
const DISGUISED = /[a-z][013][a-z]|([a-z])\1\1|z$|^pa?s+w/;
const LETTERS: Record<string, string> = { 0: "o", 1: "i", 3: "e" };

/** The dictionary's spelling of a folded word: "any1", "h0rny", "pregnanttt", "nudez" or "passwrd". */
export function spelledOut(word: string): string {
  if (!DISGUISED.test(word)) return SHORT_FORMS.get(word) ?? word;
  return unstretched(word)
    .replace(/(?<=[a-z])[013](?=[a-z])/g, (digit) => LETTERS[digit] as string)
    .replace(/z$/, "s")
    .replace(/^pa?s+w[or]{0,3}d/, "password");
}
