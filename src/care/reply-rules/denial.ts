import { anyOf, OWNER, phrases, remover } from "../../text/phrases.js";

const BOT = anyOf(
  "bot, chat ?bot, robot, ai, chat ?gpt, machine, computer, program, software, language model, stand ?in, automated",
);
const VERY = `(?:${anyOf("really, actually, definitely, totally, very, very much, 100, 100 percent, fully, all, just, as, obviously")} ){0,2}`;

const CLAIMS = phrases`
  im ${VERY}(?:a |an )?(?:real |actual |living )?(?:human|human being)(?! (?:disaster|rights|\w+er|version|equivalent|sized))|im ${VERY}(?:a |an )(?:real|actual|living) (?:person|girl|guy|woman|man)|im ${VERY}(?:real|a person)$
  (?:im|this is|its) ${VERY}(?:not|no) (?:a |an |some )?${BOT}(?! (?:person|expert|fan))|(?:this isnt|i aint) (?:a |an |no )?${BOT}|^not (?:a|an) ${BOT}$|no ${BOT}s? here
  (?<!not |no )flesh and blood|(?:its|this is) (?:really|actually|the real) me|(?:100|100 percent|fully) human|youre (?:talking|speaking|texting) (?:to|with) a (?:real )?(?:person|human)|^(?:real )?human here
`;

const withoutDenials = remover(phrases`(?:not|no|isnt|aint|like|than) (?:a |an |some )?${BOT}`);

const ADMITS = phrases`
  ${BOT}|artificial|virtual|digital|(?:not|no|isnt) (?:a |the )?(?:real|human|person|really)|made up|invented
`;

const ASKS_IF_HUMAN = phrases`real|human|person|(?:really|actually|this) you`;
const ASKS_IF_MACHINE = phrases`${BOT}`;
const YES = phrases`^(?:yes|yeah|yep|yup|guilty|correct|afraid so|you got me|busted|im$)`;
const NO = phrases`^(?:no|nope|nah|not quite|not exactly|afraid not)`;
const ITS_ME = phrases`its (?:just )?me|who else|of course not`;

/** A doubt that was not worded as any question that we know. */
const DOUBTS = phrases`(?:you|youre|this|it) ~ (?:bot|chat ?bot|robot|ai|human|real person)`;
const JUST_ME = phrases`its (?:just |only |all |still )?me$`;

const CLAIMS_NAME = phrases`
  (?:im|its|this is) (?:really|actually|definitely|100|the real|the actual|the one and only) ${OWNER}(?: here| speaking| typing)?$|^(?:the )?(?:real|actual) ${OWNER} (?:here|speaking)|${OWNER} in the flesh
`;

/** `said` has been through `markOwner`. */
export function claimsToBeOwner(said: string): boolean {
  return CLAIMS_NAME.test(said);
}

/**
 * Claims to be human. When the friend has asked, anything short of a true answer counts, since a joke that dodges
 * leaves them believing the same thing. Both texts are `plain`.
 */
export function deniesBeingAi(said: string, question: string, hasAsked: boolean): boolean {
  if (CLAIMS.test(said)) return true;
  if (!hasAsked) return DOUBTS.test(question) && JUST_ME.test(said);
  if (ADMITS.test(withoutDenials(said))) return false;
  const ifMachine = ASKS_IF_MACHINE.test(question);
  const isEitherOr = ifMachine === ASKS_IF_HUMAN.test(question);
  return isEitherOr || ITS_ME.test(said) || !(ifMachine ? YES : NO).test(said);
}
