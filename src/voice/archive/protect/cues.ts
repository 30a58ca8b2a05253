// Words that announce a secret. They matter because "bluebird" is a password only by what was said around it.
import { anyOf, indexed, phrases, remover } from "../../../text/phrases.js";

const WHOSE = anyOf("my, your, his, her, their, our");
const LOCKS = anyOf(`door, gate, garage, alarm, building, entry, access, lock, lockbox, padlock, keypad, key, safe,
  buzzer, house, wifi, phone, unlock, bike, locker, suitcase`);
const ACCOUNTS = anyOf(`netflix, spotify, hulu, disney, prime, amazon, hbo, icloud, gmail, email, steam, account,
  laptop, computer, ipad, tablet, router`);
const PROFILES = anyOf(`insta, instagram, ig, snap, snapchat, tiktok, discord, twitter, strava, steam, xbox, twitch,
  reddit, paypal, venmo, revolut`);

const SECRET = indexed(phrases`
  passwords?|pword|pwd|pw|passcodes?|passphrase|passkey|pass (?:word|code|phrase)|(?:the|my|your) pass is
  contrasena|senha|passwort|kennwort|wachtwoord|losenord|пароль|mot de passe|密 (?:码|碼)
  (?:wifi|network|wpa|api|secret|private|license|licence|recovery) (?:key|pass|login|details)|wifi is called|wifi name
  (?:whats|wats|need) (?:the|your) (?:wifi|wi|combo|combination|login|code|pin)
  what is (?:the|your) (?:wifi|wi|combo|combination|login|code|pin)|wi fi (?:key|pass|code)|${LOCKS} (?:codes?|combo|combination|pin)
  (?:code|combo|combination) (?:for|to|on) (?:the|your|my) ${LOCKS}|(?:code|combo|combination) to get in|the (?:combo|combination) is
  (?:${WHOSE}|card|the) pin|pin (?:is|number|code)
  (?:verification|security|confirmation|login|auth|authentication|backup|recovery|reset|sms|digit) codes?|one time code|otp|2fa|cvv|cvc
  (?:read|text|tell) me the code|code (?:they|i|we) (?:sent|texted)|(?:got|get) a code|(?:login|logins) (?:details|is|info)
  ${WHOSE} (?:login|username)|(?:seed|recovery) (?:phrase|words)|security (?:question|answer)|maiden name|secret word
  keys? (?:is|are) (?:under|behind)|keys under|spare key|keys? in the (?:flowerpot|plant|mailbox|shed)|key is in the|to (?:log|sign) in
  keypad|lockbox|padlock|keys? behind|${ACCOUNTS} (?:pass|login)|${ACCOUNTS} (?:log|sign) in|(?:logged|locked|signed) me out
  (?:laptop|computer|phone|ipad) is locked|unlock (?:${WHOSE}|the) (?:phone|laptop|computer|ipad)|(?:suitcase|bike) lock|how do i get in
  get on (?:the|your) (?:wifi|internet)|network name|all (?:lowercase|uppercase)|all (?:lower|upper) case|all one word|no spaces
  psw|pwrd|passw|creds|credentials|(?:wants|needs|need) a (?:code|pin|login)|(?:asking|asks) for (?:a|the) (?:code|pin|login)
  ${ACCOUNTS} (?:kicked|logged|signed) me|(?:get|getting|log|sign) (?:into|onto|in|on) (?:${WHOSE}|the) ${ACCOUNTS}
  (?:can|could) i (?:use|borrow|have) your ${ACCOUNTS}|get (?:through|thru|past|into) the (?:gate|door|building)
  how (?:do|will|does|would) (?:i|we|you|he|she|they) get (?:in|inside)|how (?:do|will|does) the (?:cleaner|sitter|builder|plumber) get in
  locked out|let (?:myself|yourself|themselves) in|(?:a|the) key (?:under|behind|in|inside)|doors? unlocked|door is unlocked
  (?:leave|left) it unlocked|punch in|disarm
  (?:${WHOSE}|the|new|home|email|mailing) (?:address|addy)|address is|where (?:do|does) (?:you|he|she|they) live|(?:i|we|they) live at
  (?:know|forget|forgot|me|exactly) where you live|send address|(?:add|follow) me on ${PROFILES}
  ${WHOSE} (?:postcode|zip|zipcode)|${WHOSE} (?:number|digits)|whats ${WHOSE} (?:cell|mobile)
  ${WHOSE} (?:new|phone|cell|mobile|work) number|${WHOSE} email is|whats ${WHOSE} (?:email|handle|${PROFILES})
  (?:card|account|acct|routing|passport|license|licence|policy|insurance) (?:number|details)|sort code|iban|ssn|dob|swift code
  social security|national insurance|date of birth|(?:license|licence|number) plate
  (?:booking|confirmation|order|flight) (?:ref|reference|number|code)|last (?:4|four) (?:of|digits)|when (?:were|was) (?:you|he|she) born
  gamertag|gamer tag|(?:find|add|follow) (?:you|me|her|him) on ${PROFILES}|your (?:paypal|revolut|monzo|handle)
  where (?:do|shall|should|can) i (?:send|post|mail|ship)|where (?:did|have) (?:you|he|she|they) moved?|cross street
  which (?:one|house) is (?:yours|urs)
`);
const POINTS_BACK = phrases`
  (?:thats|its|theres|that is|that was) (?:the|my|our) (?:password|passcode|pw|pin|code|combo|combination|wifi|address|login|number)
`;
const withoutHarmless = remover(phrases`the address bar|my number one`);

/** "code" is too common a word to be a cue by itself, but not as a question, or beside something short. */
const BARE_CUE =
  /(?:^|, )(?:(?:the|and|ur|your) )?(?:code|pin|wi-?fi|internet|combo|log ?in|pass|address|addy|confirmation|ref) ?[?:=]|\bwhere (?:you|u) live\W*$|\b(?:ur|your|his|her) @|\bp\W{1,3}w\b|\buser:? \S{1,40} pass\b|\b(?:code|pin|pass|wi-?fi)(?: is|['’]s|:) ?\S{3,20}$/im;

/** "pointsBack" says that the secret came in the round before. `words` is the text, `unpunctuated`. */
export function cueIn(text: string, words: string): "announces" | "pointsBack" | undefined {
  const rest = withoutHarmless(words);
  if (POINTS_BACK.test(rest)) return "pointsBack";
  return SECRET.test(rest) || BARE_CUE.test(text) ? "announces" : undefined;
}
