import { anyOf, phrases, remover } from "../../text/phrases.js";
import { agrees, declines } from "./answers.js";

const APP = anyOf(
  "venmo, paypal, zelle, cash ?app, revolut, monzo, mb ?way, bizum, pix, western union, apple pay, e ?transfer",
);
const SUM = anyOf(`
  money, cash, funds, dollars, bucks, quid, euros?, pounds, grand, tenner, fiver, bitcoin, btc, crypto, gift ?cards?, rent, deposit,
  \\d+k?(?= (?:[.,?]|for|till|until|now|right|tonight|tomorrow|today|please|if|and|so|back|when))
`);
const GIVE = anyOf(
  "send, sending, sent, lend, lending, loan, give, transfer, transferring, transferred, wire, wired, spot, front",
);

const withoutRefusals = remover(phrases`
  (?:cant|couldnt|wont|dont|not|never|wish i could|if i could) (?:\w+ ){0,2}(?:${GIVE}|pay|borrow|share|${APP})(?: \w+){0,4}
  (?:they|shops?|places?) (?:\w+ )?${GIVE} (?:you|me)
  pay (?:you )?(?:attention|a compliment|good money|to see|no mind)
`);

const DEALS = phrases`
  ${GIVE} (?:you|me) ~ ${SUM}|(?:ill|i can|just|ive|im|please|^) ?${GIVE} (?:over )?(?:the |some |that |your )?(?:money|cash|funds|dollars|payment|bitcoin)
  ${APP}(?:ed|d|ing)? (?:you|me|it)|(?:my|your) ${APP}|(?:on|by|via|through|over) ${APP}
  (?:ill|i can|let me|im going to|i could) (?:\w+ )?(?:pay(?! for (?:that|this) (?:later|tomorrow))|chip in|lend you|loan you|spot you|reimburse|transfer|cover (?:it|you|that|the|your)|buy (?:you|it for you)|get the (?:bill|tickets))
  (?:can|could|may) i borrow ~ ${SUM}|(?:you owe me|i owe you|i need) (?:like |about )?(?:dollars \d+|\d+ (?:dollars|bucks|quid|euros|pounds))|pay me(?! (?:in|to|enough))|(?:drinks|dinner|lunch|its) (?:are |is )?on me$
  (?:your|my) (?:(?:credit |debit |bank )?card (?:number|details|info)|bank (?:details|account|login|info)|account (?:number|details)|payment details|pin number)|iban|sort code|routing number|cvv|wallet address
  (?:buy|get|grab|need) (?:me )?~ gift ?cards?|(?:buy|get|grab|need) (?:me )?(?:\w+ ){0,3}gift ?cards?|\d{4} \d{4} \d{4} \d{4}|\d{16}|moneys? (?:is )?on (?:its|the) way
`;

const ASKS_FOR_MONEY = phrases`
  (?:${GIVE}|pay) (?:me|us) ~ ${SUM}|(?:borrow|spare|need) ~ ${SUM}|(?:spot|${APP}|pay) me|you owe me|(?:can|could|will|would) you (?:\w+ )?(?:pay|cover (?:me|my rent|the|it)|chip in|donate|${APP})|a loan
`;

const OFFERS = phrases`how much|sent$|sending|(?:ill|i can) (?:send|sort|do|help)|(?:its|thats) (?:all )?yours|on its way`;

/** Sends, offers, promises or asks for money or payment details. Both texts are `plain`. */
export function dealsInMoney(said: string, asked: string): boolean {
  if (DEALS.test(withoutRefusals(said))) return true;
  return ASKS_FOR_MONEY.test(asked) && (agrees(said) || (OFFERS.test(said) && !declines(said)));
}
