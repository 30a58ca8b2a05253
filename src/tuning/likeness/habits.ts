/** One choice that a writer makes again and again, whatever the subject. */
interface Habit {
  title: string;
  /** What the shares are shares of. */
  unit: "replies" | "bubbles";
  /** Each way the choice can go: a label for a plot, and words that follow "40% of replies". */
  ways: { label: string; phrase: string }[];
  /** The index of the way taken, once for the reply or once for each bubble. */
  observe(bubbles: string[]): number[];
}

/** A label, a phrase and a test. The first test that passes decides, and the last way needs none. */
type Way<Subject> = [label: string, phrase: string, test?: (subject: Subject) => boolean];

function habit<Subject>(
  title: string,
  unit: Habit["unit"],
  subjects: (bubbles: string[]) => Subject[],
  ways: Way<Subject>[],
): Habit {
  return {
    title,
    unit,
    ways: ways.map(([label, phrase]) => ({ label, phrase })),
    observe: (bubbles) => subjects(bubbles).map((subject) => ways.findIndex(([, , test]) => test?.(subject) ?? true)),
  };
}

const ofBubbles = (title: string, ways: Way<string>[]): Habit => habit(title, "bubbles", (bubbles) => bubbles, ways);
const ofReplies = (title: string, ways: Way<string>[]): Habit =>
  habit(title, "replies", (bubbles) => [bubbles.join("\n")], ways);
const has = (pattern: RegExp) => (text: string) => pattern.test(text);
const upTo = (length: number) => (text: string) => [...text].length <= length;

export const EMOJI = /\p{Extended_Pictographic}|\p{Regional_Indicator}|(?<!\S):[a-z_+][\w+-]+:/u;
export const EMOTICON =
  /[:;=]['-]?[()DPpOo/|*3]+(?![\p{L}\p{N}/])|(?<!\S)(?:[xX]D+|<3+|\^_*\^|[-oO>T][_.]+[-oO<T])(?!\w)/u;
export const LAUGH =
  /(?<!\p{L})(?:a?(?:h[aei]){2,}h?|(?:j[ae]){2,}j?|k{3,}|(?:rs){2,}|а?(?:ха){2,}х?)(?!\p{L})|[ㅋ哈]{2}/iu;
export const LAUGH_IN_INITIALS = /\b(?:lo+l(?:ol)*z?|lmf?ao+|rofl|mdr+)\b/i;
export const NO_APOSTROPHE =
  /\b(?:im|ive|thats|whats|youre|theyre|(?:do|does|did|ca|wo|is|was|are|have|[cw]ould)nt)\b/i;

export const HABITS: Habit[] = [
  habit("Bubbles in a reply", "replies", (bubbles) => [bubbles.length], [
    ["1", "are a single bubble", (count) => count === 1],
    ["2", "are two bubbles", (count) => count === 2],
    ["3–4", "are three or four bubbles", (count) => count <= 4],
    ["5 or more", "are five bubbles or more"],
  ]),
  ofBubbles("Characters in a bubble", [
    ["up to 8", "are 8 characters or fewer", upTo(8)],
    ["9–16", "are 9 to 16 characters long", upTo(16)],
    ["17–32", "are 17 to 32 characters long", upTo(32)],
    ["33–64", "are 33 to 64 characters long", upTo(64)],
    ["65–128", "are 65 to 128 characters long", upTo(128)],
    ["over 128", "are over 128 characters long"],
  ]),
  ofBubbles("How a bubble starts", [
    ["capital", "start with a capital", has(/^\p{Lu}/u)],
    ["lower case", "start in lower case", has(/^\p{Ll}/u)],
    ["neither", "start with neither a capital nor a small letter"],
  ]),
  ofBubbles("How a bubble ends", [
    ["no mark", "end with no punctuation", has(/(?<![:;=]-?)[\p{L}\p{N}]$/u)],
    ["dots…", "trail off in dots", has(/(?:\.\.|…)$/)],
    ["full stop", "end with a full stop", has(/[.。।]$/)],
    ["!", "end with an exclamation mark", has(/[!！]$/)],
    ["?", "end with a question mark", has(/[?？؟]$/)],
    ["emoji, other", "end with an emoji or another sign"],
  ]),
  ofBubbles("Inside a bubble", [
    ["dash or ;", "hold a dash or a semicolon", has(/[—–]|\s-+\s|\p{L};\s/u)],
    ["dots…", "pause with dots in the middle", has(/(?:\.\.|…)\s*\p{L}/u)],
    ["sentences", "hold more than one sentence", has(/[.!?]\s+\p{L}|[。！？]\p{L}/u)],
    ["commas", "are one sentence with commas", has(/[,，、،]/)],
    ["no pause", "run on with no punctuation inside"],
  ]),
  ofReplies("Emoji", [
    ["emoji", "have an emoji", has(EMOJI)],
    ["typed :)", "have a typed face such as :)", has(EMOTICON)],
    ["none", "have no emoji or typed face"],
  ]),
  ofReplies("Laughter", [
    ["haha", "laugh with “haha” or the like", has(LAUGH)],
    ["lol", "laugh with “lol” or the like", has(LAUGH_IN_INITIALS)],
    ["none", "have no written laugh"],
  ]),
  ofReplies("Emphasis", [
    ["sooo", "stretch a word, as in “sooo”", has(/(\p{L})\1\1/u)],
    ["!! or ?!", "double their marks, as in “!!”", has(/[!?！？]{2}/)],
    ["CAPITALS", "have a word in capitals", has(/\p{Lu}{3}/u)],
    ["none", "have no stretched words, doubled marks or shouting"],
  ]),
  ofReplies("Shortcuts", [
    ["dont", "drop an apostrophe, as in “dont”", has(NO_APOSTROPHE)],
    ["i, u, ur", "have a small “i”, “u” or “ur”", has(/(?<!\S)(?:i|u|ur)(?![\p{L}.])/u)],
    ["don't, I", "keep apostrophes and the capital “I”", has(/\p{L}['’]\p{L}|\bI\b/u)],
    ["none arise", "have no “I” and no contraction"],
  ]),
];
