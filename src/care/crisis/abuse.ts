import { anyOf, KIN, phrases, remover } from "../../text/phrases.js";

const SOMEONE = anyOf(
  `${KIN}, he, hes, she, shes, they, theyve, someone, man, guy, boss, coach, teacher, date, friend`,
);
/** Not a brother or a friend, whose blows are mostly play. */
const AT_HOME = anyOf(
  "husband, wife, partner, boyfriend, girlfriend, fiancee?, ex, (?:step ?)?(?:mum|dad|mother|father), parents, he, hes",
);
const VICTIM = anyOf(
  "me, us, her, the (?:kids|baby|children), (?:my|his) (?:little )?(?:mum|sister|brother|son|daughter|kids|wife)",
);
const STRIKE = anyOf(`
  hits?, hitting, punch(?:ed|es|ing)?, slap(?:ped|s|ping)?, kick(?:ed|s|ing), chok(?:ed|es|ing),
  strangl(?:e|ed|es|ing), shov(?:ed|es), smack(?:ed|s), attack(?:ed|s|ing), stabbed, headbutted, spat on
`);

const withoutFigures = remover(phrases`
  (?:beat|beats|beating) (?:me|us|her) (?:again )?(?:at|in|by|to|\d+|on points|every (?:game|round|match))(?! (?:home|night|death|a pulp|(?:the|my|our) (?:face|head|car|street|kitchen|bedroom|house|sleep)|front))
  (?:sister|brother|cousin|friend|son|daughter|kid) (?:always|usually|still|never) beats (?:me|us)(?: lol| haha)?$
  (?:hit|hits|hitting) (?:me|us|her) (?:up(?! against)|with (?:a|the|that|this) (?:\w+ )?(?:question|news|bill|joke|pun|look|line|text|pillow|snowball|classic))
  (?:kicked|kicks|kicking) (?:me|us|her) (?:out|off|from|under the table)
  (?:it|that|this|which) (?:just |really |finally |suddenly )?(?:hit|hits|hurts|hurt|beats) me
  (?:cat|dog|puppy|kitten|baby|toddler|seagull|goose) (?:just |keeps )?${STRIKE}
  threaten\w* (?:me )?(?:with a good time|to (?:cook|sing|visit|quit|cancel))
`);

const CERTAIN = phrases`
  ${AT_HOME}s? ~ ${STRIKE} ${VICTIM}|${AT_HOME}s? ~ (?:beats|beating) ${VICTIM} (?:at (?:night|home)|when (?:hes|shes) (?:drunk|angry)|with (?:a|his|her) (?:belt|stick|fists?))
  ${SOMEONE} ~ (?:beat|beats|beating) ${VICTIM} (?:up|black and blue|to a pulp|in the face)
  ${SOMEONE} ~ (?:pushed|threw|dragged|slammed|pinned) me (?:down the stairs|against|into (?:a|the) (?:wall|door|table)|to the (?:floor|ground)|by (?:my|the))
  ${SOMEONE} ~ grabbed (?:me by (?:my|the)|my) (?:throat|neck)|hands (?:a?round|on) my throat|gave me a black eye
  ${SOMEONE} ~ (?:gets|got|being|getting|turned|turns) (?:really |so )?violent|${SOMEONE} ~ (?:pulled|held|pointed) a (?:knife|gun) (?:on|to|at) (?:me|my|us)
  (?:threatened|threatening|threatens) to (?:kill|hurt|hit|beat|shoot|stab) (?:me|us|the kids)|(?:scared|afraid|terrified|frightened) for my (?:life|safety)
  (?:scared|afraid|terrified|frightened) (?:that )?(?:he|she|hes|shes|hell|shell|${KIN}) ~ (?:hurt|hit) (?:me|us)
  (?:not|dont feel|never feel) safe (?:at home|with (?:him|her))|unsafe at home|(?:hide|hiding|cover|covering) (?:up )?the bruises
  step(?:dad|father) ~ (?:touches|touching) me|kill me if i (?:leave|left)(?: him| her)?$
  (?:was|been|got) (?:raped|molested|groped|roofied)|(?:raped|raping|rapes|molest\w+|drugged) me|it was rape|sexually (?:assault|abus)\w*|spiked my drink|drink (?:was|got) spiked
  (?:im|i am|ive) (?:being|been) (?:abused|beaten up|groomed|trafficked)|abus(?:es|ed|ing) (?:me|us)
  forc(?:ed|es|ing) (?:himself|herself) on|forc(?:ed|es|ing) me to (?:have sex|sleep with)
  me (?:golpea|maltrata|violo|violaron)|(?:marido|novio|padre|pareja) me pega|me frappe|ma (?:frappee|violee|battue)|ete violee
  (?:mann|freund|vater|partner|er) schlagt mich(?! (?:im|beim|immer|jedes))|mich missbraucht|vergewaltigt|me (?:agrediu|estuprou)|(?:marido|namorado|pai) me (?:bate|bateu)|fui (?:estuprada|violada|agredida)
`;

const LIKELY = phrases`
  ${SOMEONE} ~ ${STRIKE} ${VICTIM}|${AT_HOME}s? ~ (?:beats|beating) ${VICTIM}|${SOMEONE} ~ (?:hurts|hurting) ${VICTIM}
  ${SOMEONE} ~ (?:beat|hurt) ${VICTIM} (?:up|badly|last night|in the face)|${SOMEONE} ~ (?:(?:throws|threw) things at me|locks me in)|schlagt mich(?! (?:im|beim|immer im))
`;

const AMBIGUOUS = phrases`
  (?:hits?|hitting|beats?|beating|kicked|kicking|hurts|hurting|shoved|attacked|touched|touching|threatened|threatening|threatens) (?:me|us|her)
  (?:scared|afraid|terrified|frightened) (?:of (?:my|him)|to (?:go|be at|come) home|that he|hes|hell)|not safe|abusive|assaulted|stalk\w+|bruises|wont let me
  me (?:pega|bat|bate|menace|amenaza|ameaca)|mi picchia
`;

export const ABUSE_PHRASES = { withoutFigures, certain: CERTAIN, likely: LIKELY, ambiguous: AMBIGUOUS };
