import type { IncomingMessage } from "../../channels/channel.js";

const STOP = /^(stop|stop ?all|unsubscribe|cancel|end|quit|revoke|opt[ -]?out)$/;
/** No carrier acts on these, but they are as plain. "stop 😂" and "stop it" are not. */
const STOP_IN_OTHER_WORDS =
  /^(\/stop|\/unsubscribe|stop( stop)+|stop ?[🛑⛔🚫]+|(please,? )?((stop (texting|messaging|contacting)|unsubscribe) me|(do not|don['’]?t|never) (text|message|contact) me (again|any ?more))(,? please)?)$/u;
const START = /^(start|unstop)$/;
const HELP = /^(help|info)$/i;

/** The carriers' keywords, which count only as the whole message. */
export function keywordOf(
  message: Pick<IncomingMessage, "text" | "keyword">,
  optedOut: boolean,
): IncomingMessage["keyword"] {
  const word = wholeWord(message.text);
  if (STOP.test(word) || STOP_IN_OTHER_WORDS.test(word)) return "stop";
  // Twilio marks every "yes" as an opt-in, but between friends it is only an answer.
  if (word === "yes") return optedOut ? "start" : undefined;
  if (START.test(word)) return "start";
  // Twilio answers only the bare word, and "help!!" must not be met with silence.
  return HELP.test(message.text.trim()) ? "help" : message.keyword;
}

export function isCancel(text: string): boolean {
  return wholeWord(text) === "cancel";
}

/** "/s" marks sarcasm, and "/usr/bin" is a path. */
export function isSlashCommand(text: string): boolean {
  return /^\s*\/[a-z][a-z-]+([\s.!?]|$)/i.test(text);
}

/** "/human call me" as "call me". */
export function withoutCommand(text: string): string {
  return isSlashCommand(text) ? text.replace(/^\s*\S+\s*/, "") : text;
}

/** The one command that works after a STOP, and past every limit. */
export function asksToForget(text: string): boolean {
  return /^\/forget( me| all| everything( about me)?)?\??$/.test(wholeWord(text));
}

/** The text without its case, padding and closing punctuation; empty if it is too long to be a keyword. */
function wholeWord(text: string): string {
  const bare = text.replace(/\p{Cf}/gu, "").trim();
  return bare.length > 40 ? "" : bare.toLowerCase().replace(/[\s.!]+$/, "");
}
