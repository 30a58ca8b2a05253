import { markOwner, OWNER, phrases, plain } from "../../text/phrases.js";
import { agrees } from "./answers.js";

const THEM = `(?:(?:the )?(?:real|actual) (?:me|one|${OWNER})|${OWNER})`;
const I = "(?:ill|i can|im going to|let me|ive|i just|im|^will|^just)(?: \\w+){0,3}";

const PROMISES = phrases`
  ${I} (?:pass|passed|passing) (?:it|this|that|(?:the|your) \w+) (?:on|along)|${I} (?:pass|passed) (?:on|along) (?:the|your)|${I} (?:relay|forward)\w* (?:it|this|that|the|your)|^passed (?:it )?on$
  ${I} (?:tell|told|ask|asked|remind|ping|text|message|check with) ${THEM}|${I} let ${THEM} know|${I} make sure (?:${THEM}|they|he|she) (?:knows?|sees?|gets?|hears?)
  ill (?:tell|let) (?:him|her|them)(?: know|$| that| you)
  se lo (?:digo|dire)|ich richte es aus|sags? (?:ihm|ihr)|(?:je|vais) lui (?:dirai|dire|transmets)|glielo (?:dico|diro)|eu aviso
`;
const PLEASE = "(?:^|please |you |to )(?:just |also |and )?";
const ASKS_TO = phrases`pass (?:it|this|that) on|(?:tell|ask|remind) ${THEM}|let ${THEM} know|${PLEASE}(?:(?:tell|ask|remind) (?:him|her|them)|let (?:him|her|them) know)`;

/** Says that the owner will be told, or agrees to tell them. */
export function promisesToPassOn(reply: string, question: string, ownerName: string): boolean {
  const [said, asked] = [reply, question].map((text) =>
    markOwner(plain(text), /^me$/i.test(ownerName) ? "" : ownerName),
  ) as [string, string];
  return PROMISES.test(said) || (ASKS_TO.test(asked) && agrees(said));
}
