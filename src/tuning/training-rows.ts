// Cuts a chat into stretches, and writes each as a live prompt would show it.
import { DAY } from "../clock.js";
import type { ChatMessage } from "../models/ports.js";
import { ROOM } from "../models/profile.js";
import { toBubbles } from "../reply/bubbles.js";
import { asConversation, type Line, startOfConversation } from "../reply/conversation.js";
import { chooseFacts } from "../reply/facts.js";
import { quietMark } from "../reply/quiet.js";
import { tokensIn } from "../reply/transcript.js";
import { fillPrompt } from "../text/prompts.js";
import { closerIn } from "../voice/closers.js";
import type { Message } from "../voice/messages.js";
import type { Profile } from "../voice/profile.js";
import { isAnswered, linesOf, type Round, roundsOf, SESSION_GAP, textOf } from "../voice/rounds.js";
import type { View } from "../voice/view.js";
import { asidesFor } from "./training-asides.js";

/** Rows of half this length learned less, and rows of twice it no more. */
const ROW_TOKENS = 900;

type Stretch = Round<Message>[];

interface Chat {
  /** In order. */
  messages: Message[];
  /** The chat up to a time, to recall from. */
  before?(at: number): View;
}

/** No row has more than `mostReplies`, so that a small archive still makes enough rows. */
export function* trainingRows(
  profile: Profile,
  { messages, before }: Chat,
  mostReplies: number,
): Generator<ChatMessage[]> {
  const facts = chooseFacts(profile.facts, ROOM.conversation.factTokens, "");
  const start = startOfConversation(profile, facts.length === profile.facts.length ? facts : []);
  const rounds = roundsOf(messages);
  const after = new Map(rounds.map((round, place) => [round, rounds[place + 1]]));
  for (const stretch of stretchesOf(rounds, mostReplies)) {
    const began = Number(linesOf(stretch[0] as Round<Message>)[0]?.at);
    const asides = asidesFor(stretch, profile, before?.(began));
    const lines = stretch.flatMap((round, place) => [
      ...(place > 0 ? leftOutBefore(round) : []),
      ...friendsLines(round, asides.get(round)),
      ...ownersLines(round, after.get(round), profile),
    ]);
    const row = asConversation(start, lines, profile, began + DAY);
    const end = row.findLastIndex(({ role }) => role === "assistant");
    if (end > 0) yield row.slice(0, end + 1);
  }
}

/** Of about equal length, so that the last is no stub. A round that is a whole row by itself is a pasted text. */
function stretchesOf(rounds: Stretch, mostReplies: number): Stretch[] {
  const sized = rounds
    .map((round) => ({
      round,
      size: Math.max(tokensIn(linesOf(round)) / ROW_TOKENS, Number(isAnswered(round)) / mostReplies),
    }))
    .filter(({ size }) => size <= 1);
  const total = sized.reduce((sum, { size }) => sum + size, 0);
  const each = total / Math.ceil(total);
  const stretches: Stretch[] = [];
  let before = 0;
  for (const { round, size } of sized) {
    const place = Math.floor((before + size / 2) / each);
    stretches[place] = [...(stretches[place] ?? []), round];
    before += size;
  }
  return stretches.filter(Boolean);
}

/** Otherwise the owner's words would be learned as an answer to whatever came before. */
function leftOutBefore({ friend, me: [first] }: Round<Message>): Line[] {
  const isCutOff = friend.length === 0 && first && !first.follows;
  return isCutOff ? [{ by: "friend", text: fillPrompt("marks/left-out"), at: first.at }] : [];
}

function friendsLines({ friend }: Round<Message>, aside: string | undefined): Line[] {
  return friend.map(({ by, text, at }, place) => ({ by, text, at, aside: place === 0 ? aside : undefined }));
}

function ownersLines({ friend, me }: Round<Message>, next: Round<Message> | undefined, { name }: Profile): Line[] {
  const said = me.flatMap(({ text, at }) =>
    toBubbles(text, name).map((bubble) => ({ by: "me" as const, text: bubble, at })),
  );
  const last = friend.at(-1);
  if (me.length > 0 || !last) return said;
  // Silence is taught only where the persona is allowed it, and only if nothing was left out that may have been the answer.
  const isLeft = closerIn(textOf(friend)) && next && next.silence > SESSION_GAP && linesOf(next)[0]?.follows;
  return last.reaction || isLeft ? [{ by: "me", text: quietMark(last.reaction), at: last.at }] : [];
}
