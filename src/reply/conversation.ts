// The chat as a tuned or base model reads it. Live prompts and training rows are both written here, so they cannot differ.
import type { ChatMessage, Completion } from "../models/ports.js";
import { fillPrompt } from "../text/prompts.js";
import type { Profile, Said } from "../voice/profile.js";
import { END_OF_TURN, withoutLabels } from "./log.js";
import { asTurns, withMarks } from "./transcript.js";

/** No friend's name is trained on. The trainer writes the same labels: see trainer/understudy_trainer/chat_format.py. */
export const LABELS = { friend: "Friend", me: "Me" };

/** `aside` goes before a friend's text: passages and notes that only the persona sees. */
export type Line = Said & { aside?: string };

/** `start` is the system message. Dates and asides are on the friend's side, where nothing is learned. */
export function asConversation(start: string, lines: Line[], profile: Profile, now: number): ChatMessage[] {
  const said = withMarks(lines, profile, now, true).map(({ by, text, aside }: Line) => ({
    by,
    text: [aside, withoutLabels(text, LABELS)].filter(Boolean).join("\n"),
  }));
  return [{ role: "system", content: start }, ...messagesOf(said)];
}

export function startOfConversation(profile: Profile, facts: string[], about: string[] = []): string {
  return fillPrompt("persona-conversation", { ...profile, facts, about });
}

export function messagesOf(lines: Said[]): ChatMessage[] {
  return asTurns(lines).map(({ by, text }) => ({ role: by === "me" ? "assistant" : "user", content: text }));
}

/** The same as one text, for a model with no chat template of its own. */
export function asCompletion(messages: ChatMessage[]): Completion {
  const labelled = messages.map(({ role, content }) =>
    role === "system" ? content : `${role === "user" ? LABELS.friend : LABELS.me}: ${content}`,
  );
  return { start: [...labelled, `${LABELS.me}:`].join(END_OF_TURN), stop: `\n${LABELS.friend}:`, end: END_OF_TURN };
}
