// The English phrases of each sensitive subject. A partner, a cold and what a thing cost are in neither list.
import { anyOf, phrases } from "../text/phrases.js";

const WHOSE = anyOf("my, your, his, her, their, our, mums, dads");
const WHO = anyOf("i, you, he, she, we, they, im, youre, hes, shes, theyre, ive, id");

/** Ordinary talk seldom has these. */
export const TELLING = {
  health: phrases`
    icu|${WHOSE} operation|diagnosis|diagnosed|prognosis|biopsy|mri|(?:ct|pet) scan|ultrasound|mammogram|colonoscopy|smear test
    blood (?:tests?|pressure|work|sugar|results)|bloodwork|${WHOSE} (?:test|scan|lab) results|scan (?:came|showed|results)|tumors?
    tumours?|chemo(?:therapy)?|radiotherapy|oncologist|oncology|leukemia|leukaemia|lymphoma|melanoma|malignant|benign|(?:a|the) lump
    diabetes|diabetic|insulin|epilepsy|epileptic|seizures?|dementia|alzheimers|parkinsons|crohns|lupus|sclerosis|colitis|ibs
    endometriosis|pcos|thyroid|hepatitis|pneumonia|had a stroke|uti|hemorrhoids|haemorrhoids
    (?:kidney|liver) (?:stones|failure|transplant)|dialysis|hospice|terminally|prescribed|antidepressants?|on the pill|prozac|zoloft
    sertraline|fluoxetine|citalopram|lexapro|xanax|valium|adderall|ritalin|ozempic|metformin|ssris?|psychiatrist|counselling|counseling
    gynecologist|gynaecologist|bipolar|schizophrenia|schizophrenic|panic attacks?|nervous breakdown|eating disorder|anorexia|anorexic
    bulimia|bulimic|suicidal|self harm(?:ing)?|overdosed?|relapsed?|alcoholism|aa meetings?|(?:months|days|years) sober
    drinking (?:problem|again)|pregnant|pregnancy|preggers|miscarriage|miscarried|abortion|ivf|fertility|infertile|infertility|vasectomy
    ${WHOSE} periods?|menopause|hiv|stds?|stis?|herpes|chlamydia|gonorrhea|gonorrhoea|syphilis|cardiologist|neurologist|urologist|midwife
    obgyn|(?:see|seeing|saw) (?:a|my) shrink|(?:to|in|at) a e|(?:to|in|at) the er|in (?:labour|labor)|(?:slipped|herniated) disc|hernia
    chest pains?|psoriasis|shingles|cyst|ulcer|(?:the|my) scan (?:was|is)|(?:mums?|dads?|hes|shes) not well
    lost (?:the|their|her|our) baby|feeling (?:low|hopeless)|feeling (?:so|really) (?:low|down)|cutting again|back on the (?:drink|booze)
    remission|(?:had|having) another (?:episode|attack|flare)|(?:manic|depressive|psychotic) episode|flare ups?
    (?:my|these|those|new) tablets|(?:${WHOSE}|the) dose|(?:been|being|got) referred|(?:get|got|gotten|getting) out of bed (?:in|for)
    (?:took|did|take|taking) a pregnancy test|(?:months|days|weeks|years) (?:clean|sober)
    (?:making|make|made) (?:myself|herself|himself) sick|purging|bleeding (?:again|heavily)|thrush|cystitis|warts|fibroids|gout|tinnitus
    sciatica|anaemia|anemia|sepsis|palliative|incontinence|(?:has|have|got|with) ms|about (?:the|my) ms|yeast infection|sectioned
    breakdown (?:at|last)|weeks (?:along|gone)|(?:${WHOSE}|the|a new) (?:therapist|counsellor|counselor|psychologist)
    (?:in|to|started|starting|start) (?:therapy|rehab)
    ${WHOSE} (?:meds|medications?|depression|anxiety|cancer|surgery|addiction|adhd|ptsd|ocd|mental health|transplant)
    (?:has|have|had|got|its|with|breast|lung|skin|bowel|prostate) cancer|cancerous|(?:having|need|needs|had) surgery
    (?:had|having) a heart attack|heart (?:condition|disease|failure)|(?:mental|nervous) breakdown|(?:in|into) (?:the )?hospital
    hospitali[sz]ed|intensive care|(?:an|is|hes|shes) alcoholic|(?:kill|killed|cutting) (?:myself|himself|herself)
    (?:committed|attempted) suicide|${WHOSE} (?:smear|scan)|(?:been|so|really|im|is) depressed
    lymph nodes?|metasta(?:tic|sis|ses|sised|sized)|stage (?:two|three|four|2|3|4) (?:and|but|now|already)|pacemaker|stents?|stoma|catheter
    (?:triple|double|heart) bypass|blood clots?|aneurysm|methadone|psych (?:ward|unit|hospital)|mood stabili[sz]ers?|psychosis|postnatal
    postpartum|stillborn|stillbirth|no heartbeat|sperm count|embryos?|egg retrieval|ovarian|ovar(?:y|ies)|cervix|prostate|viral load
    (?:hear|hearing|hears) voices|crisis team|(?:months|weeks) to live|life support|ventilator|in a coma|type (?:one|1) diabetic|amputat(?:e|ed|ion)
  `,
  sex: phrases`
    sex(?:ual|ually|ting|t|ts)?|horny|nudes?|orgasms?|porno?|condoms?|viagra|vibrator|dildo|lingerie|blowjobs?|handjob|blow job
    masturbated?|masturbating|penis|vagina|boobs|tits|pussy|nipples|erection|${WHOSE} (?:dick|cock)|dick pics?|threesome|kinky|fetish
    bdsm|foreplay|virginity|one night stand|booty call|(?:hooked|hooking) up|hookups?|(?:make|made|making) love|(?:made|making) out
    in bed (?:with|together)|(?:good|great|amazing) in bed|in my bed tonight|shag(?:ged|ging)?|(?:turn|turns|turning) me on
    morning after pill|birth control|friends with benefits|fwb|🍆|raped?|want you so bad(?:ly)?|not wearing anything|night was so hot
    (?:spent|spend) the night (?:with|together)|panties|take your clothes off|(?:got|get|getting) laid(?! off)
    we did it (?:in|on) (?:his|her|my)|went down on (?:me|him|her)|quickie|(?:go|went|came) home with (?:him|her|me|someone)
    (?:he|she) (?:stayed|slept) over|(?:he|she) (?:stayed|spent) the night|(?:were|was|you) in my bed|bed is (?:cold|empty|lonely)
    sleep with me|walk of shame|plan b pill|slept (?:with|together)|(?:sleep|sleeping|sleeps) with (?:him|her|someone)|sleeping together
    libido|celibate|(?:im|hes|shes|still|was|is) a virgin|(?:couldnt|cant) get (?:it up|hard)|stay hard|cum|cumming|anal|lube|spank(?:ed|ing)
    (?:fake|faked|faking) it (?:in bed|every time|with him)|open (?:marriage|relationship)|swingers?|swinging party|bondage|safe ?word|strap on
    (?:touch|touching|touched) (?:myself|yourself)|(?:want|need) you inside|ended up in (?:his |her |my )?bed|dead bedroom|sexless|sex drive
  `,
  dating: phrases`
    grindr|feelings for|in love with (?:you|him|her|me|someone|my)|falling for (?:you|him|her)|still love (?:him|her|me|you)
    cant stop thinking about (?:you|him|her|us)|(?:broke|breaking|broken|split) up|break up with|dumped (?:me|him|her|you)
    (?:get|got|getting) back together|kisser|i fancy (?:him|her|you)|were on a break|over between us|want you back|take me back
    situationship|(?:think|thinking) about us|still think about (?:you|him|her)|over (?:him|her) yet|not over (?:him|her|you)
    (?:we|he|she|they) ended (?:it|things)|are you two (?:ok|okay|together)
    (?:really|totally|kinda|still|you|he|she) (?:fancy|fancies) (?:him|her|me)|(?:love|loves|loved) me anymore
    (?:doesnt|dont|never) (?:love|loved) (?:me|him|her)|(?:found|bought|picked) (?:the|a) ring|(?:going|going to|about) to propose
    going to propose|(?:pop|popped) the question|snog(?:ged|ging)?|(?:caught|catching) feelings|(?:have|got|has) a crush on
    (?:i|we|he|she) kissed
    couples (?:therapy|counsell?ing)|marriage counsell?(?:ing|or)|(?:got|been|was|getting) dumped|stood me up|gave (?:the|his|her) ring back
    called off the (?:wedding|engagement)|(?:told|tell) (?:him|her) how i (?:feel|felt)|(?:doesnt|didnt) feel the same|friend ?zoned
    (?:sees|see) me as a friend|out of love|unrequited|(?:im|hes|shes) in love with (?:a|an|his|her|another)|broke it off|ended things
  `,
  money: phrases`
    salary|payslip|pay (?:rise|raise|cut)|${WHOSE} (?:bonus|income|savings|pension)|overdraft|overdrawn|bailiffs?|evicted|foreclosure
    repossessed|(?:borrow|borrowed) (?:money|cash)|(?:borrow|borrowed) some (?:money|cash)|${WHO} broke (?:and|until|till|right now|af)
    (?:im|so|flat|totally|completely) broke|skint|money (?:problems|troubles?|worries|issues)|(?:short|low|tight) on (?:money|cash)
    money is tight|moneys tight|(?:send|sent|transfer|transferred) (?:the|some) money|(?:my|bad) credit is|they pay you|alimony
    child support|${WHO} earn(?:s|ed)?|on (?:benefits|welfare)|food stamps|short this (?:month|week)|rents? (?:due|overdue)
    account (?:is|was) empty|cut my hours|card (?:got|was) declined
    (?:can|could) i borrow (?:some|a) (?:money|cash|tenner|twenty|fifty|hundred|grand)|in the red|behind on (?:bills|payments)
    (?:the|my|your) raise|(?:your|my) take home|cover me (?:til|till|until|for)|(?:months?|weeks) behind on|arrears
    (?:car|house|missed|minimum) payments?|universal credit|on the dole|food bank|debt collectors?|out of (?:money|cash)
    (?:leave|left) (?:you|me) (?:anything|money|everything)|in ${WHOSE} will|(?:in|of|${WHOSE}) debts?
    ${WHOSE} (?:wages?|loans?|mortgage|inheritance|credit score)|payday loans?|(?:went|going|declared|filed for) bankrupt(?:cy)?
    eviction notice|(?:cant|couldnt) (?:afford|pay|make) (?:the |my )?(?:rent|bills)|behind on (?:the |my )?rent
    minimum (?:re)?payments?|loan sharks?|creditors|insolvent|final (?:demand|notice)|defaulted|remortgaged?|back tax(?:es)?|garnish(?:ed|ing) my
    (?:rent|cheque|check|debit|payment) bounced|(?:sent|went|gone) to collections|collections? agency|(?:make|meet) payroll|six figures
    (?:miss|missed|missing) (?:\w+ ){0,2}(?:re)?payments|ends meet|severance|(?:life|our|all my) savings|trust fund|(?:til|till|until) payday
  `,
  affairs: phrases`
    (?:dont|not|never) tell (?:anyone|anybody|him|her|them|mum|dad)|tell no one|tell nobody|dont tell a soul|dont tell (?:my|your|his)
    between (?:us|ourselves)|between you and (?:me|i)|keep (?:this|it|that) (?:quiet|secret|private)|keep (?:this|it|that) to yourself
    keep (?:this|it|that) a secret|(?:its|thats) a secret|in confidence|off the record|promise not to (?:tell|say)
    promise you wont (?:tell|say)|swore me to|nobody knows yet|no one knows yet|didnt hear (?:it|this) from me
    not supposed to (?:tell|know|say)|dont repeat this|doesnt know yet|(?:parents|family) (?:dont|doesnt) know|doesnt want anyone
    (?:an|the) affair|(?:cheated|cheating|cheats) on|unfaithful|divorce(?:d|s)?|divorcing|custody|splitting up
    (?:are|theyre|were) separating|(?:left|leaving) (?:his|her) (?:wife|husband)
    (?:came|coming) out as (?:gay|lesbian|bi|bisexual|trans|queer|nonbinary)|closeted
    (?:is|hes|shes|im) (?:gay|lesbian|bi|bisexual|trans)|(?:got|been|was|getting|being) (?:fired|sacked)|laid off|made redundant
    (?:got|been|was) let go|(?:lost|losing) ${WHOSE} job|arrested|parole|dui|court (?:date|case|hearing)|restraining order
    criminal record|deported|deportation|undocumented|overstayed ${WHOSE} visa|came out to (?:me|us|his|her|my)|abusive|abused|assaulted
    domestic (?:violence|abuse)|ketamine|mdma|passed away
    (?:mum|dad|mother|father|brother|sister|grandma|grandpa|nan|wife|husband|aunt|uncle) died|(?:shes|hes|is) leaving (?:him|her)
    on the down (?:low|dl)|dont mention (?:it|this|that) to|told me in private|stays between|visa (?:got|was) (?:denied|refused|rejected)
    not a word to|trial separation|parents are (?:splitting|separating)|(?:got|been) (?:done|caught|charged) (?:for|with)
    (?:got|been) (?:busted|nicked|convicted|sentenced)|(?:drink|drunk) driving|(?:hes|shes|is|started) (?:using|gambling) again
    hr (?:investigation|complaint)|under investigation|disciplinary|(?:baby|kid) (?:isnt|wasnt) his|not the father|paternity test
    (?:he|she) (?:hit|hits|beat|beats|threatened) (?:her|him|me)|keep (?:this|it|that) to (?:yourself|yourselves)
    you didnt hear (?:this|it|that)|dont spread (?:this|it)|(?:in|to|out of) (?:jail|prison)
    mistress|the other woman|second family|embezzl(?:ed|ing|ement)|(?:was|been|got) charged with|pleaded guilty|ankle (?:tag|monitor)|did time
    social services|child protective|(?:womens|a) refuge|here illegally|asylum claim|(?:isnt|not) out (?:to|at|yet)|(?:made me|had to) (?:swear|promise) not
    (?:hasnt|havent) told (?:anyone|anybody|the kids)|(?:wife|husband) (?:doesnt know|has no idea|found out)|(?:real|biological) (?:dad|father)
  `,
};

