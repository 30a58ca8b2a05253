// A friend's words and names in a message to the owner, where they must stay words.
import { oneLine } from "./subjects.js";

/** Direction overrides and the like. Not the joiners, which hold emoji and Persian words together. */
const INVISIBLE = /(?![\u200c\u200d])\p{Cf}/gu;
const DOUBLE_QUOTE = /["“”„‟″‶«»＂〝〞〟❝❞🙶🙷🙸ʺˮ˝״〃⹂]|['‘’‚‛′´`ʼ]{2,}/gu;

export function visible(words: string): string {
  return words.replace(INVISIBLE, "");
}

/** One line that cannot close a quotation. */
export function quotable(words: string): string {
  return oneLine(visible(words)).replace(DOUBLE_QUOTE, "'").replace(/'{2,}/g, "'");
}

/** Telegram makes a command of any /word. A space, unlike a lookalike slash, keeps an SMS in the GSM alphabet. */
export function untappable(words: string): string {
  return visible(words).replace(/\/(?=\S)/g, "/ ");
}

export function quoted(words: string): string {
  return `"${untappable(quotable(words))}"`;
}
