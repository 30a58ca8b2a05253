// A priority queue for the models' calls, one at a time. A call preempts a running one of lower priority.
import PQueue from "p-queue";
import pTimeout from "p-timeout";
import type { ChatRequest } from "../ports.js";
import { withAnySignal } from "../signals.js";

/** Preparing for a text that may come is `idle`, and for one that has come is `soon`. Both give way to a reply. */
export const PRIORITY = { canWait: 0, idle: 1, soon: 2, reply: 3, urgent: 4 };

/** A call's place in the queue. */
export interface Ticket {
  priority: number;
}

export function ticketFor({ canWait, isUrgent }: Pick<ChatRequest, "canWait" | "isUrgent">): Ticket {
  return { priority: PRIORITY[isUrgent ? "urgent" : canWait ? "canWait" : "reply"] };
}

export class CallQueue {
  private readonly queue = new PQueue({ concurrency: 1 });
  private running: { ticket: Ticket; interrupt: AbortController } | undefined;

  /** `work` must stop soon after its signal. If it was only preempted, it is run again later. */
  async take<Result>(ticket: Ticket, calledOff: AbortSignal, work: (signal: AbortSignal) => Promise<Result>) {
    if (this.running && this.running.ticket.priority < ticket.priority) this.running.interrupt.abort();
    // What was preempted goes ahead of the other calls of its priority.
    for (let place = ticket.priority; ; place = ticket.priority + 0.5) {
      const interrupt = new AbortController();
      // The queue is not given the signal: it would start the next call while this one was still stopping.
      const turn = this.queue.add(
        () => {
          calledOff.throwIfAborted();
          this.running = { ticket, interrupt };
          return withAnySignal([calledOff, interrupt.signal], work).finally(() => {
            this.running = undefined;
          });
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

  /** Raises the priority of a call, and says so, if it is running now. */
  promote(ticket: Ticket, { priority }: Ticket): boolean {
    if (this.running?.ticket !== ticket || this.running.interrupt.signal.aborted) return false;
    ticket.priority = Math.max(ticket.priority, priority);
    return true;
  }

  idle(): Promise<void> {
    return this.queue.onIdle();
  }
}
