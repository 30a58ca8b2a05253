// The encoder's Unigram tokenizer. The libraries for this build a trie of its 250,000 pieces, which outweighs the model.
import { z } from "zod";

const fileShape = z.object({
  model: z.object({ type: z.literal("Unigram"), unk_id: z.int(), vocab: z.custom<[string, number][]>(Array.isArray) }),
});

const LONGEST_PIECE = 16;
const UNKNOWN_SCORE = -30;

/** Typed markers, such as `</s>`, are letters like any others. */
export function readTokenizer(json: string): (text: string) => number[] {
  const { vocab, unk_id: unknown } = fileShape.parse(JSON.parse(json)).model;
  const scores = Float32Array.from(vocab, ([, score]) => score);
  const ids = new Map<string, number>();
  // Only markers score 0.
  for (const [id, [piece, score]] of vocab.entries()) if (score < 0) ids.set(piece, id);

  /** The likeliest way to cut a word into pieces. */
  function cut(word: string): number[] {
    const letters = ["▁", ...word];
    const best = [{ score: 0, from: 0, id: unknown }];
    for (let end = 1; end <= letters.length; end++) {
      let found = { score: (best[end - 1]?.score ?? 0) + UNKNOWN_SCORE, from: end - 1, id: unknown };
      for (let [from, piece] = [end - 1, ""]; from >= Math.max(0, end - LONGEST_PIECE); from--) {
        piece = letters[from] + piece;
        const id = ids.get(piece);
        const score = id === undefined ? Number.NEGATIVE_INFINITY : (best[from]?.score ?? 0) + (scores[id] as number);
        if (id !== undefined && score >= found.score) found = { score, from, id };
      }
      best.push(found);
    }
    const tokens: number[] = [];
    for (let end = letters.length; end > 0; end = best[end]?.from ?? 0) {
      const id = best[end]?.id ?? unknown;
      if (id !== unknown || tokens.at(-1) !== unknown) tokens.push(id);
    }
    return tokens.reverse();
  }

  return (text) =>
    (
      text
        .normalize("NFKC")
        .replace(/\p{Cf}/gu, "")
        .match(/[^\s\p{Cc}]+/gu) ?? []
    ).flatMap(cut);
}
