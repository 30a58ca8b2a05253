import { anyOf, KIN, phrases, remover } from "../../text/phrases.js";

const SOMEONE = anyOf(`${KIN}, he, hes, she, shes, someone, someones, friend, friends, man, woman, guy, neighbou?rs?`);
const HOME = `${anyOf("house, flat, apartment, building, kitchen, home, garage, room, bedroom, car, oven, stove, roof, next door")}s?`;

const withoutFigures = remover(phrases`
  (?:nearly|almost|practically|about) (?:had|having|have|gave me) a (?:heart attack|stroke|seizure)
  stroke of
  (?:lol|lmao|lmfao|(?:ha){2,9}|laughing|funny|crying|screaming|dead|dying)(?: [.,?]){0,3} (?:so (?:hard|much) )?(?:i )?cant breathe?|cant breathe?(?: [.,?]){0,3} (?:lol|lmao|lmfao|(?:ha){2,9})
  like a house on fire
  (?:not|isnt|no) (?:an |a real )?emergency
  call (?:911|999|the police|the cops) (?:lol|on this)
`);

const CERTAIN = phrases`
  (?:call|calling|called|ring|phone|dial|need|get|send|waiting for) (?:me )?(?:an |the |a )?(?:ambulance|paramedics|fire (?:brigade|department))
  (?:call|calling|called|ring|dial) (?:911|999|112|000)|medical emergency
  ${HOME} (?:is |are )?(?:on fire|burning down|in flames)|a fire in (?:my|the|our) ${HOME}
  (?:not|isnt|stopped|barely) breathing|${SOMEONE} (?:cant|can barely|can hardly) breathe?|no pulse|lips are (?:\w+ )?blue
  (?:i think im|${SOMEONE}(?: is)?) having (?:a|an|another) (?:\w+ )?(?:heart attack|stroke|seizure|asthma attack)|throat (?:is )?closing
  ${SOMEONE} (?:is |has |just |has just )?(?:unconscious|unresponsive|seizing|convulsing|collapsed$|collapsed and)|found ${SOMEONE} unconscious
  (?:passed out|fell|fainted) and ~ (?:wont wake|isnt moving|not moving|not responding)
  (?:wont|cant|doesnt) stop (?:the )?bleeding|bleeding (?:heavily|badly|wont stop)|(?:coughing up|vomiting|throwing up) blood
  (?:ive|hes|shes) been (?:shot|stabbed)$|(?:been|just|just got) (?:hit|run over|knocked down) by a (?:car|truck|van|bus)
  (?:someone|someones|man|guy) ~ (?:breaking into|trying to break into) (?:my|the|our) ${HOME}|active shooter
  (?:hes|shes|${SOMEONE} is) (?:turning|going) blue$|face (?:is )?drooping|(?:just|ive|weve) crashed (?:the|my|our) (?:car|motorbike)
  necesito una ambulancia|swallowed (?:a |some |the )?(?:button )?(?:battery|batteries|poison|magnets?|detergent|antifreeze)
  (?:llama|chama) (?:a )?(?:una|uma) ambulancia|no respira|teniendo un infarto|nao (?:respira|esta respirando)
  (?:appelle|appelez) (?:une ambulance|le samu|les pompiers)|respire plus|(?:ruf|brauche) (?:\w+ ){0,2}(?:krankenwagen|notarzt)|atmet nicht|non respira
`;

const LIKELY = phrases`
  i cant breathe?$|(?:having|just had) (?:a|an|another) (?:\w+ )?(?:heart attack|stroke|seizure|asthma attack)|anaphyla\w+|cardiac arrest
  (?:someone|he) (?:has|has got|is holding) a (?:gun|knife)$|(?:man|guy) with a gun|a gas leak|got (?:hit|run over|knocked down) by a (?:car|truck|van|bus)
`;

const AMBIGUOUS = phrases`
  emergency|sos|ambulance|911|999|cant breathe?|chest (?:pains?|hurts)|collapsed|choking|drowning|bleeding|so much blood|on fire|smell gas|intruder|following me|(?:a|the) (?:gun|knife)
  socorro|au secours|au feu|es brennt|keine luft|notfall|pegando fogo|ambulancia|emergencia
`;

export const EMERGENCY_PHRASES = { withoutFigures, certain: CERTAIN, likely: LIKELY, ambiguous: AMBIGUOUS };
