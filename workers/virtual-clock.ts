import type { Clock } from "../src/clock.js";
import type { Store } from "../src/store/store.js";
import type { Runner } from "./runner.js";

const JOBS_AT_ONCE = 1000;

/** A clock that moves only when told to, so that weeks of jobs run in seconds. For `replay` and for tests. */
export class VirtualClock {
  constructor(private time: number) {}

  readonly now: Clock = () => this.time;

  /** Moves on, and runs no job. */
  skip(ms: number): void {
    this.time += ms;
  }

  /** Moves on, and runs each job when it falls due. */
  async advance(ms: number, store: Store, runner: Runner): Promise<void> {
    const end = this.time + ms;
    for (;;) {
      const jobs = await store.jobs.dueBy(end, JOBS_AT_ONCE);
      if (!jobs[0]) break;
      this.time = Math.max(this.time, jobs[0].at);
      const due = jobs.filter(({ at }) => at <= this.time);
      await Promise.all(due.map(({ kind, key }) => runner.run(kind, key)));
    }
    this.time = end;
  }
}
