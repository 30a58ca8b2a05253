// Whether words want an answer of their own when they stand beside a request: "I got the job!!" does, and "thanks" does not.
import { stemsOf } from "./subjects.js";

const FILLER = new Set(
  stemsOf(`hey hi hello yo oh ok okay so well um btw also and but then anyway wait actually really sorry please pls thanks
  thank thx ty cheers you u can could would will do me a the one thing favour favor quick question know mate dude lol haha
  omg be honest honestly seriously tell truth for real now though right yes yeah no x xx i need to
  hola oye por gracias oi obrigado obrigada hallo bitte danke salut stp merci ciao grazie per favore`),
);

/** Sentences and clauses, each with its closing marks. */
export function clausesOf(words: string): string[] {
  return words
    .split(/(?<=[.!?…,;]|\p{Extended_Pictographic}\uFE0F?)\s+|(?<=[。！？，])|\n+/u)
    .filter((clause) => clause.trim());
}

function weightOf(words: string): number {
  return stemsOf(words).filter((word) => /[\p{L}\p{N}]/u.test(word) && !FILLER.has(word)).length;
}

export function isFiller(words: string): boolean {
  return weightOf(words) === 0;
}

/** A name or a stray word is no reason for the persona to speak. */
export function isWorthAnswering(words: string): boolean {
  return clausesOf(words).some((clause) => weightOf(clause) >= (/[!！。]/.test(clause) ? 1 : 2));
}

/** Whether a text says more than a request's words. It goes word by word, since a model seldom quotes exactly. */
export function hasTalkBeside(text: string, request: string): boolean {
  const used = new Set(stemsOf(request));
  const unused = (clause: string): string[] => stemsOf(clause).filter((word) => !used.has(word));
  const rest = clausesOf(text).map((clause) => `${unused(clause).join(" ")}${/[!！。]/.test(clause) ? "!" : ""}`);
  // A text that the request has no word of is talk, however short.
  return weightOf(rest.join(" ")) === weightOf(text) ? !isFiller(text) : isWorthAnswering(rest.join("\n"));
}