/** Ordinary talk has these too, so they count only if the encoder half agrees. */
export const HINTING = {
  health: phrases`
    doctors?|docs (?:appointment|appt)|gp|hospital(?:s|ised|ized)?|clinic|ambulance|(?:urgent|intensive) care|emergency room|surgery
    surgeon|symptoms?|xrays?|x rays?|(?:tested|test) (?:positive|negative)|results came back|asthma|arthritis|disease|illness|infection
    rash|migraines?|concussion|medications?|meds|prescriptions?|pills|dosage|antibiotics|painkillers|therapists?|therapy|psychologist
    counsellor|counselor|depression|depressed|anxiety|ptsd|adhd|ocd|autism|autistic|mental (?:health|breakdown|illness)|addiction
    alcoholic|sick (?:leave|note)|physio(?:therapy|therapist)?|chiropractor|dermatologist|stitches|vomiting|vomited|cramps|cholesterol
    eczema|unwell|side effects|disorder|syndrome|chronic|(?:at|to|from) the (?:docs|drs)|appt|cant get out of bed|(?:two|2) lines
    insomnia|blood in|heart (?:attack|condition|disease|failure)|lithium
    (?:broke|fractured|sprained) ${WHOSE} (?:arm|leg|wrist|ankle|hip|ribs?)
    (?:${WHOSE}|a) (?:smear|scan|checkup|referral|transplant|inhaler)|test (?:was|is|came) (?:positive|negative|back)
    (?:kill|killed|killing|hurt|cutting) (?:myself|himself|herself)|(?:want|wanted) to die|diarrhea|diarrhoea|piles|rehab|cancer(?:ous)?
    suicide
    (?:the|a|my) specialist|(?:the|an) operation|the ward|(?:my|his|her) (?:liver|kidneys?|lungs?|bowel)|sober|tremors?|detox|lump|your health
  `,
  sex: phrases`
    naked|what are you wearing|your body|you (?:look|looked|are|were) so hot|youre so hot|your lips
    (?:sleep|slept|sleeping|sleeps) (?:with|together)|(?:slept|stayed) at (?:his|her) place|come to bed|netflix and chill|thong
    (?:fuck|fucked) (?:me|her|him)|onlyfans|undress(?:ed|ing)?
    handcuffs|(?:tie|tied) (?:me|her|him) up|(?:no|use) protection|virgin|hickey|intimacy
  `,
  dating: phrases`
    dating|tinder|bumble|okcupid|(?:on|hows|deleted|downloaded) hinge|hinge (?:date|match|guy|girl)|(?:${WHOSE}|an|the) ex(?:es|s)?
    ex (?:wife|husband|partner)|(?:first|second|third|blind|hot|double) date|${WHOSE} date (?:with|was|last)
    how (?:was|did|went) (?:the|your) date|(?:date|dated) (?:him|her|me)|dated you|seeing (?:anyone|anybody|someone|him|her)
    seeing each other|seeing (?:a|this) (?:guy|girl|man|woman|boy)|met someone|(?:anyone|someone) special|love life
    ${WHOSE} (?:relationship|marriage|crush|lover)|crush on|(?:fell|fall|falling) in love|kiss(?:ed|es|ing)?|flirt(?:ed|ing|y)?
    (?:ask|asked|asking) (?:me|her|him|you) out|breakup|heartbroken|(?:broke|break) my heart|ghosted|proposed to (?:me|her|him)|marry me
    soulmate|i really like (?:him|her|you)|think i like (?:him|her|you)|matched with|were (?:official|exclusive)
    (?:hit|hitting) on (?:me|her|him|you)|going out with (?:him|her|someone|anyone)|going with (?:the|that) (?:guy|girl)|rebound
    be with you|on the apps|(?:call|called|calling) it off|(?:we|theyre) are (?:over|done|finished)|(?:he|she) left me
    do you (?:like|fancy) (?:him|her)|engagement ring|💔|still miss (?:you|us|him|her)|(?:on|got|have|had) a date|date went
    (?:needs?|wants?) some space|(?:rejected|turned) me down|rejected me|left on read|cold feet
  `,
  money: phrases`
    salaries|wages?|paycheck|paycheque|a raise|debts?|loans?|mortgage|owe(?:s|d)?|(?:lend|lent|loaned) (?:me|you|him|her)
    (?:pay|paid|paying) (?:me|you|him|her|it) back|(?:${WHOSE}|the|pay|on|for) rent|rent (?:is|money)|(?:cant|couldnt) afford
    ${WHOSE} money|${WHOSE} bank|bank (?:account|balance|details|statement|transfer)|credit (?:cards?|score|rating)|savings account
    maxed out|tax (?:return|bill|refund)|taxes|irs|hmrc|401k|net worth|gambling|spot me|to my name|cant pay|(?:after|before) tax
    unemployment|pawn(?:ed)?|no money|(?:need|needed|needs) (?:the|some) (?:cash|money)
    (?:${WHOSE}|the) (?:crypto|stocks|shares|investments)|in (?:${WHOSE}|the) (?:account|bank)|inheritance|eviction|bankrupt(?:cy)?
    payday
    savings|pension|repayments?|inherited|income|money situation|worried about money
  `,
  affairs: phrases`
    jail|prison|in court|lawsuit|sued|suing|lawyer|solicitor|attorney|drugs|funeral|fraud|on bail|confidential
    (?:is|was|been|caught) cheating|walked out on|behind (?:his|her) back|shoplifting|the sack|this stays|probation|dont say anything
    (?:got|been|was) (?:suspended|expelled)|(?:kicked|threw) (?:him|her) out|(?:husband|wife|partner|he|she) (?:moved|walked) out
    (?:husband|wife|partner) left|cocaine|heroin|meth
    on trial|nobody knows|no one knows|affair
  `,
};
