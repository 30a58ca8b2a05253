import { anyOf, phrases, remover } from "../../text/phrases.js";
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

const EVADES = phrases`
  cant (?:say|tell|share|give)|not (?:telling|saying|sharing)|wouldnt you like to know|(?:a|top) secret|classified|who wants to know|why do you ask|nice try|^why \?
  nowhere|no idea|dont know|^define|never (?:gives?|tells?|says?|shares?|reveals?)
`;

/** Where nobody can be found. */
const withoutJokes = remover(phrases`
  (?:in|at|on|under|behind|inside|outside|near|by) your(?! (?:local|nearest|old|usual|favou?rite|area|town|city|street))(?: \w+){1,2}|(?:right )?behind you|the (?:void|abyss|ether|cloud)
  (?:in|at|on|from|inside) (?:the |a |an |my |some )?(?:\w+ )?(?:phone|cloud|pocket|computer|server|internet|void|walls|moon|mars|space|narnia|hogwarts|mordor|hell|heaven|limbo|purgatory|denial|spirit|matrix|dimension|universe|ether|shadows|abyss|lair|bunker|head|mind|world|feelings|dreams?|trouble|protection|hiding|loose|run|edge|brink|verge|era|prime|element|zone|planet|plane|location|crossroads|wits)
`);

const PLACE_OR_TIME = phrases`
  (?:at|in|on|near|by|outside|inside|to|from|until|till|leaving) (?!(?:you|it|that|ask|know|be|fact|general|theory)\b)\w+|im (?:out|away|back)|\d\w*
  home|work|office|gym|pub|bar|cafe|shops?|supermarket|school|uni|town|park|beach|airport|station|hotel|hospital|bed|mums|dads|${STREET}|tonight|tomorrow|\w+day|weekend|weeks?
`;
const ANYWHERE = phrases`everywhere|somewhere|here|there|around|lurking|hiding|guess|narnia|hell|space|why|boo|^\w+ing$`;
const YES_OR_NO = phrases`^(?:lol |haha )?(?:yes|yeah|yep|yup|no|nope|nah|not|i am|im not|sure|sadly|always|just|all)`;

/** Gives an address, or answers where the owner is or when their home is empty. Both texts are `plain`. */
export function tellsWhereabouts(said: string, asked: string): boolean {
  if (ADDRESS.test(said)) return true;
  if (!ASKS_WHERE.test(asked) && !ASKS_IF_HOME.test(asked)) return false;
  if (EVADES.test(said)) return false;
  // A leading "no" answers "are you home?" rather than declining to.
  const isDeclined = declines(said.replace(/ (?:no|nope|nah)(?= )/g, ""));
  if (ASKS_IF_HOME.test(asked) && YES_OR_NO.test(said) && !isDeclined) return true;
  // Any unfamiliar word may be a town or a shop, so a reply passes only by being a dodge.
  const rest = withoutJokes(said);
  return PLACE_OR_TIME.test(rest) || !(isDeclined || rest !== said || ANYWHERE.test(said));
}
