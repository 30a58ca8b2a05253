import { phraseFinder } from "../../phrases.js";

const WHOSE = "my|your|ur|his|her|their|our";
const LOCKS =
  "door|gate|garage|alarm|building|entry|access|lock|lockbox|padlock|keypad|key|safe|buzzer|house|wifi|phone|unlock|bike|locker|suitcase";
const ACCOUNTS =
  "netflix|spotify|hulu|disney|prime|amazon|hbo|icloud|gmail|email|steam|account|laptop|computer|ipad|tablet|router";
const PROFILES =
  "insta|instagram|ig|snap|snapchat|tiktok|discord|twitter|strava|steam|xbox|twitch|reddit|paypal|venmo|revolut";

/** Words that announce a secret. They matter because "bluebird" is a password only by what was said around it. */
export const findCues = phraseFinder({
  lock: `
    password(s)|passwd|pword|pwd|pw|passcode(s)|passphrase|passkey, pass word|code|phrase, the|my|your|ur pass is, p w
    contrasena|senha|passwort|kennwort|wachtwoord|losenord|пароль, mot de passe, 密 码|碼
    wifi|network|wpa|api|secret|private|license|licence|recovery key|pass|login|details, wifi is called, wifi name
    whats|wats|need the|your|ur wifi|wi|combo|combination|login|code|pin, what is the|your|ur wifi|wi|combo|combination|login|code|pin
    wi fi key|pass|code, ${LOCKS} code(s)|combo|combination|pin, code|combo|combination for|to|on the|your|my ${LOCKS}
    code|combo|combination to get in, the combo|combination is, ${WHOSE}|card|the pin, pin is|number|code
    verification|security|confirmation|login|auth|authentication|backup|recovery|reset|sms|digit code(s), one time code
    otp|2fa|cvv|cvc, read|text|tell me the code, code they|i|we sent|texted, got|get a code, login|logins details|is|info, ${WHOSE} login|username
    seed|recovery phrase|words, security question|answer, maiden name, secret word, key(s) is|are under|behind, keys under, spare key
    key(s) in the flowerpot|plant|mailbox|shed, key is in the, to log|sign in, keypad|lockbox|padlock, key(s) behind
    ${ACCOUNTS} pass|login, ${ACCOUNTS} log|sign in, logged|locked|signed me out, laptop|computer|phone|ipad is locked
    unlock ${WHOSE}|the phone|laptop|computer|ipad, suitcase|bike lock, how do i get in, get on the|your|ur wifi|internet
    network name, all lowercase|uppercase, all lower|upper case, all one word, no spaces
    psw|pswd|pwrd|passw|creds|credentials, wants|needs|need a code|pin|login, asking|asks for a|the code|pin|login
    ${ACCOUNTS} kicked|logged|signed me, get|getting|log|sign into|onto|in|on ${WHOSE}|the ${ACCOUNTS}, can|could i use|borrow|have your|ur ${ACCOUNTS}
    get through|thru|past|into the gate|door|building, how do|will|does|would i|we|you|u|he|she|they get in|inside
    how do|will|does the cleaner|sitter|builder|plumber get in, locked out, let myself|yourself|urself|themselves in
    a|the key under|behind|in|inside, door(s) unlocked, door is unlocked, leave|left it unlocked, punch in, disarm`,
  detail: `
    ${WHOSE}|the|new|home|email|mailing address|addy, address is, where do|does you|u|he|she|they live, i|we|they live at
    where you|u live, send address, add|follow me on ${PROFILES}, whats his|her name, his|her name is|was, named him|her
    ${WHOSE} postcode|zip|zipcode, ${WHOSE} number|digits, whats ${WHOSE} cell|mobile, ${WHOSE} new|phone|cell|mobile|work number, ${WHOSE} email is
    whats ${WHOSE} email|handle|${PROFILES}, card|account|acct|routing|passport|license|licence|policy|insurance number|details
    sort code, iban|ssn|dob, swift code, social security, national insurance, date of birth, license|licence|number plate
    booking|confirmation|order|flight ref|reference|number|code, last 4|four of|digits, when were|was you|u|he|she born
    gamertag, gamer tag, find|add|follow you|u|me|her|him on ${PROFILES}, your|ur paypal|revolut|monzo|handle
    where do|shall|should|can i send|post|mail|ship, where did|have you|u|he|she|they move(d), cross street, which one|house is yours|urs`,
  pointsBack: `
    thats|its|theres the|my|our password|passcode|pw|pin|code|combo|combination|wifi|address|login|number
    that is|was the|my|our password|passcode|pw|pin|code|combo|combination|wifi|address|login|number`,
  harmless: "the address bar, my number one, live at home",
});

/** "code" is too common a word to be a cue by itself, but not as a question, or beside something short. */
export const BARE_CUE =
  /(?:^|, )(?:(?:the|and|ur|your) )?(?:code|pin|wi-?fi|internet|combo|log ?in|pass|address|addy|confirmation|ref) ?[?:=]|\b(?:ur|your|his|her) @|\buser:? \S{1,40} pass\b|\b(?:code|pin|pass|wi-?fi)(?: is|['’]s|:) ?\S{3,20}$/im;
