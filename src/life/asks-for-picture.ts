// The English wordings that ask for a picture of something, or for a change to the last one. They need no model.

const LONGEST_REQUEST = 600;

/** Whose picture the thread has just shown. */
export type InView = "attached" | "theirs" | "ours" | undefined;

const POLITELY = "(?:(?:hey|ok|okay|and|ooh|lol|haha|nice|please|pls|(?:can|could|will|would) (?:you|u)),? ){0,3}";
/** What people put around a request, and is no part of its subject. */
const CHATTER =
  "(?:then|tho(?:ugh)?|please|pl[sz]+|pretty please|thanks?(?: you)?|thx|ta|cheers|x+|(?:xo)+|lol|lmao|(?:ha|he){2,}h?|aw+|omg|ok(?:ay)?|yeah|go on|come on|mate|babe|hun|love|dude|bro|(?:right )?now|asap|quick(?:ly)?|again|too|as well|btw|sometime|for (?:me|us)|(?:will|would|can|could) (?:you|u|ya)|[:;]-?[)(dp]|<3)";
const MARKS = String.raw`[\s,.!?…~\p{Extended_Pictographic}\p{Emoji_Modifier}\u200d\ufe0f]`;
/** After these it is the subject: "the letter x", "two swans in love". */
const GOVERNED = String.raw`(?<!\b(?:an?|the|your|my|his|her|their|best|of|in|and|letter))`;
const LAST_CHATTER = new RegExp(
  `${GOVERNED}${MARKS}+(?:${CHATTER}|(?:if|when(?:ever)?) (?:you|u|ya)\\b.*)$|(?<=\\S)${MARKS}+$`,
  "iu",
);
const ONLY_CHATTER = new RegExp(`^(?:${MARKS}|${CHATTER}(?!\\w))*$`, "iu");
const REASON =
  /(?:,| [-–—]) (?:i|it['’]?s|s?he['’]?s)\b.*|,? (?:because|cos|coz|cuz|bc|so (?:that )?i|i(?:['’]?(?:m|ve|d)| (?:really )?(?:miss|need|want|wanna|love|bet)))\b.*/i;

const LEAD = `(?:(?:${CHATTER}|hey|oi|oh|ooh|and|so|well|also|just|nice|you (?:should|have to|gotta))${MARKS}+){0,5}`;
const VERB =
  "(?:(?:send|show|text|draw|make|give|snap)(?: me| us| over)?|take (?:me|us)|gimme|(?:can|could|may) (?:i|we) (?:please )?(?:see|get|have)|let(?: me|['’]?s) (?:see|have)|i(?: wanna| want to|['’]?d (?:love|like) to) see|(?:(?:have |do )?(?:you|u) )?(?:got|have)(?= any)|any chance of)";
const PICTURE = "(?:pic(?:ture)?|photo|image|snap)s?";
const SOME = "(?:(?:an?|another|some|any|one|a few) )?(?:(?:more|quick|new|cute|little|nice|recent) )?";
/** A clause of its own, to the end of its sentence. */
const ASKS = new RegExp(
  `(?<=^|[.!?\\n] ?|(?<!\\b(?:said|says|told|asked|like)\\b[^,.!?]{0,20}), ?)${LEAD}${VERB} ${SOME}(?:${PICTURE} of (?<subject>(?:[^.!?\\n]|(?<=\\b(?:st|mt|mrs?|dr))\\.|\\.(?=\\d))+)|(?<named>\\p{L}+) ${PICTURE}(?<after>[^.!?\\n]*))[.!?]*`,
  "iu",
);
// "Can you make it tonight?" and "now on holiday" are talk, so these list what only a picture can be. The matcher gets the rest.
const ART = "(?:an? )?(?:\\w+ )?(?:painting|drawing|cartoon|sketch|comic|watercolou?r|poster|anime|pixel art)";
const LOOK =
  "(?:black and white|sepia|red|orange|yellow|green|blue|purple|pink|gold|night(?: ?time)?|day ?time|winter|summer|snowy?|sunny|rainy|foggy|underwater|(?:bigg|small|dark|bright|cut|scari|funni|fluffi|spooki)er)";
const SETTING =
  "(?:at (?:night|dawn|dusk|sunset|sunrise|midnight)|in (?:space|winter|summer|autumn|spring|black and white|the (?:snow|rain|fog|dark|desert|jungle|style of .+))|on (?:the moon|mars|fire)|from (?:above|below|behind))";
const THING =
  "(?!(?:rest|go|try|shot|miss|chance|while|minute|sec|second|day|week|break|friend|mate|client|cold)\\b)\\w+(?: \\w+)?";
const whole = (words: string): RegExp => new RegExp(`^${POLITELY}(?:${words})(?:,? (?:please|pls))?$`, "i");
export const CHANGES = whole(
  `(?:now )?(?:(?:make|turn) (?:it|this) (?:(?:look|into) .+|${ART}|${LOOK}|${SETTING})|add (?:an?|some) .+ to (?:it|this))`,
);
/** After a picture of ours. */
export const FOLLOWS_UP = whole(
  `(?:now|(?:now |the )?(?:same|again)(?: again| thing)?,? but) (?:${SETTING}|${LOOK}|as ${ART}|(?:with|without|wearing) (?:an?|more) ${THING}|without the \\w+)|(?:now )?(?:add (?:an?|some|more)|remove the|give it an?) ${THING}`,
);
/** Once it is known to be about a picture, by its command or by the matcher. */
export const POINTS_BACK =
  /^(?:now|same|again|add|remove|(?:make|turn|give|put) (?:it|this|them))\b|\bthis(?:$| (?:pic|picture|photo|one|as|but|in|into|with|at)\b)/i;

/** "Biscuit then x" is "Biscuit". */
export function withoutChatter(subject: string): string {
  if (subject.length > LONGEST_REQUEST) return subject;
  let words = subject.replace(REASON, "").trim();
  for (let round = 0; round < 12; round++) words = words.replace(LAST_CHATTER, "");
  return words;
}

/** A request for a picture: its subject and, if the text says more that deserves an answer, the words that asked. */
export async function subjectAskedFor(
  text: string,
  inView: () => Promise<InView>,
): Promise<{ subject: string; words?: string } | undefined> {
  const asked = text.length <= LONGEST_REQUEST ? ASKS.exec(text) : null;
  const { named, after = "", subject = named } = asked?.groups ?? {};
  if (asked && subject && (!named || (ONLY_CHATTER.test(after) && /^\p{Lu}\p{Ll}/u.test(named)))) {
    const isAll = ONLY_CHATTER.test(text.replace(asked[0], " "));
    return { subject: withoutChatter(subject), words: isAll ? undefined : asked[0] };
  }
  if (text.length > 120 || /[.!?]\s+\S|\n/.test(text)) return undefined;
  const change = text.replace(/[\s.!?]+$/, "");
  const isChange = CHANGES.test(change) ? await inView() : FOLLOWS_UP.test(change) && (await inView()) === "ours";
  return isChange ? { subject: change } : undefined;
}
