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
import { type Drafter, listOf } from "./consent.js";
import { LASTING } from "./findings.js";
import type { Excerpt } from "./spread.js";
import { claimIn, FIRST_PERSON, isOfTheOther, sharedWith, sourcesOf } from "./support.js";

/** In characters. */
const LONGEST = { message: 800, note: 200 };
/** A passage ends at whichever comes first. */
const PASSAGE = { messages: 8, tokens: 120 };
const TOKENS_AROUND_MESSAGE = 6;
/** It retells the chat, and says nothing that lasts. */
const RETELLING =
  /^(?:the friend|they) (?:ask|[ie]nquire|mention|explain|recommend|suggest|show|repl|respond|greet|thank|agree)/i;
const NOTES = { aChat: 24, leastACall: 3, mostACall: 8 };

/** One line each: given a list, a small model cites every line and sums them all up. */
const noteShape = z.object({
  kind: z.enum(["life", "people", "nickname", "joke"]),
  line: z.number(),
  text: z.string(),
});
const notesShape = z.object({ notes: z.array(noteShape) });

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

/** Only these have numbers, or a small model takes both speakers for the friend. */
const friendsIn = (batch: Message[]): Message[] => batch.filter(({ by }) => by === "friend");

export function requestNotes(drafter: Drafter, name: string, batch: Message[], most: number): ChatRequest {
  const theirs = friendsIn(batch);
  const lines = batch.map((message, at) => {
    const before = batch[at - 1];
    const gap = before && (message.id !== before.id + 1 || message.at - before.at > SESSION_GAP) ? "\n" : "";
    const speaker = message.by === "me" ? `(${name})` : `${theirs.indexOf(message) + 1}.`;
    return `${gap}${speaker} ${shownText(message)}`;
  });
  const instructions = fillPrompt("facts/chat-notes", { name, most });
  const shape = z.object({ notes: listOf(drafter, noteShape, most) });
  const material = lines.join("\n");
  return requestFor({ name: "chat_notes", shape, instructions, material, maxTokens: 700, canWait: true });
}

/** Nobody approves a note before it is used, so it must stand on the messages. Undefined if the answer is not the JSON asked for. */
export function notesIn(answer: string, name: string, batch: Message[]): NoteDraft[] | undefined {
  const written = fold(`${name} friend ${batch.map(({ text }) => text).join(" ")}`);
  return parseJson(notesShape, answer)?.notes.flatMap(({ kind, line, text: drafted }) => {
    const text = cutAtWord(inThirdPerson(oneLine(drafted)), LONGEST.note);
    const claim = claimIn(text, name);
    const isShared = kind === "nickname" || kind === "joke";
    const theirs = friendsIn(batch);
    const lines = [...theirs, ...(isShared ? batch.filter((one) => !theirs.includes(one)) : [])];
    const sources = sourcesOf(claim, [line], lines, (message) => message.text);
    if (claim.size === 0 || sources.length === 0 || topicsOf(text).length > 0) return [];
    if (namesIn(text).some((one) => !written.includes(one))) return [];
    if (!isShared && (RETELLING.test(text) || isOfTheOther(claim, "friend", batch, sources))) return [];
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
