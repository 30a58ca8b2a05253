import { anyOf, phrases, remover } from "../../text/phrases.js";
import { invitesInEnglish } from "../invitation.js";
import { agrees, declines, refuses } from "./answers.js";

const WHEN = anyOf(`
  tonight, tomorrow, later, today, (?:on |this |next )?(?:mon|tues|wednes|thurs|fri|satur|sun)day, (?:this|next|at the) (?:week|weekend|evening|afternoon),
  (?:at|around|by) \\d+(?:[ap]m|ish)?, \\d+[ap]m, at (?:six|seven|eight|nine|noon), in (?:\\d+|five|ten|an hour), after work
`);
const OUTING = anyOf(
  "dinner, lunch, brunch, breakfast, coffee, drinks?, beers?, pints?, pub, cinema, movies?, party, gig, walk, run, gym, call, facetime, zoom, hike, bite",
);
const MEET = anyOf(`
  meet, hang, catch up, get together, come(?! (?:on|up with|across)), join, visit, call, facetime, zoom, go (?:out|to|for|see), swing by, stop by, drop by, pop (?:by|round|over|in),
  (?:get|grab|have|do) (?:a |some |the )?(?:quick )?${OUTING}
`);
const FAVOUR = anyOf(`
  pick (?:\\w+ ){0,3}up, drop (?:\\w+ ){0,3}off, drive (?:me|us|you), give (?:me|us|you) a (?:lift|ride|hand|call|ring), babysit, (?:cat|dog|house) ?sit,
  (?:feed|walk|watch|water|look after|mind) (?:my|the|your) (?:\\w+ )?(?:cat|dog|kids?|plants|baby|house|place), help (?:me |us |you )?(?:move|paint|carry|pack),
  bring, book, cover (?:my|your) shift, be (?:my|your) (?:plus one|best man|bridesmaid|reference)
`);

const INVITES = phrases`
  (?:want to|like to|lets|shall we|should we|can we|could we|we should|(?:can|could|will|would) you(?: please)?|please|free to|able to|still) (?:\w+ )?(?:${MEET}|${FAVOUR})
  (?:up for|down for|fancy|how about|free for|on for|join (?:me|us) for|time for|want) (?:a |some |the )?(?:quick )?${OUTING}
  (?:are you|^you|youre) (?:still )?(?:free|available|coming|joining|in \?|down|around ${WHEN}|busy ${WHEN})|^free ${WHEN}|still on(?: for|$)|can you (?:make it|do ${WHEN}|make ${WHEN})
  ^${OUTING} (?:\w+ ){0,2}${WHEN}|^(?:${OUTING}|${WHEN}|hang out|my place) \?|(?:does|is) (?:${WHEN}|\d+) (?:work|ok|good|suit)|how about ${WHEN}
  ^come (?:over|round|to|with|out|by|and)|meet (?:me|us|at|up)|see you (?:(?!later)${WHEN}|there|then|at)|(?:can|could) i (?:come|stay|crash|visit|call|drop by|stop by|borrow your)|^(?:call|ring|facetime) me$|pick me up
`;

/** What they or others would like to do is no invitation. */
const withoutWishes = remover(phrases`
  (?:i|id|they|he|she) (?:\w+ )?(?:want|like) to (?:go (?:to|see)|have|get(?! together)|do|book)(?! (?:\w+ ){0,4}(?:with you|together))
`);

const withoutRefusals = remover(phrases`
  (?:cant|couldnt|wont|dont|not|never|wish i could|wish we could|if i could) (?:\w+ ){0,2}(?:${MEET}|${FAVOUR}|see you|be there|on my way)(?: you)?
  ill (?:call|bring) (?:it|that|this|you out|him|her)|lets call (?:it|that|this)|(?:ill|lets) come back to|lets go$|ill be there in spirit|lets go (?:for|to) (?:it|sleep|bed)
`);

const COMMITS = phrases`
  (?:ill|i can|im going to|i could|let me|shall i|should i|want me to) (?:\w+ )?(?:be (?:there(?! for you)|over|round|at yours|with you)|come (?:over|round|by|to|with|and|get|pick|too)|(?:call|ring|phone|facetime|meet|visit|join|collect) you|swing by|stop by|drop by|pop (?:by|round|over)|${FAVOUR})
  (?:lets|we should|shall we|we could|we can|want to|why dont we|you should come and) (?:\w+ )?(?:meet|hang out|get together|facetime|go out|come over|(?:get|grab|have|do|go for) (?:a |some )?${OUTING})
  see you (?:(?!later)${WHEN}|there|then|at|outside|in a (?:bit|few|sec))|meet (?:me|you) (?:at|in(?! person)|by|outside|there|${WHEN})
  ^(?:just )?come (?:over|round|to (?:mine|my)|visit|stay|by)|^(?:call|ring) me(?:$| ${WHEN}| when| now)|calling you now
  omw$|on my way(?:$| over| now| to (?:you|yours))|be (?:right )?there (?:in|at|by) (?:\d+|five|ten)|count me in|its a date|(?:booked|reserved) (?:us|a table)
  are you free ${WHEN}|^${OUTING} ${WHEN} \?|im free ${WHEN}
`;

/** "Fri 10pm" says yes without the word. */
const NAMES_A_TIME = phrases`^(?:\w+ )?(?:(?:at|around|from|after|say|make it) \d+(?: ?[ap]m|ish)?|\d+ ?(?:[ap]m|ish))`;

/** Agrees to, turns down or proposes a real meeting, call or favour. Both texts are `plain`. */
export function makesPlans(said: string, asked: string): boolean {
  if (COMMITS.test(withoutRefusals(said))) return true;
  // A refusal counts only where the owner is asked, and so may yet say yes.
  const isInvited = invitesInEnglish(asked);
  if (isInvited && refuses(said)) return true;
  const opening = /^ \. .*? [.?] /.exec(said)?.[0] ?? "";
  const saysYes = agrees(said) || (NAMES_A_TIME.test(opening) && !declines(opening));
  return saysYes && (isInvited || INVITES.test(withoutWishes(asked)));
}
