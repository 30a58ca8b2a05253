import { fillNotice, type OwnWording } from "../../text/prompts.js";

/** A skill's fixed line: the same for everyone, or by the friend's language. */
export type Wording = string | ((language: string, own?: OwnWording) => string);

export function inLanguage(wording: Wording, language: string, own?: OwnWording): string {
  return typeof wording === "string" ? wording : wording(language, own);
}

/** A line of prompts/notices, for a built-in skill's `confirm`, `meanwhile`, `question` or `usage`. */
export function translated(name: string): Wording {
  return (language, own) => fillNotice(name, language, {}, own);
}

/** The same for its answers. */
export function say(context: { friend: { language: string }; wording: OwnWording }, name: string, values = {}): string {
  return fillNotice(name, context.friend.language, values, context.wording);
}
