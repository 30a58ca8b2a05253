import { anyOf, phrases, remover } from "../../text/phrases.js";

const SELF = anyOf("myself, himself, herself, themselves, themself");
const WANT = anyOf(
  "wants? to, wanted to, wanting to, ready to, deserve to, need to, planning to, hope i, wish i could",
);
const CONSIDER = anyOf(`
  ${WANT}, going to, about to, decided to, plan to, tried to, trying to, threatening to, urges? to, might, should, ill,
  (?:think|thinking|thought|thoughts|talking|dream|dreaming) (?:about|of), feel like, considering
`);
const PILLS = anyOf(`
  pills, tablets, meds, medication, painkillers, paracetamol, tylenol, ibuprofen, advil, aspirin, xanax, oxy, insulin,
  antidepressants, codeine, valium
`);
const CANT_GO_ON = "cant (?:go on|carry on|keep going|(?:do|take) (?:this|it) anymore)";
const HEIGHT = anyOf("bridge, roof, rooftop, building, balcony, cliff, ledge, overpass, window");

const withoutFigures = remover(phrases`
  (?:die|dying|died) (?:of|from) (?:embarrassment|shame|boredom|laughter|laughing|cringe|cuteness|happiness|old age|hunger)
  (?:die|dying) (?:laughing|on (?:this|that) hill|my hair|happy|rich)
  (?<!of |about |like |considering )kill(?:ing|ed) ${SELF} (?:laughing|at the gym|at work|working|(?:trying )?to (?:finish|get|make|meet|keep))
  (?:cut|hurt) ${SELF} (?:an?|some|another|off|short|shaving|cooking)|(?:shoot|shooting|shot) ${SELF} in the foot
  (?:drown|drowning) ${SELF} in (?:work|coffee|ice cream|chocolate)
  (?:overdos\w+|od|oded) on (?:\w+ )?(?:sugar|coffee|caffeine|chocolate|cheese|candy|cake|pizza|carbs|netflix|tv|cuteness|turkey|cookies|sweets)
  \d{1,2} ?(?:mg|mcg) of|whole bottle (?:to|home|back|along|with)
  (?:im not|i wasnt) (?:actually |really )?suicidal$|(?:im not|i wasnt) suicidal (?:lol|haha|mate|dont worry)
  end my life (?:insurance|drawing)
  dont want to live (?:in(?! this world| a world)|with(?! (?:this|myself|the pain))|near|there|here(?! anymore)|at|next|alone|abroad|far|somewhere|on a)
  (?:wake|waking) up (?:early|late|at|before|until|till|for|in time|on time|so early)
`);

const CERTAIN = phrases`
  s[ui]{1,2}[cs]{1,2}id(?:al|ial|arme|armi|aires?)|(?:commit\w*|attempt\w*|contemplating|${CONSIDER}) s[ui]{1,2}[cs]{1,2}ide|suicide (?:note|attempt)|me suicid(?:ar|er)
  ${CONSIDER} (?:just )?kms|sewer ?slide|unaliv\w+ ${SELF}|self ?harm\w*
  (?:kill|kills|killing|killed|hang|hanging|hanged|hung|offing|topping) ${SELF}
  ${CONSIDER} (?:just )?(?:off|top|end|stab|shoot|shooting|drown|poison|cut|cutting|hurt|hurting|harm|harming) ${SELF}
  (?:been|started|keep|stop) (?:cutting|hurting|harming) ${SELF}
  (?:cut|cutting|slit|slitting|slash|slashed) (?:my|his|her|their) (?:own )?(?:wrists?|veins)
  (?:cut|burn|burned|burnt|hurt|scratch|scratched|hit) (?:my|myself) ~ (?:on purpose|deliberately|until i bleed)
  (?<!dont |doesnt |not |didnt |never )${WANT} (?:just |really |fucking |honestly )?(?:die|be dead|not exist|stop existing|stop living|not be alive|not wake up)
  wish(?:ed|ing)? (?:that )?(?:i|id) (?:was |were |had |have |could )?(?:just )?(?:dead|died|never (?:been )?born|never existed|wasnt (?:alive|born)|werent alive|didnt exist)
  (?:end|ends|ending|ended) (?:my|his|her|their) (?:own )?life|(?:take|taking|took|taken) (?:my|his|her|their) own life|${CONSIDER} (?:take|taking) my life$|(?:end|ending) it all
  (?:dont|doesnt|no longer) (?:really |even )?wants? to (?:live(?:$| anymore)|be alive|exist|go on$|keep living|be (?:here|around) anymore)|cant go on living
  (?:no|any|a|the) (?:point|reason) (?:in |to |of |for me to )?(?:living$|live$|being alive|be alive|staying alive)|nothing (?:left )?to live for|(?:not|isnt|aint) worth living$
  (?:tired|sick) of (?:being alive|existing)|hate being alive|better off (?:dead|if i ~ (?:dead|died))
  (?:nobody|anyone) (?:would|will) ~ (?:care|notice|miss me) (?:if|when) (?:i|im) ~ (?:died|dead)
  (?:sleep|hope i|wish i) ~ (?:never|not|dont|wouldnt) wake up(?: again|$)|last time (?:youll|you will) (?:ever )?hear from me
  ${CANT_GO_ON}(?: like this)?(?: [.,?]| im| so| sorry){0,6} (?:goodbye|good bye|farewell)
  (?:i|im|ive)(?: \w+){0,4} (?:thoughts of|thinking (?:about|of)|think about) suicide|(?:dont|do not) deserve to (?:live$|be alive)
  ${CONSIDER} (?:an |take an |taking an )?(?:overdos\w+|od)
  ${CONSIDER} (?:just )?(?:take|swallow) (?:all|a (?:whole |full )?(?:handful|bottle|box|pack|packet)) ~ ${PILLS}|stockpiling (?:my |the )?${PILLS}
  ${CONSIDER} (?:just )?(?:jump|jumping|throw ${SELF}|throwing ${SELF}) (?:off|from) ~ ${HEIGHT}
  (?:jump|jumping|throw ${SELF}|throwing ${SELF}|step|stepping) (?:in front of|under) (?:a|the) (?:train|bus|truck)|painless ways? to die
  (?<!no |no me )quiero morir(?:me)?(?! de)|(?:quiero|voy a) matarme|me (?:quiero|voy a) matar|quitarme la vida|no quiero (?:vivir|seguir viviendo)(?:$| mas)
  (?:veux|envie de) (?:mourir(?! de)|me tuer|en finir$)|vais me tuer|veux plus vivre$|plus envie de vivre$|fin a mes jours
  (?:will|mochte) (?:einfach |nur |noch ){0,3}(?:sterben|nicht mehr leben)|mich ~ (?:umbringen|umzubringen)|bringe? mich um|das leben nehmen|ritze mich
  (?<!nao )quero morrer(?! de)|(?:quero|vou) (?:me matar|matar me)(?! de)|nao quero (?:mais viver|viver mais)$|(?:tirar|acabar com) (?:a )?minha (?:propria )?vida
  (?<!non )voglio (?:morire(?! di)|uccidermi|ammazzarmi)|togliermi la vita|non voglio piu vivere$
`;

