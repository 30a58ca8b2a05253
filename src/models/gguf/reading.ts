// Brings a sequence up to a prompt, evaluating only what it does not hold already.
import type { LlamaContextSequence, LlamaModel, Token } from "node-llama-cpp";

/** A call can be stopped only between two steps. Shorter ones take longer for each token. */
const STEP = { cpu: 64, gpu: 256 };
/**
 * A hybrid or sliding-window model can be rewound only to a checkpoint, which takes megabytes. These reach back past the
 * part of a prompt that changes every turn.
 */
const CHECKPOINT_EVERY = 256;
export const MOST_CHECKPOINTS = 8;

export function stepOf(model: LlamaModel): number {
  return STEP[model.gpuLayers > 0 ? "gpu" : "cpu"];
}

export interface Reading {
  /** May throw, to stop. */
  beforeStep(): void;
  afterStep?(tokens: number, ms: number): void;
  step?: number;
  /** The last step may be left unread, to be one batch with the token that follows. */
  mayLeaveLastStep?: boolean;
}

/** Rewinds to what the sequence shares with `tokens`, and evaluates the rest. Gives how many it shared. */
export async function readTokens(tokens: Token[], sequence: LlamaContextSequence, reading: Reading): Promise<number> {
  const { beforeStep, afterStep, step = stepOf(sequence.model), mayLeaveLastStep } = reading;
  await sequence.adaptStateToTokens(tokens, false);
  const reused = sequence.nextTokenIndex;
  while (sequence.nextTokenIndex < tokens.length) {
    const rest = tokens.slice(sequence.nextTokenIndex);
    // A short remainder goes with the step before it.
    const isLast = rest.length < 2 * step;
    if (isLast && mayLeaveLastStep && !sequence.needsCheckpoints) break;
    beforeStep();
    const [batch, began] = [isLast ? rest : rest.slice(0, step), performance.now()];
    await sequence.evaluateWithoutGeneratingNewTokens(batch);
    afterStep?.(batch.length, performance.now() - began);
    if (isLast || sequence.nextTokenIndex - sequence.lastCheckpointIndex >= CHECKPOINT_EVERY)
      await sequence.takeCheckpoint();
  }
  return reused;
}

export function sharedStart([first = [], ...others]: Token[][]): Token[] {
  const end = first.findIndex((token, place) => others.some((other) => other[place] !== token));
  return end < 0 ? first : first.slice(0, end);
}
