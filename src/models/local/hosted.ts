// The life cycle of one model on this machine: fetched, loaded, and unloaded again.
import { MINUTE, SECOND } from "../../clock.js";
import { describeError, Fault } from "../../errors.js";
import type { Watching } from "../hub.js";

/** All that the host must know of one kind of model. */
export interface Engine<Loaded> {
  /** Roles whose engines have the same key share one model. */
  key: string;
  name: string;
  isFetched(): boolean;
  fetch(watching: Watching & { signal: AbortSignal }): Promise<unknown>;
  /** About how much memory it takes when loaded. */
  bytes(): number;
  /** `unloaded` is aborted when it is no longer wanted. */
  load(unloaded: AbortSignal): Promise<Loaded>;
  dispose?(loaded: Loaded): Promise<unknown>;
  /** It is unloaded after this long with no call. */
  idleMs?: number;
  /** It is never unloaded to make room. Nor does it make any, since it loads outside the queue, during others' calls. */
  isEssential?: boolean;
}

export interface Download {
  /** From 0 to 1. */
  fraction: number;
  /** Why it stopped, if it has. */
  problem?: string;
}

/** A file that keeps failing its checksum is fetched whole each time, so after a few tries they are far apart. */
const BACKOFF = { freeTries: 5, first: 5 * SECOND, most: 30 * MINUTE };

export function notReady(problem: string): Fault {
  return new Fault(problem, { retryable: false, cause: "not-ready" });
}

export class Hosted<Loaded> {
  /** While it runs, and after it has failed. */
  download: Download | undefined;
  /** Once it has finished loading. */
  loaded: Loaded | undefined;
  usedAt = 0;
  private fetching: Promise<void> | undefined;
  private failures = 0;
  private retryAt = 0;
  private loading: { done: Promise<Loaded>; unloaded: AbortController } | undefined;
  private idle: NodeJS.Timeout | undefined;

  constructor(
    readonly engine: Engine<Loaded>,
    private readonly host: { closing: AbortSignal; makeRoom(bytes: number): Promise<void> },
  ) {}

  get takesMemory(): boolean {
    return this.loading !== undefined;
  }

  /** Fetches it if it is not here, or joins the download that is under way. */
  fetch(onProgress?: Watching["onProgress"]): Promise<void> {
    if (this.fetching) return this.fetching;
    if (this.engine.isFetched()) {
      this.download = undefined;
      return Promise.resolve();
    }
    const download: Download = { fraction: 0 };
    const watch = (bytes: number, total: number): void => {
      download.fraction = bytes / total;
      onProgress?.(bytes, total);
    };
    this.download = download;
    this.fetching = this.engine
      .fetch({ onProgress: watch, signal: this.host.closing })
      .then(
        () => {
          [this.download, this.failures] = [undefined, 0];
        },
        (error) => {
          download.problem = describeError(error);
          const excess = ++this.failures - BACKOFF.freeTries;
          if (excess >= 0) this.retryAt = Date.now() + Math.min(BACKOFF.most, BACKOFF.first * 4 ** (excess + 1));
          throw error;
        },
      )
      .finally(() => {
        this.fetching = undefined;
      });
    return this.fetching;
  }

  /**
   * Loads it if need be. It begins a download but does not wait for one, and throws a "not-ready" `Fault` meanwhile.
   * A failure to load is not kept, so that a file that has been put right is used without a restart.
   */
  async open(): Promise<Loaded> {
    const { engine, host } = this;
    host.closing.throwIfAborted();
    if (!this.loading && !engine.isFetched()) {
      const problem = this.download?.problem;
      if (Date.now() >= this.retryAt) this.fetch().catch(() => {});
      if (problem) throw notReady(`${engine.name} could not be downloaded. ${problem}`);
      throw new Fault(`${engine.name} is still being downloaded.`, { retryable: true, cause: "not-ready" });
    }
    clearTimeout(this.idle);
    this.usedAt = performance.now();
    if (!this.loading) {
      const unloaded = new AbortController();
      const room = engine.isEssential ? Promise.resolve() : host.makeRoom(engine.bytes());
      this.loading = { unloaded, done: room.then(() => engine.load(unloaded.signal)) };
    }
    const { loading } = this;
    try {
      const loaded = await loading.done;
      if (this.loading === loading) this.loaded = loaded;
      return loaded;
    } catch (error) {
      if (this.loading === loading) await this.unload();
      throw error;
    }
  }

  /** A call has ended. */
  release(): void {
    const { idleMs } = this.engine;
    clearTimeout(this.idle);
    if (idleMs !== undefined && this.loading) this.idle = setTimeout(() => this.unload(), idleMs).unref();
  }

  async unload(): Promise<void> {
    const { loading, engine } = this;
    [this.loading, this.loaded] = [undefined, undefined];
    clearTimeout(this.idle);
    loading?.unloaded.abort();
    await loading?.done.then(engine.dispose).catch(() => {});
  }
}
