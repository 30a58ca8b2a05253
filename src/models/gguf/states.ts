// What a model has read, kept under a key such as a friend's. Each state is a llama.cpp context of its own, so memory is
// taken only for those who write, and disposing of one frees their words. Nothing is written to disk.
import type { LlamaContext, LlamaContextSequence, LlamaModel } from "node-llama-cpp";
import { Fault } from "../../errors.js";
import { notReady } from "../local/hosted.js";
import type { ChatRole } from "../ports.js";
import { MOST_CONTEXT_TOKENS } from "./header.js";
import { MOST_CHECKPOINTS, stepOf } from "./reading.js";
import { threadsOf } from "./runtime.js";

/** The key of the calls that name none. Its state holds the start that all prompts share, so a new key takes it over. */
export const SHARED = "";

/** All of a context takes memory, and one that is outgrown must be read again. So a friend's fits a long thread at once. */
const LEAST_TOKENS: Record<ChatRole, number> = { persona: 4096, utility: 2048 };
const GROWTH = 2048;
const MOST_SEQUENCES = 4;
/** Each sequence has a copy of the prompt. Drafts are written in turn rather than leave room for fewer states than this. */
const STATES_BEFORE_SEQUENCES = 4;

export interface Need {
  tokens: number;
  /** Wanted beyond those, if the model takes that many. */
  spare?: number;
  drafts: number;
}

export interface State {
  context: LlamaContext;
  /** The first holds the prompt. The others are for drafts. */
  sequences: [LlamaContextSequence, ...LlamaContextSequence[]];
}

export class States {
  /** The least recently used comes first. */
  private readonly states = new Map<string, State>();

  /** One state is kept whatever the `budget`, which is in bytes. */
  constructor(
    private readonly model: LlamaModel,
    private readonly role: ChatRole,
    private readonly budget = 0,
  ) {}

  keys(): string[] {
    return [...this.states.keys()];
  }

  get(key: string): State | undefined {
    return this.states.get(key);
  }

  bytes(): number {
    return sum(this.sizes());
  }

  /** Whether this key has a state, or can have one at no friend's cost. */
  hasRoomFor(key: string): boolean {
    const bytes = this.sizes();
    const average = sum(bytes) / bytes.length;
    return bytes.length === 0 || this.states.has(key) || this.states.has(SHARED) || sum(bytes) + average <= this.budget;
  }

  /** Its own state, else the shared one, a new one or the least recently used. */
  async take(key: string, need: Need): Promise<State> {
    const most = Math.min(MOST_CONTEXT_TOKENS, this.model.trainContextSize);
    if (need.tokens > most) {
      throw new Fault(`The request is too long for the ${this.role} model, which takes ${most} tokens.`, {
        retryable: false,
        cause: "context-too-long",
      });
    }
    const from = this.hasRoomFor(key) ? (this.states.has(key) ? key : SHARED) : String(this.keys()[0]);
    const tokens = Math.min(
      most,
      Math.max(LEAST_TOKENS[this.role], GROWTH * Math.ceil((need.tokens + (need.spare ?? 0)) / GROWTH)),
    );
    if (Number(this.states.get(from)?.context.contextSize) < tokens) await this.erase(from);
    const state = this.states.get(from) ?? (await this.create({ ...need, tokens }));
    // The drafts' copies of a prompt would otherwise outlast the erasure of its key.
    if (from !== key) for (const copy of state.sequences.slice(1)) await copy.clearHistory();
    this.states.delete(from);
    this.states.set(key, state);
    while (this.states.size > 1 && this.bytes() > this.budget) await this.erase(String(this.keys()[0]));
    return state;
  }

  async erase(key: string): Promise<void> {
    const state = this.states.get(key);
    this.states.delete(key);
    for (const sequence of state?.sequences ?? []) await sequence.dispose();
    await state?.context.dispose();
  }

  private sizes(): number[] {
    return [...this.states.values()].map(({ context: { memoryUsage }, sequences }) =>
      sum([memoryUsage.ram, memoryUsage.vram, ...sequences.map((one) => one.checkpointsMemoryUsage)]),
    );
  }

  private async create({ tokens: contextSize, drafts }: Need): Promise<State> {
    const { model } = this;
    const options = {
      ...{ contextSize, batchSize: 2 * stepOf(model), sequences: Math.min(drafts, MOST_SEQUENCES) },
      // On a CPU it reads a whole thread a little faster, but is slower at a text and its reply, for which a friend waits.
      ...(model.gpuLayers === 0 && { flashAttention: false }),
    };
    if (options.sequences > 1) {
      const { cpuRam, gpuVram } = await model.fileInsights.estimateContextResourceRequirementsV2({
        ...options,
        modelGpuLayers: model.gpuLayers,
      });
      if (STATES_BEFORE_SEQUENCES * (cpuRam + gpuVram) > this.budget) options.sequences = 1;
    }
    const context = await model.createContext({ ...options, threads: threadsOf(model.llama) }).catch(() => undefined);
    if (context) {
      const next = () => context.getSequence({ checkpoints: { max: MOST_CHECKPOINTS } });
      return { context, sequences: [next(), ...Array.from({ length: options.sequences - 1 }, next)] };
    }
    // A graphics card may have less memory than the budget.
    const [oldest] = this.keys();
    if (oldest !== undefined) await this.erase(oldest);
    else if (options.sequences === 1) {
      throw notReady(
        `There is not enough memory to run ${model.filename}. Close other programs, or set ${this.role.toUpperCase()}_MODEL to a smaller model.`,
      );
    }
    return this.create({ tokens: contextSize, drafts: 1 });
  }
}

function sum(numbers: number[]): number {
  return numbers.reduce((all, one) => all + one, 0);
}
