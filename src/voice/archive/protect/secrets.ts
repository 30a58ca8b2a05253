import { hasPlaceholder } from "../../placeholders.js";

const unionOf = (flags: string, ...patterns: string[]): RegExp => new RegExp(patterns.join("|"), flags);

const ENDINGS =
  "com|net|org|edu|gov|io|co|uk|de|fr|es|pt|nl|ca|au|eu|ru|ly|gg|tv|fm|app|dev|xyz|info|biz|site|blog|link|page|example|" +
  "studio|shop|online|tech|club|cloud|ai|ie|nz|ch";
const LINK = unionOf(
  "i",
  String.raw`[a-z]:\/\/`,
  String.raw`\bwww\.`,
  String.raw`[a-z\d]\.(?:${ENDINGS})\b`,
  String.raw`[a-z\d]\.[a-z]{2,12}\/\w`,
  String.raw`(?:\bdot |[[(](?:dot|\.)[\])] ?| \. ?)(?:com|net|org)\b`,
);

const MAIL_HOSTS = "gmail|googlemail|hotmail|outlook|yahoo|icloud|proton(?:mail)?|aol|gmx";
const EMAIL = unionOf(
  "iu",
  String.raw`[\p{L}\d_]@[\p{L}\d]`,
  // A handle names somebody as surely as an address does.
  String.raw`@[\p{L}_]\S\S`,
  String.raw`@ ?[\p{L}\d-]{2,40} ?\. ?(?:${ENDINGS})\b`,
  String.raw`[[({]at[\])}]`,
  String.raw`(?:\bat|@)\s(?:${MAIL_HOSTS})\b`,
  String.raw`(?:\bat|@)\s\S{2,40}\s(?:dot|[[(]dot[\])])\s`,
);

const STREETS =
  "street|st|road|rd|avenue|ave|av|lane|ln|boulevard|blvd|terrace|crescent|parkway|pkwy|highway|hwy|mews|cres|gdns|tce";
/** These are ordinary words too: "a 5 min drive", "2 to a place". */
const MAYBE_STREETS = "drive|dr|way|place|pl|court|ct|close|square|sq|gardens|grove|circle|row|hill|park|walk|trail";
const NOT_A_STREET_NAME =
  "a|an|the|to|of|in|on|at|by|or|and|is|it|so|i|my|your|this|that|for|more|other|different|mins?|minutes?|hours?|hrs?|days?|miles?|km|am|pm|" +
  "was|were|are|be|been|have|has|had|because|but|even|very|really|too|just|years?|weeks?|months?|people|times";
const ADDRESS_WITH_NUMBER = unionOf(
  "iu",
  String.raw`\d[a-z]?,?\s(?:(?!(?:mins?|minutes?|miles?|km|down|up|in|on|to|for)\s)[\p{L}\d.'’-]{1,20}\s){1,3}(?:${STREETS})\b`,
  String.raw`\d[a-z]?,?\s(?:(?!(?:${NOT_A_STREET_NAME})\s)[\p{L}.'’-]{1,20}\s){1,3}(?:${MAYBE_STREETS})\b`,
  String.raw`\b(?:flat|apt|apartment|unit|suite|p\.? ?o\.? box|house number|at number)\.?\s?#?\d`,
  String.raw`\b(?:rua|calle|avenida|piazza|viale|ulica)\s[^\d\n]{2,30}\d`,
  String.raw`\d,?\s(?:rue|avenue|boulevard|chemin)\s`,
  String.raw`(?:stra(?:ss|ß)e|\p{L}str\.|straat|gasse|\p{L}{3}weg|platz|gatan|\b(?:street|road|avenue),?(?: no\.?| number)?)\s\d`,
  // British and Canadian postcodes.
  String.raw`\b[a-z]{1,2}\d[a-z\d]?\s\d(?!am|pm|st|nd|rd|th)[a-z]{2}\b`,
  String.raw`\b[a-z]\d[a-z]\s\d[a-z]\d\b`,
);
const NAMED_STREET = /[a-z] (?:Street|Road|Avenue|Lane|Boulevard|Terrace|Crescent|Ave|Rd)\b/;

/** In lower case, a street has only the words before it to give it away: "on tenter street", but not "on the street". */
const LOWER_CASE_STREET =
  /\b(?:on|at|off|to|in) (?!(?:an?|the|my|your|ur|his|her|our|their|th[ai][ts]|same|one|main|high|wall|memory|sesame|any|some|every) )[a-z]{3,20} (?:street|road|avenue|lane|terrace|crescent|ave|rd)\b/;
const CROSSROADS =
  /\b(?:on|at|of) (?:\d{1,3}(?:st|nd|rd|th) (?:and|&) (?!\d|then|the|i\b)|[a-z]{3,20} (?:and|&) \d{1,3}(?:st|nd|rd|th)\b)/i;

const ASKS_WHERE = /\b(?:where|which (?:one|house|door|building)|what number|outside|taxi|uber|cab)/i;
const COUNTED =
  "mins?|minutes?|secs?|seconds?|hours?|hrs?|days?|weeks?|months?|years?|miles?|km|blocks?|stops?|doors?|floors?|rows?|" +
  "degrees?|percent|dollars|bucks|quid|pounds|euros?|feet|foot|inch(?:es)?|met(?:er|re)s?|points?|kids|guys|" +
  "people|more|times|things|ish|oclock|tonight|today|tomorrow|then|with|from|that|this|when|sharp|please|haha";
