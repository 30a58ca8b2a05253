// A linear SVM on character n-grams and surface traits.
import { tally } from "../../text/tally.js";
import { sample, seededRandom } from "./random.js";
import { type Seen, TRAITS } from "./traits.js";

/** Sparse. */
export type Vector = { index: number; value: number }[];

const LONGEST_GRAM = 4;
/** The n-grams of a reply together have length 1. Beside them, a trait that is present counts this much. */
const TRAIT_WEIGHT = 0.25;
/** The usual C: the less, the stronger the regularisation. */
const COST = 0.5;
const EPOCHS = 12;

/** Tf-idf n-grams, with case, punctuation and bubble breaks kept. It reads no labels, so all the folds can share it. */
export function vectorsOf(replies: Seen[]): Vector[] {
  const grams = replies.map(({ text }) => tally(gramsIn(text)));
  const counts = tally(grams.flatMap((own) => [...own.keys()]));
  const tests = Object.values(TRAITS);
  const shared = [...counts].filter(([, count]) => count > 1);
  const indexes = new Map(shared.map(([gram], place) => [gram, tests.length + place]));

  return replies.map((reply, place) => {
    const weighted = [...(grams[place] ?? [])].flatMap(([gram, uses]) => {
      const index = indexes.get(gram);
      const rarity = 1 + Math.log(replies.length / Number(counts.get(gram)));
      return index === undefined ? [] : { index, value: (1 + Math.log(uses)) * rarity };
    });
    const norm = Math.sqrt(squaredLength(weighted));
    return [
      ...tests.flatMap((test, index) => (test(reply) ? { index, value: TRAIT_WEIGHT } : [])),
      ...weighted.map(({ index, value }) => ({ index, value: value / norm })),
    ];
  });
}

function gramsIn(text: string): string[] {
  const characters = [..."\n", ...text, ..."\n"];
  return characters.flatMap((_, start) => {
    let gram = "";
    return characters.slice(start, start + LONGEST_GRAM).map((character) => (gram += character));
  });
}

/** Dual coordinate descent on the squared hinge loss. Gives the decision function. */
export function trainSvm(examples: { vector: Vector; label: 1 | -1 }[]): (vector: Vector) => number {
  const size = examples.reduce((most, { vector }) => vector.reduce((m, { index }) => Math.max(m, index + 1), most), 0);
  const weights = new Float64Array(size);
  let bias = 0;
  const decide = (vector: Vector): number =>
    vector.reduce((sum, { index, value }) => sum + value * (weights[index] ?? 0), bias);

  const ridge = 1 / (2 * COST);
  const rows = examples.map((one) => ({ ...one, alpha: 0, curvature: squaredLength(one.vector) + 1 + ridge }));
  const random = seededRandom();
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const row of sample(rows, rows.length, random)) {
      const gradient = row.label * decide(row.vector) - 1 + ridge * row.alpha;
      const step = Math.max(-row.alpha, -gradient / row.curvature);
      row.alpha += step;
      bias += step * row.label;
      for (const { index, value } of row.vector) weights[index] = (weights[index] as number) + step * row.label * value;
    }
  }
  return decide;
}

function squaredLength(vector: Vector): number {
  return vector.reduce((sum, { value }) => sum + value ** 2, 0);
}
