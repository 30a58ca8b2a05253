// Chats that the owner might link to a friend. Their names are sealed, so one is found only by giving its name.
import { isWithOnePerson } from "../persona/voice/audience.js";
import { sealWith } from "../persona/voice/seal.js";
import type { Voice } from "../persona/voice/voice.js";
import { markOf } from "./protect/people.js";
import type { LedgerData } from "./store/ledger.js";

export interface ChatSummary {
  key: string;
  exchanges: number;
  from: number;
  until: number;
  /** Its last few, by which the owner can tell whose it is. */
  sample: { friend: string; me: string }[];
}

const SAMPLE = 3;

/** The chats whose title has this name or number in it, or failing that its first word. */
export function chatsCalled(voice: Voice, name: string): number[] {
  const { salt, chats } = voice.ledger<LedgerData>();
  const marked = (words: string): number[] => {
    const mark = sealWith(salt)(markOf(words));
    return chats.flatMap((chat, number) =>
      markOf(words) && isWithOnePerson(chat) && chat.marks.includes(mark) ? number : [],
    );
  };
  const whole = marked(name);
  return whole.length > 0 ? whole : marked(name.trim().split(" ")[0] ?? "");
}

/** Without those that hold nothing. */
export function summariseChats(voice: Voice, numbers: number[]): ChatSummary[] {
  if (numbers.length === 0) return [];
  const [{ chats }, all] = [voice.ledger<LedgerData>(), voice.sittings()];
  return numbers.flatMap((number) => {
    const sittings = all.filter(({ chat }) => chat === number);
    const [first, last] = [sittings[0], sittings.at(-1)];
    if (!first || !last) return [];
    const rows = sittings.slice(-SAMPLE).flatMap(({ id }) => voice.storedRowsOf(id));
    return {
      key: String(chats[number]?.key),
      exchanges: sittings.reduce((sum, { size }) => sum + size, 0),
      from: first.at,
      until: last.at,
      sample: rows.slice(-SAMPLE).map(({ friend, me }) => ({ friend, me })),
    };
  });
}
