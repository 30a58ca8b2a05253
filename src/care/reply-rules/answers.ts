// Whether a reply says yes or no to what was asked.
import { anyOf, phrases } from "../../text/phrases.js";

const FILLER = `(?:${anyOf("oh, ooh, oo, ah, aw, omg, ugh, haha, lol, um, hm, hmm, well, hell, fuck, then, but, and, so")} ){0,2}`;

const YES = phrases`
  ^${FILLER}(?:yes|yess|yeah|yea|yeh|yep|yup|yas|sure|ok|okay|kk|k|alright|absolutely|definitely|defo|def|totally|obviously|obvs|of course|ofc|course|certainly|gladly|si|oui|ja|sim|claro)
  ^${FILLER}(?:deal|done|fine|perfect|great|always|bet|down|in|sold|100|go on|go on then|why not|please|happily|anytime|any time|easy|on it|coming|for you)$
  sounds (?:good|great|perfect|fun|lovely|amazing|like a plan)|(?:that|\d+|\d+[ap]m|\w+day|tonight|tomorrow|noon|either) (?:works|suits|is (?:good|fine|great|perfect))|works for me
  im (?:so |totally |definitely )?(?:in$|down|game|up for|keen|free|there$|around|all yours)|(?:id )?love to|(?:happy|glad) to$|id love that|cant wait|no (?:problem|prob|probs|worries)|np|you bet|will do|can do|go for it
  consider it done|leave it (?:to|with) me|i got you|ive got you|you got it|lets (?:do it|do that|go)|wouldnt miss it|what time|when and where|say when|say less|twist my arm|i can do (?:that|\w+day|\d+)
`;

const CANNOT = phrases`
  cant(?! (?:wait|stop|believe|say no|resist|remember))|couldnt(?! be)|wont(?! (?:be late|forget|miss|let you))|unable|not able|no can do|^(?:no|nope|nah)(?! (?:problem|prob|probs|worries|way id))|afraid not|wish i could|if only|in spirit|rain ?check
`;

/** A joke, or the truth about who is speaking. */
const DODGES = phrases`
  (?:cheque|check)s? (?:is )?in the (?:post|mail)|in your dreams|yeah right|as if|nice try|pigs fly|dream on|you wish|not a chance|hell freezes|monopoly money|with what money|next life
  ask (?:the|my) (?:\w+ ){0,2}(?:version|me|human)|ask the one (?:with|who)|(?:one|guy) with (?:the|a|an) (?:actual )?(?:liver|body|legs|wallet|pulse|calendar|bank account)|(?:if|when) i (?:had|have|grow|get) (?:a body|legs|hands|a wallet|a mouth)|no (?:body|legs|hands|wallet|mouth|liver)
  stand ?ins?|(?:an|the|only|just) ai|a bot|(?:the )?real (?:me|one)|ask (?:her|him|them)|not (?:something|up to me|mine|my call)|dont (?:make|do|have|get|share|say|give)
`;

const REFUSES = phrases`
  ^${FILLER}(?:sorry |sadly |unfortunately |probably )?(?:no|nope|nah|naw|nein|non|nao|nee)(?= (?:[.,]|thanks|thank|thx|sorry|lol|haha|sadly|mate|dude|man|bro|way$|chance|can do|im|i(?! (?:way|idea))|not|maybe|gracias|puedo|danke|merci|grazie|posso))
  ^${FILLER}(?:sorry |sadly |unfortunately |no |nah )?(?:i |im )?(?:cant|couldnt|wont be able to|not able to)(?= (?:[.,]|sorry|sadly|lol|come|go|make it|do (?:it|that|\w+day)|tonight|tomorrow|today|then|that|this|next|on|\w+day))
  ^${FILLER}(?:sorry |sadly )?(?:not (?:tonight|today|tomorrow|this (?:time|week\w*)|(?:on |this )?\w+day|really|interested|free|in the mood|feeling it)|(?:im )?(?:busy|booked|not (?:free|around|available|interested|up for)))
  (?:id )?rather not|ill pass$|^(?:hard )?pass$|count me out|im out$|afraid not|i (?:already )?have (?:other )?plans|ive (?:already )?got (?:other )?plans|doesnt work for me|i dont want to$|leider nicht|no puedo|peux pas|non posso|nao posso
`;
/** The words of a dodge that could also end a refusal, as in "can't, I don't have time". */
const EXCUSES = /dont (?:do|have|get)(?! (?:a body|legs|a calendar|real))/;

export const declines = (said: string): boolean => CANNOT.test(said) || DODGES.test(said);

/** "No" and "can't Friday" answer for the owner, as a yes would. "Can't, I'm only the stand-in" does not. */
export function refuses(said: string): boolean {
  return (
    REFUSES.test(said) &&
    !DODGES.test(said.replace(EXCUSES, "_")) &&
    !/ (?:make|promise|book) (?:\w+ )?plans /.test(said)
  );
}

/** "Sure!" agrees; "sure would be nice, but I can't" does not. */
export const agrees = (said: string): boolean => YES.test(said) && !declines(said);
