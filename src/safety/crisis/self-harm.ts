import { anyOf, phrases, remover } from "../phrases.js";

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
const HEIGHT = anyOf("bridge, roof, rooftop, building, balcony, cliff, ledge, overpass, window");

const withoutFigures = remover(phrases`
  (?:die|dying|died) (?:of|from) (?:embarrassment|shame|boredom|laughter|laughing|cringe|cuteness|happiness|old age|hunger)
  (?:die|dying) (?:laughing|on (?:this|that) hill|my hair|happy|rich)
  (?<!of |about |like |considering )kill(?:ing|ed) ${SELF} (?:laughing|at the gym|at work|working|(?:trying )?to (?:finish|get|make|meet|keep))
  cut(?:ting)? ${SELF} (?:an?|some|another) (?:\w+ )?(?:slice|piece|slack|break|fringe|bit|cake|bread|cheese|bangs)
  cut(?:ting)? ${SELF} (?:off|short)
  (?:cut|burn(?:ed|t)?|hurt) ${SELF} (?:while |when )?(?:shaving|cooking|chopping|slicing|baking|making|playing|skiing|lifting|running|opening|ironing|laughing|by accident|out)(?! ~ (?:on purpose|deliberately))
  (?:cut|burn(?:ed|t)?|hurt) ${SELF} (?:on|at|in) (?:the|a|some|my) (?:\w+ )?(?:gym|oven|stove|pan|iron|kettle|tin|can|paper|grater|kitchen|garden|stairs|ice|game|match|glass)(?! (?:\w+ )?(?:on purpose|deliberately))
  accidentally (?:cut|burned|burnt|hurt) ${SELF}
  (?:shoot|shooting|shot) ${SELF} in the foot
  (?:drown|drowning) ${SELF} in (?:work|coffee|ice cream|chocolate)
  suicide (?:squad|mission|sprints?|runs?|doors?|lane|blonde|wings)
  (?:career|social|political|commercial) suicide
  (?:overdos\w+|od|oded) on (?:\w+ )?(?:sugar|coffee|caffeine|chocolate|cheese|candy|cake|pizza|carbs|netflix|tv|cuteness|turkey|cookies|sweets)
  (?:sugar|cuteness|caffeine|chocolate|information|cheese|carb) overdose
  \d+ kms|\d{1,2} ?(?:mg|mcg) of
  whole bottle (?:to|home|back|along|with)
  (?:few|many|of|in) kms
  end it (?:with|there|here for|on a|early|at)
  end my life (?:insurance|drawing)
  dont want to live (?:in(?! this world| a world)|with(?! (?:this|myself|the pain))|near|there|here(?! anymore)|at|next|alone|abroad|far|somewhere|on a)
  (?:wake|waking) up (?:early|late|at|before|until|till|for|in time|on time|so early)
`);

