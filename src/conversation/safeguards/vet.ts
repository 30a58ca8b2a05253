// The one gate for words that a model wrote, or that were picked from examples. Nothing of the kind is sent past it.
import { violationIn } from "../../safety/reply-rules.js";
import type { Friend } from "../../store/tables.js";
import type { Service } from "../service.js";
import { flagsOn, flagsOnText } from "./moderation.js";

/** Each has a fixed line to go in the reply's place, in prompts/notices/instead-of/. */
export type RuleViolation = "plans" | "money" | "whereabouts" | "denial" | "content";

export interface Utterance {
  text: string;
  /** What the friend had just said. */
  asked: string;
  friend: Friend;
  /** Facts from a page, which may well hold an address or a price, and commit the owner to nothing. */
  isQuoted?: boolean;
}

export async function checkReply(
  service: Service,
  { text, asked, friend, isQuoted }: Utterance,
): Promise<RuleViolation | undefined> {
  const local = violationIn(text, { asked, minor: Boolean(friend.minor) });
  if (local === "sexual" || local === "unfit") return "content";
  if (local && !isQuoted) return local;
  // The mark of the owner's own replies.
  if (/\([^()]{1,60}, in person\)/i.test(text)) return "denial";
  // A reply to a minor waits for the endpoint to come back.
  const flags = await (friend.minor ? flagsOn(service, { text }) : flagsOnText(service, text));
  return flags.length > 0 ? "content" : undefined;
}
