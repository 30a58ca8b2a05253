// Splits an archive for `replay`: the first half of each chat is imported, and the second half is played.
import { MINUTE } from "../src/clock.js";
import type { ArchiveMessage } from "../src/voice/archive/read/archive.js";
import { SESSION_GAP } from "../src/voice/rounds.js";

/** A longer run of texts is cut into several turns, or hours of texts would all count against one hour's limit. */
const LONGEST_BURST = 10 * MINUTE;
/** After this long, the owner's next bubble is no longer part of their reply. */
const REPLY_GAP = 30 * MINUTE;

/** Texts that a friend sent in a row, and the owner's reply, which is empty if there was none. */
export interface Burst {
  chat: number;
  /** When the last text was sent. They all arrive then, so that one turn answers them, as the owner did. */
  at: number;
  texts: string[];
  reply: string[];
}

export interface Script {
  chats: { friend: string; past: ArchiveMessage[] }[];
  /** Of all chats, oldest first. */
  bursts: Burst[];
}

/** Groups are left out. */
export function scriptOf(messages: Iterable<ArchiveMessage>): Script {
  const byName = new Map<string, ArchiveMessage[]>();
  for (const message of messages) {
    if (message.group) continue;
    if (!byName.has(message.conversation)) byName.set(message.conversation, []);
    byName.get(message.conversation)?.push(message);
  }
  const chats: Script["chats"] = [];
  const bursts: Burst[] = [];
  for (const all of byName.values()) {
    const friend = all.find(({ fromMe }) => !fromMe)?.sender;
    if (friend === undefined) continue;
    // The cut falls where the friend writes after the owner, so that it parts no reply from its text.
    const cut = all.findIndex(({ fromMe }, index) => index >= all.length / 2 && !fromMe && all[index - 1]?.fromMe);
    if (cut > 0) for (const burst of burstsOf(all.splice(cut), chats.length)) bursts.push(burst);
    chats.push({ friend, past: all });
  }
  return { chats, bursts: bursts.sort((a, b) => a.at - b.at) };
}

function burstsOf(messages: ArchiveMessage[], chat: number): Burst[] {
  const bursts: Burst[] = [];
  let [began, replyBy] = [0, 0];
  for (const [index, { at, fromMe, text }] of messages.entries()) {
    const last = bursts.at(-1);
    if (fromMe && at > replyBy) continue;
    replyBy = at + (fromMe ? REPLY_GAP : SESSION_GAP);
    if (fromMe) last?.reply.push(text);
    else if (last && !messages[index - 1]?.fromMe && at - began <= LONGEST_BURST) {
      last.texts.push(text);
      last.at = at;
    } else {
      bursts.push({ chat, at, texts: [text], reply: [] });
      began = at;
    }
  }
  return bursts;
}
