// A small model hands its instructions back as if they were a text.
import { readdirSync, readFileSync } from "node:fs";
import type { ChatRequest } from "../models/ports.js";
import { packageFile } from "../package-files.js";
import { wordingOf, wordsOf } from "../text/normalise.js";
import { fillPrompt } from "../text/prompts.js";

/** So many words in a row are no accident, and nor is a whole sentence of so many. */
const WORDS = { inARow: 7, inASentence: 4 };
const TEMPLATES = /^(?:persona-\w+|habits|check-in|photo-caption|story-caption|notes[/\\].+)\.md$/;
/** These notes are there to be said. */
const SAYABLE = /contradicted|supported|day-not-begun/;

let fixed: Set<string> | undefined;

/**
 * A test for a bubble that is a line of the system prompt or its first sentence, or holds a piece of our own wording that this prompt
 * had. `approved` are the owner's lines in it, which are there to be said.
 */
export function instructionTest({ messages }: ChatRequest, approved: string[]): (bubble: string) => boolean {
  fixed ??= new Set(templates().flatMap((template) => template.split(/{{.*?}}/).flatMap(piecesOf)));
  const system = String(messages[0]?.content).split("\n");
  const lines = system.map(wordingOf);
  const openings = system.map((line) => wordingOf(line.split(/(?<=\.) /, 1).join()));
  const sayable = [...approved, fillPrompt("notes/day-not-begun")].map(wordingOf);
  // A check-in or a caption is asked for in the last message.
  const isShown = (piece: string): boolean =>
    [...lines, wordingOf(String(messages.at(-1)?.content))].some((line) => line.includes(piece));
  return (bubble) => {
    const wording = wordingOf(bubble);
    if (sayable.some((line) => line.includes(wording))) return false;
    return (
      [...lines, ...openings].includes(wording) || piecesOf(bubble).some((piece) => fixed?.has(piece) && isShown(piece))
    );
  };
}

function templates(): string[] {
  return readdirSync(packageFile("prompts"), { recursive: true, encoding: "utf8" })
    .filter((name) => TEMPLATES.test(name) && !SAYABLE.test(name))
    .map((name) => readFileSync(packageFile("prompts", name), "utf8"));
}

/** Its sentences, and its runs of words. */
function piecesOf(text: string): string[] {
  const words = wordsOf(text);
  const sentences = text.split(/[.:!?\n]/).map(wordsOf);
  const runs = words.slice(WORDS.inARow - 1).map((_, start) => words.slice(start, start + WORDS.inARow));
  return [...sentences.filter(({ length }) => length >= WORDS.inASentence), ...runs].map((piece) => piece.join(" "));
}
