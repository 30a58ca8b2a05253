// What a model thinks likely after a prompt. Only the logits that are asked for are copied out of llama.cpp.
import type { ControlledEvaluateInputItem, LlamaContextSequence, Token } from "node-llama-cpp";

/** Evaluates the rest of the prompt, and gives the softmax over each option's first token. */
export async function probabilitiesAfter(prompt: Token[], options: readonly string[], sequence: LlamaContextSequence) {
  const tokens = options.map((option) => sequence.model.tokenize(option, false, "trimLeadingSpace")[0] as Token);
  const results = await sequence.controlledEvaluate([
    ...prompt.slice(sequence.nextTokenIndex, -1),
    [prompt.at(-1) as Token, { generateNext: { logits: { filter: { tokens } } } }],
  ]);
  const logits = tokens.map((token) => results.at(-1)?.next.logits?.get(token) ?? Number.NaN);
  const weights = logits.map((logit) => Math.exp(logit - Math.max(...logits)));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}

/** Evaluates the rest of the prompt and the reply. Gives minus log2 of the probability of the reply, and then of any of `ends`. */
export async function bitsAfter(
  prompt: Token[],
  { reply, ends }: { reply: Token[]; ends: Token[] },
  sequence: LlamaContextSequence,
  beforeBatch: () => void,
): Promise<number> {
  const steps = [...prompt, ...reply].map((token, index) => {
    const next = reply[index + 1 - prompt.length];
    return { token, wanted: index + 1 < prompt.length ? undefined : next === undefined ? ends : [next] };
  });
  let bits = 0;
  for (let start = sequence.nextTokenIndex; start < steps.length; start += sequence.context.batchSize) {
    beforeBatch();
    const batch = steps.slice(start, start + sequence.context.batchSize);
    const results = await sequence.controlledEvaluate(
      batch.map(({ token, wanted }) => (wanted ? asking(token, wanted) : token)),
    );
    for (const [index, { wanted }] of batch.entries()) {
      if (!wanted) continue;
      const { logits, totalLogitWeight } = results[index]?.next ?? {};
      if (!logits || !totalLogitWeight) throw new RangeError("The model gave no logits.");
      const highest = Math.max(...logits.values());
      const weights = wanted.map((token) => Math.exp((logits.get(token) ?? Number.NEGATIVE_INFINITY) - highest));
      bits -= Math.log2(weights.reduce((sum, weight) => sum + weight) / totalLogitWeight);
    }
  }
  return bits;
}

/**
 * The total weight is relative to the highest logit. At temperature 0 that is the selected token's, and no token is cut
 * from the total. The library's `includeMax` gives it only if its token was asked for anyway.
 */
function asking(token: Token, tokens: Token[]): ControlledEvaluateInputItem {
  const logits = { filter: { tokens, includeSelected: true } };
  return [token, { generateNext: { logits, totalLogitWeight: true, options: { temperature: 0 } } }];
}
