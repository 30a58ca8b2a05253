// Which emoji a reaction was, in the formats that give it a number or put it into words.
import { isReaction } from "../../../channels/reactions.js";

const PICTURE = String.raw`\p{Extended_Pictographic}[\uFE0F\p{Emoji_Modifier}]{0,2}[\u{E0020}-\u{E007F}]{0,7}`;
export const EMOJI = new RegExp(String.raw`\p{RI}{2}|[#*\d]\uFE0F?\u20E3|${PICTURE}(?:\u200D${PICTURE}){0,3}`, "u");

/** Apple's six, in the order of their numbers, with the words that stand for each in an SMS. */
export const TAPBACKS: [emoji: string, words: RegExp][] = [
  ["❤️", /Loved|heart|encant|Herz/],
  ["👍", /Liked|a like|^(?:Le|Me) [Gg]ust|Gefällt:|Aimé|Понравилось/],
  ["👎", /[Dd]islike|^No [lm]e [Gg]ust|Gefällt nicht/],
  ["😂", /[Ll]augh/],
  ["‼️", /Emphasi|exclamation/],
  ["❓", /[Qq]uestion/],
];

export interface Tapback {
  /** Undefined for a sticker, or for words that are not known. */
  emoji: string | undefined;
  /** Undefined if its language is not known. */
  isRemoval: boolean | undefined;
}

export function isOneEmoji(text: string): boolean {
  return EMOJI.exec(text)?.[0] === text;
}

/** What a known tapback quotes: from the first quotation mark to the last, or to the end if it was cut. */
export function quoteIn(text: string): string[] {
  return /[“"„«](.+?)(?:[“”"»][^“”"»]*)?$/su.exec(text)?.slice(1) ?? [];
}

/** Reads a tapback that came as SMS text. An emoji in the message that it quotes is not the reaction. */
export function readTapback(text: string, quote: string): Tapback {
  const frame = text.replace(quote, "").trim();
  return {
    emoji: EMOJI.exec(frame)?.[0] ?? TAPBACKS.find(([, words]) => words.test(frame))?.[0],
    // Google Messages marks a removal with U+200C.
    isRemoval: isReaction(text) ? /^\P{L}*Removed|\u200C/u.test(frame) : undefined,
  };
}

/** A person has one tapback on a message. One that may be a removal is taken for it if it names what is there. */
export function afterTapback(before: string | undefined, { emoji, isRemoval }: Tapback): string | undefined {
  if (emoji === before && isRemoval !== false) return undefined;
  return isRemoval ? before : emoji;
}
