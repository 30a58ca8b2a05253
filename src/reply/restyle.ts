// Types a draft as the owner would: their bubbles, case, apostrophes and punctuation, each at their own rate.
// It changes no word, and adds no typo.
import { guessLanguage } from "../../classifier/language.js";
import { CONTRACTION, type Habits, KISS } from "../voice/habits.js";
import type { Chance } from "./chance.js";

/** How often a model uses these. An owner who uses one less keeps that share of the model's. */
const MODELS_RATE = { commas: 0.6, exclamation: 0.25, innerCapitals: 0.04, dashes: 0.02 };
/** A web or email address, in which case and punctuation matter. */
const ADDRESS = /(\S*(?:[/@]|\w\.\p{L}{2})\S*)/u;
/** After a sentence or an emoji, but not after "Dr." or an initial. */
const BETWEEN_SENTENCES =
  /(?<=[.!?…]|\p{Extended_Pictographic}\uFE0F?)(?<!\b(?:Mrs?|Ms|Dr|St|vs|etc|\p{L}|\d)\.) (?=[\p{L}\p{N}¿¡])/giu;
const BETWEEN_CLAUSES = /, (?=(?:but|so|and|though|i|i['’]m|it|it['’]s|that|that['’]s|what|how|you|we)\b)/gi;

/** Splits at sentences or joins, until there are as many as `wanted` or no more can be had. */
export function inBubbles(bubbles: string[], wanted: number): string[] {
  if (bubbles.length > wanted) {
    const lengths = bubbles.slice(1).map((bubble, at) => bubble.length + Number(bubbles[at]?.length));
    const at = lengths.indexOf(Math.min(...lengths));
    const [first, second] = bubbles.slice(at, at + 2) as [string, string];
    if (first.length + second.length > 400) return bubbles;
    const joined = `${first}${/[\p{L}\p{N}]$/u.test(first) ? (/^\p{Lu}/u.test(second) ? "." : ",") : ""} ${second}`;
    return inBubbles(bubbles.toSpliced(at, 2, joined), wanted);
  }
  for (const between of bubbles.length < wanted ? [BETWEEN_SENTENCES, BETWEEN_CLAUSES] : []) {
    const cuts = bubbles.flatMap((bubble, at) =>
      [...bubble.matchAll(between)].map(({ index, 0: gap }) => ({
        at,
        parts: [bubble.slice(0, index), bubble.slice(index + gap.length)],
      })),
    );
    const shorter = ({ parts }: (typeof cuts)[number]): number => Math.min(...parts.map(({ length }) => length));
    const [evenest] = cuts.sort((a, b) => shorter(b) - shorter(a));
    if (evenest) return inBubbles(bubbles.toSpliced(evenest.at, 1, ...evenest.parts), wanted);
  }
  return bubbles;
}

/** Takes off a closing "x", which `restyle` puts back at the owner's rate. */
export function withoutKisses(bubbles: string[], habits: Habits): string[] {
  return habits.kisses.length > 0 ? bubbles.map((bubble) => bubble.replace(KISS, "")) : bubbles;
}

export function restyle(bubbles: string[], habits: Habits, chance: Chance): string[] {
  /** Undefined where the archive does not say. One draw serves a whole reply, since nobody changes midway. */
  const does = (habit: keyof Habits, draw: string = habit): boolean | undefined =>
    typeof habits[habit] === "number" ? chance(draw) < habits[habit] : undefined;
  const drops = (habit: keyof typeof MODELS_RATE): boolean =>
    chance(habit) * MODELS_RATE[habit] >= (habits[habit] ?? 1);
  const isLower = does("lowerCase");

  function prose(text: string): string {
    if (drops("dashes")) text = text.replace(/(?<=\p{L})(?: ?[—–] ?|; )(?=\p{L})/gu, ", ");
    if (drops("commas")) text = text.replace(/(?<=\p{L}), (?!(?:and|or) |\S+,)/gu, " ");
    if (drops("exclamation"))
      text = text.replace(/(?<=[\p{L}\p{N}])!+(?= |$)/gu, ".").replace(/\. (?=\p{Extended_Pictographic})/gu, " ");
    const bare = does("noApostrophe");
    if (bare !== undefined)
      text = text.replace(CONTRACTION, (whole, stem, mark, ending) =>
        bare ? stem + ending : mark || !isEnglish(bubbles) ? whole : `${stem}'${ending}`,
      );
    if (bare) text = text.replace(/\b(it|let)['’](s)\b|\b(i)['’](ll|d)\b/gi, "$1$2$3$4");
    const curly = does("curlyApostrophe");
    if (curly !== undefined) text = text.replace(/(?<=\p{L})['’](?=\p{L})/gu, curly ? "’" : "'");
    if (isLower)
      text = text.replace(
        drops("innerCapitals") ? /(?<!\p{L})\p{Lu}(?=\p{Ll}+(?!\p{L})|['’ ])/gu : /(?<=[.!?] )\p{Lu}(?=\p{Ll}|['’ ])/gu,
        (capital) => capital.toLowerCase(),
      );
    const small = does("smallI", "lowerCase") ?? isLower;
    if (small !== undefined && isEnglish(bubbles))
      text = text.replace(/(?<![\p{L}.])i(?=['’]\p{L}| |m\b|ve\b)/giu, small ? "i" : "I");
    return text;
  }

  return bubbles.map((bubble, at) => {
    let text = bubble
      .split(ADDRESS)
      .map((part, place) => (place % 2 ? part : prose(part)))
      .join("");
    const [first = "", last = ""] = [text.split(" ")[0], text.split(" ").at(-1)];
    if (isLower !== undefined && !ADDRESS.test(first) && !/^.\p{L}*\p{Lu}/u.test(first))
      text = text.replace(/^\p{L}/u, (letter) => (isLower ? letter.toLowerCase() : letter.toUpperCase()));
    const stops = does("fullStop");
    if (stops === false) text = text.replace(/(?<=[\p{L}\p{N})"”])\.$/u, "");
    if (stops && !ADDRESS.test(last) && !KISS.test(text) && !/^[:;=<]/.test(last))
      text = text.replace(/(?<=[\p{sc=Latin}\p{sc=Cyrillic}\p{N}])$/u, ".");
    const kisses = at === bubbles.length - 1 ? does("kissAtEnd") : does("kissBetween", "kissAtEnd");
    return kisses && habits.kisses[0] && !KISS.test(` ${text}`) ? `${text} ${habits.kisses[0]}` : text;
  });
}

/** "im" is a German word, and "i" an Italian one. */
function isEnglish(bubbles: string[]): boolean {
  const { likeliest, isSure } = guessLanguage(bubbles.join(" "));
  return likeliest === "en" || (!isSure && bubbles.join(" ").split(" ").length < 3);
}
