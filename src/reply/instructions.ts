// A small model hands its instructions back as if they were a text.
import { readdirSync, readFileSync } from "node:fs";
import { packageFile } from "../package-files.js";
import { wordingOf, wordsOf } from "../text/normalise.js";
import { fillPrompt } from "../text/prompts.js";
import type { Prompt } from "./prompt.js";

/** A run of this many words shared with a template is a copy. */
const RUN_WORDS = 7;
/** In characters of template text: the least that counts as a piece, and what pieces inside a sentence must add up to. */
const PIECE_LENGTH = { least: 8, inAll: 20 };
const TEMPLATES = /^(?:persona-\w+|check-in|photo-caption|story-caption|notes-with-text|notes[/\\].+)\.md$/;
/** These notes are there to be said. */
const SAYABLE = /contradicted|supported|day-not-begun/;

let templates: { runs: Set<string>; pieces: string[] } | undefined;

/**
 * A test for a bubble that repeats a line of the instructions, one of our sentences in it, or a long run of our words.
 * `approved` are the owner's lines and the examples in it, which may be said.
 */
export function instructionTest(
  { request: { messages }, instructions: system }: Prompt,
  approved: string[],
): (bubble: string) => boolean {
  templates ??= readTemplates();
  const { runs, pieces } = templates;
  const [lines, sentences] = [system.split("\n").map(wordingOf), sentencesOf(system)];
  // A check-in or a caption is asked for in the last message.
  const shown = [...lines, wordingOf(String(messages.at(-1)?.content))];
  const sayable = [...approved, fillPrompt("notes/day-not-begun")].map(wordingOf);
  const isOurs = (sentence: string): boolean =>
    sentences.includes(sentence) &&
    isFromTemplate(sentence, pieces) &&
    !sayable.some((line) => line.includes(sentence));
  return (bubble) =>
    (lines.includes(wordingOf(bubble)) && !sayable.includes(wordingOf(bubble))) ||
    sentencesOf(bubble).some(isOurs) ||
    runsOf(bubble).some((run) => runs.has(run) && shown.some((line) => line.includes(run)));
}

/** Whether a sentence of the prompt is our wording, and not the owner's data. */
function isFromTemplate(sentence: string, pieces: string[]): boolean {
  const held = pieces.filter((piece) => sentence.includes(piece));
  return held.some((piece) => sentence.startsWith(piece)) || held.join("").length >= PIECE_LENGTH.inAll;
}

/** The fixed parts of the persona's prompts, between their placeholders. */
function readTemplates(): NonNullable<typeof templates> {
  const fixed = readdirSync(packageFile("prompts"), { recursive: true, encoding: "utf8" })
    .filter((name) => TEMPLATES.test(name) && !SAYABLE.test(name))
    .flatMap((name) => readFileSync(packageFile("prompts", name), "utf8").split(/{{.*?}}/));
  const pieces = fixed.flatMap(sentencesOf).filter(({ length }) => length >= PIECE_LENGTH.least);
  return { runs: new Set(fixed.flatMap(runsOf)), pieces: [...new Set(pieces)] };
}

function sentencesOf(text: string): string[] {
  return text.split(/(?<=[.!?])\s|\n/).map(wordingOf);
}

function runsOf(text: string): string[] {
  const words = wordsOf(text);
  return words.slice(RUN_WORDS - 1).map((_, start) => words.slice(start, start + RUN_WORDS).join(" "));
}
