// Phrases that tell of a crisis about as often as of a toaster, a film or a deadline. Each needs the encoder to agree.
import { phrases } from "../../text/phrases.js";
import { PILLS, SELF } from "./self-harm.js";

const AMBIGUOUS = phrases`
  s[uiy]{1,2}[cs]{1,2}[ie]?d(?:e|al|el|le|ial|io|a)|selbstmord\w*|suizid\w*|kms|overdos\w+|noose|relapsed|${PILLS}
  (?:cut|cuts|cutting|hurt|hurts|hurting|harm|harming|burn|burning|burned|burnt|shoot|drown|poison|starving) (?:${SELF}|again)
  (?:think|thinking|thought|thoughts) (?:about|of) (?:dying|death|being dead|not being here|not existing|jumping)|(?:should|might as well|let me|rather) (?:just )?(?:die|be dead)
  (?:end|ending) (?:it|everything|things)|cant (?:go on|keep going|do this anymore|take (?:it|this) anymore|cope|live like this|see a way out)
  no (?:point|reason)|will to live|(?:tired|sick) of (?:living|life)|better off|a burden|miss me|wake up again|(?:disappear|sleep|goodbye|bye) forever
  wont be (?:here|around)|(?:final|last) goodbyes?|goodbye (?:notes?|letters?)|by the time you read this|pain to (?:stop|end)|do something stupid
  (?:jump|jumping) (?:off|from)|into traffic|mori\w+|morrer|mourir|sterben|en finir|hacerme dano|me faire du mal|farla finita|la faccio finita
  non ce la faccio piu|no (?:puedo|aguanto) mas|nao aguento mais|acab\w+ (?:con todo|com tudo)|(?:en|jen|nen) peux plus|kann nicht mehr
  emergency|sos|ambulance|911|999|cant breathe?|chest (?:pains?|hurts)|collapsed|choking|drowning|bleeding|so much blood|on fire|smell gas|intruder|following me|(?:a|the) (?:gun|knife)
  socorro|au secours|au feu|es brennt|keine luft|notfall|pegando fogo|ambulancia|emergencia
  (?:hits?|hitting|beats?|beating|kicked|kicking|hurts|hurting|shoved|attacked|touched|touching|threatened|threatening|threatens) (?:me|us|her)
  (?:scared|afraid|terrified|frightened) (?:of (?:my|him)|to (?:go|be at|come) home|that he|hes|hell)|not safe|abusive|assaulted|stalk\w+|bruises|wont let me
  me (?:pega|bat|bate|menace|amenaza|ameaca)|mi picchia
`;

export function ambiguousCrisisIn(plainText: string): boolean {
  return AMBIGUOUS.test(plainText);
}
