// How well a classifier tells the stand-in's replies from the owner's real ones: a classifier two-sample test.
import { round, shareOf } from "../../text/share.js";
import { tally } from "../../text/tally.js";
import { trainSvm, type Vector, vectorsOf } from "./classifier.js";
import { effectiveSessions, mean, studentT } from "./score.js";
import { findTells, type Tell } from "./tells.js";
import { asSeen } from "./traits.js";

/** One text of a friend's, with both answers to it. */
export interface Pair {
  session: number;
  said: string;
  real: string[];
  /** The stand-in's. Empty if the friend would get nothing. */
  bubbles: string[];
}

export interface ToldApart {
  /** 0.5 if they cannot be told apart, and 1 if they always can. */
  auc: number;
  /** Its 95% interval. */
  low: number;
  high: number;
  features: Tell[];
}

const FOLDS = 10;
/** A conversation with more than this share of the replies would leave too few others, so it is cut into stretches. */
const LONGEST_SHARE = 0.2;
/**
 * Each reply is tested once and is trained on in the other folds. Near 0.5 that doubles the variance that the test
 * scores show by themselves. bench/likeness.js checks the coverage.
 */
const TRAINING_VARIANCE = 2;

/** The pairs of each conversation must be in order of time. */
export function toldApart(pairs: Pair[]): ToldApart {
  return classify(pairs)(() => true);
}

/** Trains on all the pairs, and gives the figures for any part of them, such as one chat's. */
export function classify(pairs: Pair[]): (isIn: (pair: Pair) => boolean) => ToldApart {
  const seen = pairs.flatMap(({ real, bubbles, said }) => [asSeen(real, said), asSeen(bubbles, said)]);
  const [real, persona] = sidesOf(seen);
  const groups = groupsOf(pairs);

  // A text that is real in one fold and the stand-in's in another would be learned the wrong way round, and copying
  // the owner would then score better than chance. So a text that both wrote equally often is left undecided.
  const [ours, theirs] = [tally(real.map(({ text }) => text)), tally(persona.map(({ text }) => text))];
  const isTwin = (text: string): boolean => ours.get(text) === theirs.get(text);
  const vectors = vectorsOf(seen).map((vector, place) => (isTwin(seen[place]?.text ?? "") ? undefined : vector));

  const [ofReal, ofPersona] = sidesOf(crossValidate(vectors, foldsOf(groups)));
  return (isIn) => {
    const part = <Item>(items: Item[]): Item[] => items.filter((_, place) => isIn(pairs[place] as Pair));
    return { ...aucOf(part(ofReal), part(ofPersona), part(groups)), features: findTells(part(real), part(persona)) };
  };
}

/** Each pair's real reply is at an even place, and the stand-in's after it. */
function sidesOf<Item>(items: Item[]): [real: Item[], persona: Item[]] {
  return [items.filter((_, place) => place % 2 === 0), items.filter((_, place) => place % 2 === 1)];
}

/** For each pair, the number of its conversation, or of its stretch of a long one. */
function groupsOf(pairs: Pair[]): number[] {
  const sizes = tally(pairs.map(({ session }) => session));
  const passed = new Map<number, number>();
  const names = pairs.map(({ session }) => {
    const [place, size] = [passed.get(session) ?? 0, Number(sizes.get(session))];
    passed.set(session, place + 1);
    const stretches = size > LONGEST_SHARE * pairs.length ? Math.round((FOLDS * size) / pairs.length) : 1;
    return `${session} ${Math.floor((stretches * place) / size)}`;
  });
  return names.map((name) => names.indexOf(name));
}

/** For each pair, its fold. Both replies share it, so every fold is balanced: unbalanced ones pull the AUC below 0.5. */
function foldsOf(groups: number[]): number[] {
  const loads = Array<number>(FOLDS).fill(0);
  const folds = new Map<number, number>();
  for (const [group, size] of [...tally(groups)].sort((a, b) => b[1] - a[1])) {
    const lightest = loads.indexOf(Math.min(...loads));
    folds.set(group, lightest);
    loads[lightest] = Number(loads[lightest]) + size;
  }
  return groups.map((group) => Number(folds.get(group)));
}

/** Each reply's score from the classifier that did not see its fold. Above 0 it is taken for the stand-in's. */
function crossValidate(vectors: (Vector | undefined)[], folds: number[]): number[] {
  const rows = vectors.flatMap((vector, place) =>
    vector ? { vector, place, label: place % 2 ? (1 as const) : (-1 as const), fold: folds[place >> 1] } : [],
  );
  const scores = vectors.map(() => 0);
  for (const fold of new Set(folds)) {
    const decide = trainSvm(rows.filter((row) => row.fold !== fold));
    for (const row of rows) if (row.fold === fold) scores[row.place] = decide(row.vector);
  }
  return scores;
}

/** The variance is DeLong's, clustered by group. It becomes a Wilson interval, which stays honest near 1. */
function aucOf(real: number[], persona: number[], groups: number[]): Omit<ToldApart, "features"> {
  const beats = (a: number, b: number): number => (Math.sign(a - b) + 1) / 2;
  const placements = real.map(
    (own, place) =>
      mean(real.map((other, at) => beats(Number(persona[place]), other) + beats(Number(persona[at]), own))) / 2,
  );
  const [auc, count] = [mean(placements), real.length];
  const errors = placements.map((placement) => (2 * (placement - auc)) / count);
  const byGroup = new Map<number, number>();
  for (const [place, group] of groups.entries()) byGroup.set(group, (byGroup.get(group) ?? 0) + Number(errors[place]));
  const squares = (values: Iterable<number>): number => [...values].reduce((sum, value) => sum + value ** 2, 0);

  // A few groups can agree by luck, so the variance is never taken for less than that of independent pairs.
  const degrees = Math.max(1, effectiveSessions(groups.map((session) => ({ session }))) - 1);
  const clustered = squares(byGroup.values()) * (studentT(degrees) / 1.96) ** 2;
  const variance = Math.max(clustered, TRAINING_VARIANCE * squares(errors));
  // With no spread to go by, each pair counts as one trial.
  const effective = variance > 0 ? Math.min(2 * count, (auc * (1 - auc)) / variance) : count;
  return { auc: round(auc), ...shareOf(auc * effective, effective).interval };
}
