// The encoder as the service sees it: texts go to its processes one at a time, the most pressing first.
import { type ChildProcess, fork } from "node:child_process";
import PQueue from "p-queue";
import { QUESTIONS } from "../../../classifier/questions.js";
import type { Scores } from "../../../classifier/svm.js";
import { MINUTE } from "../../clock.js";
import { packageFile } from "../../package-files.js";
import type { Embedding } from "../ports.js";
import type { Answer, Order } from "./child.js";

export interface EncoderFiles {
  model: string;
  tokenizer: string;
}

const LONGEST_ORDER = 5 * MINUTE;
const REMEMBERED = 2000;

export class Child {
  // Nothing that it does needs a key.
  private readonly process: ChildProcess = fork(packageFile("dist", "src", "models", "encoder", "child.js"), {
    serialization: "advanced",
    execArgv: ["--max-semi-space-size=2"],
    env: {},
    stdio: "ignore",
  });
  private settle: (answer: Answer) => void = () => {};

  constructor(signal: AbortSignal) {
    const stop = (): void => this.stop();
    const ended = (): void => {
      signal.removeEventListener("abort", stop);
      this.settle({ problem: "its process ended" });
    };
    signal.addEventListener("abort", stop);
    this.process
      .on("message", (answer: Answer) => this.settle(answer))
      .on("exit", ended)
      .on("error", ended);
    if (signal.aborted) stop();
  }

  /** One at a time. */
  async ask(order: Order): Promise<Float32Array> {
    const timer = setTimeout(() => this.stop(), LONGEST_ORDER);
    const { vector, problem } = await new Promise<Answer>((resolve) => {
      this.settle = resolve;
      this.process.send(order, (error) => error && resolve({ problem: "its process ended" }));
    });
    clearTimeout(timer);
    if (problem) throw new Error(problem);
    return vector as Float32Array;
  }

  stop(): void {
    this.process.kill("SIGKILL");
  }
}

export interface RunningEncoder extends Embedding {
  /** What the classifiers make of a vector. They run beside the encoder, off the service's own thread. */
  classify(vector: Float32Array): Promise<Scores>;
}

/** `signal` ends the processes. */
export async function startEncoder(
  files: EncoderFiles,
  processes: number,
  signal: AbortSignal,
): Promise<RunningEncoder> {
  const idle = Array.from({ length: processes }, () => new Child(signal));
  await Promise.all(idle.map((child) => child.ask({ load: files })));
  const queue = new PQueue({ concurrency: processes });
  const recent = new Map<string, Promise<Float32Array>>();

  async function run(order: Order): Promise<Float32Array> {
    const child = idle.pop() as Child;
    return child.ask(order).finally(() => idle.push(child));
  }

  return {
    id: files.model,
    async classify(vector) {
      const scores = await queue.add(() => run({ classify: vector }), { priority: 1 });
      return Object.fromEntries(Object.keys(QUESTIONS).map((question, at) => [question, scores[at]])) as Scores;
    },
    embed: (texts, { canWait } = {}) =>
      Promise.all(
        texts.map((text) => {
          if (canWait) return queue.add(() => run({ embed: text }), { priority: Number.NEGATIVE_INFINITY });
          // Several checks read each text. Somebody's essay goes behind everybody's short texts.
          const vector =
            recent.get(text) ?? queue.add(() => run({ embed: text }), { priority: -Math.floor(texts.length / 4) });
          recent.set(text, vector);
          if (recent.size > REMEMBERED) recent.delete(recent.keys().next().value as string);
          return vector;
        }),
      ),
  };
}
