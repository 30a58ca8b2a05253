// What the model is shown of a friend's chat, and which of its notes are kept.
import { estimateTokenCount } from "tokenx";
import { z } from "zod";
import type { ChatRequest } from "../../models/ports.js";
import { parseJson, requestFor } from "../../models/structured.js";
import { bothEnds, cutAtWord } from "../../text/cut.js";
import { fold, wordsOf } from "../../text/normalise.js";
import { fillPrompt } from "../../text/prompts.js";
import { oneLine } from "../../text/subjects.js";
import type { Message } from "../../voice/messages.js";
import { hasSubject } from "../../voice/recall.js";
import { SESSION_GAP } from "../../voice/rounds.js";
import { isLaughter } from "../../voice/small-talk.js";
import { topicsOf } from "../../voice/topics.js";
import { LASTING } from "./findings.js";
import type { Excerpt } from "./spread.js";
import { claimIn, FIRST_PERSON, isOfTheOther, sharedWith, sourcesOf } from "./support.js";

/** In characters. */
const LONGEST = { message: 800, note: 200 };
/** A passage ends at whichever comes first. */
const PASSAGE = { messages: 8, tokens: 120 };
const TOKENS_AROUND_MESSAGE = 6;
const NOTES = { aChat: 24, leastACall: 3, mostACall: 10 };

const shape = z.object({
  notes: z.array(
    z.object({ kind: z.enum(["life", "people", "nickname", "joke"]), lines: z.array(z.number()), text: z.string() }),
  ),
});

export interface NoteDraft {
  text: string;
  evidence: Message[];
}

const shownText = ({ text }: Message): string => bothEnds(oneLine(text), LONGEST.message);

/** Both sides, since a nickname or a joke is as often the owner's. */
export function passagesIn(runs: Message[][]): Excerpt[] {
  const passages: Omit<Excerpt, "worth">[] = [];
  for (const run of runs) {
    for (const [at, message] of run.entries()) {
      const [before, last] = [run[at - 1], passages.at(-1)];
      const tokens = estimateTokenCount(shownText(message)) + TOKENS_AROUND_MESSAGE;
      const hasRoom = last && last.messages.length < PASSAGE.messages && last.tokens < PASSAGE.tokens;
      if (hasRoom && before && message.at - before.at <= SESSION_GAP) {
        last.messages.push(message);
        last.tokens += tokens;
      } else passages.push({ messages: [message], tokens });
    }
  }
  return passages.map((passage) => ({ ...passage, worth: worthOf(passage.messages) }));
}

function worthOf(messages: Message[]): number {
  const theirs = messages.flatMap(({ by, text }) => (by === "friend" ? text : [])).join("\n");
  const all = messages.map(({ text }) => text).join("\n");
  if (!hasSubject(all)) return -0.5;
  const ofThemselves = LASTING.test(theirs) ? 0.35 : FIRST_PERSON.test(theirs) ? 0.15 : 0;
  return ofThemselves + (wordsOf(all).some(isLaughter) ? 0.1 : 0);
}

export function notesPerCall(calls: number): number {
  return Math.max(NOTES.leastACall, Math.min(NOTES.mostACall, Math.ceil(NOTES.aChat / calls)));
}

export function requestNotes(name: string, batch: Message[], most: number): ChatRequest {
  const lines = batch.map((message, at) => {
    const before = batch[at - 1];
    const gap = before && (message.id !== before.id + 1 || message.at - before.at > SESSION_GAP) ? "\n" : "";
    return `${gap}${at + 1}. ${message.by === "me" ? name : "Friend"}: ${shownText(message)}`;
  });
  const instructions = fillPrompt("facts/chat-notes", { name, most });
  const material = lines.join("\n");
  return requestFor({ name: "chat_notes", shape, instructions, material, maxTokens: 500, canWait: true });
}

/** Nobody approves a note before it is used, so it must stand on the messages. Undefined if the answer is not the JSON asked for. */
export function notesIn(answer: string, name: string, batch: Message[]): NoteDraft[] | undefined {
  const written = fold(`${name} friend ${batch.map(({ text }) => text).join(" ")}`);
  return parseJson(shape, answer)?.notes.flatMap(({ kind, lines, text: drafted }) => {
    const text = cutAtWord(inThirdPerson(oneLine(drafted)), LONGEST.note);
    const claim = claimIn(text, name);
    const sources = sourcesOf(claim, lines, batch, (message) => message.text);
    if (claim.size === 0 || sources.length === 0 || topicsOf(text).length > 0) return [];
    if (namesIn(text).some((one) => !written.includes(one))) return [];
    if (kind !== "nickname" && kind !== "joke" && isOfTheOther(claim, "friend", batch, sources)) return [];
    return { text, evidence: withEveryWord(claim, sources, batch) };
  });
}

/** A small model may write to the friend. In the persona's prompt, "you" would be the owner. */
function inThirdPerson(note: string): string {
  const PRONOUNS = { Your: "Their", your: "their", You: "They", you: "they" };
  return /^your?\b/i.test(note) ? note.replace(/\b[Yy]our?\b/g, (word) => PRONOUNS[word as "you"]) : note;
}

/** The first letters of each name, since languages inflect them. */
function namesIn(text: string): string[] {
  return (text.match(/(?<=[^.!?:]\s["“']?)\p{Lu}\p{L}{2,}/gu) ?? []).map((name) => fold(name).slice(0, 4));
}

/** A model cites carelessly. A message for each word that the note took ensures that removing the word removes the note. */
function withEveryWord(claim: Set<string>, sources: Message[], batch: Message[]): Message[] {
  const evidence: Message[] = [];
  const left = new Set(claim);
  for (const message of new Set([...sources, ...batch])) {
    const shared = sharedWith(left, message.text);
    if (shared.length > 0 || sources.includes(message)) evidence.push(message);
    for (const word of shared) left.delete(word);
  }
  return evidence;
}
