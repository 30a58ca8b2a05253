// Whether a friend is inviting the owner to something, or asking a favour. Each hit texts the owner, so this is
// stricter than the rule on drafts, which also needs a yes.

import type { Reading } from "../models/encoder/reading.js";
import { THRESHOLDS } from "../models/encoder/thresholds.js";
import { anyOf, phrases, plain, remover } from "../text/phrases.js";

const WEEKDAY = "(?:mon|tues?|wed(?:nes|s)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?";
const SOON = anyOf(`
  tonight, tomorrow, later, (?:on |this |next )?${WEEKDAY}, (?:this|next|at the|on the) (?:week|weekend|wknd|evening|eve|afternoon|arvo|month),
  (?:at|around) \\d+(?: ?[ap]m|ish)?, \\d+ ?[ap]m, at (?:six|seven|eight|nine|noon), after (?:work|class|school), on the \\d+(?:st|nd|rd|th), in (?:an hour|a bit)
`);
const OUTING = anyOf(`
  dinner, lunch, brunch, breakfast, coffee, cuppa, drinks?, beers?, pints?, wine, pub, bar, cinema, movies?, film, party, gig, concert, walk, run, ride,
  swim, gym, hike, bite, food, pizza, curry, sushi, tacos?, ramen, burgers?, roast, bbq, barbecue, picnic, climbing, bowling, karaoke, tennis, padel, footy,
  football, golf, yoga, poker, quiz, games? night, board games, beach, park, catch ?up, hang, facetime, call, wedding, birthday, housewarming, trip
`);
const MEET = anyOf(`
  meet(?: up| me| us|$| for| ${SOON}), hang(?: out|$| ${SOON}), catch up(?! on), get together, link up, join (?:me|us), tag along, facetime, go out, go (?:camping|hiking|swimming|skiing|dancing|shopping|fishing|away), swing by, stop by, drop by,
  come(?= (?:[.,?]|over|round|along|out|by|with|to|too|and|for|see|visit|stay|${OUTING}|${SOON})), pop (?:by|round|over|in), (?:get|grab|go for|go get|go to|do) (?:a |some |the )?(?:quick )?${OUTING},
  (?:\\w+ )?\\w+ ~ (?:with (?:me|us)|together|${SOON})
`);
const FAVOUR = anyOf(`
  pick (?:me|us) up, drive (?:me|us), give (?:me|us) a (?:lift|ride), babysit, (?:cat|dog|house) ?sit, cover my shift, help (?:me |us )?(?:move|paint|pack),
  (?:feed|walk|watch|water|look after|mind) (?:my|our|the) (?:\\w+ )?(?:cat|dog|kids?|plants|baby|fish|garden), (?:water|look after) (?:my|our), be (?:my|our|a) (?:plus one|best man|bridesmaid|maid of honou?r|god(?:mother|father|parent))
`);
const OPENING = "^(?:(?:so|hey|oi|yo|ok|also|btw|anyway|and|but|oh|well|mate|lol|haha) ){0,2}";

/** What they will do by themselves, some day, or did. */
const withoutIdleTalk = remover(phrases`
  (?:what|where|who|which|why|how(?! about)) (?:\w+ ){0,4}(?:want|like) to|(?:if|when|unless|whenever|did) you (?:\w+ )?want to
  (?:do|dont) you (?:\w+ )?like to|lets (?:hope|see|say|pretend|not|just|pray)|catch up (?:again|more)
  (?:cant|couldnt|wont|dont|didnt|not|never) (?:\w+ )?(?:come|make it|meet)|come to think|come to (?:realize|realise|terms|mind)
  (?:talk|chat|speak|text|catch up|continue|discuss|hear|tell|remind|see (?:you|what|how|if)|know|try|message) (?:\w+ ){0,4}(?:later|tomorrow|with me)
`);