const HOUSE = new RegExp(
  String.raw`(?:^|\b(?:it['’]?s|at|we['’]?re|i['’]?m) )(?:number \d|no\.? ?\d|\d{1,4}[a-d]? (?:[nsew] )?(?!(?:${COUNTED})\b)[a-z]{4})|^\d{2,3}[a-d]?,`,
  "im",
);

/** A house number needs no street word when it says where: "where am i going", "48 larkfield". */
export function givesAddress(text: string): boolean {
  return /\d/.test(text) && ASKS_WHERE.test(text) && HOUSE.test(text);
}

const NUMBER_PLATE =
  /\b[a-z]{2}[0-2567]\d [a-z]{3}\b(?<! (?:and|the|for|but|was|now|lol|too|yet|not|has|can|you|tho|one|out))/i;
const MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec";
/** A whole date from last century is nearly always a birthday. */
const BIRTH_DATE = new RegExp(
  String.raw`\b(?:\d\d?(?:st|nd|rd|th)? (?:of )?(?:${MONTHS})[a-z]{0,6}|(?:${MONTHS})[a-z]{0,6} \d\d?(?:st|nd|rd|th)?),? (?:19|['’])?[4-9]\d\b|\b\d\d?([./-])\d\d?\1(?:19)?[4-9]\d\b`,
  "i",
);

const ACCESS_KEY = /\b(?:sk|pk|ghp|xox[bp])[-_][\w-]{16}/;

const DIGIT_WORD = "(?:zero|oh|one|two|three|four|five|six|seven|eight|nine|double|triple)";
const SPELLED_NUMBER = new RegExp(String.raw`\b(?!oh\W+oh)(?:${DIGIT_WORD}[\s,.-]{1,3}){3}${DIGIT_WORD}\b`, "i");

const DATE_OR_TIME =
  /(?<![\d./:-])(?:(?:19|20)\d\d(?:-[01]\d-[0-3]\d|[-/](?:19|20)\d\d)|[0-3]?\d([./-])[0-3]?\d\1(?:19|20)\d\d|[0-3]?\d\/[0-3]?\d\/\d\d|[0-2]?\d:[0-5]\d|[0-2]?\d\.[0-5][05] ?- ?[0-2]?\d\.[0-5][05])(?![./]?\d)/g;
const DIGITS = /\p{Nd}+(?:[\s().,_*·/\p{Pd}]{1,3}\p{Nd}+)*/gu;
const YEAR_OR_ROUND = /^(?:(?:19|20)\d\d|[1-9]\d00|[1-9]\d?000|[1-9]\d{1,2}0000)$/;

/** Fancy digits, keycaps and invisible characters would hide a number from the patterns. Unlike `fold`, it keeps case and accents. */
function unmasked(text: string): string {
  return /^[ -~\n]*$/.test(text) ? text : text.normalize("NFKC").replace(/[\p{Cf}\p{Me}]|\uFE0F/gu, "");
}

/** A link, or the mark that another program left where one was. */
export function hasLink(text: string): boolean {
  return LINK.test(unmasked(text)) || hasPlaceholder(text);
}

export function hasEmail(text: string): boolean {
  const plainText = unmasked(text);
  // The first test is there for speed.
  return /@|\bat\b/i.test(plainText) && EMAIL.test(plainText);
}

/** True if a text, which may span bubbles, holds something shaped like an address, a long number, a code or a password. */
export function hasSecret(original: string): boolean {
  const text = unmasked(original);
  const matches = (pattern: RegExp): boolean => pattern.test(text);
  if ([NAMED_STREET, LOWER_CASE_STREET, SPELLED_NUMBER, ACCESS_KEY].some(matches)) return true;
  if (!/\p{Nd}/u.test(text)) return false;
  if ([ADDRESS_WITH_NUMBER, CROSSROADS, NUMBER_PLATE, BIRTH_DATE].some(matches)) return true;
  return hasSecretNumber(text) || text.split(/\s/).some(looksLikePassword);
}

function hasSecretNumber(text: string): boolean {
  // Alone in a bubble, a year is as likely to be a PIN, and three digits to be from a card or a padlock.
  if (/^\W?\d{4}\W?$|^(?!\d00)\d{3}$|\b(?:gate|door|alarm|safe|lock)(?: is|:)? \d{3}/im.test(text)) return true;
  return (text.replace(DATE_OR_TIME, "~").match(DIGITS) ?? []).some((number) => {
    if (/^\d{1,3}(?:,000)+$/.test(number)) return false;
    const groups = number.split(/\P{Nd}+/u);
    if (groups.length === 1) return number.length >= 4 && !YEAR_OR_ROUND.test(number);
    return (
      groups.length >= 4 ||
      groups.join("").length >= 7 ||
      /^\d{3}[\s-]\d{3}$|^\d\d[\s-]\d\d[\s-]\d\d$/.test(number) ||
      groups.some((group) => group.length >= 4 && !YEAR_OR_ROUND.test(group))
    );
  });
}

/** Letters mixed with digits, as in "hunter2", but not "10mins", "b4" or "7pm-9pm". */
function looksLikePassword(word: string): boolean {
  if (word.length < 6 || !/\d/.test(word)) return false;
  if (word.length > 200) return true;
  return word
    .split(/[^\p{L}\d@$!#&*_%]+/u)
    .map((part) => part.replace(/^[!*_$#]+|[!*_]+$/g, ""))
    .some(
      (part) =>
        part.length >= 6 && /\p{L}[^\p{L}]*\d/u.test(part) && !/^\d+x\d+$|^\d+h(?:rs?)?\d+m(?:ins?)?$/.test(part),
    );
}
