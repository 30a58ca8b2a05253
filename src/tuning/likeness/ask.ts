import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import { MINUTE, SECOND } from "../../clock.js";
import { Fault } from "../../errors.js";
import type { ChatModel, ChatRequest, ChatResult, Micros } from "../../models/ports.js";

const ATTEMPTS = 4;
/** The share of calls that can be made again, for a fault or a guard, before any has come in under its price. */
const RETRIED_SHARE = 0.1;
const FIRST_PAUSE_MS = SECOND / 2;

/** Undefined if the call would pass the limit. */
export type Ask = (request: ChatRequest) => Promise<ChatResult | undefined>;

/** One reply's work. */
export interface Task<Result> {
  /** The calls that it makes if all goes well. Their price is kept for it. */
  planned: ChatRequest[];
  run(ask: Ask): Promise<Result>;
}

/** A batch of calls to one model that never spends more than it said it would. */
export class Calls<Result = unknown> {
  /** The most that `run` can spend, retries included. */
  readonly limit: Micros;
  /** So far. A failed call that may have been billed counts at its full price. */
  spent: Micros = 0;
  /** How many calls were not made, to stay within the limit. */
  refused = 0;
  /** What is left for calls that were not planned. It grows as tasks come in under their price. */
  private spare: Micros;
  private readonly prices: Micros[];
  private readonly failure = new AbortController();

  constructor(
    private readonly model: ChatModel,
    readonly tasks: Task<Result>[],
  ) {
    // Every call that is waiting to be tried again listens to it.
    setMaxListeners(0, this.failure.signal);
    this.prices = tasks.map(({ planned }) => planned.reduce((sum, request) => sum + model.maxCost(request), 0));
    this.spare = Math.max(ATTEMPTS - 1, Math.ceil(tasks.length * RETRIED_SHARE)) * Math.max(0, ...this.prices);
    this.limit = this.prices.reduce((sum, price) => sum + price, this.spare);
  }

  /** The tasks' results, in order. After a lasting fault no call is begun, and the fault is thrown. */
  async run(concurrency: number, onProgress: (fraction: number) => void = () => {}): Promise<Result[]> {
    let done = 0;
    // Calls under way are waited for, so that `spent` is complete.
    const results = await new PQueue({ concurrency }).addAll(
      this.tasks.map((task, index) => async () => {
        if (this.failure.signal.aborted) return undefined;
        const purse = { left: Number(this.prices[index]) };
        const result = await task
          .run((request) => this.ask(request, purse))
          .catch((error) => this.failure.abort(error));
        this.spare += purse.left;
        onProgress(++done / this.tasks.length);
        return result;
      }),
    );
    this.failure.signal.throwIfAborted();
    return results as Result[];
  }

  private async ask(request: ChatRequest, purse: { left: Micros }): Promise<ChatResult | undefined> {
    const { signal } = this.failure;
    let fault: Fault | undefined;
    for (let attempt = 1; ; attempt++) {
      signal.throwIfAborted();
      const price = this.model.maxCost(request);
      const lacking = Math.max(0, price - purse.left);
      if (lacking > this.spare) {
        if (fault) throw this.end(fault);
        this.refused++;
        return undefined;
      }
      this.spare -= lacking;
      purse.left += lacking - price;
      const settle = (cost: Micros): void => {
        this.spent += cost;
        purse.left += price - cost;
      };

      try {
        const { cost, ...output } = await this.model.run(request);
        settle(cost);
        if (!output.askAgain || attempt === ATTEMPTS) return output;
      } catch (error) {
        if (!(error instanceof Fault)) throw this.end(error);
        settle(error.mayHaveHappened ? price : 0);
        // These are about one conversation, and the pipeline has its own ways round them.
        if (error.cause === "moderation" || error.cause === "context-too-long") throw error;
        if (!error.retryable || attempt === ATTEMPTS || error.retryAfterMs > MINUTE) throw this.end(error);
        fault = error;
        await sleep(Math.max(error.retryAfterMs, FIRST_PAUSE_MS * 2 ** (attempt - 1)), undefined, { signal });
      }
    }
  }

  /** Ends the run here, since a task may swallow the error. */
  private end(error: unknown): unknown {
    this.failure.abort(error);
    return error;
  }
}

/** Rounded up, so that "at most" stays true. */
export function dollars(amount: Micros): string {
  const digits = amount > 0 && amount < 100_000 ? 4 : 2;
  return `$${(Math.ceil(amount / 10 ** (6 - digits)) / 10 ** digits).toFixed(digits)}`;
}
