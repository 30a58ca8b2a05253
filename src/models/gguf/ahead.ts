// The work that is done for each cache key before it is asked for. The newest replaces any other.
import { isDeepStrictEqual } from "node:util";
import pTimeout from "p-timeout";
import { Fault } from "../../errors.js";
import { type CallQueue, type Ticket, ticketFor } from "../local/queue.js";
import type { ChatRequest } from "../ports.js";
import type { Spoken } from "./spoken.js";

interface Work {
  /** What it answers, unless it only reads. */
  request?: ChatRequest;
  ticket: Ticket;
  unwanted: AbortController;
  result: Promise<Spoken | undefined>;
  isAnswered?: boolean;
}

export class WorkAhead {
  private readonly byKey = new Map<string, Work>();

  constructor(private readonly queue: CallQueue) {}

  keys(): string[] {
    return [...this.byKey.keys()];
  }

  /** Resolves when `run` is done or replaced. It rejects only if the model cannot run at all. */
  async begin(
    key: string,
    { request, ticket }: Pick<Work, "request" | "ticket">,
    run: (unwanted: AbortSignal) => Promise<Spoken | undefined>,
  ): Promise<void> {
    if (request && isDeepStrictEqual(this.byKey.get(key)?.request, request)) return;
    this.drop(key);
    const unwanted = new AbortController();
    const work: Work = { request, ticket, unwanted, result: run(unwanted.signal) };
    this.byKey.set(key, work);
    try {
      work.isAnswered = Boolean(await work.result);
    } catch (error) {
      if (error instanceof Fault && error.cause === "not-ready") throw error;
    } finally {
      if (!work.isAnswered && this.byKey.get(key) === work) this.byKey.delete(key);
    }
  }

  /** The answer to this very request, if it is written or being written. It is given once, and other work is dropped. */
  claim(request: ChatRequest, calledOff: AbortSignal): Promise<Spoken | undefined> | undefined {
    const { cacheKey: key } = request;
    const work = key === undefined ? undefined : this.byKey.get(key);
    if (key === undefined || !work) return undefined;
    this.byKey.delete(key);
    const isOfUse =
      isDeepStrictEqual(work.request, request) &&
      (work.isAnswered || this.queue.promote(work.ticket, ticketFor(request)));
    const stop = (): void => work.unwanted.abort();
    if (isOfUse)
      return pTimeout(work.result, { milliseconds: Number.POSITIVE_INFINITY, signal: calledOff }).finally(stop);
    stop();
    return undefined;
  }

  drop(key: string): void {
    this.byKey.get(key)?.unwanted.abort();
    this.byKey.delete(key);
  }
}
