// Has a model go on with a text a line at a time. A small one cannot be told how many lines to write, or to ask something.
import { type LlamaContextSequence, type SequenceEvaluateOptions, type Token, TokenBias } from "node-llama-cpp";
import type { Completion } from "../ports.js";

interface Writing extends Pick<SequenceEvaluateOptions, "temperature" | "topP" | "minP"> {
  seed: number;
  maxTokens: number;
  /** May throw, to stop. */
  onToken(): void;
}

/** `prompt` ends with the completion's start. */
export async function writeLines(
  prompt: Token[],
  { openers, stop, end }: Completion,
  sequence: LlamaContextSequence,
  { maxTokens, onToken, seed, ...sampling }: Writing,
): Promise<{ text: string; truncated: boolean }> {
  const { model } = sequence;
  const tokensOf = (text: string): Token[] => model.tokenize(text, false, "trimLeadingSpace");
  // Otherwise it would end its turn with an empty line.
  const [noBreak, free] = [new TokenBias(model.tokenizer), new TokenBias(model.tokenizer)];
  for (const lineBreak of ["\n", "\n\n"]) noBreak.set(tokensOf(lineBreak), "never");

  const lines: string[] = [];
  let left = maxTokens;
  const endings = [openers ? "\n" : end, stop];
  for (const opener of openers ?? [""]) {
    const soFar = [...lines, opener].join("\n");
    const context = [...prompt, ...tokensOf(soFar && ` ${soFar}`)];
    await sequence.adaptStateToTokens(context.slice(0, -1), false);
    const written: Token[] = [];
    const options = {
      ...sampling,
      seed: seed + lines.length,
      tokenBias: () => (written.length === 0 ? noBreak : free),
    };
    let text = "";
    for await (const token of sequence.evaluate(context.slice(sequence.nextTokenIndex), options)) {
      onToken();
      written.push(token);
      text = model.detokenize(written, false, context.slice(-4));
      if (--left <= 0 || endings.some((ending) => text.includes(ending))) break;
    }
    const line = endings.reduce((rest, ending) => String(rest.split(ending)[0]), text);
    if (line.trim()) lines.push(`${opener}${line}`.trim());
    if (left <= 0) return { text: lines.join("\n"), truncated: true };
  }
  return { text: lines.join("\n"), truncated: false };
}
