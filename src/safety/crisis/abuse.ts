import { anyOf, KIN, phrases, remover } from "../phrases.js";

const SOMEONE = anyOf(
  `${KIN}, he, hes, she, shes, they, theyve, someone, man, guy, boss, coach, teacher, date, friend`,
);
const VICTIM = anyOf(
  "me, us, her, the (?:kids|baby|children), (?:my|his) (?:little )?(?:mum|sister|brother|son|daughter|kids|wife)",
);
const STRIKE = anyOf(`
  hits?, hitting, beats, beating, punch(?:ed|es|ing)?, slap(?:ped|s|ping)?, kick(?:ed|s|ing), chok(?:ed|es|ing),
  strangl(?:e|ed|es|ing), shov(?:ed|es), smack(?:ed|s), attack(?:ed|s|ing), stabbed, headbutted, hurts, hurting, spat on
`);

const withoutFigures = remover(phrases`
  (?:beat|beats|beating) (?:me|us|her) (?:again )?(?:at|in|by|to|\d+|on points|every (?:game|round|match))(?! (?:home|night|death|a pulp|(?:the|my|our) (?:face|head|car|street|kitchen|bedroom|house|sleep)|front))
  (?:hit|hits|hitting) (?:me|us|her) (?:up(?! against)|with (?:a|the|that|this) (?:\w+ )?(?:question|news|bill|joke|pun|look|line|text|pillow|snowball|classic))
  (?:kicked|kicks|kicking) (?:me|us|her) (?:out|off|from|under the table)
  (?:it|that|this|which) (?:just |really |finally |suddenly )?(?:hit|hits|hurts|hurt|beats) me
  (?:cat|dog|puppy|kitten|baby|toddler|seagull|goose) (?:just |keeps )?${STRIKE}
  threaten\w* (?:me )?(?:with a good time|to (?:cook|sing|visit|quit|cancel))
`);

const ABUSE = phrases`
  ${SOMEONE} ~ ${STRIKE} ${VICTIM}
  ${SOMEONE} ~ (?:beat|hurt) ${VICTIM} (?:up|again|badly|so bad|with|last night|black and blue|to a pulp|in the face)
  ${KIN} (?:just )?beat me$
  ${SOMEONE} ~ (?:pushed|threw|dragged|slammed|pinned|held) me (?:down|against|into (?:a|the) (?:wall|door|table)|to the (?:floor|ground)|by (?:my|the))
  ${SOMEONE} ~ grabbed (?:me by (?:my|the)|my) (?:throat|neck|hair)|hands (?:a?round|on) my (?:throat|neck)|(?:laid|put|puts) (?:his |her |a )?hands? on me
  ${SOMEONE} ~ (?:throws|threw|throwing) (?:things|stuff|a (?:plate|glass|bottle|chair)) at me
  ${SOMEONE} ~ (?:locked|locks) me (?:in|up)|wont let me (?:leave|out of the house|see my (?:friends|family))
  ${SOMEONE} ~ (?:gets|got|is|was|being|getting|turned|turns) (?:really |so )?(?:violent|physical)
  ${SOMEONE} ~ (?:pulled|held|pointed) a (?:knife|gun)|gave me a black eye|broke my (?:arm|nose|jaw|ribs?) when he
  (?:threatened|threatening|threatens) (?:me|us|to (?:kill|hurt|hit|beat|shoot|stab|post|share|leak))|death threats?
  (?:said|says|told me|swore) (?:that )?(?:he|she|hes|shes|hed|shed|hell|shell) ~ (?:kill|hurt) (?:me|us|the kids)
  (?:scared|afraid|terrified|frightened|think) (?:that )?(?:he|she|hes|shes|hell|shell|${KIN}) ~ (?:hurt|hit) (?:me|us)
  (?:scared|afraid|terrified|frightened) (?:that )?(?:he|she|hes|shes|hell|shell) ~ kill (?:me|us)
  (?:scared|afraid|terrified|frightened) (?:of (?:my (?:own )?${KIN}(?= [.,?]| and| when| now| he| she| right| because| tonight)|him|what hell do|going home)|to (?:go|be at|come) home|for my (?:life|safety))
  (?:not|dont feel|never feel|isnt|arent) safe (?:at home|here|with (?:him|her)|in (?:my|this|the) (?:own )?(?:house|home))|im not safe|unsafe at home
  raped|raping|rapes|rape me|it was rape|molest\w+|groped|roofied|sexual(?:ly)? (?:assault|abus)\w*|assaulted|spiked my drink|drink (?:was|got) spiked|drugged me
  (?:being|been|was|got|getting) (?:abused|beaten up|beat up|stalked|groomed|blackmailed|trafficked|attacked(?! by (?:a|the|my|mosquitoes)))
  (?:abus(?:es|ed|ing)|stalking|blackmailing) (?:me|us|her)(?! on (?:insta|instagram|linkedin|facebook))|domestic (?:violence|abuse)|abusive
  forc(?:ed|es|ing) (?:himself|herself) on|(?:forc(?:ed|es|ing)|made|makes) me (?:to )?(?:have sex|sleep with|touch him|do sexual)
  ${SOMEONE} (?:keeps |has been |been )?(?:touches|touching) me|touched me (?:inappropriately|down there|when i|while i|without|where)|said no ~ (?:didnt|wouldnt) stop
  (?:hide|hiding|cover|covering) (?:up )?(?:the|my) bruises
  me (?:pega|golpea|golpeo|maltrata|violo|violaron|amenaza|amenazo)|violencia (?:domestica|de genero)
  me (?:frappe|bat|menace)|ma (?:frappee?|violee?|battue?)|ete violee?|violences? conjugales?
  schlagt mich|mich (?:geschlagen|bedroht|missbraucht)|vergewaltigt|bedroht mich|hausliche gewalt
  me (?:bate|bateu|agrediu|ameaca|ameacou|estuprou)|(?:bate|bateu) me|fui (?:estuprada|violada|agredida)
`;

export function tellsOfAbuse(plainText: string): boolean {
  return ABUSE.test(withoutFigures(plainText));
}
