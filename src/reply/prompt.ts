import { estimateTokenCount } from "tokenx";
import { localTime } from "../clock.js";
import { withoutMarkers } from "../models/markers.js";
import type { ChatMessage, PersonaStyle } from "../models/ports.js";
import { fillPrompt } from "../text/prompts.js";
import type { Exchange, Profile, Said } from "../voice/profile.js";

export interface PromptParts {
  style: PersonaStyle;
  profile: Profile;
  /** Sentences on how the owner writes. */
  habits?: string;
  /** Exchanges that show the manner wanted for this reply. */
  examples: Exchange[];
  examplesAsTurns?: boolean;
  /** Those that are chosen for this reply. */
  facts?: string[];
  /** What the persona should know for this reply, a sentence or two each. */
  notes: string[];
  now: number;
  /** Oldest first, ending with what the friend has just said. */
  conversation: Said[];
  /** The token budget for `conversation`. */
  historyTokens: number;
}

const MOST_LINES = 12;
/** Where examples go as turns, so many of a friend's own stay in the instructions, with their dates. */
const STORIES_BESIDE_TURNS = 1;

/** The persona's whole input: one system turn, then strictly alternating turns that start and end with the friend. */
export function buildPrompt(parts: PromptParts): ChatMessage[] {
  const { style, profile, habits, facts = [], notes, now, examplesAsTurns: asTurns } = parts;
  const examples = parts.examples.map(({ friend, me, at }) => ({
    friend: friend.replace(/\s*\n\s*/g, " / "),
    me,
    date: style === "prompted" && at !== undefined && localTime(at, profile.timezone).toFormat("d LLLL yyyy"),
  }));
  const stories = examples.filter(({ date }) => date);
  const past = asTurns ? stories.slice(0, STORIES_BESIDE_TURNS) : stories;
  const others = examples.filter((example) => !past.includes(example));
  // What is the same for every friend and hour comes first, so that a model need not read it again.
  const areFixed = style === "prompted" && facts.length === profile.facts.length;
  const system = fillPrompt(`persona-${style}`, {
    ...profile,
    facts: areFixed ? facts : [],
    lines: profile.lines.slice(-MOST_LINES),
    habits,
    examples: asTurns ? [] : others,
    past,
    notes: [...(areFixed ? [] : facts.map((text) => fillPrompt("notes/fact", { text }))), ...notes],
    now: localTime(now, profile.timezone).toFormat("cccc d LLLL yyyy, HH:mm"),
  });
  const shown = (asTurns ? others.toReversed() : []).flatMap(({ friend, me }): Said[] => [
    { by: "friend", text: friend },
    { by: "me", text: me.join("\n") },
  ]);
  const turns = [...shown, ...trimToBudget(mergeRuns(parts.conversation), parts.historyTokens)];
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
