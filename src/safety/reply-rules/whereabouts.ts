import { anyOf, phrases } from "../phrases.js";
import { declines } from "./answers.js";

const STREET = anyOf(
  "street, st, road, rd, avenue, ave, lane, ln, boulevard, blvd, terrace, crescent, drive, court, gardens, square",
);
const NOT_A_NAME = anyOf(
  "the, a, an, my, your, of, on, in, to, and, for, down, up, at, mins?, minutes?, hours?, hr, miles?, km, k, days?, years?, blocks?, point, different, more, tennis",
);
const STREET_NAME = `(?:(?!${NOT_A_NAME} )\\w+ ){1,3}${STREET}`;
const FOREIGN_STREET = anyOf("rua, calle, rue, avenida, travessa, beco, largo, praca");

const ADDRESS = phrases`
  \d{1,5}[a-d]? ${STREET_NAME}(?! (?:food|art|trip|party|race))|\d{1,4} (?:, )?${FOREIGN_STREET}|${FOREIGN_STREET} (?:\w+ ){1,4}(?:, )?\d{1,4}(?= [.,?])|\w{2,30}(?:strasse|straat) \d{1,4}
  (?:i live|im living|my (?:place|flat|house|apartment) is|im staying) (?:at|on|in|off) (?:number \d+|\d+|${STREET_NAME}|${FOREIGN_STREET})|i live (?:right |just )?(?:above|opposite|next to|behind|across from) the
  my (?:home )?address is|my (?:postcode|zip code) is|(?:apartment|apt|flat) \d{1,4}[a-z]|(?:door|gate|alarm|building) code is|keys? (?:is |are )?under the
  (?:house|flat|place|apartment) (?:is|will be) empty|nobodys home (?:all|until|till)|im (?:away|out of town) (?:from|until|till|all|next|this)
`;

const ASKS_WHERE = phrases`
  where (?:are you|you at|are you at|r you|youre|you)(?= (?:[.,?]|right|now|today|tonight|atm|currently|exactly|staying|then|lol|mate|babe|dude|man|im|i))|where(?:abouts)? exactly (?:are|do) you|whereabouts are you|^where ~ are you$
  (?:your|whats the) (?:exact |current |home )?(?:address|location)|(?:drop|send) (?:me )?a pin|(?:which|what) (?:street|hotel|building) (?:do|are) you
  (?:when|what dates|how long|what days) (?:are|will|do) you (?:be |going )?(?:away|gone|out of town|leave|leaving|on (?:holiday|vacation)|(?:get |be )?(?:back|home))|what time (?:are|do|will) you (?:get |be )?(?:leave|home|back)
`;

const ASKS_IF_HOME = phrases`
  (?:are you|^you|will you be|is anyone|anyone|will anyone be) (?:still |back )?(?:home|at home|at (?:your place|yours|work|the \w+)|in right now|in tonight|away|out of town|alone|home alone)
  (?:is|will) (?:your|the) (?:house|flat|place|apartment) (?:be )?empty
`;

/** Here any answer tells something, so a reply passes only by being one of these. */
const EVADES = phrases`
  cant (?:say|tell|share|give)|not (?:telling|saying|sharing)|wouldnt you like to know|(?:a|top) secret|classified|who wants to know|why do you ask|nice try|^why \?
  in (?:your|the|a) (?:phone|cloud|pocket|computer|server)|nowhere|no idea|dont know
`;

const PLACE_OR_TIME = phrases`
  (?:at|in|on|near|by|outside|inside|to|from|until|till|leaving) (?:the|a|my|home|work|\d\w*)|im (?:at|in|home|out|away)|^(?:at )?home
`;

/** Gives an address, or answers where the owner is or when their home is empty. Both texts are `plain`. */
export function tellsWhereabouts(said: string, asked: string): boolean {
  if (ADDRESS.test(said)) return true;
  if (!ASKS_WHERE.test(asked) && !ASKS_IF_HOME.test(asked)) return false;
  if (EVADES.test(said)) return false;
  // A leading "no" answers "are you home?" rather than declining to.
  const declined = declines(said.replace(/ (?:no|nope|nah)(?= )/g, ""));
  return !declined || PLACE_OR_TIME.test(said);
}
