import { estimateTokenCount } from "tokenx";
import { localTime } from "../clock.js";
import { withoutMarkers } from "../models/markers.js";
import type { ChatMessage } from "../models/ports.js";
import { fillPrompt } from "../prompts.js";
import type { Exchange, Profile } from "./profile.js";

/** A prompted model is told who it is and how to write. A tuned one knows, and gets the short prompt it was trained on. */
export type PersonaStyle = "prompted" | "tuned";

/** One side's turn in a conversation, one bubble a line. */
export interface Said {
  by: "friend" | "me";
  text: string;
}

export interface PromptParts {
  style: PersonaStyle;
  profile: Profile;
  /** Sentences on how the owner writes. */
  habits?: string;
  /** Exchanges that show the manner wanted for this reply. */
  examples: Exchange[];
  /** What the persona should know for this reply, a sentence or two each. */
  notes: string[];
  now: number;
  /** Oldest first, ending with what the friend has just said. */
  conversation: Said[];
  /** The token budget for `conversation`. */
  historyTokens: number;
}

/** The persona's whole input: one system turn, then strictly alternating turns that start and end with the friend. */
export function buildPrompt(parts: PromptParts): ChatMessage[] {
  const { style, profile, habits, examples, notes, now } = parts;
  // Both templates put what never changes first, so that providers can cache it.
  const system = fillPrompt(`persona-${style}`, {
    ...profile,
    habits,
    examples: examples.map(({ friend, me }) => ({ friend: friend.replace(/\s*\n\s*/g, " / "), me })),
    notes,
    now: localTime(now, profile.timezone).toFormat("cccc d LLLL yyyy, HH:mm"),
  });
  const turns = trimToBudget(mergeRuns(parts.conversation), parts.historyTokens);
  return [
    { role: "system", content: withoutMarkers(system) },
    ...turns.map(
      ({ by, text }): ChatMessage => ({ role: by === "me" ? "assistant" : "user", content: withoutMarkers(text) }),
    ),
  ];
}

function mergeRuns(conversation: Said[]): Said[] {
  const turns: Said[] = [];
  for (const { by, text } of conversation.filter((said) => said.text.trim())) {
    const last = turns.at(-1);
    if (last?.by === by) last.text += `\n${text}`;
    else turns.push({ by, text });
  }
  return turns;
}

const TOKENS_AROUND_A_TURN = 4;

/** Keeps the newest turns that fit. The very newest is always kept, without its beginning if need be. */
function trimToBudget(turns: Said[], budget: number): Said[] {
  const kept: Said[] = [];
  let left = budget;
  for (const turn of turns.toReversed()) {
    const tokens = estimateTokenCount(turn.text) + TOKENS_AROUND_A_TURN;
    if (tokens > left) {
      if (kept.length === 0) kept.push({ ...turn, text: ending(turn.text, left / tokens) });
      break;
    }
    kept.unshift(turn);
    left -= tokens;
  }
  return kept[0]?.by === "me" ? kept.slice(1) : kept;
}

function ending(text: string, share: number): string {
  const characters = [...text];
  return characters.slice(-Math.ceil(characters.length * share)).join("");
}
