// The chat models that run in this process. Roles that name one file share it, and all of them take turns.
import { existsSync } from "node:fs";
import { basename } from "node:path";
import type { LlamaModel } from "node-llama-cpp";
import { MINUTE } from "../../clock.js";
import { describeError, Fault } from "../../errors.js";
import type { Log } from "../../log.js";
import type { ChatModel, ChatRequest, HubSettings, LocalRole, LocalRoleSettings, Model } from "../ports.js";
import { withAnySignal } from "../signals.js";
import { cachedPath, downloadedModel, type HubAddress, machineMemory } from "./address.js";
import { WorkAhead } from "./ahead.js";
import { loadModel, notReady } from "./load.js";
import { CallQueue, PRIORITY, type Ticket, ticketFor } from "./queue.js";
import type { Speaker } from "./speaker.js";
import type { Spoken } from "./spoken.js";
import { SHARED } from "./states.js";

export interface LocalModel extends Model<ChatRequest, Spoken>, Pick<ChatModel, "givesSeveral" | "canScore"> {
  /** Loads it if need be, and names what it runs on. Throws a `Fault` that says why it cannot be used. */
  load(): Promise<string>;
  /** Reads the start that these requests share into the first one's state, when nothing more pressing wants the model. */
  readAhead(requests: [ChatRequest, ...ChatRequest[]]): Promise<void>;
  /** Answers a request that is about to be made. If that very one then is, `run` gives this answer. */
  writeAhead(request: ChatRequest): Promise<void>;
  /** In tokens a second, once that is known. */
  readingSpeed(): number | undefined;
}

/** What the persona's states may take by default: a share of the memory that the weights leave, up to a limit. */
const CACHE = { share: 0.25, mostBytes: 4 * 2 ** 30 };

/** A file that keeps failing its checksum is fetched whole each time, so after a few tries they are far apart. */
const RETRY = { atOnce: 5, every: 30 * MINUTE };

export interface Download {
  tries: number;
  /** When the last one began. */
  at: number;
  /** From 0 to 1. */
  fraction: number;
  /** Why it stopped, if it has. */
  problem?: string;
}

interface Loaded {
  model: LlamaModel;
  /** Choices have their own, so that other calls do not evict their cached prompt. */
  speakers: Record<LocalRole | "choice", Speaker>;
}

export class LocalModels {
  /** By the file that they are for, while they run and after they have failed. */
  readonly downloads = new Map<string, Download>();
  private readonly roles = new Map<LocalRole, LocalModel>();
  private readonly files = new Map<string, Promise<Loaded>>();
  /** Those of them that have finished loading. */
  private readonly loaded = new Map<string, Loaded>();
  private readonly turns = new CallQueue();
  private readonly ahead = new WorkAhead(this.turns);
  private readonly closing = new AbortController();

  constructor(
    private readonly settings: Partial<Record<LocalRole, LocalRoleSettings>>,
    private readonly hub: HubSettings,
    private readonly log?: Pick<Log, "debug">,
  ) {}

  /** A role with nothing set has a model from the moment that one has been downloaded, by any process. */
  of(role: LocalRole): LocalModel | undefined {
    const settings = this.settings[role];
    if (!settings || this.roles.has(role)) return this.roles.get(role);
    const path = settings.path ?? downloadedModel(this.hub.modelDir);
    if (path) this.roles.set(role, this.modelAt(path, settings));
    return this.roles.get(role);
  }

  /** Begins a download, unless it is under way. `downloads` tells how it goes. */
  fetch(address: HubAddress): void {
    const path = cachedPath(this.hub.modelDir, address);
    const earlier = this.downloads.get(path);
    if (earlier && !earlier.problem) return;
    const download: Download = { fraction: 0, tries: (earlier?.tries ?? 0) + 1, at: Date.now() };
    this.downloads.set(path, download);
    const onProgress = (bytes: number, total: number): void => {
      download.fraction = bytes / total;
    };
    import("./download.js")
      .then(({ downloadModel }) => downloadModel(this.hub, address, { onProgress, signal: this.closing.signal }))
      .then(
        () => this.downloads.delete(path),
        (error) => {
          download.problem = describeError(error);
        },
      );
  }

  /** Those that have a state, or work that was done ahead. */
  cacheKeys(): string[] {
    const held = [...this.loaded.values()].flatMap(({ speakers }) => speakers.persona.states.keys());
    return [...new Set([...held, ...this.ahead.keys()])].filter((key) => key !== SHARED);
  }

  /** With no key, it erases what the calls that named none have left. It comes after every call that could leave more. */
  async erase(key = SHARED): Promise<void> {
    this.ahead.drop(key);
    await this.turns.take(ticketFor({ canWait: key === SHARED }), this.closing.signal, async () => {
      for (const { speakers } of this.loaded.values())
        for (const speaker of Object.values(speakers)) await speaker.erase(key);
    });
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.turns.idle();
    await Promise.allSettled([...this.files.values()].map(async (loading) => (await loading).model.dispose()));
  }

