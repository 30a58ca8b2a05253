import type { HubAddress } from "./gguf/address.js";

/** Money is counted in whole millionths of a US dollar, so that sums are exact. */
export type Micros = number;

/**
 * A `prompted` model is told who it is and how to write. A `base` model obeys nothing, and only goes on with the chat. So does
 * one that was tuned on whole `conversation`s. One that was `tuned` on single replies gets the short prompt that it knows.
 */
export const PERSONA_STYLES = ["prompted", "base", "conversation", "tuned"] as const;
export type PersonaStyle = (typeof PERSONA_STYLES)[number];

export interface ChatMessage {
  role: "system" | "user" | "assistant" | "tool";
  content: string;
  /** A JPEG shown with a user message. */
  jpeg?: Buffer;
  /** The calls that an assistant message made. Each needs a tool message after it. */
  toolCalls?: ToolCall[];
  /** The call that a tool message answers. */
  toolCallId?: string;
}

/** A function that the model may call. `parameters` is a strict JSON schema. */
export interface Tool {
  name: string;
  description: string;
  parameters: Record<string, unknown>;
}

export interface ToolCall {
  id: string;
  name: string;
  /** JSON as the model wrote it, so not always valid. */
  arguments: string;
  /** What the server must be given back with the call, such as Gemini's thought signature. */
  extraContent?: unknown;
}

export interface ChatRequest {
  messages: ChatMessage[];
  maxTokens: number;
  /** Asks for JSON of this shape. For the utility role only. */
  jsonSchema?: { name: string; schema: Record<string, unknown> };
  /** For the utility role only. */
  tools?: Tool[];
  /** No friend's reply is waiting for it, so a model that serves one call at a time may put others first. */
  canWait?: boolean;
  /** A helpline may be waiting for it, so such a model interrupts any other call. */
  isUrgent?: boolean;
  /** The answer is `start` and then one of `options`, whose first tokens differ. A model may give `probabilities` for it. */
  choice?: { start: string; options: readonly string[] };
  /** For a model in this process: the answer goes on from a text. With no `messages`, that text is all it reads, with no template. */
  completing?: Completion;
  /** A model in this process keeps what it has read under this key, for the next request that has it. */
  cacheKey?: string;
  /** How many different answers are wanted. Those after the first come as `others`. */
  count?: number;
  /** Makes a model in this process answer the same request in the same way. Servers are not sent it. */
  seed?: number;
  /** For a model in this process, in place of its default. */
  temperature?: number;
  /** A reply whose likelihood after `messages` is wanted, as `bits`. Only for a model that `canScore`. */
  scoring?: string;
}

export interface Completion {
  start: string;
  /** The answer has a line for each of these, which begins with it. One may be empty. Without them it has any number of lines. */
  openers?: string[];
  /** A line ends early at this. Without `openers`, the whole answer does. */
  stop: string;
  /** What follows the whole answer. It counts for `scoring`. */
  end: string;
}

export interface ImageRequest {
  prompt: string;
  /** JPEGs whose look and framing the picture should follow. */
  references?: Buffer[];
  /** The first reference is the picture to change. */
  isEdit?: boolean;
}

export interface SpeechRequest {
  audio: Buffer;
  /** The file extension and content type of `audio`. */
  format: { ext: string; mime: string };
  seconds: number;
}

/** A call that costs money. `run` makes one attempt, within a deadline or until aborted, and throws only `Fault`s. */
export interface Model<Request, Result> {
  readonly name: string;
  /** It runs in this process or a child of it, so what it is given stays on this machine. */
  readonly isLocal?: boolean;
  /** The most that `run` can cost: what is reserved from the budget first. */
  maxCost(request: Request): Micros;
  run(request: Request, signal?: AbortSignal): Promise<Result & { cost: Micros }>;
}

export interface ChatResult {
  /** May be empty. */
  text: string;
  /** The model was stopped by `maxTokens`. */
  truncated: boolean;
  /** Never empty. */
  toolCalls?: ToolCall[];
  /** Thinking used up the limit, and the next call will be made so that it does not. Its price may differ. */
  askAgain?: boolean;
  /** Of each option of the request's `choice`, in place of a text. They add up to one. */
  probabilities?: number[];
  /** The answers after the first, for a request's `count`. A model may give fewer than asked for, or none. */
  others?: { text: string; truncated: boolean }[];
  /** Minus log2 of the probability of the request's `scoring` and its end of turn, in place of a text. */
  bits?: number;
}

export interface ChatModel extends Model<ChatRequest, ChatResult> {
  /** Whether one call gives `count` answers. It turns false once a server is seen to give only one. */
  givesSeveral?(): boolean;
  /** It answers a request's `scoring`. */
  readonly canScore?: boolean;
}
export type ImageModel = Model<ImageRequest, { image: Buffer }>;
export type SpeechModel = Model<SpeechRequest, { text: string }>;
export type WebSearch = Model<{ query: string }, { results: SearchResult[] }>;

export interface SearchResult {
  url: string;
  title: string;
  snippet: string;
}

/** Turns texts into vectors of length one, which lie close together if the texts mean the same. It runs on this machine. */
export interface Embedding {
  id: string;
  embed(texts: string[], options?: { canWait?: boolean }): Promise<Float32Array[]>;
}

export type EncoderSource = { folder: string } | { repository: string; revision: string };

export interface Moderation {
  /** The names of the flagged categories. It is free, and throws only `Fault`s. */
  check(input: { text?: string; jpeg?: Buffer }): Promise<string[]>;
}

/** A role that is off is absent, and so is an extra that the endpoint lacks. */
export interface Models {
  persona?: ChatModel;
  vision?: ChatModel;
  utility?: ChatModel;
  image?: ImageModel;
  speech?: SpeechModel;
  webSearch?: WebSearch;
  moderation?: Moderation;
}

export const ROLES = ["persona", "vision", "utility", "image", "speech"] as const;
export type Role = (typeof ROLES)[number];

/** The roles that a GGUF file can fill, and all that a model on this machine can. */
export const CHAT_ROLES = ["persona", "utility"] as const;
export type ChatRole = (typeof CHAT_ROLES)[number];
export const LOCAL_ROLES = [...CHAT_ROLES, "vision", "speech"] as const;
export type LocalRole = (typeof LOCAL_ROLES)[number];

export interface LocalRoleSettings {
  role: LocalRole;
  /** Absent for a role with nothing set, which takes the downloaded model. */
  path?: string;
  /** The file that was set in place of `path`, and cannot fill the role. */
  unfit?: string;
  /** Where the file is fetched from, if it is not there. */
  address?: HubAddress;
  timeoutMs: number;
  /** The memory that the persona's states may take, if the owner has set it. */
  cacheBytes?: number;
}

export interface HubSettings {
  url: string;
  token?: string;
  /** Where what is fetched is kept. */
  modelDir: string;
}

/** A role that a server fills. */
export interface RoleSettings {
  role: Role;
  model: string;
  baseUrl: string;
  /** Absent for a server that needs none. */
  apiKey?: string;
  /** The settings that the URL and the key came from, so that an error can name the one to fix. */
  sources: { baseUrl: string; apiKey: string };
  timeoutMs: number;
  /** Of a picture, as `512x768`. */
  size?: string;
  /** The owner's own prices in dollars, each replacing ours: a million tokens in or out, one picture, a minute of audio. */
  prices: { input?: number; output?: number; picture?: number; minute?: number };
}
