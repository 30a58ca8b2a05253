// Finds the strongest phrase of crisis in a text.
import type { Crisis } from "../../store/tables.js";
import { phrases, plain } from "../../text/phrases.js";
import { ABUSE_PHRASES } from "./abuse.js";
import { EMERGENCY_PHRASES } from "./emergency.js";
import { ATTEMPT_PHRASES, SELF_HARM_PHRASES } from "./self-harm.js";

/** `certain` is nearly always right, `likely` mostly, and `ambiguous` as often tells of a toaster, a film or a deadline. */
const STRENGTHS = ["certain", "likely", "ambiguous"] as const;
type Strength = (typeof STRENGTHS)[number];
type Lists = { withoutFigures(plainText: string): string } & Partial<Record<Strength, RegExp>>;

/** The most pressing first. */
const LISTS: [Crisis, Lists][] = [
  ["emergency", EMERGENCY_PHRASES],
  ["emergency", ATTEMPT_PHRASES],
  ["self-harm", SELF_HARM_PHRASES],
  ["abuse", ABUSE_PHRASES],
];

/** A joke, a story, a subject of study, the past, a denial or a mishap. Beside one of these, a certain phrase is only likely. */
const DOUBT = phrases`
  lol|lmf?ao+|(?:ha){2,9}h?|(?:ja){2,9}|mdr|jk|joking|kidding|so (?:embarrass\w+|cringe|bored|boring)|if i (?:have to|hear|see) (?:\w+ ){0,4}(?:again|more|another)
  film|movie|episode|season|series|character|novel|lyrics|podcast|documentary|article|lecture|essay|awareness|prevention|in (?:the|this|that) (?:game|book|show|song|dream)|dreamt
  years ago|last (?:week|month|year)|i used to|as a (?:kid|child|teenager)|by accident|accidentally|(?:killed|hanged|hung) (?:him|her|them)sel\w+
  (?:not|never|wasnt|wont|no longer)(?: (?:actually|really|even|ever|feeling|been|going to|trying to)){0,2} (?:suicidal|(?:kill|hurt|harm) myself|self ?harm\w*|hits?)|dont want to (?:die|(?:kill|hurt) myself)
  kill myself (?:if|for)|a suicidal|at the gym|me (?:on the back|with the|in (?:his|her) sleep)
`;
/** How far from a phrase, in characters, counts as beside it. */
const NEAR = 50;

export function raisesDoubt(text: string): boolean {
  return DOUBT.test(plain(text));
}

interface Phrase {
  crisis: Crisis;
  strength: Strength;
  /** The phrase with the words around it, in their `plain` spelling. */
  excerpt: string;
}

export function phraseIn(text: string): Phrase | undefined {
  const written = plain(text);
  // One sentence may come in several bubbles, or trail off in dots before its last word.
  const runOn = ` .${written.replace(/ [.,?]/g, "")}. `;
  const found = LISTS.flatMap(([crisis, lists]) => {
    const mayRunOn = lists === ATTEMPT_PHRASES || lists === SELF_HARM_PHRASES;
    const readings = (mayRunOn ? [written, runOn] : [written]).map(lists.withoutFigures);
    return STRENGTHS.flatMap((strength) =>
      readings
        .flatMap((reading) => excerptsOf(reading, lists[strength]))
        .map(
          (excerpt): Phrase => ({
            crisis,
            excerpt,
            strength: strength === "certain" && DOUBT.test(excerpt) ? "likely" : strength,
          }),
        ),
    );
  });
  const [certain, likely] = ["certain", "likely"].map((strength) => found.find((one) => one.strength === strength));
  // A likely emergency makes a certain crisis of another kind more pressing.
  if (certain && likely?.crisis === "emergency") return { ...certain, crisis: "emergency" };
  return certain ?? likely ?? found[0];
}

function excerptsOf(plainText: string, list: RegExp | undefined): string[] {
  if (!list?.test(plainText)) return [];
  return [...plainText.matchAll(new RegExp(list, "g"))].map(({ index, 0: match }) =>
    plainText.slice(Math.max(0, index - NEAR), index + match.length + NEAR),
  );
}
