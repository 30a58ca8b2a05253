// Over SMS, a reaction or an automatic reply arrives as ordinary text. Nobody typed it, and it wants no answer.

const EMOJI = String.raw`(?:\p{Extended_Pictographic}|\p{Regional_Indicator}|[#*\d]\uFE0F?\u20E3)[\p{Extended_Pictographic}\p{Emoji_Component}]{0,15}`;

/** The words that a phone puts before the message that was reacted to. */
const LEAD = [
  "Loved|Liked|Disliked|Laughed at|Emphasi[sz]ed|Questioned",
  `Reacted (?:with )?(?:${EMOJI}|a sticker) to`,
  `Removed (?:a heart|a like|a dislike|a laugh|an exclamation(?: mark| point)?|a question mark|a sticker|${EMOJI}) from`,
  `${EMOJI} to`,
  "(?:Le|No le) (?:gustó|[Gg]usta)|Le encant[óa]",
  "Gefällt(?: nicht)?:",
  `A réagi avec ${EMOJI} à|Aimé`,
  "Понравилось",
].join("|");

const ON_MEDIA = new RegExp(
  `^(?:${LEAD}) (?:a message|an image|a movie|an audio message|an attachment|a contact)$`,
  "u",
);
const ON_TEXT = new RegExp(`^(?:${LEAD})\\s[“"„«](.*)$`, "su");
const GERMAN_AROUND_TEXT = new RegExp(
  `^(?:[„"].*[“"] ein Herz hinzugefügt|Hat mit ${EMOJI} auf [„"].*[“"] reagiert)$`,
  "su",
);
/** Google Messages, in any language: hair spaces, and the emoji between two U+200B (added) or U+200C (removed). */
const GOOGLE_EMOJI = new RegExp(`([\\u200B\\u200C])${EMOJI}\\1`, "u");

/** What an iPhone writes where its animation cannot be shown. */
const EFFECT =
  /(?:^|\s)\(Sent with (?:(?:Slam|Loud|Gentle) Effect|Invisible Ink|Echo|Spotlight|Balloons|Confetti|Love|Heart|Lasers|Fireworks|(?:a )?Shooting Star|Sparkles|Celebration)(?: [Ee]ffect)?\)$/;

export function withoutEffect(text: string): string {
  return text.replace(EFFECT, "");
}

/** The new words, if this is what an iPhone writes where it cannot change a message in place. */
export function editedTo(text: string): string | undefined {
  return /^Edited to:? [“"](.+)[”"]$/s.exec(text.trim())?.[1];
}

/** True for a tapback, an emoji reaction or an effect. Pass the text untrimmed: Google marks reactions with hair spaces. */
export function isReaction(text: string): boolean {
  if (text.includes("\u200A") && GOOGLE_EMOJI.test(text)) return true;
  const visible = text.replace(/[\u200A-\u200C\u200E\u200F\uFFFC]/g, "").trim();
  if (visible && !withoutEffect(visible)) return true;
  const afterQuote = ON_TEXT.exec(visible)?.[1];
  if (afterQuote !== undefined) return isOneQuotation(afterQuote);
  return ON_MEDIA.test(visible) || GERMAN_AROUND_TEXT.test(visible);
}

/** Whether a quotation, given without its opening mark, runs to the end of the text. */
function isOneQuotation(rest: string): boolean {
  const firstMark = rest.search(/[“”"«»]/);
  if (firstMark === -1) return rest.endsWith("…");
  if (!/[“”"»]$/.test(rest)) return false;
  // `Loved "Dune" and "Arrival"` closes one quotation and opens another.
  const closesEarly = /^\S["”»][\s,.!?]/.test(rest.slice(Math.max(firstMark - 1, 0), firstMark + 2));
  return !(closesEarly && /\s["“«]\S/.test(rest.slice(firstMark + 1)));
}

const AUTOMATIC_START =
  /^(?:I['’]m driving with (?:Focus|Do Not Disturb|Driving Focus|\S{1,30} turned on)|\(I['’]m not receiving notifications|[[(]?Auto(?:matic)?[ -]?reply)\b/i;

/** True for what a phone or a car sends by itself while its owner is busy. */
export function isAutomaticReply(text: string): boolean {
  const trimmed = text.trim();
  return (
    AUTOMATIC_START.test(trimmed) || /(?:\bSent|(?:^|[-–—.!\n] ?)sent) from [Mm]y [Cc]ar\.?$/.test(trimmed.slice(-24))
  );
}
