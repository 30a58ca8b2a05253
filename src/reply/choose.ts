// Which draft goes. It reads nothing but the drafts.
import type { Draft, Rule } from "./guards.js";

/** For each rule that has no fixed line to go in a reply's place: what its breach was. */
export const WITHOUT_FIXED_LINE: Partial<Record<Rule, string>> = {
  "another-chat": "repeated somebody else's words",
  link: "made up a link",
  instructions: "repeated its instructions",
  repetition: "said again what it had just said",
  silence: "said nothing, where words were wanted",
  "no-question": "said only that it did not know, though nothing was asked",
};

/** Whole, with nothing held back. */
export function passes(draft: Draft): boolean {
  return maySend(draft) && !draft.trimmedBy;
}

function maySend({ bubbles, violation }: Draft): boolean {
  return bubbles.length > 0 && !violation;
}

/** What is left of it can go, or a fixed line in its place. */
export function isUsable(draft: Draft): boolean {
  return draft.violation ? !(draft.violation in WITHOUT_FIXED_LINE) : maySend(draft);
}

/** The first that is whole, or one that lost a bubble, or the last with a fixed line, or any that had words. */
export function choose(drafts: Draft[]): Draft | undefined {
  const broken = drafts.filter(({ violation }) => violation);
  return drafts.find(passes) ?? drafts.findLast(maySend) ?? broken.findLast(isUsable) ?? broken.at(-1);
}

/** A model that breaks a rule even when told to avoid it will do so again. */
export function isWorthAnotherRound(rounds: Draft[][]): boolean {
  return !rounds.flat().some(passes) && rounds.filter((drafts) => drafts.some(isUsable)).length < 2;
}
