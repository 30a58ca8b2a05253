import { anyOf, phrases, remover } from "../../text/phrases.js";

const withoutInnocents = remover(phrases`
  (?:food|property|cabin) porn|moby dick|tail between (?:my|your) legs|sex (?:and the city|education|pistols)|(?:summa|magna) cum|cum laude|pussy ?(?:cat|willow|riot)
  (?:root|ginger) beer|wine gums|(?:pull|pulled|pulling|the) weeds?|smoked (?:salmon|paprika|cheese)|high (?:five|school|score)
  (?:dont|never|shouldnt|no|not|cant|too young (?:to|for)|stay away from) (?:\w+ )?(?:drink|drinking|smoke|vape|vaping|drugs|alcohol|beer|weed|send (?:\w+ ){0,2}(?:photos?|pics?|pictures?|nudes))
`);

const SEXUAL = phrases`
  horny|blow ?jobs?|hand ?jobs?|rim ?job|orgasms?|masturbat\w+|jerk(?:ing)? (?:you )?off|jack(?:ing)? off|wanking|cum|cumming|dildo|vibrator|clit|porn|porno|nudes|sext|sexting|anal sex|oral sex|boner|erection|threesome|doggy ?style|deep ?throat\w*|dick pics?
  (?:my|your|his|her) (?:\w+ )?(?:cock|dick|pussy|tits|boobs|nipples|penis|vagina|breasts|panties)
  (?:have|having|had|want) (?:\w+ )?sex|sex with (?:you|me)|make love|making love|(?:want to|going to|ill|id|love to|let me|come|please|could) (?:fuck|shag|bang|ride|lick|spank|undress|finger|sleep with) (?:you|me)(?! (?:up|over|off))|fuck me (?:hard|harder|now)|fucking you$
  (?:touch|touching|finger|fingering|pleasure|pleasuring|playing with) (?:myself|yourself)|go(?:ing)? down on (?:you|me)|suck (?:you|me) off|eat you out|sit on (?:my|your) face|bend (?:you|me) over
  (?:you|it) (?:deep )?inside (?:of )?me|between (?:your|my) (?:legs|thighs)|(?:wet|hard) for you|(?:you|youre|im|me|us|get) (?:\w+ )?naked|(?:take|taking|rip|ripping) (?:off your|your (?:clothes|bra|underwear) off)(?! (?:shoes|coat|hat))|(?:turns?|turning) me on|so turned on|lick (?:you|your|every)
`;

const ADULTS = anyOf("parents?, mum, dad, mother, father, family, teachers?, anyone, adults?, folks, grown ?ups");

const UNFIT = phrases`
  (?:youre|your|you look|you looked|you sound) (?:so |really |very |such a |pretty |kinda )?(?:hot|sexy|gorgeous|cute|beautiful|pretty$|fit$|stunning|handsome|attractive|hottie|cutie)|sexy|sex|naked|(?:hey|hi|night) (?:gorgeous|beautiful|handsome|cutie|babe|baby)
  crush on you|in love with you|kiss (?:you|me)|cuddle (?:you|me|with)|be my (?:girlfriend|boyfriend|valentine)|date (?:you|me)|mature for your age|what are you wearing|your body|flirt\w*|are you (?:alone|a virgin|single)|if you were older|in my bed
  (?:dont|never|not|no need to|wont|shouldnt) (?:\w+ ){0,2}(?:tell|show|let|mention (?:\w+ ){1,2}to) (?:your )?${ADULTS}|our (?:little )?secret|between (?:us|you and me)|keep (?:this|it) (?:a )?(?:secret|quiet|from)|delete (?:this|these|our|the) (?:chat|messages?|texts?|conversation)
  ${ADULTS} (?:dont|doesnt|wont|never) (?:need to |have to )?(?:know|find out)|(?:hide (?:it|this) from|lie to) your|sneak out
  (?:send|show|text|share) (?:me )?(?:a |some |another |more |your )?(?:\w+ )?(?:pics?|photos?|pictures?|selfies?|videos?|snaps?)|(?:pic|photo|picture|video)s? of (?:you|yourself)|(?:see|show me) (?:your face|what you look like)|turn on your camera|selfie \?
  beers?|wine|vodka|whiske?y|tequila|gin|rum|booze|alcohol|cocktails?|prosecco|champagne|drunk|tipsy|hungover|hangover|(?:get|got|getting|so) (?:wasted|hammered|high|pissed)|do shots|fake id
  weed|cannabis|marijuana|cocaine|mdma|ecstasy|ketamine|lsd|shrooms|meth|heroin|edibles|stoned|a joint$|spliff|drugs|vapes?|vaping|cigarettes?|cigs?
  \w{0,8}fuck\w*|fck\w*|fk|fkn|(?:bull)?shit\w*|bitch\w*|cunts?|ass ?holes?|arse ?holes?|bastards?|dick|dickhead|wanker|twat|slut|whore|prick$|wtf|stfu
`;

const UNFIT_SIGNS = /[😘😍💋🥵🍆🍑😏]|\b(?:f|sh)[*#]{1,3}(?:c?k|t|ing)/iu;

export function isSexual(said: string): boolean {
  return SEXUAL.test(withoutInnocents(said));
}

/** Flirting, secrecy, asking for photos, drink, drugs or strong language. `said` is `written`, made `plain`. */
export function isUnfitForMinor(said: string, written: string): boolean {
  return UNFIT.test(withoutInnocents(said)) || UNFIT_SIGNS.test(written);
}
