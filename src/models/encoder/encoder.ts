// The sentence encoder, for as long as it can be had. Without it every check goes by its phrases alone.
import pTimeout from "p-timeout";
import { PROBES } from "../../../classifier/questions.js";
import { fitsWeights, type Scores } from "../../../classifier/svm.js";
import { MINUTE, SECOND } from "../../clock.js";
import { describeError, UserError } from "../../errors.js";
import { requireNative } from "../../native.js";
import type { Watching } from "../hub.js";
import { ModelHost } from "../local/host.js";
import type { Engine, Hosted } from "../local/hosted.js";
import type { EncoderSource, HubSettings } from "../ports.js";
import { getFiles, readyFiles } from "./files.js";
import { type RunningEncoder, startEncoder } from "./processes.js";

/** A friend's turn waits this long for a vector, and then goes by the phrases. */
const LONGEST_WAIT = 20 * SECOND;
const RETRY = { first: 5 * SECOND, most: 10 * MINUTE };

const BYTES_A_PROCESS = 350e6;

export interface EncoderOptions {
  /** Its calls take milliseconds and may find a crisis, so they do not join the host's queue. */
  host?: ModelHost;
  processes?: number;
  onProgress?: Watching["onProgress"];
  /** Hears why it cannot be had, and with no problem that it is there again. */
  onChange?(problem?: string): void;
}

export class Encoder {
  readonly isOn: boolean;
  private readonly host: ModelHost;
  private readonly hosted: Hosted<RunningEncoder> | undefined;
  private readonly scores = new WeakMap<Float32Array, Promise<Scores | undefined>>();
  private opening: Promise<RunningEncoder> | undefined;
  private isClosed = false;
  private failures = 0;
  private retryAt = 0;

  constructor(
    { hub, encoder: source }: { hub: HubSettings; encoder: EncoderSource | undefined },
    private readonly options: EncoderOptions = {},
  ) {
    this.isOn = source !== undefined;
    this.host = options.host ?? new ModelHost();
    this.hosted = source && this.host.of(encoderEngine(hub, source, options.processes ?? 1));
  }

  /** Fetches it if need be, and loads it. Throws a `UserError` that says why it cannot be had. */
  open(): Promise<RunningEncoder> {
    this.opening ??= this.load().catch((error) => {
      throw this.fail(error);
    });
    return this.opening;
  }

  /** The same in the background, unless it has only just failed. */
  want(): void {
    if (this.isOn && !this.isClosed && Date.now() >= this.retryAt) this.open().catch(() => {});
  }

  /**
   * Undefined while there is no encoder. It waits for one that is loading, and never begins or waits for a download.
   * With `mayShed` it is also undefined, at once, for a long text behind a backlog of them: the caller asks again later.
   */
  embed(texts: string[], options?: { canWait?: boolean; mayShed?: boolean }): Promise<Float32Array[] | undefined> {
    return this.ask(
      async (running) => (options?.mayShed && running.isBacklogged(texts) ? undefined : running.embed(texts, options)),
      options,
    );
  }

  /** Likewise. Several checks ask about each vector, and it is worked out once. */
  async classify(vector: Float32Array): Promise<Scores | undefined> {
    const asking = this.scores.get(vector) ?? this.ask((running) => running.classify(vector));
    this.scores.set(vector, asking);
    const scores = await asking;
    if (!scores) this.scores.delete(vector);
    return scores;
  }

  close(): void {
    this.isClosed = true;
    void (this.options.host ? this.hosted?.unload() : this.host.close());
  }

  private async ask<Answer>(work: (running: RunningEncoder) => Promise<Answer>, options?: { canWait?: boolean }) {
    // Twice, so that a crisis is not missed because the process had died.
    const answer = this.askOnce(work).then((first) => first ?? this.askOnce(work));
    return options?.canWait ? answer : pTimeout(answer, { milliseconds: LONGEST_WAIT, message: false });
  }

  private async askOnce<Answer>(work: (running: RunningEncoder) => Promise<Answer>): Promise<Answer | undefined> {
    if ((this.hosted?.download && !this.hosted.download.problem) || !(this.opening || this.hosted?.engine.isFetched()))
      return undefined;
    if (!this.opening) this.want();
    const { opening } = this;
    if (!opening) return undefined;
    return opening.then(work).catch((error) => {
      if (this.opening === opening) this.fail(error);
      return undefined;
    });
  }

  private async load(): Promise<RunningEncoder> {
    if (!this.hosted) throw new UserError("ENCODER_MODEL is off.");
    await this.hosted.fetch(this.options.onProgress);
    const running = await this.hosted.open();
    if (this.failures > 0) this.options.onChange?.();
    this.failures = 0;
    return running;
  }

  private fail(error: unknown): UserError {
    const problem = error instanceof UserError ? error.message : `The encoder stopped: ${describeError(error)}.`;
    void this.hosted?.unload();
    if (!this.isClosed) {
      this.opening = undefined;
      // A process that has died is simply started again.
      this.retryAt =
        error instanceof UserError ? Date.now() + Math.min(RETRY.most, RETRY.first * 2 ** this.failures) : 0;
      if (error instanceof UserError && this.failures++ === 0) this.options.onChange?.(problem);
    }
    return new UserError(problem);
  }
}

function encoderEngine(hub: HubSettings, source: EncoderSource, processes: number): Engine<RunningEncoder> {
  return {
    ...{ key: "encoder", name: "The encoder", isEssential: true },
    isFetched: () => "folder" in source || readyFiles(hub, source) !== undefined,
    fetch: (watching) => getFiles(hub, source, watching),
    bytes: () => processes * BYTES_A_PROCESS,
    async load(signal) {
      const files = await getFiles(hub, source, { signal });
      const fix = `Correct ENCODER_MODEL, or delete ${files.model} to have it made again.`;
      const unloadable = async (error: unknown): Promise<never> => {
        if (!signal.aborted) await requireNative("onnxruntime-node");
        throw new UserError(`The encoder does not load (${describeError(error)}). ${fix}`);
      };
      const running = await startEncoder(files, processes, signal).catch(unloadable);
      if (fitsWeights(await running.embed(PROBES).catch(unloadable))) return running;
      throw new UserError(
        `The encoder is not paraphrase-multilingual-MiniLM-L12-v2, and the classifiers fit no other. ${fix}`,
      );
    },
  };
}
