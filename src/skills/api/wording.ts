import { fillNotice } from "../../text/prompts.js";

/** A skill's fixed line: the same for everyone, or by the friend's language. */
export type Wording = string | ((language: string) => string);

export function inLanguage(wording: Wording, language: string): string {
  return typeof wording === "string" ? wording : wording(language);
}

/** A line of prompts/notices, for a built-in skill's `confirm`, `meanwhile`, `question` or `usage`. */
export function translated(name: string): Wording {
  return (language) => fillNotice(name, language);
}

/** The same for its answers. */
export function say(context: { friend: { language: string }; ownerName: string }, name: string, values = {}): string {
  return fillNotice(name, context.friend.language, { name: context.ownerName, ...values });
}
