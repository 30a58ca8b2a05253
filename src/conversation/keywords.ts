import type { IncomingMessage } from "../channels/channel.js";

const STOP = /^(stop|stop ?all|unsubscribe|cancel|end|quit|revoke|opt[ -]?out)$/;
const START = /^(start|unstop)$/;
const HELP = /^(help|info)$/;

/** The carriers' keywords, which count only as the whole message. */
export function keywordOf(
  message: Pick<IncomingMessage, "text" | "keyword">,
  optedOut: boolean,
): IncomingMessage["keyword"] {
  const word = wholeWord(message.text);
  if (STOP.test(word)) return "stop";
  // Twilio marks every "yes" as an opt-in, but between friends it is only an answer.
  if (word === "yes") return optedOut ? "start" : undefined;
  if (START.test(word)) return "start";
  return HELP.test(word) ? "help" : message.keyword;
}

/** "/s" marks sarcasm, and "/usr/bin" is a path. */
export function isSlashCommand(text: string): boolean {
  return /^\s*\/[a-z][a-z-]+([\s.!?]|$)/i.test(text);
}

/** The one command that works after a STOP, and past every limit. */
export function asksToForget(text: string): boolean {
  return wholeWord(text) === "/forget";
}

/** The text without its case, padding and closing punctuation; empty if it is too long to be a keyword. */
function wholeWord(text: string): string {
  const bare = text.replace(/\p{Cf}/gu, "").trim();
  return bare.length > 40 ? "" : bare.toLowerCase().replace(/[\s.!]+$/, "");
}
