// Whether a reply says the sort of thing that the owner said, however it is put.
import { dot } from "../../../classifier/vectors.js";
import type { Embedder } from "../../models/encoder/reading.js";
import { type Share, shareOf } from "../../text/share.js";
import { sample, seededRandom } from "./random.js";
import { lettersOf, type Reply } from "./reply.js";

const OTHERS = 9;
/** So that the figure does not hang on which nine were drawn. */
const DRAWS = 20;
const POOL = 300;
const CHANCE = 1 / (OTHERS + 1);

export interface Sense extends Share {
  chance: number;
}

/**
 * For each answer, how often it is nearer in meaning to the real reply than to nine of the owner's others. An empty
 * one never is. Undefined with no encoder, or too few different replies.
 */
export async function senseOfEach(
  encoder: Embedder,
  asked: Reply[],
  answers: string[][],
  pool: Reply[],
): Promise<number[] | undefined> {
  const random = seededRandom();
  const texts = (replies: string[][]): string[] => replies.map((bubbles) => bubbles.join(" "));
  const drawn = texts(sample(pool, POOL, random).map(({ bubbles }) => bubbles));
  const others = [...new Map(drawn.map((text) => [lettersOf(text), text])).values()];
  const real = texts(asked.map(({ bubbles }) => bubbles));
  const [ofOthers, ofReal, ofAnswers] = await Promise.all(
    [others, real, texts(answers)].map((all) => encoder.embed(all, { canWait: true })),
  );
  if (!ofOthers || !ofReal || !ofAnswers || others.length <= OTHERS) return undefined;

  return ofAnswers.map((vector, index) => {
    if (answers[index]?.length === 0) return 0;
    const toBeat = dot(vector, ofReal[index] as Float32Array);
    const rivals = ofOthers
      .filter((_, at) => lettersOf(others[at] ?? "") !== lettersOf(real[index] ?? ""))
      .map((other) => dot(vector, other));
    const wins = Array.from({ length: DRAWS }, () =>
      sample(rivals, OTHERS, random).every((nearness) => nearness < toBeat),
    );
    return wins.filter(Boolean).length / DRAWS;
  });
}

export function summariseSense(each: number[]): Sense {
  const hits = each.reduce((sum, one) => sum + one, 0);
  return { ...shareOf(hits, each.length), chance: CHANCE };
}
