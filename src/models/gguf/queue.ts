// A priority queue for one model's calls, one at a time. A call preempts a running one of lower priority.
import PQueue from "p-queue";
import pTimeout from "p-timeout";
import type { ChatRequest } from "../ports.js";
import { withAnySignal } from "../signals.js";

export class CallQueue {
  private readonly queue = new PQueue({ concurrency: 1 });
  private running: { priority: number; interrupt: AbortController } | undefined;

  /** `work` must stop soon after its signal. If it was only preempted, it is run again later. */
  async take<Result>(
    { canWait, isUrgent }: ChatRequest,
    calledOff: AbortSignal,
    work: (signal: AbortSignal) => Promise<Result>,
  ) {
    const priority = isUrgent ? 2 : canWait ? 0 : 1;
    if (this.running && this.running.priority < priority) this.running.interrupt.abort();
    // What was preempted goes ahead of the other calls of its priority.
    for (let place = priority; ; place = priority + 0.5) {
      const interrupt = new AbortController();
      // The queue is not given the signal: it would start the next call while this one was still stopping.
      const turn = this.queue.add(
        () => {
          calledOff.throwIfAborted();
          this.running = { priority, interrupt };
          return withAnySignal([calledOff, interrupt.signal], work);
        },
        { priority: place },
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
