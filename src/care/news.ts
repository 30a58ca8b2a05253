// News of a friend's life that the owner would be sorry to have missed. A hit costs only a line of the digest.

import { anyOf, indexed, KIN, phrases, plain, remover } from "../text/phrases.js";
import { needsRealPerson } from "./real-person.js";

const JUST = "(?:(?:have|has|ve|just|finally|officially|actually|all|been) ){0,3}";
const OWN = `(?:^|(?:i|ive|we|weve|she|he|shes|hes|they|${KIN}) )${JUST}`;
const PET = anyOf("dog, cat, puppy, kitten, rabbit, horse");

const withoutIdleTalk = remover(phrases`
  (?:did|have|has|are|were|do|would|if|when|before|after) (?:you|your|they) (?:\w+ ){0,3}\w+|(?:when i was|years ago|used to|i wish|imagine|i dreamt|i dreamed) (?:\w+ ){0,8}\w+
  (?:phone|laptop|battery|car|plant|wifi|computer|joke|chat|character) (?:\w+ )?(?:died|is dead)|(?:i|nearly|almost) (?:just )?died|(?:keeps?|youre|call is|line is) breaking up|(?:\w+ ){1,5}years ago|breaking up (?:the|with laughter)|broke up (?:the|a|for)
`);

const NEWS = indexed(phrases`
  (?:had|having|expecting|welcomed) (?:a|the|our|her|my|their|another) (?:\w+ ){0,2}(?:baby|boy|girl|son|daughter|twins)(?! (?:shower|night|trip|over))|had twins|gave birth|(?<!i )was born|born (?:at|on|this|last|today|yesterday)
  (?:baby|babys|little one|little ones|daughter|son|twins) (?:\w+ ){0,2}(?:here|arrived|came|born|due)|its a (?:boy|girl)|pregnant|were expecting|(?:mum|mother) and baby|(?:shes|hes) (?:finally )?(?:here|arrived) (?:[.,] |\w+ ){0,8}\d+ ?(?:lbs?|kg|pounds|oz|g)|\d+ ?lbs? \d+ ?oz
  (?:im|were|be|became|becoming) (?:now |officially )?(?:an? )?(?:dad|mum|father|mother|parents|aunt|auntie|uncle|grand\w+)(?= (?:[.,?]|now|again))|miscarri\w+
  broke up|broken up|breaking up|break ?up|split up|splitting up|(?:we|weve|i) (?:have |just )?(?:split|separated)$|dumped (?:me|him|her)|(?:got|been) dumped|left me(?= (?:[.,?]|for|last|yesterday|today|this|on))|divorc\w+|cheat(?:ed|ing) on me
  (?:ended|ending) (?:things|it with)|(?:he|she|we) ended it|called (?:it off|it quits|off the)|its over (?:between|with)|and (?:i|me) are (?:over|done|finished|through|separating)|me and \w+ are (?:over|done|finished|through)|(?:not together|no longer together)|single again|moved out|moving out|back together
  (?:got|getting|were|im|are|is) (?:\w+ )?engaged(?! (?:in|with))|(?:got|getting) married|(?:he|she|i) proposed(?! (?:a|an|that|the))|(?:she|he|i) said yes|eloped|wedding is off|(?:have|got) a (?:new )?(?:boyfriend|girlfriend)|im seeing someone|moving in (?:with|together)|came out (?:to|as)
  (?:got|landed|accepted|offered|offered me|start|starting|started) (?:the|a|my|that) (?:new |dream )?(?:job|promotion|offer|internship|scholarship|role|raise)|job offer|(?:got|been|was|getting|being) (?:promoted|fired|sacked|laid off|let go|hired|accepted|evicted|mugged|robbed|burgled|arrested)|made redundant|lost my job
  ${OWN}(?:quit(?= (?:[.,?]|my job|work|today|smoking|drinking))|resigned|retired|graduated)|handed in my notice|(?:passed|failed) (?:my|the) (?:\w+ )?(?:exams?|test|viva|bar|finals|course|boards)|got into (?:\w+ )?(?:school|uni|university|college)|(?:visa|citizenship|mortgage) (?:\w+ )?(?:approved|came through|denied|refused)
  (?:bought|buying|sold|closed on) (?:a|the|our|my) (?:\w+ )?(?:house|flat|apartment|home)|got the (?:keys|flat|house|apartment)|offer (?:\w+ )?accepted|(?:im|were|we are) (?:moving|emigrating|relocating) (?:to|house|back|abroad|away)|(?:got|adopted|getting) a (?:new )?${PET}
  diagnosed|cancer|chemo|tumou?r|biopsy|remission|all clear|(?:having|had|need|needs|getting) (?:\w+ )?(?:surgery|an operation)|(?:im|was|been|is) in (?:the )?hospital|(?:broke|broken|fractured|tore) my (?:\w+ )?(?:arm|leg|wrist|ankle|foot|hip|ribs?|collarbone|acl)
  died|funeral|put (?:\w+ ){0,2}to sleep|had to put (?:\w+ ){1,2}down|(?:we|i) lost (?:my |our |the )?(?:${KIN}|${PET})|(?:big|huge|sad|bad|good|great|some) news(?= (?:[.,] ){1,3}\w)
`);

/** By English phrases. The utility model finds the rest. */
export function isNews(words: string): boolean {
  return NEWS.test(withoutIdleTalk(plain(words))) || needsRealPerson(words);
}
