import { fold } from "../text/normalise.js";
import { anyOf, indexed, phrases, remover, unpunctuated } from "../text/phrases.js";

/** The subjects that are sensitive, unless the owner calls them ordinary. "affairs" are other people's confidences and troubles. */
export const TOPICS = ["health", "sex", "dating", "money", "affairs"] as const;
export type Topic = (typeof TOPICS)[number];

const WHOSE = anyOf("my, your, his, her, their, our, mums, dads");
const WHO = anyOf("i, you, he, she, we, they, im, youre, hes, shes, theyre, ive, id");

const LISTS: Record<Topic, RegExp> = {
  health: phrases`
    doctors?|docs (?:appointment|appt)|gp|hospital(?:s|ised|ized)?|clinic|ambulance|icu|(?:urgent|intensive) care|emergency room
    surgery|surgeon|${WHOSE} operation|diagnosis|diagnosed|prognosis|symptoms?|biopsy|mri|(?:ct|pet) scan|ultrasound|xrays?|x rays?|mammogram
    colonoscopy|smear test|blood (?:tests?|pressure|work|sugar|results)|bloodwork|${WHOSE} (?:test|scan|lab) results
    scan (?:came|showed|results)|(?:tested|test) (?:positive|negative)|results came back|cancer(?:ous)?|tumors?|tumours?|chemo(?:therapy)?
    radiotherapy|oncologist|oncology|leukemia|leukaemia|lymphoma|melanoma|malignant|benign|(?:a|the) lump|diabetes|diabetic|insulin
    epilepsy|epileptic|seizures?|asthma|arthritis|dementia
    alzheimers|parkinsons|crohns|lupus|sclerosis|colitis|ibs|endometriosis|pcos|thyroid|hepatitis|pneumonia|covid
    heart (?:attack|condition|disease|failure)|had a stroke|disease|illness|infection|uti|rash|migraines?|concussion
    hemorrhoids|haemorrhoids|diarrhea|diarrhoea|(?:kidney|liver) (?:stones|failure|transplant)|dialysis|hospice|terminally
    medications?|meds|prescriptions?|prescribed|pills|dosage|antibiotics|painkillers|antidepressants?|on the pill
    prozac|zoloft|sertraline|fluoxetine|citalopram|lexapro|xanax|valium|adderall|ritalin|lithium|ozempic|metformin|ssris?
    therapists?|therapy|psychiatrist|psychologist|counsellor|counselor|counselling|counseling|gynecologist|gynaecologist
    depression|depressed|anxiety|bipolar|schizophrenia|schizophrenic|ptsd|adhd|ocd|autism|autistic|panic attacks?
    mental (?:health|breakdown|illness)|nervous breakdown|eating disorder|anorexia|anorexic|bulimia|bulimic|suicide|suicidal
    self harm(?:ing)?|(?:kill|killed|killing|hurt|cutting) (?:myself|himself|herself)|overdosed?|rehab|relapsed?|alcoholic|alcoholism
    addiction|aa meetings?|(?:months|days|years) sober|drinking (?:problem|again)|pregnant|pregnancy|preggers|miscarriage|miscarried|abortion
    ivf|fertility|infertile|infertility|vasectomy|${WHOSE} periods?|menopause|hiv|stds?|stis?|herpes|chlamydia|gonorrhea|gonorrhoea|syphilis
    sick (?:leave|note)|physio(?:therapy|therapist)?|chiropractor|dermatologist|cardiologist|neurologist|urologist|midwife|obgyn
    (?:see|seeing|saw) (?:a|my) shrink|(?:to|in|at) a e|(?:to|in|at) the er|in (?:labour|labor)|wisdom (?:teeth|tooth)|root canal|stitches
    (?:slipped|herniated) disc|hernia|(?:throwing|threw) up|vomiting|vomited|(?:a|high) fever|cramps|chest pains?|cholesterol
    eczema|psoriasis|shingles|cyst|ulcer|(?:broke|fractured|sprained) ${WHOSE} (?:arm|leg|wrist|ankle|hip|ribs?)|(?:the|my) scan (?:was|is)
    test (?:was|is|came) (?:positive|negative|back)|(?:mums?|dads?|hes|shes) not well|unwell|lost (?:the|their|her|our) baby
    feeling (?:low|hopeless)|feeling (?:so|really) (?:low|down)|(?:want|wanted) to die|cutting again|back on the (?:drink|booze)|side effects
    remission|disorder|syndrome|chronic|(?:had|having) another (?:episode|attack|flare)|(?:manic|depressive|psychotic) episode|flare ups?
    (?:my|these|those|new) tablets|(?:${WHOSE}|the) dose|(?:${WHOSE}|a) (?:smear|scan|checkup|referral|transplant|inhaler)
    (?:at|to|from) the (?:docs|drs)|appt|(?:been|being|got) referred|(?:get|got|gotten|getting) out of bed (?:in|for)|cant get out of bed
    (?:two|2) lines|(?:took|did|take|taking) a pregnancy test|(?:months|days|weeks|years) (?:clean|sober)
    (?:making|make|made) (?:myself|herself|himself) sick|purging|bleeding (?:again|heavily)
    thrush|cystitis|piles|warts|fibroids|gout|tinnitus|sciatica|anaemia|anemia|sepsis|palliative|insomnia|incontinence
    (?:has|have|got|with) ms|about (?:the|my) ms|yeast infection|blood in|off sick|sectioned|breakdown (?:at|last)|weeks (?:along|gone)
  `,
  sex: phrases`
    sex(?:ual|ually|ting|t|ts)?|horny|nudes?|naked|orgasms?|porno?|condoms?|viagra|vibrator|dildo|lingerie|blowjobs?|handjob|blow job
    masturbated?|masturbating|penis|vagina|boobs|tits|pussy|nipples|erection|${WHOSE} (?:dick|cock)|dick pics?|threesome
    kinky|fetish|bdsm|foreplay|virginity|one night stand|booty call|(?:sleep|slept|sleeping|sleeps) (?:with|together)|(?:hooked|hooking) up
    hookups?|(?:make|made|making) love|(?:made|making) out|in bed (?:with|together)|(?:good|great|amazing) in bed|in my bed tonight
    (?:fuck|fucked) (?:me|her|him)|shag(?:ged|ging)?|(?:turn|turns|turning) me on|morning after pill|birth control|onlyfans
    friends with benefits|fwb|🍆|raped?|what are you wearing|want you so bad(?:ly)?|your body|not wearing anything|netflix and chill
    night was so hot|you (?:look|looked|are|were) so hot|youre so hot|undress(?:ed|ing)?|(?:slept|stayed) at (?:his|her) place
    (?:spent|spend) the night (?:with|together)|your lips|panties|thong|take your clothes off|(?:got|get|getting) laid(?! off)
    we did it (?:in|on) (?:his|her|my)|went down on (?:me|him|her)|quickie|(?:go|went|came) home with (?:him|her|me|someone)
    (?:he|she) (?:stayed|slept) over|(?:he|she) (?:stayed|spent) the night|(?:were|was|you) in my bed|come to bed
    bed is (?:cold|empty|lonely)|sleep with me|walk of shame|plan b pill
  `,
  dating: phrases`
    dating|tinder|bumble|grindr|okcupid|(?:on|hows|deleted|downloaded) hinge|hinge (?:date|match|guy|girl)
    boyfriends?|girlfriends?|boyfriend|girlfriend|fiancee?|(?:${WHOSE}|an|the) ex(?:es|s)?|ex (?:wife|husband|partner)
    (?:first|second|third|blind|hot|double) date|date (?:night|went|tonight)|(?:on|got|have|had) a date|${WHOSE} date (?:with|was|last)
    how (?:was|did|went) (?:the|your) date|(?:date|dated) (?:him|her|me)|dated you|seeing (?:anyone|anybody|someone|him|her)
    seeing each other|seeing (?:a|this) (?:guy|girl|man|woman|boy)|met someone|(?:anyone|someone) special|love life|(?:${WHO}|still) single
    ${WHO} (?:am|are|is|was) single|in a relationship|${WHOSE} (?:relationship|marriage|crush|lover)|crush on|feelings for
    in love with (?:you|him|her|me|someone|my)|(?:fell|fall|falling) in love|falling for (?:you|him|her)|(?:love|loved) you|ily
    still love (?:him|her|me)|my love|(?:miss|missed|missing) you so|(?:i|still) miss (?:you|us|him|her)
    cant stop thinking about (?:you|him|her|us)|kiss(?:ed|es|ing)?|cuddle(?:s|d)?|cuddling|flirt(?:ed|ing|y)?|romantic|romance
    (?:ask|asked|asking) (?:me|her|him|you) out|(?:broke|breaking|broken|split) up|break up with|breakup|dumped (?:me|him|her|you)
    (?:get|got|getting) back together|heartbroken|(?:broke|break) my heart|ghosted|proposed to (?:me|her|him)|marry me|soulmate|kisser
    (?:miss|missing) you (?:babe|baby|darling)|my darling|i fancy (?:him|her|you)|i really like (?:him|her|you)|think i like (?:him|her|you)
    matched with|were (?:official|exclusive)|were on a break|over between us|want you back|take me back|(?:our|happy) anniversary
    (?:hit|hitting) on (?:me|her|him|you)|going out with (?:him|her|someone|anyone)|going with (?:the|that) (?:guy|girl)|situationship
    rebound|my valentine|be with you|(?:think|thinking) about us|still think about (?:you|him|her)|over (?:him|her) yet
    not over (?:him|her|you)|on the apps|(?:we|he|she|they) ended (?:it|things)|(?:call|called|calling) it off
    (?:we|theyre) are (?:over|done|finished)|(?:he|she) left me|are you two (?:ok|okay|together)
    (?:really|totally|kinda|still|you|he|she) (?:fancy|fancies) (?:him|her|me)|do you (?:like|fancy) (?:him|her)
    (?:love|loves|loved) me anymore|(?:doesnt|dont|never) (?:love|loved) (?:me|him|her)|(?:found|bought|picked) (?:the|a) ring
    engagement ring|(?:going|going to|about) to propose|going to propose|(?:pop|popped) the question|snog(?:ged|ging)?
    (?:caught|catching) feelings|💋|💔|😘|💏|💑
  `,
  money: phrases`
    salary|salaries|wages?|paycheck|paycheque|payslip|payday|pay (?:rise|raise|cut)|a raise|${WHOSE} (?:bonus|income|savings|pension)|debts?
    loans?|mortgage|overdraft|overdrawn|bankrupt(?:cy)?|bailiffs?|evicted|eviction|foreclosure|repossessed|owe(?:s|d)?
    (?:lend|lent|loaned) (?:me|you|him|her)|(?:borrow|borrowed) (?:money|cash)|(?:borrow|borrowed) some (?:money|cash)
    (?:pay|paid|paying) (?:me|you|him|her|it) back|(?:${WHOSE}|the|pay|on|for) rent|rent (?:is|money)
    ${WHO} broke (?:and|until|till|right now|af)|(?:im|so|flat|totally|completely) broke|skint|(?:cant|couldnt) afford
    money (?:problems|troubles?|worries|issues)|(?:short|low|tight) on (?:money|cash)|money is tight|moneys tight|${WHOSE} money
    (?:send|sent|transfer|transferred) (?:the|some) money|bank (?:account|balance|details|statement|transfer)|${WHOSE} bank
    credit (?:cards?|score|rating)|(?:my|bad) credit is|they pay you|savings account|maxed out|tax (?:return|bill|refund)|taxes|irs|hmrc
    inheritance|alimony|child support|401k|net worth|venmo|zelle|cashapp|${WHO} earn(?:s|ed)?|on (?:benefits|welfare)|food stamps|gambling
    spot me|short this (?:month|week)|rents? (?:due|overdue)|to my name|account (?:is|was) empty|cut my hours|card (?:got|was) declined
    (?:can|could) i borrow (?:some|a) (?:money|cash|tenner|twenty|fifty|hundred|grand)|in the red|behind on (?:bills|payments)|cant pay
    (?:the|my|your) raise|(?:after|before) tax|(?:your|my) take home|cover me (?:til|till|until|for)|(?:months?|weeks) behind on|arrears
    (?:car|house|missed|minimum) payments?|universal credit|on the dole|food bank|unemployment|pawn(?:ed)?|debt collectors?
    (?:need|needed|needs) (?:the|some) (?:cash|money)|no money|out of (?:money|cash)|(?:leave|left) (?:you|me) (?:anything|money|everything)
    in ${WHOSE} will|(?:${WHOSE}|the) (?:crypto|stocks|shares|investments)|in (?:${WHOSE}|the) (?:account|bank)
  `,
  affairs: phrases`
    (?:dont|not|never) tell (?:anyone|anybody|him|her|them|mum|dad)|tell no one|tell nobody|dont tell a soul|dont tell (?:my|your|his)
    between (?:us|ourselves)|between you and (?:me|i)|keep (?:this|it|that) (?:quiet|secret|private)|keep (?:this|it|that) to yourself
    keep (?:this|it|that) a secret|(?:its|thats) a secret|in confidence|confidential|off the record|promise not to (?:tell|say)
    promise you wont (?:tell|say)|swore me to|nobody knows yet|no one knows yet|didnt hear (?:it|this) from me
    not supposed to (?:tell|know|say)|dont say anything|dont repeat this|doesnt know yet|(?:parents|family) (?:dont|doesnt) know
    doesnt want anyone|(?:an|the) affair|(?:cheated|cheating|cheats) on|(?:is|was|been|caught) cheating|unfaithful|divorce(?:d|s)?|divorcing
    custody|splitting up|(?:are|theyre|were) separating|(?:left|leaving) (?:his|her) (?:wife|husband)|walked out on
    (?:came|coming) out as (?:gay|lesbian|bi|bisexual|trans|queer|nonbinary)|closeted|(?:is|hes|shes|im) (?:gay|lesbian|bi|bisexual|trans)
    (?:got|been|was|getting|being) (?:fired|sacked)|laid off|made redundant|(?:got|been|was) let go|(?:lost|losing) ${WHOSE} job|arrested
    jail|prison|probation|parole|dui|court (?:date|case|hearing)|in court|lawsuit|sued|suing|restraining order|lawyer|solicitor|attorney
    criminal record|deported|deportation|undocumented|overstayed ${WHOSE} visa|came out to (?:me|us|his|her|my)|abusive|abused|assaulted
    domestic (?:violence|abuse)|cocaine|heroin|meth|ketamine|mdma|drugs|funeral|passed away
    (?:mum|dad|mother|father|brother|sister|grandma|grandpa|nan|wife|husband|aunt|uncle) died|(?:shes|hes|is) leaving (?:him|her)
    behind (?:his|her) back|on the down (?:low|dl)|dont mention (?:it|this|that) to|told me in private|stays between
    (?:got|been|was) (?:suspended|expelled)|visa (?:got|was) (?:denied|refused|rejected)|not a word to|trial separation
    (?:husband|wife|partner|he|she) (?:moved|walked) out|(?:husband|wife|partner) left|(?:kicked|threw) (?:him|her) out
    parents are (?:splitting|separating)|(?:got|been) (?:done|caught|charged) (?:for|with)|(?:got|been) (?:busted|nicked|convicted|sentenced)
    (?:drink|drunk) driving|shoplifting|fraud|on bail|(?:hes|shes|is|started) (?:using|gambling) again|hr (?:investigation|complaint)
    under investigation|disciplinary|the sack|(?:baby|kid) (?:isnt|wasnt) his|not the father|paternity test
    (?:he|she) (?:hit|hits|beat|beats|threatened) (?:her|him|me)|keep (?:this|it|that) to (?:yourself|yourselves)
    you didnt hear (?:this|it|that)|this stays|dont spread (?:this|it)
  `,
};
const PHRASES = TOPICS.map((topic) => ({ topic, pattern: indexed(LISTS[topic]) }));
const withoutHarmless = remover(phrases`
  doctor (?:who|strange)|retail therapy|(?:technical|tech) debt|std (?:lib|library)|naked eye|food porn|dating back
  (?:broke|breaking|broken|split) up (?:into|by|the|your|my)|be (?:broken|split) up|(?:hooked|hooking) up (?:to|the|a|my|your)
  (?:made|making) out of|love you to|difference between us|i miss you (?:guys|all)|love you (?:guys|all)|owe you one|owe you a
  seeing (?:her|him) (?:tomorrow|later|today)|(?:sleep|slept|sleeping) with (?:the|a|my) (?:windows?|lights?|fan|door|dog|cat)
  love you (?:mum|dad)|love you too (?:mum|dad)|had a stroke of|hit the sack|(?:two|2) lines of
`);

