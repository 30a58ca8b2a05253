import type { ChatRequest } from "../models/ports.js";
import { toBubbles } from "./bubbles.js";
import type { Persona } from "./persona.js";
import type { Exchange } from "./profile.js";
import { buildPrompt, type PersonaStyle, type Said } from "./prompt.js";

const EXAMPLES_IN_A_PROMPT = 6;
const REPLY_TOKENS = 300;

/** What the persona is asked to answer. */
export interface Cue {
  /** Oldest first, ending with what the friend has just said. */
  conversation: Said[];
  notes: string[];
  now: number;
}

export interface SpeechSettings {
  style: PersonaStyle;
  historyTokens: number;
}

/** The request for the persona model, and the examples that went into it. */
export function prepareSpeech(
  persona: Persona,
  cue: Cue,
  settings: SpeechSettings,
): { request: ChatRequest; examples: Exchange[] } {
  const { profile } = persona;
  // The closest examples, topped up with any others, since these show the manner whatever the subject.
  const candidates = new Set([...persona.writtenExamples(lastWords(cue)), ...profile.examples]);
  const examples = [...candidates].slice(0, EXAMPLES_IN_A_PROMPT);
  const messages = buildPrompt({ ...cue, ...settings, profile, examples });
  return { request: { messages, maxTokens: REPLY_TOKENS }, examples };
}

/** The bubbles of a model's output that may be sent. If there are none, the model is asked again. */
export function bubblesFrom(persona: Persona, output: string): string[] {
  return toBubbles(output, persona.profile.name);
}

/** With no model: the closest thing that the persona has said, if possible not one that this friend has just had. */
export function speakFromExamples(persona: Persona, cue: Cue): { bubbles: string[]; example?: Exchange } {
  const alreadySaid = new Set(cue.conversation.flatMap(({ by, text }) => (by === "me" ? text.split("\n") : [])));
  const isFresh = (bubbles: string[]): boolean => !bubbles.every((bubble) => alreadySaid.has(bubble));

  const closest = persona.writtenExamples(lastWords(cue)).slice(0, 3);
  const example = closest.find(({ me }) => isFresh(me)) ?? closest[0];
  if (example) return { bubbles: example.me, example };

  const shrugs = [...persona.profile.shrugs, "hmm"];
  return { bubbles: [shrugs.find((shrug) => isFresh([shrug])) ?? shrugs[0] ?? ""] };
}

function lastWords(cue: Cue): string {
  return cue.conversation.at(-1)?.text ?? "";
}
