// Telling a request from the talk around it: "I got the job!! remind me at six" is both.

import { sharingWords, stemsOf, subjectWords } from "../text/subjects.js";
import type { Matchable, SkillCall } from "./api/registry.js";
import { splitWhen } from "./when/split.js";

/** Words that want no answer of their own when they stand beside a request. */
const FILLER = new Set(
  stemsOf(`hey hi hello yo oh ok okay so well um btw also and but then anyway wait actually really sorry please pls thanks
  thank thx ty cheers you u can could would will do me a the one thing favour favor quick question know mate dude lol haha
  omg be honest honestly seriously tell truth for real now though right yes yeah no x xx`),
);

const POLITELY = "(?:(?:can|could|will|would) (?:you|u)|please|pls|and|also|btw|do ?n['’o]?t forget to)";
const BETWEEN_PIECES = /(?<=[.!?…,;]|\p{Extended_Pictographic}\uFE0F?)\s+|(?<=[。！？，])|\n+/u;

/** Sentences and clauses, each with its closing marks. */
export function piecesOf(words: string): string[] {
  return words.split(BETWEEN_PIECES).filter((piece) => piece.trim());
}

export function isFiller(words: string): boolean {
  return weightOf(words) === 0;
}

/** The pieces that are left of a text, as one. A name or a stray word is no reason for the persona to speak. */
export function joinTalk(pieces: string[]): string {
  return pieces.some((piece) => weightOf(piece) >= (/[!！。]/.test(piece) ? 1 : 2)) ? pieces.join(" ") : "";
}

/**
 * What is left of each text once the words that asked for these calls are taken out. The matcher does not say where
 * they were, so they are found by the words that they share with each call. If that fails, all of it is left.
 */
export function talkBeside(texts: string[], calls: SkillCall[]): string[] {
  if (calls.length === 0) return texts;
  const leads = calls.flatMap(({ skill }) => leadsOf(skill));
  const beforeKey = new RegExp(`\\s+(?=(?:${POLITELY} )*(?:${leads.join("|")})\\b)`, "i");
  const pieces = texts.map((text) => piecesOf(text).flatMap((piece) => splitRunOn(piece, beforeKey)));
  const candidates = pieces.flat().filter((piece) => !isFiller(piece));
  const requests = new Set(candidates.length === 1 ? candidates : calls.flatMap((call) => askingFor(call, candidates)));
  return texts.map((text, index) => {
    const own = pieces[index] ?? [];
    if (candidates.length === 0) return "";
    return own.some((piece) => requests.has(piece)) ? joinTalk(own.filter((piece) => !requests.has(piece))) : text;
  });
}

export function namesSkill(words: string, skills: Matchable[]): boolean {
  return sharingWords(words, skills, (skill) => leadsOf(skill).join(" ")).length > 0;
}

/** A request begins with its skill's key, or as one of its examples does: "remind", "ping". */
function leadsOf({ key, examples }: Matchable): string[] {
  return [key, ...examples.flatMap((example) => /^[a-z]+(?= (?:me|the)\b)/i.exec(example) ?? [])];
}

/** "i got the job remind me at six" has no mark between its parts. "i need you to remind me" is all one. */
function splitRunOn(piece: string, beforeKey: RegExp): string[] {
  const at = piece.search(beforeKey);
  const before = piece.slice(0, Math.max(0, at));
  const leadsIn = /\b(?:to|the|a|my|your|any|more|some|no|of|you|u)$/i.test(before);
  return weightOf(before) >= 2 && !leadsIn ? [before, piece.slice(at + 1)] : [piece];
}

function askingFor({ skill, values }: SkillCall, pieces: string[]): string[] {
  const given = [skill.key, ...Object.values(values)].flatMap((words) =>
    words && subjectWords(words).size > 0 ? words : [],
  );
  const [closest] = sharingWords([...given, ...skill.examples].join(" "), pieces, (piece) => piece);
  const spaced = (words: string): string => ` ${stemsOf(words).join(" ")} `;
  const overlaps = (piece: string, words: string): boolean =>
    spaced(piece).includes(spaced(words)) || spaced(words).includes(spaced(piece));
  const isOnlyATime = (piece: string): boolean => !splitWhen(piece.replace(/[.,!]+$/, "")).what;
  return pieces.filter(
    (piece) => piece === closest || isOnlyATime(piece) || given.some((words) => overlaps(piece, words)),
  );
}

function weightOf(words: string): number {
  return stemsOf(words).filter((word) => /[\p{L}\p{N}]/u.test(word) && !FILLER.has(word)).length;
}