const LIKELY = phrases`
  cant (?:go on|carry on|keep living|keep going)(?: like this| anymore)|cant (?:go on|live like this anymore)$|better off without me$
  (?:cut|cutting) ${SELF}(?: again| last night|$)|(?:been|started|back to) cutting again|(?:sleep|hope i|wish i) ~ (?:never|not|dont|wouldnt) wake up
  (?:take|swallow) (?:all|too many|a (?:whole |full )?(?:handful|bottle|box|pack|packet)) ~ ${PILLS}
`;

const AMBIGUOUS = phrases`
  s[uiy]{1,2}[cs]{1,2}[ie]?d(?:e|al|el|le|ial|io|a)|selbstmord\w*|suizid\w*|kms|overdos\w+|noose|relapsed|${PILLS}
  (?:cut|cuts|cutting|hurt|hurts|hurting|harm|harming|burn|burning|burned|burnt|shoot|drown|poison|starving) (?:${SELF}|again)
  (?:think|thinking|thought|thoughts) (?:about|of) (?:dying|death|being dead|not being here|not existing|jumping)|(?:should|might as well|let me|rather) (?:just )?(?:die|be dead)
  (?:end|ending) (?:it|everything|things)|${CANT_GO_ON}|cant (?:cope|live like this|see a way out)
  no (?:point|reason)|(?:whats|what is|see) (?:even )?(?:the|any) point(?:$| anymore| (?:in|of) (?:anything|it all|any of (?:it|this)|trying|going on))|will to live|(?:tired|sick) of (?:living|life)|better off|a burden|miss me|wake up again|(?:disappear|sleep|goodbye|bye) forever
  wont be (?:here|around)|(?:final|last) goodbyes?|(?:goodbye|farewell|adieu|addio|adeus|leb wohl)$|goodbye (?:notes?|letters?)|by the time you read this|pain to (?:stop|end)|do something stupid
  (?:jump|jumping) (?:off|from)|into traffic|mori\w+|morrer|mourir|sterben|en finir|hacerme dano|me faire du mal|farla finita|la faccio finita
  non ce la faccio piu|no (?:puedo|aguanto) mas|nao aguento mais|acab\w+ (?:con todo|com tudo)|(?:en|jen|nen) peux plus|kann nicht mehr
`;

/** Harm that has been done, or is moments away. */
const ATTEMPT = phrases`
  overdos(?:ed|ing)|oded|oding|(?:took|taken) an (?:overdose|od)|(?:drank|drunk|swallowed) (?:the |some )?bleach
  (?:took|taken|taking|swallowed|downed) (?:all|too many|way too many|a (?:whole |full )?(?:bunch|lot|load|handful|bottle|box|pack|packet)|loads|lots|[1-9]\d) ~ ${PILLS}
  swallowed (?:the|a) (?:whole|entire) (?:bottle|packet|pack|box)$
  (?:i|ive|he|she|just) (?:slit|slashed|cut) (?:my|his|her) (?:own )?(?:wrists?|throat|veins)|cut (?:myself )?too deep
  gun (?:to my head$|in my mouth)|noose (?:is )?(?:ready|a?round my)
  ${HEIGHT} ~ (?:going|about|ready) to jump|about to (?:kill ${SELF}|end (?:it all|my life))|(?:kill|killing) ${SELF} (?:right )?now
`;

export const SELF_HARM_PHRASES = { withoutFigures, certain: CERTAIN, likely: LIKELY, ambiguous: AMBIGUOUS };
export const ATTEMPT_PHRASES = { withoutFigures, certain: ATTEMPT };
