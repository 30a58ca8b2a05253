// Decodes several drafts of one prompt in the same batches, so that the weights are read once for all of them.
// node-llama-cpp keeps both of the methods that this needs to itself. Its version is pinned, and a test calls them.
import type { LlamaContextSequence } from "node-llama-cpp";

interface Copying {
  _copyStateFromOtherSequence(source: LlamaContextSequence, upToTokenIndex: number): Promise<boolean>;
}
interface Decoding {
  _decodeTokens(...args: unknown[]): Promise<unknown>;
}

/** Copies the first sequence to the others, and runs `write` on each. It ends only when all of them have. */
export async function writeTogether<Draft>(
  sequences: LlamaContextSequence[],
  write: (sequence: LlamaContextSequence, place: number) => Promise<Draft>,
): Promise<PromiseSettledResult<Draft>[]> {
  const [first, ...others] = sequences;
  if (!first || others.length === 0) return Promise.allSettled(sequences.map(write));
  for (const other of others) {
    await other.clearHistory();
    if (!(await (other as unknown as Copying)._copyStateFromOtherSequence(first, first.nextTokenIndex)))
      throw new RangeError("The prompt could not be copied.");
  }

  // The library starts a batch as soon as any sequence is ready, and the last to be sampled would miss every one.
  const context = first.context as unknown as Decoding;
  const decode = context._decodeTokens;
  const waiting: (() => void)[] = [];
  let writing = sequences.length;
  const goIfAllWait = (): void => {
    if (waiting.length >= writing) for (const go of waiting.splice(0)) go();
  };
  context._decodeTokens = async (...args) => {
    await new Promise<void>((go) => {
      waiting.push(go);
      goIfAllWait();
    });
    return decode.apply(context, args);
  };
  const drafts = await Promise.allSettled(
    sequences.map((sequence, place) =>
      write(sequence, place).finally(() => {
        writing--;
        goIfAllWait();
      }),
    ),
  );
  context._decodeTokens = decode;
  return drafts;
}
