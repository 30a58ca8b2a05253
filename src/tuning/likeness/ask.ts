import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import { MINUTE, SECOND } from "../../clock.js";
import { Fault } from "../../errors.js";
import type { ChatModel, ChatRequest, ChatResult, Micros } from "../../models/ports.js";

const ATTEMPTS = 4;
/** The share of calls that can fail, be billed and be tried again before any has come in under its price. */
const RETRIED_SHARE = 0.1;
const FIRST_PAUSE_MS = SECOND / 2;

/** A batch of calls to one model that never spends more than it said it would. */
export class Calls {
  /** The most that `run` can spend, retries included. */
  readonly limit: Micros;
  /** So far. A failed call that may have been billed counts at its full price. */
  spent: Micros = 0;
  /** What is left for retries. It grows as calls come in under their price. */
  private spare: Micros;
  readonly count: number;
  private readonly failure = new AbortController();

  constructor(
    private readonly model: ChatModel,
    requests: ChatRequest[],
  ) {
    const prices = requests.map((request) => model.maxCost(request));
    this.count = requests.length;
    this.spare = Math.max(ATTEMPTS - 1, Math.ceil(requests.length * RETRIED_SHARE)) * Math.max(0, ...prices);
    this.limit = prices.reduce((sum, price) => sum + price, this.spare);
  }

  /** The results of tasks that `ask`, in order. After a lasting fault no call is begun, and the fault is thrown. */
  async run<Result>(
    tasks: (() => Promise<Result>)[],
    concurrency: number,
    onProgress: (fraction: number) => void = () => {},
  ): Promise<Result[]> {
    let done = 0;
    // Calls under way are waited for, so that `spent` is complete.
    const results = await new PQueue({ concurrency }).addAll(
      tasks.map(
        (task) => () =>
          task().then(
            (result) => {
              onProgress(++done / tasks.length);
              return result;
            },
            (error) => this.failure.abort(error),
          ),
      ),
    );
    this.failure.signal.throwIfAborted();
    return results as Result[];
  }

  async ask(request: ChatRequest): Promise<ChatResult> {
    const { signal } = this.failure;
    let price = this.model.maxCost(request);
    for (let attempt = 1; ; attempt++) {
      signal.throwIfAborted();
      try {
        const { cost, ...output } = await this.model.run(request);
        this.spent += cost;
        this.spare += price - cost;
        if (!output.askAgain) return output;
        // The next try is dearer, and is paid for from what is spare.
        price = this.model.maxCost(request);
        this.spare -= price;
        if (this.spare < 0) return output;
      } catch (error) {
        if (!(error instanceof Fault)) throw error;
        const billed = error.mayHaveHappened ? price : 0;
        this.spent += billed;
        // One conversation that the provider will not touch is an empty reply, not the end of the run.
        if (error.cause === "moderation") return { text: "", truncated: false };
        this.spare -= billed;
        if (!error.retryable || attempt === ATTEMPTS || this.spare < 0 || error.retryAfterMs > MINUTE) throw error;
        await sleep(Math.max(error.retryAfterMs, FIRST_PAUSE_MS * 2 ** (attempt - 1)), undefined, { signal });
      }
    }
  }
}

/** Rounded up, so that "at most" stays true. */
export function dollars(amount: Micros): string {
  const digits = amount > 0 && amount < 100_000 ? 4 : 2;
  return `$${(Math.ceil(amount / 10 ** (6 - digits)) / 10 ** digits).toFixed(digits)}`;
}
