type Work<Tx, Result> = (tx: Tx) => Promise<Result>;
type Transaction<Tx> = <Result>(work: Work<Tx, Result>) => Promise<Result>;

interface Member<Tx> {
  /** Does the work, and gives what tells its caller the result. */
  run(tx: Tx): Promise<() => void>;
  fail(error: unknown): void;
}

/** So many pieces of work within so long. That is 100 a second, more than can be answered. */
const FLOOD = { count: 20, withinMs: 200 };

/** Runs all work that arrives in one turn of the event loop in one transaction, so that it waits for the disk once. */
export function groupCommits<Tx>(transaction: Transaction<Tx>): { run: Transaction<Tx>; isFlooded(): boolean } {
  const waiting: Member<Tx>[] = [];
  const arrivals: number[] = Array(FLOOD.count).fill(-Infinity);

  async function commit(group: Member<Tx>[]): Promise<void> {
    try {
      const answers = await transaction(async (tx) => {
        const done = [];
        for (const { run } of group) done.push(await run(tx));
        return done;
      });
      for (const answer of answers) answer();
    } catch (error) {
      // Each gets a try of its own, so that one cannot fail the others.
      if (group.length === 1) group[0]?.fail(error);
      else for (const member of group) await commit([member]);
    }
  }

  return {
    run: (work) =>
      new Promise((resolve, fail) => {
        arrivals.push(performance.now());
        arrivals.shift();
        const run = (tx: Tx) => work(tx).then((result) => () => resolve(result));
        if (waiting.push({ run, fail }) === 1) setImmediate(() => commit(waiting.splice(0)));
      }),
    isFlooded: () => performance.now() - (arrivals[0] as number) < FLOOD.withinMs,
  };
}
