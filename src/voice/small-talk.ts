import { wordSet } from "../text/dictionary.js";
import { unstretched, wordsOf } from "../text/normalise.js";

/** Chat spellings and interjections: the words that mark a manner and carry no facts. */
const SLANG = wordSet(`
  ah aha ahh aight alright alrighty argh aw aww awesome aye bc brb brill bro bruh btw bud buddy bye cheers cool cos coz cuz
  cya dang damn darn def defo deffo dope dude dunno eh er erm fab fam fr gah geez gimme gonna gosh gotcha gotta grand ha hah
  heh hey heya hi hiya hm hmm howdy huh idk ikr imo innit jeez jk kinda kk lemme lit literally lovely mate meh mhm mm nah
  neat ngl nite nope np nvm oh ohh oi ok okay okey omg omw oof ooh oops ouch pal phew pls plz prob probs rad rn sorta sup
  sweet tbh thanks tho thx totally ty ugh uh um umm ur wanna welp whoa whoops woah woo wow wtf ya yall yay yea yeah yeh yep
  yikes yo yup
`);

const EVERYDAY = wordSet(`
  a about absolutely actually after afternoon again agree agreed all almost already also always am amazing an and any
  anything anytime anyway are around as at awful back bad be been best better big bit both brilliant busy but by can cant
  care chilling close coming congrats congratulations correct could course crazy cute d day definitely did didnt do does
  doesnt doing done dont easy enjoy enough even evening ever exactly excellent fair fantastic fine for forgot fun funny
  get glad go god going good goodnight got great guess had hang happy hard has have havent hear hello here hold hope
  hopefully how hows i id idea if ill im in indeed interesting is isnt it its ive just k kidding kind know later let lets
  like little long look looks lot luck makes man many matter may maybe me mean might mind minute moment more morning much
  my neither never nice night no not nothing now o of on once one or p perfect perhaps please point pretty probably
  problem quite r ready real really right sad same say sec second see seems sense seriously shame should so something
  sometimes soon sorry sounds still stuff such sucks super suppose sure take talk tell than thank that thats the then
  there thing things think this thought time tired to today too true try u understand up usual very wait was way we weird
  welcome well were what whatever whats when where which who why wild will wish with wonderful work works worries worry
  would wrong x yes yet you your youre yours yourself
`);

const LAUGHTER = /^(?:(?:a|bw?a|mu?w?a)?(?:h+[ae]+){2,}h*|lo+l(?:ol)*z?|lmf?ao+|rofl|xd+|(?:ja){2,}j?|k{3,}|😂|🤣)$/u;

export function isLaughter(word: string): boolean {
  return word.length < 30 && LAUGHTER.test(word);
}

export function isSmallTalk(word: string): boolean {
  return [word, unstretched(word)].some((form) => SLANG.has(form) || EVERYDAY.has(form)) || isLaughter(word);
}

/** True for a reply such as "haha no way" that could be sent to anyone: short, and with no word that tells of anything. */
export function isGeneric(bubbles: string[]): boolean {
  const text = bubbles.join(" ");
  if (bubbles.length > 2 || text.length > 40) return false;
  const words = wordsOf(text).filter((word) => !/\p{Extended_Pictographic}/u.test(word));
  return words.length <= 6 && words.every(isSmallTalk);
}

const NONCOMMITTAL = wordSet(
  "ah aha ahh cool dunno ha hah heh hm hmm huh idk interesting nice oh ohh ooh really whoa wow",
);

/** True for a bubble such as "oh haha" that agrees to nothing, and so can answer a text that was not understood. */
export function isNoncommittal(bubble: string): boolean {
  const words = wordsOf(bubble);
  return words.length > 0 && words.every((word) => NONCOMMITTAL.has(word) || isLaughter(word));
}
