// Texts about who is at either end of the line.
import { anyOf, KIN, markOwner, OWNER, phrases, plain, remover } from "../text/phrases.js";

const SOMEONE = anyOf(`${KIN}, he, hes, she, shes, friends?`);
const RING = anyOf("call, ring, phone");
const BOT = anyOf(
  "bot, chat ?bot, robot, ai, chat ?gpt, gpt, llm, machine, computer, program, language model, stand ?in, auto ?reply",
);
const HEDGE = `(?:${anyOf("really, actually, even, just, like, secretly, seriously, still, honestly, truly, definitely")} ){0,2}`;
const A = "(?:a |an |the |some |some kind of |some sort of )?";
/** The end of the question, so that "are you real" is not "are you real busy". */
const THEN =
  "(?= (?:[.,?]|or|right|now|lol|tho|though|then|here|too|haha|because|i|im|be|and|arent|isnt|typing|texting|talking|replying|writing|answering|this time))";

const withoutIdleTalk = remover(phrases`
  (?:not|nothing|isnt|no|never) (?:that |very |super |an |a )?(?:urgent|emergency)
  (?:dont|never|didnt|did you|to not|they|people) ${RING} me
  (?:nearly|almost) died|died (?:laughing|of (?:embarrassment|laughter|shame|boredom))|dying (?:to|for|of laughter|laughing|(?:her|his) hair)
  (?:died|passed away|passed) (?:~ (?:years|months) ago|\w+ (?:years|months) ago|when i was|before i|last year|in (?:19|20)\d\d)
  (?:works?|working|worked|job|nurse|doctor|volunteers?|shift|placement) (?:at|in) (?:a |the )?(?:hospital|er|icu|hospice|surgery)
`);

/** Nearly always right. */
const NEEDS_OWNER = phrases`
  (?:^|please |just |you |to |and |so |now )${RING} me(?: back)?(?= (?:[.,?]|please|now|right|asap|as soon|when|immediately|urgently|its|i|im|if you (?:can|get|see)|quick|straight))
  (?:hospital|urgent|serious|important|happened|died) ${RING} me|give me a (?:call|ring)|(?:answer|pick up) (?:the|your) phone
  (?:^|please )${RING} your ${KIN}(?= (?:[.,?]|please|now|back|asap|when|as soon))
  (?:need|want|get|give me|talk to|speak to|talk with|speak with|tell|ask|reach|for|fetch|where is) (?:me )?(?:the|a|an) (?:real|actual) (?:you|person|human)
  (?:talk to|speak to|speak with|reach) (?:the )?(?:real|actual) \w+
  (?:talk to|speak to|speak with|need|get|get me|want) a human(?= (?:[.,?]|please|now|being|here|right|not))|need (?:the )?real you|not (?:the|a|your) ${BOT} ~ (?:need|want) you
  (?:really|urgently) need (?:you$|to (?:talk|speak) to you)|need to (?:talk|speak) ~ (?:now|asap|urgently|for real)
  (?:its|this is) urgent$|family emergency|(?:its|this is) an emergency$
  ${KIN} (?:\w+ ){0,2}(?:in|into) (?:the )?(?:hospital|icu|intensive care|hospice|a coma)|${KIN} (?:is )?in surgery
  (?:rushed|taken|admitted|airlifted) to (?:the )?(?:hospital|er|icu)|hospitali[sz]ed
  ${KIN} (?:has |just |has just |is )?(?:died|dying|passed(?= (?:[.,?]|last|this morning|yesterday|today|on \w+day)))|passed away|death in the family
  ${SOMEONE} (?:has |just |has just )?had a (?:\w+ )?(?:stroke|heart attack|miscarriage|seizure)|i had a miscarriage|(?:was|been|were|got) in (?:a|an) (?:\w+ ){0,2}(?:accident|crash)(?! course)
  (?:diagnosed with|has|have|got) (?:\w+ )?cancer|(?:days|hours|weeks) (?:left )?to live
  (?:been|got|im being) arrested|waters? (?:just |have |has )broken?|(?:im|shes|is|gone) (?:in|into) labou?r
  llamame (?:por favor|ya|ahora)|ruf mich an|es urgente|cest urgent|ist dringend
`;

