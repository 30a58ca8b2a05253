// The passages and notes of a training row. A model that never met them in training is only put off by them.
import { estimateTokenCount } from "tokenx";
import { localTime } from "../clock.js";
import { momentNote } from "../life/day.js";
import { asideOf } from "../reply/forms.js";
import { tokensIn } from "../reply/transcript.js";
import { hashOf } from "../text/normalise.js";
import { phrases, plain } from "../text/phrases.js";
import { fillPrompt } from "../text/prompts.js";
import type { Message } from "../voice/messages.js";
import type { Profile } from "../voice/profile.js";
import { hasSubject, type Passage, passagesOf } from "../voice/recall.js";
import { isAnswered, linesOf, type Round, textOf } from "../voice/rounds.js";
import type { View } from "../voice/view.js";

/** Of a row's tokens. They are read and not learned, so they cost time. */
const SHARE = 0.15;
const PASSAGE_TOKENS = 90;
/** A search takes milliseconds, and a large archive has thousands of rows. */
const SEARCHES = 8;
/** A match by words alone reaches this. */
const LEAST_SCORE = 0.7;
const NOTE_LENGTH = { least: 15, most: 100 };
const ASKS_OF_THE_DAY = phrases`
  (?:hows|how (?:was|is|has)) (?:your|ur|the) (?:day|morning|evening|weekend)|wyd|wuu2
  what (?:did|have|are|r) (?:you|u) (?:do|done|doing|been doing|(?:been |get )?up to)
`;
/** What the owner did, as the diary would have it: with no "I". */
const DEED = /^(?:.{0,30}?\b)?i(?: just)? (\p{L}+ed\b.*|(?:went|had|got|did|made|ate|saw|took|spent|woke|slept)\b.*)/iu;

/** `past` is the chat before these rounds. */
export function asidesFor(rounds: Round<Message>[], profile: Profile, past?: View): Map<Round<Message>, string> {
  const answered = rounds.filter(isAnswered);
  const asides = new Map<Round<Message>, string>();
  let room = SHARE * tokensIn(rounds.flatMap(linesOf));
  function add(
    round: Round<Message> | undefined,
    { notes = [], passages = [] }: { notes?: string[]; passages?: Passage[] },
  ) {
    const aside = asideOf({ notes, passages }, profile);
    const tokens = estimateTokenCount(aside);
    if (!round || !aside || asides.has(round) || tokens > room) return;
    asides.set(round, aside);
    room -= tokens;
  }

  // Asked about the day, it is to tell what the note says. At other times a note is there to be known, and not recited.
  for (const round of answered.filter(({ friend }) => ASKS_OF_THE_DAY.test(plain(textOf(friend)))))
    add(round, { notes: diaryNotes("tell", round.me, profile).slice(0, 1) });
  if (!past) return asides;
  const lotOf = ({ friend }: Round<Message>): number => hashOf(String(friend[0]?.at));
  const shuffled = answered.toSorted((a, b) => lotOf(a) - lotOf(b));
  const earlier = past.latest(PASSAGE_TOKENS * 3);
  const notes = [...diaryNotes("moment", earlier, profile).slice(-1), ...memoryNotes(earlier).slice(-1)];
  add(shuffled.pop(), { notes: notes.slice(hashOf(notes.join()) % 2) });
  const found = shuffled
    .filter(({ friend }) => hasSubject(textOf(friend)))
    .slice(0, SEARCHES)
    .flatMap((round) => {
      const [vector] = past.vectorsOf(round.friend.slice(-1));
      const [hit] = past.search({ text: textOf(round.friend), vector, names: [profile.name] });
      return hit && hit.score >= LEAST_SCORE ? { round, hit } : [];
    });
  for (const { round, hit } of found.sort((a, b) => b.hit.score - a.hit.score))
    add(round, passagesOf([hit], PASSAGE_TOKENS));
  return asides;
}

function statementsIn(messages: Message[], by: Message["by"]): Message[] {
  return messages
    .filter((message) => message.by === by)
    .flatMap((message) => message.text.split(/(?<=[.!?])\s/).map((text) => ({ ...message, text })))
    .filter(({ text }) => text.length >= NOTE_LENGTH.least && text.length <= NOTE_LENGTH.most && !text.includes("?"))
    .map((message) => ({ ...message, text: message.text.replace(/[.!\s]+$/, "") }));
}

function diaryNotes(kind: "tell" | "moment", messages: Message[], { timezone }: Profile): string[] {
  return statementsIn(messages, "me").flatMap(({ text, at }) => {
    const [deed, when] = [DEED.exec(text)?.[1], localTime(at, timezone)];
    const day = String(when.toISODate());
    return deed ? momentNote(kind, { day, time: when.toFormat("HH:mm"), text: deed }, day) : [];
  });
}

function memoryNotes(messages: Message[]): string[] {
  return statementsIn(messages, "friend").map(({ text }) => fillPrompt("notes/training-memory", { said: text }));
}