  private modelAt(path: string, settings: LocalRoleSettings): LocalModel {
    const { role, timeoutMs } = settings;
    const setting = role.toUpperCase();
    const speak = (request: ChatRequest, ticket: Ticket, stop: AbortSignal): Promise<Spoken> =>
      this.turns.take(ticket, stop, async (signal) => {
        const speaker = (await this.load(path, settings)).speakers[request.choice ? "choice" : role];
        const late = new Fault(
          `The ${role} model did not answer within ${timeoutMs / 1000} s. Raise ${setting}_TIMEOUT_MS, or set ${setting}_MODEL to a smaller model.`,
          { retryable: true },
        );
        // Only from here: time spent waiting for other calls is no sign of trouble.
        const deadline = new AbortController();
        const timer = setTimeout(() => deadline.abort(late), timeoutMs);
        return withAnySignal([signal, deadline.signal], (either) => speaker.speak(request, either)).finally(() =>
          clearTimeout(timer),
        );
      });
    return {
      name: basename(path),
      maxCost: () => 0,
      givesSeveral: () => true,
      canScore: true,
      load: async () => deviceOf((await this.load(path, settings)).model),
      readingSpeed: () => this.loaded.get(path)?.speakers[role].readingSpeed,
      run: (request, calledOff) =>
        withAnySignal([this.closing.signal, calledOff], async (stop) => {
          try {
            const written = await this.ahead.claim(request, stop);
            const spoken = written ?? (await speak(request, ticketFor(request), stop));
            this.log?.debug({ ...spoken.work, wasAhead: Boolean(written) }, `The ${role} model answered.`);
            return { ...spoken, cost: 0 };
          } catch (error) {
            if (error instanceof Fault) throw error;
            // Only its kind, since the library's own words may quote the prompt.
            const what = stop.aborted ? "was called off" : `failed (${(error as Error).name}). Check ${setting}_MODEL`;
            throw new Fault(`The ${role} model ${what}.`, { retryable: true });
          }
        }),
      writeAhead: (request) => {
        const ticket = { priority: PRIORITY.soon };
        return this.ahead.begin(request.cacheKey ?? SHARED, { request, ticket }, (unwanted) =>
          withAnySignal([this.closing.signal, unwanted], (stop) => speak(request, ticket, stop)),
        );
      },
      readAhead: (requests) => {
        const [{ cacheKey = SHARED, canWait }] = requests;
        const ticket = { priority: PRIORITY[canWait ? "canWait" : "idle"] };
        const read = async (signal: AbortSignal): Promise<undefined> => {
          const work = await (await this.load(path, settings)).speakers[role].read(requests, signal);
          if (work && work.reusedTokens < work.promptTokens) this.log?.debug(work, `The ${role} model read ahead.`);
        };
        return this.ahead.begin(cacheKey, { ticket }, (unwanted) =>
          withAnySignal([this.closing.signal, unwanted], (stop) => this.turns.take(ticket, stop, read)),
        );
      },
    };
  }

  /** A failure is not kept, so that a file that has been put right is used without a restart. */
  private async load(path: string, { role, address }: LocalRoleSettings): Promise<Loaded> {
    this.closing.signal.throwIfAborted();
    if (address && !existsSync(path)) {
      const { problem, tries = 0, at = 0 } = this.downloads.get(path) ?? {};
      if (tries < RETRY.atOnce || Date.now() - at > RETRY.every) this.fetch(address);
      if (problem) throw notReady(`${basename(path)} could not be downloaded. ${problem}`);
      throw new Fault(`${basename(path)} is still being downloaded.`, { retryable: true, cause: "not-ready" });
    }
    const loading =
      this.files.get(path) ?? open(path, `${role.toUpperCase()}_MODEL`, this.settings.persona?.cacheBytes);
    this.files.set(path, loading);
    const loaded = await loading.catch((error) => {
      this.files.delete(path);
      throw error;
    });
    this.loaded.set(path, loaded);
    return loaded;
  }
}

async function open(path: string, setting: string, cacheBytes?: number): Promise<Loaded> {
  const model = await loadModel(path, setting);
  const [{ resolveChatWrapper }, { Speaker }] = await Promise.all([import("node-llama-cpp"), import("./speaker.js")]);
  const hasTemplate = Boolean(model.fileInfo.metadata.tokenizer.chat_template);
  // The model's own template, word for word, as in training. Thinking would only keep a friend waiting.
  const wrapper = resolveChatWrapper(model, {
    type: hasTemplate ? "jinjaTemplate" : "auto",
    customWrapperSettings: { jinjaTemplate: { reasoning: false } },
    warningLogs: false,
  });
  const budget = cacheBytes ?? Math.min(CACHE.mostBytes, CACHE.share * (machineMemory() - model.size));
  const helper = (): Speaker => new Speaker(model, wrapper, "utility");
  const persona = new Speaker(model, wrapper, "persona", budget);
  return { model, speakers: { persona, utility: helper(), choice: helper() } };
}

async function deviceOf({ llama, gpuLayers }: LlamaModel): Promise<string> {
  if (!llama.gpu || gpuLayers === 0) return "the CPU";
  const api = { metal: "Metal", cuda: "CUDA", vulkan: "Vulkan" }[llama.gpu];
  return `${(await llama.getGpuDeviceNames()).join(" and ")} (${api})`;
}
