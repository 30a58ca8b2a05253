// Which of the owner's texts are commands. The rest are chat, like anybody's.

import { HOUR } from "../../clock.js";
import { isSlashCommand } from "../../delivery/inbox/keywords.js";
import type { Uses } from "../../service.js";
import type { Queries } from "../../store/store.js";
import type { Friend } from "../../store/tables.js";

export function codeIn(text: string): string | undefined {
  return /^\s*(\d{3})[ -]?(\d{3})[\s.]*$/.exec(text)?.slice(1).join("");
}

export async function isOwnersCommand(
  { channels, skills, clock }: Uses<"channels" | "skills" | "clock">,
  tx: Queries,
  friend: Friend,
  text: string,
): Promise<boolean> {
  if (!channels.isOwnersPhone(friend)) return false;
  // For a while after a code has run out, so that they are told that it has.
  if (codeIn(text)) return clock() < ((await tx.codes.of(friend.id))?.expiresAt ?? 0) + HOUR;
  if (!isSlashCommand(text)) return false;
  const key = skills.readSlash(text)?.skill.key;
  // Even their own "/forget" needs a code, and their "/help" lists both kinds.
  return !key || key === "forget" || key === "help";
}