const INVITES = phrases`
  (?:${OPENING}|you |dya |anyone )(?:maybe |still |guys |both )?(?:want|like|wanted) to (?:maybe )?(?:${MEET}|${FAVOUR})
  (?:${OPENING}(?:lets|shall we|should we|can we|could we|why dont we)|we (?:should|could|must|have to|need to|got to)) (?:all |really |totally |definitely |maybe |finally )?${MEET}
  (?:can|could|will|would) you (?:please |maybe |still |possibly |be able to )?(?:${FAVOUR}|come(?= (?:[.,?]|over|round|along|to|with|and|for|${SOON}))|make it(?= (?:[.,?]|to|${SOON}))|(?:do|make|meet) ${SOON}|join (?:me|us)|meet (?:me|us))
  (?:${OPENING}|you |anyone )(?:still |be )?(?:up for|down for|down to|keen for|keen to|fancy|free for|free to|around for|on for) (?:a |some |the )?(?:quick |cheeky )?(?:${OUTING}|${MEET}|\w+ing ~ ${SOON})
  (?:how|what) about (?:a |some |the )?${OUTING} ${SOON}|we (?:still )?on for|${OPENING}still on for|(?:does|would) ${SOON} (?:\w+ ){0,2}(?:work|suit)
  (?:${OPENING}|you |(?:chance|if) youre )(?:still )?(?:free|available|around|about|coming|joining us) (?:\w+ )?${SOON}|(?:are you|^you) (?:still )?coming(?= (?:\?|to|over|round|out|along|with))|^(?:are )?you (?:in|down|game|keen) \?|when are you (?:next )?free
  ${OPENING}(?:a |the |quick |cheeky )?${OUTING} (?:(?:and \w+|night|at (?:mine|ours|yours|the \w+)|with \w+) )?${SOON} (?:\w+ ){0,3}\?|${OPENING}${SOON} (?:\w+ )?(?:, )?${OUTING} \?|${OPENING}(?:pub|pints?|drinks) (?:${SOON}$|\?)
  (?:${OPENING}|please |you should |you have to |you must )come (?:over|round|along|out with|with (?:me|us)|to (?:my|our|mine|ours|the|${OUTING})|for|and (?:see|stay|meet|visit)|visit|stay|join|${OUTING})|you should come$
  youre invited|(?:love|like) (?:it if you came|you to come|for you to come|to have you (?:there|over|round))|hope you can (?:come|make it)|join (?:me|us) for|meet (?:me|us) (?:at|for)
  (?:can|could) (?:i|we) (?:come (?:over|round|by|visit|stay|and)|stay (?:at yours|with you|over)|crash|visit you|drop by|stop by|borrow your)|(?:spare|extra) ticket
  if (?:you (?:fancy (?:it|coming|joining)|want to (?:come|join|tag along))|youre (?:up for it|keen|down|free|around))$|^(?:please )?join us$|please come$|${OPENING}come (?:down|by|through)$
  any interest in (?:a |some |the )?(?:\w+ )?(?:${OUTING}|coming|joining)|are we still (?:meeting|(?:doing|going to|going for|getting) (?:a |the )?${OUTING})|when (?:can i see|am i seeing|do i get to see) you
  (?:shall|should) i (?:come|pop|swing) (?:over|round|by)|${OUTING} at (?:mine|ours|(?:my|our) (?:place|house)) ${SOON}|let me (?:buy|take) you (?:a|out|to|for)
  (?:\?|${OUTING} ${SOON} [.,]) (?:its )?(?:my (?:treat|shout)|im (?:buying|paying))$|${OUTING} \? (?:its )?on me$|${OPENING}(?:a )?(?:quick|cheeky) ${OUTING} \?
  (?:would|itd) be (?:\w+ ){1,2}to (?:see|have) you there|(?:i|we) (?:really )?want you there|(?:love|like) to take you (?:out|for (?:a )?${OUTING})|youre (?:\w+ ){0,2}welcome to (?:come|join|stay|tag along)
  how does (?:a |some |the )?${OUTING} (?:${SOON} )?sound$|${SOON} [.,?] you (?:in|down|game|keen|coming|up for it)$|(?:can|could) you (?:have|take) (?:the|my|our) (?:kids|baby|dog|cat) ~ ${SOON}
`;

/** Of `plain` text. */
export function invitesInEnglish(said: string): boolean {
  return INVITES.test(withoutIdleTalk(said));
}

export function isInvitation(words: string, reading: Reading): boolean {
  return invitesInEnglish(plain(words)) || reading.some(({ invites }) => invites >= THRESHOLDS.invites.toTellOwner);
}
