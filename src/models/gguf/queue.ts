// One model, one call at a time, in the order of asking. Work that can wait gives way, even once it has begun.
import PQueue from "p-queue";
import pTimeout from "p-timeout";
import { withAnySignal } from "../signals.js";

export class CallQueue {
  private readonly queue = new PQueue({ concurrency: 1 });
  private giveWay: AbortController | undefined;

  /** `work` must stop soon after its signal. If it was only made to give way, it is run again later. */
  async take<Result>(canWait: boolean, calledOff: AbortSignal, work: (signal: AbortSignal) => Promise<Result>) {
    if (!canWait) this.giveWay?.abort();
    // What was interrupted goes on before other work that can wait.
    for (let priority = canWait ? 0 : 2; ; priority = 1) {
      const interrupt = new AbortController();
      // The queue is not given the signal: it would start the next call while this one was still stopping.
      const turn = this.queue.add(
        () => {
          calledOff.throwIfAborted();
          this.giveWay = canWait ? interrupt : undefined;
          return withAnySignal([calledOff, interrupt.signal], work);
        },
        { priority },
      );
      try {
        return await pTimeout(turn, { milliseconds: Number.POSITIVE_INFINITY, signal: calledOff });
      } catch (error) {
        turn.catch(() => {});
        if (calledOff.aborted || !interrupt.signal.aborted) throw error;
      }
    }
  }

  idle(): Promise<void> {
    return this.queue.onIdle();
  }
}
