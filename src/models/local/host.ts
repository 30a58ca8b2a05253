// The models that run on this machine. They share one budget of memory, and take turns at the processor by priority.
import { Fault } from "../../errors.js";
import type { LocalRoleSettings } from "../ports.js";
import { withAnySignal } from "../signals.js";
import { type Engine, Hosted } from "./hosted.js";
import { machineMemory } from "./memory.js";
import { CallQueue, type Ticket } from "./queue.js";

/** The rest is for the service and the system. */
const SHARE_OF_MEMORY = 0.8;

interface Call extends Pick<LocalRoleSettings, "role" | "timeoutMs"> {
  ticket: Ticket;
  signal?: AbortSignal;
}

export class ModelHost {
  readonly queue = new CallQueue();
  private readonly models = new Map<string, Hosted<unknown>>();
  private readonly closer = new AbortController();
  readonly closing: AbortSignal = this.closer.signal;

  /** `budget` is in bytes. */
  constructor(private readonly budget = SHARE_OF_MEMORY * machineMemory()) {}

  of<Loaded>(engine: Engine<Loaded>): Hosted<Loaded> {
    if (!this.models.has(engine.key)) this.models.set(engine.key, new Hosted(engine as Engine<unknown>, this));
    return this.models.get(engine.key) as Hosted<Loaded>;
  }

  /** Waits for its turn, loads the model, and gives `work` the role's deadline. It must stop soon after its signal. */
  call<Loaded, Result>(
    model: Hosted<Loaded>,
    { role, timeoutMs, ticket, signal }: Call,
    work: (loaded: Loaded, stop: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    const setting = role.toUpperCase();
    async function inTurn(interrupted: AbortSignal): Promise<Result> {
      const loaded = await model.open();
      // Only from here: time spent waiting for other calls is no sign of trouble.
      const deadline = new AbortController();
      const late = `The ${role} model did not answer within ${timeoutMs / 1000} s. Raise ${setting}_TIMEOUT_MS, or set ${setting}_MODEL to a smaller model.`;
      const timer = setTimeout(() => deadline.abort(new Fault(late, { retryable: true })), timeoutMs);
      return withAnySignal([interrupted, deadline.signal], (stop) => work(loaded, stop)).finally(() => {
        clearTimeout(timer);
        model.release();
      });
    }
    return withAnySignal([this.closing, signal], (stop) => this.queue.take(ticket, stop, inTurn));
  }

  /** Unloads others until so many more bytes fit: first those that would end when idle anyway, then the least recently used. */
  async makeRoom(bytes: number): Promise<void> {
    const others = [...this.models.values()].filter(({ takesMemory }) => takesMemory);
    let excess = others.reduce((sum, { engine }) => sum + engine.bytes(), bytes) - this.budget;
    const isKept = ({ engine }: Hosted<unknown>): number => Number(engine.idleMs === undefined);
    for (const other of others.sort((a, b) => isKept(a) - isKept(b) || a.usedAt - b.usedAt)) {
      if (excess <= 0 || other.engine.isEssential) continue;
      excess -= other.engine.bytes();
      await other.unload();
    }
  }

  async close(): Promise<void> {
    this.closer.abort();
    const unload = (models: Hosted<unknown>[]) => Promise.all(models.map((model) => model.unload()));
    // A child can be ended at once. A model in this process must first have stopped its call.
    await unload([...this.models.values()].filter(({ engine }) => !engine.dispose));
    await this.queue.idle();
    await unload([...this.models.values()]);
  }
}
