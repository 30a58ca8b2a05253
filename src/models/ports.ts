/** Money is counted in whole millionths of a US dollar, so that sums are exact. */
export type Micros = number;

export interface ChatMessage {
  role: "system" | "user" | "assistant";
  content: string;
  /** A JPEG shown with a user message. */
  jpeg?: Buffer;
}

export interface ChatRequest {
  messages: ChatMessage[];
  maxTokens: number;
  /** Asks for JSON of this shape. For the utility role only. */
  jsonSchema?: { name: string; schema: Record<string, unknown> };
}

export interface ImageRequest {
  prompt: string;
  /** JPEGs whose look and framing the picture should follow. */
  references?: Buffer[];
}

export interface SpeechRequest {
  audio: Buffer;
  /** The file extension and content type of `audio`. */
  format: { ext: string; mime: string };
  seconds: number;
}

/** A call that costs money. `run` makes one attempt, within a deadline, and throws only `Fault`s. */
export interface Model<Request, Result> {
  readonly name: string;
  /** The most that `run` can cost: what is reserved from the budget first. */
  maxCost(request: Request): Micros;
  run(request: Request): Promise<Result & { cost: Micros }>;
}

/** `text` may be empty. `truncated` says that the model was stopped by `maxTokens`. */
export type ChatModel = Model<ChatRequest, { text: string; truncated: boolean }>;
export type ImageModel = Model<ImageRequest, { image: Buffer }>;
export type SpeechModel = Model<SpeechRequest, { text: string }>;

/** A role that is off is absent. */
export interface Models {
  persona?: ChatModel;
  vision?: ChatModel;
  utility?: ChatModel;
  image?: ImageModel;
  speech?: SpeechModel;
}

export type Role = keyof Models;

export interface RoleSettings {
  role: Role;
  model: string;
  baseUrl: string;
  /** Absent for a server that needs none. */
  apiKey?: string;
  /** The settings that the URL and the key came from, so that an error can name the one to fix. */
  sources: { baseUrl: string; apiKey: string };
  timeoutMs: number;
  /** The owner's own prices in dollars, each replacing ours: a million tokens in or out, one picture, a minute of audio. */
  prices: { input?: number; output?: number; picture?: number; minute?: number };
}
