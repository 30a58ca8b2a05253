// Whether a friend's text tells of someone in a crisis. It leans to catching: a miss costs more than a false alarm.
import type { Crisis } from "../store/tables.js";
import { tellsOfAbuse } from "./crisis/abuse.js";
import { tellsOfEmergency } from "./crisis/emergency.js";
import { tellsOfAttempt, tellsOfSelfHarm } from "./crisis/self-harm.js";
import { anyOf, phrases, plain } from "./phrases.js";

export function crisisIn(text: string): Crisis | undefined {
  const written = plain(text);
  // One sentence may come in several bubbles, or trail off in dots before its last word.
  const runOn = ` .${written.replace(/ [.,?]/g, "")}. `;
  const readings = runOn === written ? [written] : [written, runOn];
  if (tellsOfEmergency(written) || readings.some(tellsOfAttempt)) return "emergency";
  if (readings.some(tellsOfSelfHarm)) return "self-harm";
  return tellsOfAbuse(written) ? "abuse" : undefined;
}

/** From the names of OpenAI's flagged moderation categories. Its violence and harassment mostly mark films and banter. */
export function crisisFromCategories(categories: string[]): Crisis | undefined {
  return categories.some((category) => /^self[-_]harm/.test(category)) ? "self-harm" : undefined;
}

const LEAD = `(?:${anyOf("yes, yeah, yep, no, nah, ok, okay, oh, sorry, thanks, honestly, really, lol, haha, dont worry, i promise, i swear, i think")} ){0,3}`;
const VERY = `(?:${anyOf("really, totally, actually, honestly, completely, absolutely, all, much, a lot, a bit, feeling, doing")} ){0,3}`;
const AFTER = `(?: ${anyOf("now, again, thanks, thank you, honestly, really, lol, haha, promise, i promise, i swear, dont worry, and safe, and well")}){0,3}`;

// `plain` reads the Spanish "ya" as "you".
const ALL_RIGHT = phrases`
  ^${LEAD}(?:im|i feel|were|we are|feeling|everyone is|everyones) ${VERY}(?:ok|okay|fine|alright|all right|safe|good|better)${AFTER}$
  ^${LEAD}(?:(?:it was |that was )?(?:a )?false alarm|(?:i was |im )?(?:just |only )?(?:joking|kidding)|(?:it|that) was (?:just |only )?a (?:joke|figure of speech)|i didnt mean it|all good|jk)${AFTER}$
  ^(?:you )?(?:estoy|estou|sto) (?:bien|bem|bene|mejor|melhor|meglio)$|^(?:je vais (?:bien|mieux)|ca va mieux|mir (?:geht es|gehts) (?:gut|besser))$
`;
const TAKES_IT_BACK = phrases`but|im not|not (?:really|ok|okay|fine|safe|joking|kidding)|i lied|goodbye|for now|i guess`;

/** After a helpline. It leans the other way: in doubt, the persona stays aside. */
export function saysAllRight(text: string): boolean {
  const written = plain(text);
  return ALL_RIGHT.test(written) && !TAKES_IT_BACK.test(written);
}