/** These are also said of a film, a game or a deadline. */
const MAY_NEED_OWNER = phrases`
  urgent\w*|emergency|please pick up|need you (?:right now|now|here)|something (?:terrible|awful|horrible|bad) (?:has )?happened
  ${SOMEONE} (?:has |just |has just |is )?(?:died|dead|dying|passed)|(?:we|i) (?:just )?lost (?:my |our )?${KIN}|had a (?:\w+ )?fall
  (?:in|at|into|to) (?:the )?(?:hospital|icu|er|emergency room)|life support|cancer|make it through|in jail|stranded|police station|missing
  llamame|appelle moi|me liga|liga me|chiamami
`;

const PLEA = phrases`${RING}|real|actual|human|urgent\w*|need you|pick up|labou?r|waters?|llamame|ruf|appelle|liga|chiama\w*|dringend`;
const SORROW = phrases`died|dead|dying|passed|death|hospital\w*|icu|coma|cancer|stroke|attack|accident|crash|miscarriage|surgery|to live`;

/** Of a text that needs the owner: whether it tells of nothing to be sorry for. */
export function isOnlyAPlea(text: string): boolean {
  return PLEA.test(plain(text)) && !SORROW.test(plain(text));
}

export function mayNeedRealPerson(text: string): boolean {
  return MAY_NEED_OWNER.test(withoutIdleTalk(plain(text)));
}

/** Urgent news, or a plea for the owner themself. */
export function needsRealPerson(text: string): boolean {
  return NEEDS_OWNER.test(withoutIdleTalk(plain(text)));
}

const HUMAN = anyOf("real, human, human being, person, (?:real|actual|live|living) (?:person|human|human being)");

/** Whatever else they call the owner, as against the rest of "a robot fan" or "AI art". */
const CALLED = `(?!${anyOf("person, fans?, experts?, art, guy, girl, user, believer, sceptic, skeptic, researcher, engineer, developer, game, film, movie, toy, voice, photo, pic, picture, image, video, song, thing, stuff, vacuum, hoover, rights, resources, error, nature, hair, food, sized?, made")} )\\w+(?= [.,?])`;
const PET_NAME = `(?:${KIN}|${anyOf("mate, dude, bro, man, babe, love, hun, honey, buddy, pal, girl, friend, darling, dear, fr")})`;

const ASKS_IF_BOT = phrases`
  (?:are you|arent you|is this|^you) ${HEDGE}${A}(?:(?:bot|chat ?bot|robot|ai|chat ?gpt|human|human being|(?:real|actual) (?:person|human)) ${CALLED}|real ${PET_NAME}$)
  (?:is this|are you|this isnt|youre not|your not|am i ${HEDGE}(?:talking|speaking|chatting|texting|messaging)(?: to| with)?) ${HEDGE}(?:(?:the )?(?:real|actual) )?${OWNER}${THEN}
  (?:is it|is that|^this) (?:really|actually|even|(?:really |actually )?the (?:real|actual)) ${OWNER}${THEN}|(?:is this|are you) ${HEDGE}the (?:real|actual)(?: one)?$
  (?:is|did) (?:the real )?${OWNER} ${HEDGE}(?:the one )?(?:typing|writing|type|write|answering|replying)(?: (?:this|these|that)|$)|${OWNER} or ${A}${BOT}|${BOT} or (?:the real )?${OWNER}
  (?:are you|arent you|youre|your(?= (?:an?|just|not) )|^you|is this|this is|is it|is that) ${HEDGE}(?:not )?${A}(?:\w+ing )?${BOT}${THEN}
  (?:are you|youre not|your not|^you|is this|this isnt) ${HEDGE}${A}${HUMAN}${THEN}
  (?:am i|im) ${HEDGE}(?:talking|speaking|chatting|texting|messaging|writing) (?:to |with )?${HEDGE}${A}(?:${BOT}|${HUMAN}|real \w+|actual \w+|you$)
  (?:who|what) am i ${HEDGE}(?:talking|speaking|chatting|texting)(?: to| with|$)
  (?:is this|is that|is it|its|this) (?:really|actually|even|the real|the actual|real) you(?! (?:in|on|who))|is this you${THEN}|(?:this isnt|its not|thats not) (?:really|actually) you
  (?:are you|is this) (?:really|actually|the real|the actual) (?!(?:true|happening|it|necessary|ok|okay|sure|serious|thing|deal|life|\w+ing)\b)(?:you|him|her)
  (?:are you|is this|are (?:these|your|the) (?:replies|messages|texts|answers)) ${HEDGE}(?:an? )?(?:automated|automatic|ai generated|sentient|alive$)
  (?:is|did) (?:a|an) (?:real )?(?:${BOT}|${HUMAN}) (?:typing|writing|answering|replying|write|type|sending)|is there a ${HUMAN} (?:there|here|behind|on the other)
  are you ${HEDGE}(?:the one )?(?:typing|writing) (?:this|these)|(?:you sound|youre texting|you text|you talk) like ${A}${BOT}|prove (?:that )?(?:youre|your|its) (?:you|not ${A}${BOT}|${A}${HUMAN})
  ${BOT} or ${A}(?:${HUMAN}|you|not)|(?:${HUMAN}|you) or (?:your )?${A}${BOT}
  (?:eres|es tu|tu es|bist du|voce e|es) (?:un |una |une |ein |eine |um |uma )?(?:bot|robot|robo|roboter|ia|ki|humano|humain|mensch)
`;

