// The chat models that run in this process. Roles that name one file share it, and all of them take turns.
import { existsSync } from "node:fs";
import { basename } from "node:path";
import type { LlamaModel } from "node-llama-cpp";
import { Fault } from "../../errors.js";
import type { Log } from "../../log.js";
import type { ModelHost } from "../local/host.js";
import type { Hosted } from "../local/hosted.js";
import { machineMemory } from "../local/memory.js";
import { PRIORITY, type Ticket, ticketFor } from "../local/queue.js";
import type { ChatModel, ChatRequest, ChatRole, HubSettings, LocalRoleSettings, Model } from "../ports.js";
import { withAnySignal } from "../signals.js";
import { filesOf, sizeOf } from "./address.js";
import { WorkAhead } from "./ahead.js";
import { loadModel } from "./load.js";
import type { Speaker } from "./speaker.js";
import type { Spoken } from "./spoken.js";
import { SHARED } from "./states.js";

export interface LocalChatModel extends Model<ChatRequest, Spoken>, Pick<ChatModel, "givesSeveral" | "canScore"> {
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

interface Loaded {
  model: LlamaModel;
  /** Choices have their own, so that other calls do not evict their cached prompt. */
  speakers: Record<ChatRole | "choice", Speaker>;
}

type Placed = LocalRoleSettings & { path: string };

export class ChatModels {
  private readonly files = new Set<Hosted<Loaded>>();
  private readonly ahead: WorkAhead;

  constructor(
    private readonly host: ModelHost,
    private readonly hub: HubSettings,
    private readonly options: { cacheBytes?: number; log?: Pick<Log, "debug"> },
  ) {
    this.ahead = new WorkAhead(host.queue);
  }

  /** Those that have a state, or work that was done ahead. */
  cacheKeys(): string[] {
    const held = [...this.files].flatMap(({ loaded }) => loaded?.speakers.persona.states.keys() ?? []);
    return [...new Set([...held, ...this.ahead.keys()])].filter((key) => key !== SHARED);
  }

  /** With no key, it erases what the calls that named none have left. It comes after every call that could leave more. */
  async erase(key = SHARED): Promise<void> {
    this.ahead.drop(key);
    await this.host.queue.take(ticketFor({ canWait: key === SHARED }), this.host.closing, async () => {
      for (const { loaded } of this.files)
        for (const speaker of Object.values(loaded?.speakers ?? {})) await speaker.erase(key);
    });
  }

  /** Without what is loaded, since node-llama-cpp's types fail a strict check in a program that uses ours. */
  hostedAt(settings: Placed): Hosted<unknown> {
    return this.loadedAt(settings);
  }

  private loadedAt({ path, address, role }: Placed): Hosted<Loaded> {
    const weights = (): number => sizeOf(...filesOf(path));
    const cache = (): number =>
      this.options.cacheBytes ?? Math.min(CACHE.mostBytes, CACHE.share * (machineMemory() - weights()));
    const hosted: Hosted<Loaded> = this.host.of({
      ...{ key: path, name: basename(path) },
      isFetched: () => !address || existsSync(path),
      fetch: async (watching) => address && (await import("./download.js")).downloadModel(this.hub, address, watching),
      // Not all that its states may come to: with that, two models that fit would unload each other on every turn.
      bytes: () =>
        Object.values(hosted.loaded?.speakers ?? {}).reduce((sum, { states }) => sum + states.bytes(), weights()),
      load: () => open(path, `${role.toUpperCase()}_MODEL`, cache()),
      dispose: ({ model }) => model.dispose(),
    });
    this.files.add(hosted);
    return hosted;
  }

  modelFor(settings: Placed): LocalChatModel {
    const [{ host }, { log }, { path }, role] = [this, this.options, settings, settings.role as ChatRole];
    const hosted = this.loadedAt(settings);
    const speak = (request: ChatRequest, ticket: Ticket, signal: AbortSignal): Promise<Spoken> =>
      host.call(hosted, { ...settings, ticket, signal }, ({ speakers }, stop) =>
        speakers[request.choice ? "choice" : role].speak(request, stop),
      );
    return {
      name: basename(path),
      isLocal: true,
      maxCost: () => 0,
      givesSeveral: () => true,
      canScore: true,
      // In its turn, since loading may unload another.
      load: async () => deviceOf((await host.queue.take(ticketFor({}), host.closing, () => hosted.open())).model),
      readingSpeed: () => hosted.loaded?.speakers[role].readingSpeed,
      run: (request, calledOff) =>
        withAnySignal([host.closing, calledOff], async (stop) => {
          try {
            const written = await this.ahead.claim(request, stop);
            const spoken = written ?? (await speak(request, ticketFor(request), stop));
            log?.debug({ ...spoken.work, wasAhead: Boolean(written) }, `The ${role} model answered.`);
            return { ...spoken, cost: 0 };
          } catch (error) {
            if (error instanceof Fault) throw error;
            // Only its kind, since the library's own words may quote the prompt.
            const what = stop.aborted
              ? "was called off"
              : `failed (${(error as Error).name}). Check ${role.toUpperCase()}_MODEL`;
            throw new Fault(`The ${role} model ${what}.`, { retryable: true });
          }
        }),
      writeAhead: (request) => {
        const ticket = { priority: PRIORITY.soon };
        return this.ahead.begin(request.cacheKey ?? SHARED, { request, ticket }, (unwanted) =>
          speak(request, ticket, unwanted),
        );
      },
      readAhead: (requests) => {
        const [{ cacheKey = SHARED, canWait }] = requests;
        const ticket = { priority: PRIORITY[canWait ? "canWait" : "idle"] };
        const read = async (signal: AbortSignal): Promise<undefined> => {
          const work = await (await hosted.open()).speakers[role].read(requests, signal);
          if (work && work.reusedTokens < work.promptTokens) log?.debug(work, `The ${role} model read ahead.`);
        };
        return this.ahead.begin(cacheKey, { ticket }, (unwanted) =>
          withAnySignal([host.closing, unwanted], (stop) => host.queue.take(ticket, stop, read)),
        );
      },
    };
  }
}

async function open(path: string, setting: string, cacheBytes: number): Promise<Loaded> {
  const model = await loadModel(path, setting);
  const [{ resolveChatWrapper }, { Speaker }] = await Promise.all([import("node-llama-cpp"), import("./speaker.js")]);
  const hasTemplate = Boolean(model.fileInfo.metadata.tokenizer.chat_template);
  // The model's own template, word for word, as in training. Thinking would only keep a friend waiting.
  const wrapper = resolveChatWrapper(model, {
    type: hasTemplate ? "jinjaTemplate" : "auto",
    customWrapperSettings: { jinjaTemplate: { reasoning: false } },
    warningLogs: false,
  });
  const helper = (): Speaker => new Speaker(model, wrapper, "utility");
  const persona = new Speaker(model, wrapper, "persona", cacheBytes);
  return { model, speakers: { persona, utility: helper(), choice: helper() } };
}

async function deviceOf({ llama, gpuLayers }: LlamaModel): Promise<string> {
  if (!llama.gpu || gpuLayers === 0) return "the CPU";
  const api = { metal: "Metal", cuda: "CUDA", vulkan: "Vulkan" }[llama.gpu];
  return `${(await llama.getGpuDeviceNames()).join(" and ")} (${api})`;
}
