// Chats that the owner might link to a friend. Their names are sealed, so one is found only by giving its name.
import { isWithOnePerson } from "../audience.js";
import { sealWith } from "../seal.js";
import type { Voice } from "../voice.js";
import { markOf } from "./protect/people.js";
import type { ManifestData } from "./store/manifest.js";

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
  const { salt, chats } = voice.manifest<ManifestData>();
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
  const [{ chats }, all] = [voice.manifest<ManifestData>(), voice.sessions()];
  return numbers.flatMap((number) => {
    const sessions = all.filter(({ chat }) => chat === number);
    const [first, last] = [sessions[0], sessions.at(-1)];
    if (!first || !last) return [];
    const rows = sessions.slice(-SAMPLE).flatMap(({ id }) => voice.storedRowsOf(id));
    return {
      key: String(chats[number]?.key),
      exchanges: sessions.reduce((sum, { size }) => sum + size, 0),
      from: first.at,
      until: last.at,
      sample: rows.slice(-SAMPLE).map(({ friend, me }) => ({ friend, me })),
    };
  });
}
