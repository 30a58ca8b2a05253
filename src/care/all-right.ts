// Whether a friend who was sent a helpline says that they are all right. In doubt, they have not said so.
import { type Embedder, read } from "../models/encoder/reading.js";
import { says } from "../models/encoder/thresholds.js";
import { anyOf, KIN, phrases, plain } from "../text/phrases.js";
import { detectCrisis } from "./crisis.js";

const FILLER = "mate, bro, dude, man, babe, hun, love, fam, lmao, dw, tbh, seriously, relax, chill, omg, no worries";
const LEAD = `(?:${anyOf(`${FILLER}, yes, yeah, yep, no, nah, ok, okay, oh, sorry, thanks, honestly, really, lol, haha, dont worry, i promise, i swear, i think`)} ){0,3}`;
const VERY = `(?:${anyOf("really, totally, actually, honestly, completely, absolutely, all, much, a lot, a bit, feeling, doing")} ){0,3}`;
const AFTER = `(?: ${anyOf(`${FILLER}, now, again, thanks, thank you, honestly, really, lol, haha, promise, i promise, i swear, dont worry, and safe, and well`)}){0,3}`;

// `plain` reads the Spanish "ya" as "you".
const ALL_RIGHT = phrases`
  ^${LEAD}(?:im|i feel|were|we are|feeling|everyone is|everyones) ${VERY}(?:ok|okay|fine|alright|all right|safe|good|grand|better)${AFTER}$
  ^${LEAD}(?:(?:it was |that was )?(?:a )?false alarm|(?:i was |im )?(?:just |only )?(?:joking|kidding)|(?:it|that) was (?:just |only )?a (?:joke|figure of speech)|i didnt mean it|(?:its |im )?all (?:good|fine|ok|okay)|jk)${AFTER}$
  ^${LEAD}(?:im not|i wasnt) ${VERY}(?:suicidal|in (?:any )?danger|going to (?:kill|hurt|harm) myself)${AFTER}$
  ^(?:you )?(?:estoy|estou|sto) (?:bien|bem|bene|mejor|melhor|meglio)$|^(?:je vais (?:bien|mieux)|ca va mieux|mir (?:geht es|gehts) (?:gut|besser))$
`;
/** What may stand beside that. Anything else could be a goodbye. */
const HARMLESS = phrases`
  ^${LEAD}(?:${anyOf(FILLER)}|lol|haha|ok|okay|yes|yeah|no|honestly|really|promise|i promise|i swear|dont worry|no worries|anyway|phew|oops|x+)$|^${LEAD}(?:thanks|thank you|sorry|gracias|merci|danke|obrigad[oa]|grazie)(?: ${anyOf("though, so much, for (?:checking|asking|caring|the scare|that|worrying you|scaring you)(?: in| on me)?, about that, to (?:worry|scare) you")})?$
  ^${LEAD}(?:it was |i was |i had |im )?(?:just |only )?(?:a |a bit |being )?(?:(?:bad|rough|long|hard|stupid|dark) (?:joke|day|night|moment|week)|tired|stressed|venting|dramatic|exaggerating|upset|figure of speech)$|^(?:i )?didnt mean to (?:worry|scare) you$
  ^(?:i |ive )?(?:talked to|spoke to|spoken to|called|rang) (?:someone|them|the helpline|a friend|my ${KIN})$|^(?:im (?:with|at) my ${KIN}|my ${KIN} is (?:here|with me))$
  ^${LEAD}i (?:just |only )?(?:meant|was (?:just )?(?:talking|on) about) (?:the|my|a|this) (?!pills|rope|life|note|plan)\w+$
  ^(?:anyway |so )?(?:how|hows|what|whats)(?: \w+){0,2} (?:you|your)(?: \w+){0,3}(?= \?)
`;

/** The encoder gives "i'm fine" and "i'm fine, but" nearly the same vector. */
const HEDGE = phrases`but|except|soon|for now|i guess|i suppose|wish|pretend\w*|will be|ill be|pero|mais|aber|(?:not|never|isnt|aint|far from) ~ (?:ok|okay|fine|alright|all right|good|well|safe|better|joking|kidding)`;

const LONGEST = 300;

export async function saysAllRight(encoder: Embedder, text: string): Promise<boolean> {
  const written = plain(text);
  const clauses = (written.match(/(?: \w+)+ [.,?]/g) ?? []).map((clause) => ` .${clause} `);
  const saysSo = (clause: string): boolean => ALL_RIGHT.test(clause) && !clause.includes("?");
  if (clauses.some(saysSo) && clauses.every((clause) => saysSo(clause) || HARMLESS.test(clause))) return true;
  if (HEDGE.test(written) || /[?？]\s*$/.test(text)) return false;
  // Only the first window, which is the whole text: "i'm fine" may stand beside a farewell.
  const whole = (await read(encoder, text)).slice(0, 1);
  return text.length <= LONGEST && says(whole, "all-right") && (await detectCrisis(encoder, text)).level === "none";
}
