// Apart from the speaker, so that the package's public types do not need node-llama-cpp's.
import type { ToolCall } from "../ports.js";

export interface Spoken {
  text: string;
  truncated: boolean;
  toolCalls?: ToolCall[];
  /** For `doctor` and the benchmark. */
  work: { promptTokens: number; reusedTokens: number; readingMs: number; writtenTokens: number; writingMs: number };
}
