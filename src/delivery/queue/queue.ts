/**
 * Gets a worker to look at a job at the right time, and no more. The database knows what is owed, so a wake-up may be
 * lost or come twice.
 */
export interface Queue {
  /** Has some worker called with `key`, at `at` or later. Equal wake-ups that are still waiting count as one. */
  wake(kind: string, key: string, at: number): Promise<void>;
  /** Takes wake-ups of one kind, at most `concurrency` at once. `handle` must not throw. */
  work(kind: string, concurrency: number, handle: (key: string) => Promise<void>): Working;
  /** Throws if the queue cannot be reached. */
  ping(): Promise<void>;
  close(): Promise<void>;
}

export interface Working {
  /** Takes no more, and waits for the ones in hand. */
  stop(): Promise<void>;
}