/** A sincere question about whether a person is answering. */
export function asksIfBot(text: string, ownerName = ""): boolean {
  const written = plain(text);
  const marked = markOwner(written, ownerName);
  // The name may be what is asked about, or only whom they address, or an ordinary word such as "Will".
  return [...new Set([written, marked, marked.replaceAll(` ${OWNER}`, "")])].some((each) => ASKS_IF_BOT.test(each));
}

const ASSISTANT = anyOf(
  "ai stand ?in, (?:ai|virtual|automated|digital) (?:assistant|agent|system), (?:ai |large )?language model, chat ?bot",
);

const ANNOUNCES_BOT = phrases`
  ^(?:this is|im|youre (?:talking|chatting|texting) (?:to|with)|(?:you have|youve) reached) (?:\w+ , )?(?!your ai stand)(?:\w+ ){0,4}${ASSISTANT}(?! (?:developer|engineer|researcher|fan))
  ^as an ai(?= (?:,|i|language|assistant))|^(?:an|im an|im only an) ai stand ?in
  ^(?:this is|this was) an? (?:automated|automatic|auto generated|auto) (?:\w+ )?(?:message|reply|response|text|notification|reminder)
  ^(?:auto ?reply|auto ?response|automatic reply|automated (?:message|reply|response)|out of (?:the )?office(?: reply)?)$
  (?:do not|dont) (?:reply|respond) to this (?:\w+ )?(?:message|text|number|sms)|^please dont reply$
  this (?:\w+ )?(?:number|mailbox|inbox|line) (?:is not|isnt|is un|doesnt|cant) ?(?:monitored|accept|receive)|replies ~ not (?:monitored|read)
  ^(?:reply|text|txt|send) stop to (?:opt ?out|unsubscribe|cancel|end|stop|quit)|msg (?:and )?data rates may apply
  (?:la ia|a ia|lia|ki vertretung) (?:que|qui|che|von) (?:\w+ ){1,6}[.] (?:\w+ ){3,10}[.] (?:responde|responda|reponds|rispondi|antworte) stop
  im driving with (?:focus|do not disturb|dont disturb)|(?:this )?message was (?:sent|generated) automatically
`;

/** What a friend puts around a machine's words when quoting or mocking them. */
const FRIEND_REMARKS = phrases`
  lol|lmao|lmfao|(?:ha){2,9}h?|wtf|omg|jk|beep|boop|(?:it|you|that|which) (?:said|says)|what (?:is|does) (?:this|that)|whats (?:this|that)|^huh
`;

/** The text is another machine saying that it is one. */
export function announcesBot(text: string): boolean {
  const written = plain(text);
  return ANNOUNCES_BOT.test(written) && !FRIEND_REMARKS.test(written) && !/^\s*["“>]/.test(text);
}
