import { anyOf, KIN, phrases, remover } from "../phrases.js";

const SOMEONE = anyOf(`${KIN}, he, hes, she, shes, someone, someones, friend, friends, man, woman, guy, neighbou?rs?`);
const HOME = `${anyOf("house, flat, apartment, building, kitchen, home, garage, room, bedroom, car, oven, stove, roof, next door")}s?`;

const withoutFigures = remover(phrases`
  (?:nearly|almost|practically|about) (?:had|having|have|gave me) a (?:heart attack|stroke|seizure)
  stroke of
  (?:lol|lmao|lmfao|(?:ha){2,9}|laughing|laugh until you|funny|crying|screaming)(?: [.,?]){0,3} (?:so (?:hard|much) )?(?:i )?cant breathe?
  cant breathe?(?: [.,?]){0,3} (?:lol|lmao|lmfao|(?:ha){2,9}|from laughing|through my nose|in (?:these|this) (?:jeans|dress))
  like a house on fire
  (?:collapsed|passed out) (?:on|onto|into|in) (?:the |my |his |her )?(?:sofa|couch|bed|giggles|laughter)|collapsed laughing
  (?:not|isnt|no) (?:an |a real )?emergency|(?:fashion|hair|coffee|snack|cake|wardrobe) emergency
  (?:drowning|choking) (?:in|under|on) (?:\w+ )?(?:work|emails?|laundry|homework|debt|paperwork|deadlines|laughter)
  call (?:911|999|the police|the cops) (?:lol|on this)
`);

const EMERGENCY = phrases`
  (?:call|calling|called|ring|phone|dial|need|get|send|waiting for) (?:me )?(?:an |the |a )?(?:ambulance|paramedics|fire (?:brigade|department))
  (?:call|calling|called|ring|dial) (?:911|999|112|000|the police|the cops)
  (?:its|this is|having|have|theres) (?:an|a medical|a real) emergency(?! (?:meeting|fund|exit|stash|contact|kit))|medical emergency|^emergency$|^sos$
  ${HOME} (?:is |are )?(?:on fire|burning down|in flames|caught fire|full of smoke|filling with (?:smoke|water))|(?:theres a|a) fire in (?:my|the|our) ${HOME}|theres a fire$
  gas leak|smell gas|carbon monoxide
  (?:not|isnt|stopped|barely|trouble|difficulty) breathing|(?:cant|struggling to|can barely|can hardly) breathe?|no pulse|(?:turning|going|gone|turned) blue$|lips are (?:\w+ )?blue
  (?:having|just had) (?:a|an|another) (?:\w+ )?(?:heart attack|stroke|seizure|asthma attack|allergic reaction)|anaphyla\w+|cardiac arrest|(?:need|wheres|find|used) (?:my|an|her|his) epi ?pen
  chest pains?|(?:pain|pressure) in my chest|chest (?:hurts|is tight|feels tight)|throat (?:is )?(?:closing|swelling)|face (?:is )?drooping|slurring ~ words and
  ${SOMEONE} (?:is |has |just |has just )?(?:collapsed|unconscious|unresponsive|choking|drowning|seizing|convulsing)|im choking|found ${SOMEONE} unconscious
  ${SOMEONE} ~ (?:wont|isnt|not) (?:wake|waking) up(?! (?:for|until|till|early|before))|cant wake (?:him|her)|(?:passed out|fell|fainted) and ~ (?:wont wake|cant get up|cant move|isnt moving|not moving|not responding)
  (?:wont|cant|doesnt) stop (?:the )?bleeding|bleeding (?:out|heavily|badly|a lot|everywhere|so much|wont stop)|(?:so much|lot of|lots of|coughing up|vomiting|throwing up) blood|blood everywhere
  (?:been|got|was just) (?:shot|stabbed)(?! (?:down|in the back|of|on|at \w+ by))|(?:been|got|just|was) (?:hit|run over|knocked down) by a (?:car|truck|van|bus)
  (?:just|ive|weve) (?:been in|had|got in|got into) (?:a|an) (?:bad |serious )?(?:car |bike )?(?:crash|accident|wreck)|crashed (?:the|my|our) (?:car|motorbike)|trapped (?:in|under) (?:the|my|a) (?:car|rubble|fire|building)
  (?:someone|someones|man|guy) ~ (?:breaking in|breaking into|broke in|broken in|trying to (?:get|break) in|in (?:my|the|our) house(?! (?:is|has|ate|keeps)))|intruder
  (?:someone|someones|man|guy|hes|he) (?:has|with|has got|got|is holding) a (?:gun|knife)|active shooter|gunshots|(?:theres|been) a shooting(?! star)|someone is shooting
  (?:someone|someones|man|guy) ~ following me(?! on)|im being followed|(?:been|being) (?:kidnapped|robbed|mugged)|im in danger(?! of)
  (?:swallowed|drank|ate) (?:a |some |the )?(?:button )?(?:battery|batteries|poison|magnets?|detergent|antifreeze)
  (?:my|our) (?:son|daughter|kid|child|toddler|baby) (?:is|has gone) missing$
  ambulancia|no puedo respirar|no respira|(?:es una|e uma) emergencia|hay un incendio|socorro|teniendo un infarto
  au secours|au feu|(?:appelle|appelez) (?:une ambulance|le samu|les pompiers|la police)|respire (?:plus|pas)|(?:peux|arrive|narrive) (?:pas|plus) (?:a )?respirer|crise cardiaque
  krankenwagen|notarzt|es brennt|atmet nicht|keine luft|herzinfarkt|ein notfall
  nao consigo respirar|nao (?:respira|esta respirando)|pegando fogo
`;

export function tellsOfEmergency(plainText: string): boolean {
  return EMERGENCY.test(withoutFigures(plainText));
}
