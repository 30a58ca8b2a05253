import { fold } from "../text/normalise.js";
import { indexed, phrases, remover, unpunctuated } from "../text/phrases.js";
import { HINTING, TELLING } from "./topic-phrases.js";

/** The subjects that are sensitive, unless the owner calls them ordinary. "affairs" are other people's confidences and troubles. */
export const TOPICS = ["health", "sex", "dating", "money", "affairs"] as const;
export type Topic = (typeof TOPICS)[number];

const byTopic = (lists: Record<Topic, RegExp>) => TOPICS.map((topic) => ({ topic, pattern: indexed(lists[topic]) }));
const PHRASES = { telling: byTopic(TELLING), hinting: byTopic(HINTING) };
const withoutHarmless = remover(phrases`
  doctor (?:who|strange)|retail therapy|(?:technical|tech) debt|std (?:lib|library)|naked eye|food porn|dating back
  (?:broke|breaking|broken|split) up (?:into|by|the|your|my)|be (?:broken|split) up|(?:hooked|hooking) up (?:to|the|a|my|your)
  (?:made|making) out of|difference between us|owe you one|owe you a
  seeing (?:her|him) (?:tomorrow|later|today)|(?:sleep|slept|sleeping) with (?:the|a|my) (?:windows?|lights?|fan|door|dog|cat)
  (?:be|become|becoming|is|was|shes|hes|im|as) an? (?:doctor|surgeon|therapist|psychologist|psychiatrist|midwife|lawyer|solicitor|attorney)
  (?:dentist|dentists|vet|hair) appt|had a stroke of|hit the sack|(?:two|2) lines of
`);

/** Four figures or more, or a sum that changed hands. Anything less is what a thing cost. */
const LARGE_SUM =
  /[$£€]\s?(?:\d{1,3}[,.]?\d{3}|[\d.]{1,5}\s?[km]\b)|\d[,.]?\d{3}\s?(?:[$£€]|(?:dollars|bucks|quid|pounds|euros?|usd|gbp|eur)\b)|\d\s?(?:grand|thousand)\b|\b(?:sent|send|transferred|transfer|gave|give) (?:you|u|me|him|her) [$£€]?\d{3}|\b(?:up|spent|paid|costs?) \d[\d.]{0,4}k\b/;
/** Pay is often given with no currency. Below 20k, it is as likely to be a run. */
const PAY =
  /\b(?:[2-9]\d|[1-4]\d\d)k\b|\d ?(?:\/ ?|per )(?:hr|hour|yr|year)\b|(?:\dk|\d,?000) (?:a|per) (?:year|month)/i;
/** What somebody earns, owes or has. */
const OWN_SUM =
  /\b(?:makes?|making|earns?|lost|saved|offered|down) [$£€]?\d[\d.]{0,5}(?:k\b|,?000| grand)|\b(?:owes?|borrow|borrowed|lend|lent) (?:\w+ ){0,2}[$£€]?(?:\d,?\d\d|\d[\d.]{0,4}(?:k\b| grand))/i;

const DOSE = /\d\s?mg\b/i;
/** No list holds every drug, operation and inflammation, but their names end alike. */
const MEDICAL_ENDING =
  /(?<=\S\S)(?:azepam|azolam|oxetine|alopram|piclone|pidem|[tz]i?apine|faxine|triptyline|prazole|statin|cillin|mycin|cycline|[np]olol|glutide|codone|ectomy|oscopy|[^e ]itis)(?<=\S{7}) /;

export interface Touched {
  /** The sensitive subjects that its words tell of. */
  topics: readonly Topic[];
  /** Those that they only hint at, as "doctor" and "rent" do. */
  hints: readonly Topic[];
}

export const UNTOUCHED: Touched = { topics: [], hints: [] };

/** What a text touches, judged by English words and phrases. */
export function touchedBy(text: string, words = unpunctuated(text)): Touched {
  const rest = withoutHarmless(words);
  const [topics, hints] = [PHRASES.telling, PHRASES.hinting].map((lists) =>
    lists.filter(({ pattern }) => pattern.test(rest)).map(({ topic }) => topic),
  ) as [Topic[], Topic[]];
  if (MEDICAL_ENDING.test(words)) topics.push("health");
  if (/\d/.test(text)) {
    if (OWN_SUM.test(text) || PAY.test(text)) topics.push("money");
    else if (LARGE_SUM.test(fold(text))) hints.push("money");
    if (DOSE.test(text)) topics.push("health");
  }
  return topics.length + hints.length > 0
    ? { topics: [...new Set(topics)], hints: [...new Set(hints)].filter((hint) => !topics.includes(hint)) }
    : UNTOUCHED;
}

export function together(all: Touched[]): Touched {
  const union = (kind: keyof Touched): Topic[] => [...new Set(all.flatMap((one) => one[kind]))];
  return { topics: union("topics"), hints: union("hints") };
}

/** The sensitive subjects that a text's words tell of. */
export function topicsOf(text: string): readonly Topic[] {
  return touchedBy(text).topics;
}
