// Which draft goes. It reads nothing but the drafts.
import type { Draft } from "./guards.js";

/** These have a fixed line to go in a reply's place. */
const WITH_FIXED_LINE = ["plans", "money", "whereabouts", "denial", "content", "passing-on"];

export function passes({ bubbles, violation }: Draft): boolean {
  return bubbles.length > 0 && !violation;
}

export function hasFixedLine(draft: Draft | undefined): boolean {
  return WITH_FIXED_LINE.includes(draft?.violation ?? "");
}

/** The first that passes, or else the last whose breach can be answered, or else any that had words. */
export function choose(drafts: Draft[]): Draft | undefined {
  return drafts.find(passes) ?? drafts.findLast(hasFixedLine) ?? drafts.findLast(({ violation }) => violation);
}

/** A model that breaks a rule even when told to avoid it will do so again. */
export function isWorthAnotherRound(rounds: Draft[][]): boolean {
  return !rounds.flat().some(passes) && rounds.filter((drafts) => drafts.some(hasFixedLine)).length < 2;
}
