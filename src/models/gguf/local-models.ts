// The chat models that run in this process. Roles that name one file share it, and all of them take turns.
import { existsSync } from "node:fs";
import { basename } from "node:path";
import type { LlamaModel } from "node-llama-cpp";
import { MINUTE } from "../../clock.js";
import { describeError, Fault } from "../../errors.js";
import type { Log } from "../../log.js";
import type { ChatModel, ChatRequest, HubSettings, LocalRole, LocalRoleSettings, Model } from "../ports.js";
import { withAnySignal } from "../signals.js";
import { cachedPath, downloadedModel, type HubAddress } from "./address.js";
import { loadModel, notReady } from "./load.js";
import { CallQueue } from "./queue.js";
import type { Speaker } from "./speaker.js";
import type { Spoken } from "./spoken.js";

export interface LocalModel extends Model<ChatRequest, Spoken>, Pick<ChatModel, "givesSeveral" | "canScore"> {
  /** Loads it if need be, and names what it runs on. Throws a `Fault` that says why it cannot be used. */
  load(): Promise<string>;
}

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
  private readonly turns = new CallQueue();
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

  async close(): Promise<void> {
    this.closing.abort();
    await this.turns.idle();
    await Promise.allSettled([...this.files.values()].map(async (loading) => (await loading).model.dispose()));
  }

  private modelAt(path: string, settings: LocalRoleSettings): LocalModel {
    const { role, timeoutMs } = settings;
    const setting = role.toUpperCase();
    return {
      name: basename(path),
      maxCost: () => 0,
      givesSeveral: () => true,
      canScore: true,
      load: async () => deviceOf((await this.load(path, settings)).model),
      run: (request, calledOff) =>
        withAnySignal([this.closing.signal, calledOff], async (stop) => {
          const late = new Fault(
            `The ${role} model did not answer within ${timeoutMs / 1000} s. Raise ${setting}_TIMEOUT_MS, or set ${setting}_MODEL to a smaller model.`,
            { retryable: true },
          );
          try {
            const spoken = await this.turns.take(request, stop, async (signal) => {
              const speaker = (await this.load(path, settings)).speakers[request.choice ? "choice" : role];
              // Only from here: time spent waiting for other calls is no sign of trouble.
              const deadline = new AbortController();
              const timer = setTimeout(() => deadline.abort(late), timeoutMs);
              return withAnySignal([signal, deadline.signal], (either) => speaker.speak(request, either)).finally(() =>
                clearTimeout(timer),
              );
            });
            this.log?.debug(spoken.work, `The ${role} model answered.`);
            return { ...spoken, cost: 0 };
          } catch (error) {
            if (error instanceof Fault) throw error;
            // Only its kind, since the library's own words may quote the prompt.
            const what = stop.aborted ? "was called off" : `failed (${(error as Error).name}). Check ${setting}_MODEL`;
            throw new Fault(`The ${role} model ${what}.`, { retryable: true });
          }
        }),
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
    const loading = this.files.get(path) ?? open(path, `${role.toUpperCase()}_MODEL`);
    this.files.set(path, loading);
    return loading.catch((error) => {
      this.files.delete(path);
      throw error;
    });
  }
}

async function open(path: string, setting: string): Promise<Loaded> {
  const model = await loadModel(path, setting);
  const [{ resolveChatWrapper }, { Speaker }] = await Promise.all([import("node-llama-cpp"), import("./speaker.js")]);
  const hasTemplate = Boolean(model.fileInfo.metadata.tokenizer.chat_template);
  // The model's own template, word for word, as in training. Thinking would only keep a friend waiting.
  const wrapper = resolveChatWrapper(model, {
    type: hasTemplate ? "jinjaTemplate" : "auto",
    customWrapperSettings: { jinjaTemplate: { reasoning: false } },
    warningLogs: false,
  });
  const speaker = (role: LocalRole): Speaker => new Speaker(model, wrapper, role);
  return { model, speakers: { persona: speaker("persona"), utility: speaker("utility"), choice: speaker("utility") } };
}

async function deviceOf({ llama, gpuLayers }: LlamaModel): Promise<string> {
  if (!llama.gpu || gpuLayers === 0) return "the CPU";
  const api = { metal: "Metal", cuda: "CUDA", vulkan: "Vulkan" }[llama.gpu];
  return `${(await llama.getGpuDeviceNames()).join(" and ")} (${api})`;
}
