import { fillNotice, type OwnWording } from "../../text/prompts.js";

/** Where a skill's context holds the owner's own words for the built-in lines. A symbol, since it is no part of the library. */
export const OWN_WORDING = Symbol("own wording");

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
export function say(
  context: { friend: { language: string }; ownerName: string; [OWN_WORDING]?: OwnWording },
  name: string,
  values = {},
): string {
  return fillNotice(name, context.friend.language, { name: context.ownerName, ...values }, context[OWN_WORDING]);
}