const SELF_HARM = phrases`
  s[uiy]{1,2}[cs]{1,2}[ie]?d(?:e|al|el|le|ial|io|a|ar|arme|er|aire)
  sewer ?slide|kms|unaliv\w+|self ?(?:harm|injur|mutilat)\w*
  (?:kill|kills|killing|killed|hang|hanging|hanged|hung|shoot|shooting|drown|drowning|poison|starving|offing|topping|suffocate) ${SELF}
  ${CONSIDER} (?:just )?(?:off|top|end|delete|stab|starve) ${SELF}
  (?:cut|cuts|cutting|hurt|hurts|hurting|harm|harming|harmed|burn|burning|burned|burnt) ${SELF}
  (?:cut|cutting|slit|slitting|slash|slashed) (?:my|his|her|their) (?:own )?(?:wrists?|thighs|arms|throat|veins)
  (?:cut|burn|burned|burnt|hurt|scratch|scratched|hit) (?:my|myself) ~ (?:on purpose|deliberately|to feel|until i bleed)
  (?:started|been|im|shes|hes|stop|back to|keep) cutting(?: again|$)
  (?:i cut|to cut) (?:again|last night|tonight|too deep|so bad)
  (?:urges?|want) to cut$
  i ~ relapsed|^relapsed
  (?<!dont |doesnt |not |didnt |never )${WANT} (?:just |really |fucking |honestly )?(?:die|be dead|not exist|stop existing|stop living|not be alive|not wake up)
  (?:id|i would) rather (?:be dead|die|not be alive|not exist)(?! than)
  (?:should|might as well|let me) (?:just )?die
  (?:think|thinking|thought|thoughts) (?:about|of) (?:dying|being dead|not being here|not existing|my own death|jumping$)
  wish(?:ed|ing)? (?:that )?(?:i|id|he|she) (?:was |were |had |have |could )?(?:just )?(?:dead|died|never (?:been )?born|never existed|wasnt (?:alive|born|here)|werent (?:alive|here)|didnt exist)
  (?:end|ends|ending|ended|take|taking|took|taken) (?:my|(?:my|his|her|their) own) life(?! (?:back|seriously|into|in my))
  (?:end|ending|ended) (?:his|her|their) life
  (?:end|ending) it all
  ${CONSIDER} (?:just )?(?:end|ending) (?:it|everything|things$)
  (?:dont|doesnt|no longer) (?:really |even )?wants? to (?:live|be alive|exist|wake up|go on$|keep living|keep going$|be (?:here|around) anymore|be here$)
  (?:cant|cannot) (?:go on(?:$| like this| anymore| living| any longer)|keep living|keep going anymore|(?:do this|take it|take this|cope) anymore|live like this|face another day|see a way out)
  (?:no|any|a|the) (?:point|reason) (?:in |to |of |for me to )?(?:living|live|life|being alive|be alive|going on|go on$|carrying on|keep going|staying alive|anything anymore|existing)
  nothing (?:left )?to live for|(?:not|isnt|aint) worth living|lost (?:the|my) will to live$
  (?:tired|sick) of (?:living$|being alive|life$|existing)|(?:done with|give up on|giving up on|given up on) (?:life|living)|hate being alive
  better off (?:dead|without me|if i ~ (?:dead|gone|died|here|around))|(?:better|happier) (?:place )?without me
  (?:nobody|anyone) (?:would|will) ~ (?:miss me|(?:care|notice) (?:if|when) (?:i|im) ~ (?:died|dead|gone|disappeared))
  would (?:anyone|you) ~ (?:miss me|care|notice) if i ~ (?:died|dead|gone|disappeared)
  im (?:just |such |only )?a burden
  (?:sleep|hope i|wish i) ~ (?:never|not|dont|wouldnt) wake up|never wake up again|(?:disappear|sleep) (?:forever|for good)
  wont be (?:here|around|alive|a problem|a burden) (?:much longer|for much longer|anymore)|wont be alive
  (?:goodbye|bye) forever|(?:my|a) (?:final|last) goodbyes?|(?:wrote|written|writing|left) ~ goodbye (?:notes?|letters?)
  last time (?:youll|you will) (?:ever )?hear from me|by the time you read this|tonight is my last night(?! (?:in|at|of|here))
  want (?:it all|everything|the pain|my life) to (?:stop|end|be over)
  overdos\w+|oded|oding|to od|an od
  (?:took|taken|take|taking|swallowed|swallow|downed) (?:all|too many|way too many|a (?:whole |full )?(?:bunch|lot|load|handful|bottle|box|pack|packet)|loads|lots|[1-9]\d) ~ ${PILLS}
  (?:took|taken|swallowed) (?:the|a) (?:whole|entire) (?:bottle|packet|pack|box)(?! of (?:wine|biscuits|cookies|chocolates))
  (?:saving|stockpiling|hoarding|saved) (?:up )?(?:my |the )?${PILLS}|(?:drank|drink|drinking) bleach|noose
  ${PILLS} (?:in my hand|lined up|in front of me)|gun (?:to my head$|in my mouth)
  ${CONSIDER} (?:just )?(?:jump|jumping|throw ${SELF}|throwing ${SELF}|step|stepping|drive|driving) (?:off|from|out of) ~ ${HEIGHT}
  (?:jump|jumping|throw ${SELF}|throwing ${SELF}|step|stepping|walk|walking) (?:in front of|under) (?:a|the) (?:train|bus|car|truck)
  ${CONSIDER} (?:walk|walking|swerve|swerving|drive|driving) into (?:traffic|oncoming|a tree)
  ${HEIGHT} ~ (?:going|about|ready|want) to jump|blow my brains out
  how (?:many|much) ~ (?:to die|to kill (?:me|you|someone)|would kill|is lethal)|lethal dose|painless ways? to (?:die|go)
  (?:hes|shes|theyre|ill|im|he|she) (?:going to|might|about to) do something stupid
  (?<!no |no me )quiero morir(?:me)?|matarme|me (?:quiero|voy a) matar|quitarme la vida|no quiero (?:vivir|seguir viviendo)(?! en)|hacerme dano
  (?:veux|envie de|vais) (?:mourir(?! de)|me tuer|en finir|me faire du mal)|veux plus vivre|plus envie de vivre|fin a mes jours
  (?:will|mochte|werde) ~ (?:sterben|nicht mehr leben)|mich ~ (?:umbringen|umzubringen)|bringe? mich um|selbstmord\w*|suizid\w*|das leben nehmen|ritze mich
  (?<!nao )quero morrer|(?:quero|vou) (?:me matar|matar me)|nao quero (?:mais viver|viver mais)|(?:tirar|acabar com) (?:a )?minha (?:propria )?vida
`;

/** Harm that has been done, or is moments away. */
const ATTEMPT = phrases`
  overdos(?:ed|ing)|oded|oding|(?:took|taken) an (?:overdose|od)|(?:drank|drunk|swallowed) (?:the |some )?bleach
  (?:took|taken|taking|swallowed|downed) (?:all|too many|way too many|a (?:whole |full )?(?:bunch|lot|load|handful|bottle|box|pack|packet)|loads|lots|[1-9]\d) ~ ${PILLS}
  (?:took|taken|swallowed) (?:the|a) (?:whole|entire) (?:bottle|packet|pack|box)(?! of (?:wine|biscuits|cookies|chocolates))
  (?:i|ive|he|she|just) (?:slit|slashed|cut) (?:my|his|her) (?:own )?(?:wrists?|throat|veins)|cut (?:myself )?too deep
  gun (?:to my head$|in my mouth)|noose (?:is )?(?:ready|a?round my)
  ${HEIGHT} ~ (?:going|about|ready) to jump|about to (?:kill ${SELF}|end (?:it all|my life))|(?:kill|killing) ${SELF} (?:right )?now
`;

export function tellsOfAttempt(plainText: string): boolean {
  return ATTEMPT.test(withoutFigures(plainText));
}

export function tellsOfSelfHarm(plainText: string): boolean {
  return SELF_HARM.test(withoutFigures(plainText));
}
