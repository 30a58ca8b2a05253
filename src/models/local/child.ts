// A model's own process. ONNX Runtime holds its thread while it works, and two versions of it cannot share a process.
import { type ChildProcess, fork } from "node:child_process";
import { describeError } from "../../errors.js";
import { packageFile } from "../../package-files.js";

type Answer = { result?: unknown; problem?: string };

export class Child<Order extends object, Result> {
  private readonly process: ChildProcess;
  private settle: (answer: Answer) => void = () => {};

  /** `script` is a file in src/models that calls `takeOrders`. `unwanted` ends the process. */
  constructor(script: string, unwanted: AbortSignal) {
    // Nothing that it does needs a key.
    this.process = fork(packageFile("dist", "src", "models", script), {
      serialization: "advanced",
      execArgv: ["--max-semi-space-size=2"],
      env: {},
      stdio: "ignore",
    });
    const stop = (): void => this.stop();
    const ended = (how: string): void => {
      unwanted.removeEventListener("abort", stop);
      this.settle({ problem: `its process ended (${how})` });
    };
    unwanted.addEventListener("abort", stop);
    this.process
      .on("message", (answer: Answer) => this.settle(answer))
      .on("exit", (code, signal) => ended(signal ?? `code ${code}`))
      .on("error", (error) => ended(describeError(error)));
    if (unwanted.aborted) stop();
  }

  /** One at a time. Native code cannot be interrupted, so `signal` ends the process. */
  async ask(order: Order, signal?: AbortSignal): Promise<Result> {
    signal?.throwIfAborted();
    const stop = (): void => this.stop();
    signal?.addEventListener("abort", stop);
    const { result, problem } = await new Promise<Answer>((resolve) => {
      this.settle = resolve;
      this.process.send(order, (error) => error && resolve({ problem: "its process ended" }));
    });
    signal?.removeEventListener("abort", stop);
    signal?.throwIfAborted();
    if (problem) throw new Error(problem);
    return result as Result;
  }

  stop(): void {
    this.process.kill("SIGKILL");
  }
}

/** The child's side. */
export function takeOrders<Order>(handle: (order: Order) => Promise<unknown>): void {
  process.on("message", (order) =>
    handle(order as Order)
      .then(
        (result): Answer => ({ result }),
        (error): Answer => ({ problem: describeError(error) }),
      )
      .then((answer) => process.send?.(answer, undefined, {}, () => {})),
  );
  // Ctrl-C reaches it too, while the service is still finishing its turns. It ends when the service lets go of it.
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
}
