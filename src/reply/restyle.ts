// Types a draft as the owner would: their bubbles, case, apostrophes and punctuation, each at their own rate.
// It changes no word, and adds no typo.
import { guessLanguage } from "../../classifier/language.js";
import { mayAsk } from "../text/question.js";
import { CONTRACTION, type Habits, KISS } from "../voice/habits.js";
import type { Chance } from "./chance.js";
import { hasList, isInLiteral, LITERAL } from "./literal.js";

/** How often a model uses these. An owner who uses one less keeps that share of the model's. */
const MODELS_RATE = { commas: 0.6, innerStops: 0.4, exclamation: 0.25, innerCapitals: 0.04, dashes: 0.02 };
const LONGEST_JOINED = 400;
const LIST_ITEM = /^(?:[-•*]|\d+[.)]) /;
/** Where a bubble may be cut, the better place first: after a sentence or an emoji, or else after a clause. */
const CUTS = [
  { between: /(?<=[.!?…]|\p{Emoji_Presentation}|\uFE0F) (?=[\p{L}\p{N}¿¡])/gu, mayCut: endsSentence },
  { between: /, (?=(?:but|so|and|though|i|it|that|what|how|you|we)\b)/gi, mayCut: endsClause },
];
const CONDITION = /\b(?:if|unless|when|once|as long as)\b[^.!?]*$/i;
const OPEN_BRACKET = /\(\p{L}[^)]*$/u;
const ENDS_IN_ABBREVIATION =
  /(?<![\p{L}'’])(?:mrs?|ms|dr|prof|sra?|st|mt|rd|ave|vs|etc|approx|ca|bzw|jan|feb|aug|sept?|oct|nov|dec|\p{L}|\d)\.$/iu;
const ENDS_IN_FACE = /[😀-🙏🤐-🤯🥰-🥺💀]\p{Emoji_Modifier}?$/u;
/** Without its comma a negative would run on: "no, more than that", "i can't, go ahead", "not sure, i'll be there". */
const NEGATIVE = String.raw`no(?!, (?:im?|you|we|its?|he|she|they|thats?)\b)|never|(?:not|(?:ca|do|did|wo|would|could|should)n['’]?t)(?:(?: \w+)? (?:sure|know|think|say|tell|promise|remember))?`;
const SPARE_COMMA = new RegExp(String.raw`(?<=\p{L})(?<!\b(?:${NEGATIVE})), `, "giu");
/** Before a word that is no name, and that cannot be read as the end of the sentence before it. */
const INNER_STOP =
  /(?<=\p{L})\. ((?:i|it|that|they|he|she|we|you|there|but|what|how)(?:['’]?(?:m|s|ve|re|ll|d))?)(?= )/giu;
/** "on X" and "solve for x". */
const ENDS_IN_LETTER_X = /(?:\p{L} X|\b(?:for|the|an|of|letter) x)$/u;

/** Splits at sentences or joins, until there are as many as `wanted` or no more can be had. */
export function inBubbles(bubbles: string[], wanted: number): string[] {
  if (bubbles.length > wanted) {
    const lengths = bubbles.slice(1).map((bubble, at) => bubble.length + Number(bubbles[at]?.length));
    const at = lengths.indexOf(Math.min(...lengths));
    const [first, second] = bubbles.slice(at, at + 2) as [string, string];
    if (first.length + second.length > LONGEST_JOINED) return bubbles;
    return inBubbles(bubbles.toSpliced(at, 2, first + jointOf(first, second) + second), wanted);
  }
  for (const { between, mayCut } of bubbles.length < wanted ? CUTS : []) {
    const cuts = bubbles.flatMap((bubble, at) =>
      [...bubble.matchAll(between)].flatMap(({ index, 0: gap }) => {
        const [before, after] = [bubble.slice(0, index), bubble.slice(index + gap.length)];
        const isInside = isInLiteral(bubble, index + gap.length - 1) || OPEN_BRACKET.test(before);
        return !isInside && !isKiss(after) && mayCut(before, after) ? { at, parts: [before, after] } : [];
      }),
    );
    const shorter = ({ parts }: (typeof cuts)[number]): number => Math.min(...parts.map(({ length }) => length));
    const [evenest] = cuts.sort((a, b) => shorter(b) - shorter(a));
    if (evenest) return inBubbles(bubbles.toSpliced(evenest.at, 1, ...evenest.parts), wanted);
  }
  return bubbles;
}

/** A new line wherever a comma or a full stop would be misread, or belongs to another script. */
function jointOf(first: string, second: string): string {
  const isLiteral = isInLiteral(first, first.length - 1);
  if (isLiteral || LIST_ITEM.test(second) || KISS.test(first) || (/\d$/.test(first) && /^\d/.test(second))) return "\n";
  if (/[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]$/u.test(first)) return /^\p{Lu}/u.test(second) ? ". " : ", ";
  return /[\p{L}\p{M}](?<!\uFE0F)$/u.test(first) ? "\n" : " ";
}

/** Not in "Dr. Lee", "No. 10", "Panic! at the Disco" or "the 🐶 ate it". */
function endsSentence(before: string, after: string): boolean {
  if (!/[.!?…]$/.test(before)) return ENDS_IN_FACE.test(before) || /^\p{Lu}/u.test(after);
  if (ENDS_IN_ABBREVIATION.test(before) || (before.endsWith(".") && /^\d/.test(after))) return false;
  return !(/^\p{Lu}/u.test(before) && /^\p{Ll}/u.test(after));
}

/** Not in a list, nor after "if it rains", where the rest would read as settled. */
function endsClause(before: string, after: string): boolean {
  return !hasList(`${before}, ${after}`) && !CONDITION.test(before);
}

function isKiss(text: string): boolean {
  return KISS.exec(`. ${text}`)?.index === 1;
}

/** Takes off a closing "x", which `restyle` puts back at the owner's rate. */
export function withoutKisses(bubbles: string[], habits: Habits): string[] {
  if (habits.kisses.length === 0) return bubbles;
  return bubbles.map((bubble) => (ENDS_IN_LETTER_X.test(bubble) ? bubble : bubble.replace(KISS, "")));
}

export function restyle(bubbles: string[], habits: Habits, chance: Chance): string[] {
  /** Undefined where the archive does not say. One draw serves a whole reply, since nobody changes midway. */
  const does = (habit: keyof Habits, draw: string = habit): boolean | undefined =>
    typeof habits[habit] === "number" ? chance(draw) < habits[habit] : undefined;
  const drops = (habit: keyof typeof MODELS_RATE): boolean =>
    chance(habit) * MODELS_RATE[habit] >= (habits[habit] ?? 1);
  const [isLower, inEnglish] = [does("lowerCase"), isEnglish(bubbles.join(" "))];

  function punctuated(text: string): string {
    // An en dash with no spaces is a range, as in "Mon–Fri".
    if (drops("dashes")) text = text.replace(/(?<=\p{L})(?: ?— ?| – |; )(?=\p{L})/gu, ", ");
    if (drops("exclamation"))
      text = text.replace(/(?<=[\p{L}\p{N}])!+(?= |$)/gu, ".").replace(/\. (?=\p{Extended_Pictographic})/gu, " ");
    if (drops("innerStops") && inEnglish) text = text.replace(INNER_STOP, runOn);
    if (drops("commas"))
      text = text.replace(/[^.!?\n]+/g, (sentence) =>
        hasList(sentence) ? sentence : sentence.replace(SPARE_COMMA, " "),
      );
    const bare = does("noApostrophe");
    if (bare) text = text.replace(CONTRACTION, "$1$3").replace(/\b(it|let)['’](s)\b|\b(i)['’](ll|d)\b/gi, "$1$2$3$4");
    if (bare === false && inEnglish)
      text = text.replace(CONTRACTION, (whole, stem, mark, ending) =>
        mark || whole === "IM" ? whole : `${stem}'${ending}`,
      );
    const curly = does("curlyApostrophe");
    return curly === undefined ? text : text.replace(/(?<=\p{L})['’](?=\p{L})/gu, curly ? "’" : "'");
  }

  function cased(text: string): string {
    if (isLower)
      text = text.replace(
        drops("innerCapitals")
          ? /(?<!\p{L})\p{Lu}(?=\p{Ll}+(?!\p{L})|['’ ])/gu
          : /(?<=[.!?] |\n)\p{Lu}(?=\p{Ll}|['’ ])/gu,
        lower,
      );
    const small = does("smallI", "lowerCase") ?? isLower;
    if (small === undefined || !inEnglish) return text;
    return text.replace(/(?<![\p{L}.])[iI](?=['’]\p{L}| |m\b|ve\b)/gu, small ? "i" : "I");
  }

  return bubbles.map((bubble, at) => {
    if (isKiss(bubble)) return bubble;
    const isShouted = /\p{Lu}{2}/u.test(bubble) && !/\p{Ll}/u.test(bubble);
    let text = bubble
      .split(LITERAL)
      .map((part, place) => (place % 2 ? part : isShouted ? punctuated(part) : cased(punctuated(part))))
      .join("");
    // "iPhone" and "NASA" keep their first letter.
    if (isLower !== undefined && !isShouted && !isInLiteral(text, 0) && !/^\p{L}+\p{Lu}/u.test(text))
      text = text.replace(/^\p{L}/u, isLower ? lower : upper);
    const stops = does("fullStop");
    if (stops === false) text = text.replace(/(?<=[\p{L}\p{N})"”])(?<!\p{L}\.\p{L})\.$/u, "");
    if (stops && !isInLiteral(text, text.length - 1) && !KISS.test(text) && !endsInQuestion(text))
      text = text.replace(/(?<=[\p{sc=Latin}\p{sc=Cyrillic}\p{N}])$/u, ".");
    const kisses = at === bubbles.length - 1 ? does("kissAtEnd") : does("kissBetween", "kissAtEnd");
    return kisses && habits.kisses[0] && !KISS.test(text) ? `${text} ${habits.kisses[0]}` : text;
  });
}

/** After "if it rains" a comma would make a promise of what follows. */
function runOn(stop: string, word: string, at: number, text: string): string {
  const before = text.slice(0, at);
  if (ENDS_IN_ABBREVIATION.test(`${before}.`) || CONDITION.test(before)) return stop;
  return `, ${/^I(?!t)/.test(word) ? word : word.replace(/^\p{Lu}(?=\p{Ll})/u, lower)}`;
}

function endsInQuestion(text: string): boolean {
  return mayAsk(text.split(/[.!?] /).at(-1) ?? "");
}

/** Turkish "İ" would become an "i" with a second dot. */
function lower(letter: string): string {
  return letter === "İ" ? "i" : letter.toLowerCase();
}

/** Georgian has capitals, and starts no sentence with one. */
function upper(letter: string): string {
  return /\p{sc=Georgian}/u.test(letter) ? letter : letter.toUpperCase();
}

/** "im" is a German word, as in "im Bett", and "i" an Italian one. */
function isEnglish(text: string): boolean {
  const { likeliest, isSure } = guessLanguage(text);
  return likeliest === "en" || (!isSure && text.split(" ").length < 3 && !/^[Ii]m \p{Lu}/u.test(text));
}
