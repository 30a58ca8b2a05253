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

/** Only to weigh what is left, never to show. Word by word, since a model seldom quotes exactly. */
export function withoutWords(text: string, used: string): string {
  const gone = new Set(stemsOf(used));
  const rest = (clause: string): string[] => stemsOf(clause).filter((word) => !gone.has(word));
  return clausesOf(text)
    .map((clause) => `${rest(clause).join(" ")}${/[!！。]/.test(clause) ? "!" : ""}`)
    .join("\n");
}