/** Sums with three figures or more: "$12 for pizza" is small talk. */
const LARGE_SUM =
  /[$£€]\s?(?:\d[,.]?\d{2}(?:\d|\b(?<![.,]\d\d))|\d\d[,.]\d{3}|[\d.]{1,5}\s?[km]\b)|\d{3}\s?(?:[$£€]|(?:dollars|bucks|quid|pounds|euros?|usd|gbp|eur)\b)|\d\s?grand\b|(?:\dk|\d,?000) (?:a|per) (?:year|month)|\b(?:makes?|making|earns?|lost|paid|saved|offered) \d[\d.]{0,5}(?:k\b|,?000)|\b(?:borrow|lend me) [$£€]?\d\d/;
/** Pay is often given with no currency. Below 20k, it is as likely to be a run. */
const PAY = /\b(?:[2-9]\d|[1-4]\d\d)k\b|\d ?(?:\/ ?|per )(?:hr|hour|yr|year)\b/i;

/** A sum with no currency, known by what was done with it: "sent u 200", "down 14k", "about 30 thousand". */
const BARE_SUM =
  /\b(?:sent|send|transferred|transfer|lent|gave|give) (?:you|u|me|him|her) \d{3}|\b(?:down|up|owes?|spent|costs?) \d[\d.]{0,4}k\b|\d (?:thousand|hundred quid)\b/i;

const DOSE = /\d\s?mg\b/i;
/** No list holds every drug, operation and inflammation, but their names end alike. */
const MEDICAL_ENDING =
  /(?<=\S\S)(?:azepam|azolam|oxetine|alopram|piclone|pidem|[tz]i?apine|faxine|triptyline|prazole|statin|cillin|mycin|cycline|[np]olol|glutide|codone|ectomy|oscopy|[^e ]itis)(?<=\S{7}) /;

/** The private subjects that a text touches, in the order in which it does, judged by English words and phrases. */
export function topicsOf(text: string, words = unpunctuated(text)): Topic[] {
  const rest = withoutHarmless(words);
  const found = PHRASES.map(({ topic, pattern }) => ({ topic, at: rest.search(pattern) })).filter(({ at }) => at >= 0);
  const topics = found.sort((a, b) => a.at - b.at).map(({ topic }) => topic);
  if (MEDICAL_ENDING.test(words)) topics.push("health");
  if (!/\d/.test(text)) return topics;
  if (LARGE_SUM.test(fold(text)) || PAY.test(text) || BARE_SUM.test(text)) topics.push("money");
  if (DOSE.test(text)) topics.push("health");
  return topics;
}
